"""The format of `export` and `import`: one JSON document, with a line for each memory."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from .._contract.errors import KitError, UsageError
from .._contract.remembering import Entry
from ._screen import Redact, author_name, scope_name, screen_entry, stamp

NAME = "cortive-kit-memory"
FORMAT = 1
MAX_BYTES = 256 * 2**20
_STATES = ("current", "superseded", "retired")
_MAX_LABEL = 200


def write(entries: Sequence[Entry], pinned: Sequence[Entry]) -> str:
    pins = {entry.id for entry in pinned}
    fields = ({**entry._asdict(), "pinned": entry.id in pins} for entry in entries)
    rows = ({key: value for key, value in row.items() if value} for row in fields)
    lines = ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows)
    return f'{{"format": "{NAME}", "version": {FORMAT}, "memories": [\n{lines}\n]}}\n'


def read(data: bytes | str, redact: Redact) -> tuple[list[Entry], list[Entry]]:
    """The screened entries of an export, a JSON list or JSON lines, and those that were pinned."""
    if len(data) > MAX_BYTES:
        raise KitError(f"The file is too large. The limit is {MAX_BYTES // 2**20} MB.")
    items = [item for document in _documents(_decode(data)) for item in _items(document)]
    # Scopes and authors come up again and again.
    entries, pinned, redact = [], [], lru_cache(maxsize=256)(redact)
    for number, (item, ours) in enumerate(items, 1):
        try:
            entry = _entry(item, redact)
        except KitError as error:
            raise KitError(f"Memory {number} of the file: {error} Nothing was imported.") from None
        entries.append(entry if ours else entry._replace(untrusted=True))
        is_pinned = isinstance(item, dict) and item.get("pinned") is True
        if is_pinned and entry.id and not entries[-1].untrusted:
            pinned.append(entry)
    return entries, pinned


def screen_each(entries: Sequence[Entry], redact: Redact) -> list[Entry | None]:
    """As `read` would leave them, with None for each that it would refuse."""
    screened: list[Entry | None] = []
    redact = lru_cache(maxsize=256)(redact)
    for entry in entries:
        try:
            screened.append(_entry(entry._asdict(), redact))
        except UsageError:
            screened.append(None)
    return screened


def _decode(data: bytes | str) -> str:
    try:
        # PowerShell saves redirected output as UTF-16.
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise KitError(f"Line {line} of the file is not UTF-8. Save it as UTF-8.") from None
    text = text.lstrip("\ufeff").rstrip("\x1a\x00 \t\r\n")
    if not text:
        raise KitError("The file is empty. Import takes what `cortive-kit export` writes.")
    return text


def _documents(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(strict=False), 0
    while at < len(text):
        if text[at].isspace() or text[at] == "\ufeff":
            at += 1
            continue
        try:
            document, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            place = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise KitError(
                f"The file is not valid JSON{place}, or is cut short. "
                "Import takes what `cortive-kit export` writes. Nothing was imported."
            ) from None
        yield document


def _items(document: Any) -> list[tuple[Any, bool]]:
    """Each item, and whether it is from one of the kit's own exports."""
    if not isinstance(document, dict) or not document.keys() & {"memories", "format"}:
        return [(item, False) for item in (document if isinstance(document, list) else [document])]
    is_ours = document.get("format", NAME) == NAME
    if is_ours and str(document.get("version", FORMAT)).removesuffix(".0") != str(FORMAT):
        raise KitError(
            f"The file has a newer format than {FORMAT}, which this cortive-kit reads. "
            "Upgrade cortive-kit. Nothing was imported."
        )
    if not is_ours or not isinstance(document.get("memories"), list):
        raise KitError("The file is not an export of cortive-kit's memory.")
    return [(item, "format" in document) for item in document["memories"]]


def _entry(item: Any, redact: Redact) -> Entry:
    item = {"text": item} if isinstance(item, str) else item
    if not isinstance(item, dict) or "text" not in item:
        raise UsageError("It has no text.")
    fields = {name: _text(item, name) for name in Entry._fields if name != "untrusted"}
    fields["state"] = fields["state"].strip().lower() or "current"
    if fields["state"] not in _STATES:
        raise UsageError(f"Its state must be one of {', '.join(_STATES)}.")
    for name in ("id", "replaced_by", "scope", "author", "ended_by", "origin"):
        if len(fields[name]) > _MAX_LABEL:
            raise UsageError(f"Its {name} is over {_MAX_LABEL} characters long.")
        # A generated token that stands alone would count as a secret.
        masked = fields[name] and redact(f"id {fields[name]}").removeprefix("id ")
        fields[name] = " ".join(masked.split())
    for name in ("time", "ended"):
        fields[name] = fields[name] and _time(name, fields[name])
    fields["scope"] = scope_name(fields["scope"]) or "global"
    fields["author"] = author_name(fields["author"] or "import")
    untrusted = str(item.get("untrusted") or "").lower() not in ("", "false", "0", "no")
    return screen_entry(Entry._make(fields.get(name, untrusted) for name in Entry._fields), redact)


def _text(item: Mapping[str, Any], name: str) -> str:
    value = item.get(name)
    if isinstance(value, bool) or not isinstance(value, str | int | float | None):
        raise UsageError(f"Its {name} must be text.")
    return "" if value is None else str(value)


def _time(name: str, text: str) -> str:
    try:
        moment = datetime.fromisoformat(text.strip().upper().removesuffix(" UTC"))
        return stamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    except (ValueError, OverflowError):
        raise UsageError(f"Its {name} must be written like 2026-03-01T09:30:00Z.") from None
