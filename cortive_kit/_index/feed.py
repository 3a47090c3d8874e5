"""What a retriever with an index of its own is fed: the masked passages that it lacks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .._contract.embedding import Encoder
from .._contract.snippets import Change, Snippet
from .._contract.stages import NOTHING, Masked
from .analysis import searchable
from .budget import Budget
from .database import Database
from .schema import OFFSET_BITS
from .snapshot import as_capture, parse_fields, places_of

_READ_AT_ONCE = 50
_MOST_LABEL_WORDS = 30


class IndexFeed:
    """The host's `Feed`. `position` is the key of the last capture that `additions` gave.

    It `is_finished` once it has given all that there was.
    """

    def __init__(
        self,
        db: Database,
        folder: Path,
        previous: Path | None,
        position: int,
        budget: Budget,
        encoder: Callable[[float], Encoder | None],
    ) -> None:
        self._db, self._budget, self._encoder = db, budget, encoder
        self.folder, self.previous, self.position = folder, previous, position
        self.is_finished = True

    @property
    def seconds_left(self) -> float:
        return self._budget.seconds_left

    def encoder(self) -> Encoder | None:
        return self._encoder(self.seconds_left)

    def additions(self) -> Iterator[Change]:
        last = self._db.meta["last_key"]
        sql = f"SELECT key FROM captures WHERE key > ? AND key <= ? LIMIT {_READ_AT_ONCE}"
        while keys := self._db.numbers(sql, [self.position, last]):
            yield from self._read(keys[0], keys[-1])
            self.position = keys[-1]
            self._db.rows("PRAGMA shrink_memory")  # No page is read twice.
            if self.seconds_left <= 0 and self.position < last:
                return
        self.position = last

    def changes(self, known: Mapping[str, str]) -> Iterator[Change]:
        held, self.is_finished = dict(known), False
        pairs = (
            pair.partition(" ") for pair in self._db.column("SELECT key || ' ' || id FROM captures")
        )
        keys = {id: int(key) for key, _, id in pairs}
        yield from (Change(id, "", None, ()) for id in held if id not in keys)
        for id, key in sorted(keys.items(), key=lambda pair: -pair[1]):
            if held.get(id) != self._stamp(key) and (change := self.read(key)):
                yield change
                if self.seconds_left <= 0:
                    return
        self.is_finished = True

    def read(self, key: int) -> Change | None:
        return next(self._read(key, key), None)

    def _stamp(self, key: int) -> str:
        return f"{self._db.meta['token']}-{key}"

    def _read(self, first: int, last: int) -> Iterator[Change]:
        captures = self._db.rows(
            "SELECT key, saved_at, label_words, fields FROM captures JOIN details USING (key)"
            " WHERE key BETWEEN ? AND ?",
            [first, last],
        )
        for key, saved_at, label_words, stored in captures:
            rows = self._db.rows(
                "SELECT place, length, CAST(words AS TEXT), CAST(context AS TEXT), header, section,"
                " text FROM passages WHERE place BETWEEN ? AND ?",
                places_of(key),
            )
            text = "".join([row[-1] for row in rows])
            capture = as_capture(parse_fields(stored), text)
            title, tags, address = label_words.decode().split("\n")
            labels = " ".join([*dict.fromkeys(f"{title}{address}".split())][:_MOST_LABEL_WORDS])
            passages = _snippets(capture.id, _unmarked(capture.title), labels, rows, text)
            words = "".join([row[2] for row in rows]) + title * 3 + tags + address
            yield Change(capture.id, self._stamp(key), capture, passages, key, saved_at, words)
            self._budget.give_way()


def _snippets(
    id: str, title: Masked, labels: str, rows: Sequence[Any], whole: str
) -> tuple[Snippet, ...]:
    texts, snippets, whole = dict[int | None, Masked](), [], searchable(whole)
    for place, length, words, context, header, section, _ in rows:
        if length:
            offset = place % (1 << OFFSET_BITS)
            texts[offset] = text = Masked(whole[offset : offset + length])
            section, header = section and _unmarked(section), texts.get(header, NOTHING)
            snippets.append(
                Snippet(id, offset, title, section, text, header, words + context + labels)
            )
    return tuple(snippets)


def _unmarked(text: str) -> Masked:
    """Blank the markers, whose own words would make every secret a match for "password"."""
    return Masked(searchable(text))
