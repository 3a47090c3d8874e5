"""Keeps the index in step with the libraries, in small steps that survive a kill.

There are three kinds of work. Listing finds added and deleted captures, and is cheap. The pass
rereads every capture, which alone finds edits, and the echoes of a new secret. Indexing writes the
words of the captures that lack them. A step checks, as it writes, that no other thread or process
has done the same work meanwhile.
"""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Iterable, Sequence

from ..text import words
from . import catalog, postings
from .analysis import Analyser
from .catalog import Entry, Reading
from .view import View

_LISTED_AT_ONCE, _PASSED_AT_ONCE = 500, 1000
_BYTES_AT_ONCE = 16_000_000
_MOST_SUSPECTS, _MOST_NEW_SECRETS = 500, 2000

Progress = Callable[[str, int, int], None]


class Upkeep:
    """`pause` is called between captures; it may wait, or raise to stop the work."""

    def __init__(self, view: View, pause: Callable[[], None], progress: Progress | None) -> None:
        self._view, self._index, self._pause = view, view.index, pause
        self._progress = progress or (lambda stage, done, total: None)

    def relist(self) -> None:
        view, index = self._view, self._index
        began = time.time_ns()
        view.shelf.renew()
        # The index comes first: what another process lists in between must not seem deleted.
        sql = "SELECT id FROM captures WHERE library = ?"
        known = {id: n for n in range(len(view.shelf.paths)) for id in index.column(sql, [n])}
        present = {id: n for n in reversed(view.shelf.present) for id in view.shelf[n].ids()}
        if gone := [id for id, library in known.items() if present.get(id) != library]:
            with index.writing():
                catalog.forget(index, catalog.entries_by_id(index, gone))
        named = zlib.crc32(repr(view.named_secrets()).encode()) if view.named_secrets() else 0
        new = [Entry(0, id, n, None, "", None) for id, n in present.items() if known.get(id) != n]
        is_first = not known
        for at in range(0, len(new), _LISTED_AT_ONCE):
            self._progress("Masking", at, len(new))
            # While the secrets are changing, a pass is due anyway, and it looks for the echoes.
            self._record(
                new[at : at + _LISTED_AT_ONCE], None if not index.echoes_are_stale else False
            )
        with index.writing(is_change=False):
            changed = named != index.meta["named_secrets"]
            index.set(listed=view.shelf.stamp, listed_at=began, named_secrets=named)
            index.set(secrets=index.meta["secrets"] + changed)
            if is_first and len(new) == index.value("SELECT count(*) FROM captures"):
                index.set(verified=view.shelf.stamp)
        if new:
            self._progress("Masking", len(new), len(new))

    def advance_pass(self) -> None:
        """A pass is never begun again before it ends, so a busy library still gets through one."""
        index = self._index
        self._view.shelf.renew()
        if not index.meta["cursor"]:
            with index.writing(is_change=False):
                if not index.meta["cursor"]:
                    index.set(cursor=1, passes=index.meta["passes"] + 1)
                    index.set(pass_stamp=self._view.shelf.stamp, pass_secrets=index.meta["secrets"])
        began = dict(index.meta)
        condition = f"number >= ? ORDER BY number LIMIT {_PASSED_AT_ONCE}"
        entries = catalog.entries_where(index, condition, [began["cursor"]])
        self._record(entries, (began["pass_secrets"] != began["echoed"]) or None)
        with index.writing(is_change=False):
            last = catalog.last_number(index)
            reached = entries[-1].number if entries else began["cursor"] - 1
            if all(index.meta[key] == began[key] for key in ("passes", "cursor")):
                index.set(cursor=reached + 1 if reached < last else 0)
                if reached >= last:
                    index.set(verified=began["pass_stamp"], echoed=began["pass_secrets"])
        self._progress("Checking", min(reached, last), last)

    def review(self, numbers: Iterable[int]) -> None:
        self._view.shelf.renew()
        self._record(catalog.entries(self._index, numbers), True)

    def review_suspects(self) -> None:
        """Hide a new secret at once in the captures that the index says hold its words."""
        view, index = self._view, self._index
        suspects: set[int] = set()
        for value in view.secrets_of(catalog.new_holders(index))[:_MOST_NEW_SECRETS]:
            wanted = set(words(value[:200]))
            lists = postings.read(index, view.columns.segments, wanted)
            if wanted and len(lists) == len(wanted):
                holding = set.intersection(*(set(numbers) for numbers, _ in lists.values()))
                suspects.update(holding if len(holding) <= _MOST_SUSPECTS else ())
        self.review(suspects)

    def write_words(self, last: int, analyser: Analyser) -> None:
        """Index one batch of the captures up to the number `last`."""
        view, index = self._view, self._index
        entries = self._next_batch(last)
        view.shelf.renew()
        batch, analysed, changed = postings.Batch(), [], []
        for entry, raw in view.fetch(entries):
            self._pause()
            reading = view.read(entry, raw, index.echoes_are_stale or None)
            if reading.is_news or reading.capture is None:
                changed.append(reading)
            else:
                view.call.takes_on(len(reading.capture.content))
                batch.add(entry.number, analyser.analyse(reading.capture))
                analysed.append(entry)
        with index.writing():
            now = set(catalog.entries(index, (entry.number for entry in entries)))
            # If no other process has indexed any, one edit or deletion must not cost the batch.
            if all(entry.heading is None for entry in now):
                batch.write(index)
                catalog.withdraw_words(index, [e.number for e in analysed if e not in now])
                catalog.summarise(index, (entry.number for entry in entries))
                catalog.save(index, changed)
        view.call.progressed()

    def _next_batch(self, last: int) -> list[Entry]:
        chosen, room = [], _BYTES_AT_ONCE
        for number, size in catalog.unindexed(self._index, last):
            if room > 0:
                chosen.append(number)
            room -= size
        return [entry for entry in catalog.entries(self._index, chosen) if entry.heading is None]

    def _record(self, entries: Sequence[Entry], echo: bool | None) -> None:
        """Reread captures, and save what has changed. For `echo`, see `View.read`."""
        secrets = self._index.meta["secrets"]
        news: list[Reading] = []
        size = 0
        for entry, raw in self._view.fetch(entries):
            self._pause()
            if echo or not (raw and entry.describes(raw)):
                reading = self._view.read(entry, raw, echo)
                if reading.is_news:
                    news.append(reading)
                    size += len(raw.content) if raw else 0
            if size > _BYTES_AT_ONCE:
                secrets, news, size = self._save(news, secrets, echo), [], 0
        self._save(news, secrets, echo)

    def _save(self, news: list[Reading], secrets: int, echo: bool | None) -> int:
        if news:
            with self._index.writing():
                # Echoes that were put off, or sought under other secrets, need a pass to come.
                is_behind = echo is False or self._index.meta["secrets"] != secrets
                if is_behind and not self._index.echoes_are_stale:
                    self._index.set(secrets=self._index.meta["secrets"] + 1)
                catalog.save(self._index, news)
            self._view.reset()
        self._view.call.progressed()
        return int(self._index.meta["secrets"])
