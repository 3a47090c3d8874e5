"""`grep`: the lines of the masked library that hold a text or match a pattern."""

from __future__ import annotations

import contextlib
import marshal
import re
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._contract.arguments import local_day, shown, whole_number
from .._contract.errors import UsageError
from .._contract.replies import LONGEST_TITLE, SECRETS_NOTICE, Result, Results
from .._contract.settings import Settings
from .._contract.stages import Masked, Query
from .._corpus.passages import Body, outside_marker
from .._corpus.tables import Table, tables
from .._index.snapshot import Row, Snapshot
from ..text import HIDDEN
from .request import Request, checked, predicate

USUAL_LINES, MOST_LINES = 30, 100
_LONGEST_PATTERN, _LONGEST_LINE, _LONGEST_URL, _MOST_CHARACTERS = 1000, 300, 2000, 16_000
_BATCH_BYTES, _SHARE_OF_THE_TIME = 200_000, 0.6
_STOPPED = (
    "The search was stopped before its end, so lines may be missing. "
    "Use a simpler pattern, or a filter."
)


def checked_request(
    settings: Settings, pattern: object, limit: object, filters: Sequence[object]
) -> Request:
    """Unlike a query, a pattern keeps the spaces at its ends."""
    is_number = isinstance(pattern, int | float) and not isinstance(pattern, bool)
    text = str(pattern) if is_number or isinstance(pattern, str) else ""
    if not text.strip() or len(text) > _LONGEST_PATTERN or "\n" in text:
        raise UsageError(
            f"pattern must be one line of text or a regular expression, of at most "
            f"{_LONGEST_PATTERN:,} characters."
        )
    lines = min(whole_number("limit", limit, 1, "30") or USUAL_LINES, MOST_LINES)
    return replace(checked(settings, text, None, *filters), text=text, limit=lines)


def switch(name: str, value: object) -> bool:
    """A model may send it as text."""
    if (word := str(value).lower()) not in ("true", "false"):
        raise UsageError(f"{name} must be true or false, not {shown(value)}.")
    return word == "true"


def grep(request: Request, exact: bool, match_case: bool, snapshot: Snapshot) -> Results:
    within = predicate(snapshot, request, Query(text="", terms=(), now=request.now))
    rows = snapshot.rows(within, "ORDER BY saved_at DESC, id")
    found: dict[Row, list[int]] = {}
    notes, hint = list[str](), "No line matched. A search also finds other forms of the words."
    try:
        with _Child(_SHARE_OF_THE_TIME * snapshot.call.seconds_left()) as child:
            if fault := child.ask((request.text, exact, 0 if match_case else int(re.IGNORECASE))):
                notes.append(f"Taken as exact text, as it is no regular expression ({fault}).")
            for batch in _batches(rows):
                answers = child.ask([snapshot.text(row.key) for row in batch])
                found |= {row: lines for row, lines in zip(batch, answers, strict=True) if lines}
                if len(found) > request.limit:
                    break
    except (OSError, EOFError, ValueError):
        snapshot.call.warn(_STOPPED)
        hint = ""
    found = dict([*found.items()][: request.limit + 1])
    results = _results(snapshot, request, found)
    if len(results) < (count := sum(map(len, found.values()))):
        total = f"{'at least ' * (len(found) > request.limit)}{count:,}"
        notes.append(f"{len(results)} of {total} lines are shown. Narrow the pattern or filters.")
    return Results(
        mode="grep",
        count=len(results),
        engine="words",
        results=tuple(results),
        secrets_notice=SECRETS_NOTICE if any(HIDDEN in each.excerpt for each in results) else "",
        note=" ".join(notes),
        hint="" if results else hint,
        warnings=tuple(snapshot.call.warnings),
    )


class _Child(contextlib.AbstractContextManager["_Child"]):
    """The process that matches. It is killed when the time is up, and `ask` then raises."""

    def __init__(self, seconds: float) -> None:
        command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("grep_child.py"))]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )
        self._timer = threading.Timer(seconds, self._process.kill)
        self._timer.daemon = True
        self._timer.start()

    def ask(self, value: Any) -> Any:
        assert self._process.stdin and self._process.stdout
        marshal.dump(value, self._process.stdin)
        self._process.stdin.flush()
        return marshal.load(self._process.stdout)

    def __exit__(self, *error: object) -> None:
        self._timer.cancel()
        with contextlib.suppress(OSError), self._process:
            self._process.kill()


def _batches(rows: Sequence[Row]) -> Iterator[list[Row]]:
    batch, size = list[Row](), 0
    for row in rows:
        batch.append(row)
        if (size := size + row.size) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _results(snapshot: Snapshot, request: Request, found: dict[Row, list[int]]) -> list[Result]:
    """The captures share the lines equally, so that one long table hides no other file."""
    turns = (
        (row, offsets[turn])
        for turn in range(request.limit)
        for row, offsets in found.items()
        if turn < len(offsets)
    )
    # A capture that is only counted is read too, so that the host checks that it is up to date.
    bodies, room = {row: snapshot.body(row.key) for row in found}, _MOST_CHARACTERS
    tables_of = {row: _tables(body) for row, body in bodies.items()}
    lines: dict[Row, list[Result]] = {row: [] for row in found}
    for _, (row, offset) in zip(range(request.limit), turns, strict=False):
        result = _result(request, row, bodies[row], tables_of[row], offset)
        room -= len(result.excerpt) + (0 if lines[row] else len(result.header))
        if room < 0:
            break
        lines[row].append(result)
    return [result for results in lines.values() for result in results]


def _result(request: Request, row: Row, body: Body, its_tables: list[Table], match: int) -> Result:
    capture, text = body.capture, body.text
    first, last = text.rfind("\n", 0, match) + 1, (text.find("\n", match) + 1 or len(text) + 1) - 1
    start = max(first, min(match - _LONGEST_LINE // 3, last - _LONGEST_LINE))
    start, end = outside_marker(text, start), outside_marker(text, min(start + _LONGEST_LINE, last))
    place = body.place(start)
    return Result(
        id=capture.id,
        title=Masked(capture.title[:LONGEST_TITLE]),
        url=Masked(capture.url[:_LONGEST_URL]),
        domain=capture.domain,
        source=capture.source,
        timestamp=capture.timestamp,
        date=local_day(row.saved_at, request.zone),
        score=0.0,
        match="words",
        excerpt=Masked(f"{'…' * (start > first)}{text[start:end].strip()}{'…' * (end < last)}"),
        path=capture.path,
        header=_header(text, its_tables, match),
        **place._asdict(),
    )


def _header(text: str, found: Sequence[Table], match: int) -> Masked:
    """Only its first line, since the second is a Markdown table's rule."""
    around = (t.header for t in found if t.rows[0][0] <= match <= t.rows[-1][1])
    return Masked(text[slice(*next(around, (0, 0)))].partition("\n")[0].strip())


def _tables(body: Body) -> list[Table]:
    capture = body.capture
    return [*tables(capture.content, capture.source, body.outline.code_blocks, short_too=True)]
