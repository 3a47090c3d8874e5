"""Writes masked captures into the index's tables, and takes them out again."""

from __future__ import annotations

import json
import os
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple
from zlib import crc32

from .._corpus.library import kinds
from .._corpus.library.raw import decode, unescaped
from .._corpus.library.tags import tag_key
from .._corpus.masking.captures import is_cut
from .._corpus.passages import Body
from ..text import fold
from .analysis import Analyser, long_hash
from .database import AMONG, Database, listed
from .entries import Entry, Reading
from .schema import OFFSET_BITS

SHORTEST_COMPOUND = 8
# What a word of the title, the tags and the address counts, where one of the text counts 1.
_LABEL_WEIGHTS = (3, 1.5, 0.5)
_MOST_HEADING_WORDS, _MOST_HEADER_WORDS = 16, 60
_LONGEST_GAP = 200
_LAST_MOMENT = 32_000_000_000
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Rows(NamedTuple):
    """The rows for each table, and for each word the number of these captures that hold it."""

    tables: dict[str, list[Sequence[Any]]]
    words: Counter[bytes]


class Batch:
    """Works out the rows of some captures, before the transaction that saves them."""

    def __init__(self, analyser: Analyser) -> None:
        self._analyser = analyser
        self.rows = Rows({"captures": [], "details": [], "passages": []}, Counter())

    def add(self, key: int, entry: Entry, reading: Reading, twin: Body | None = None) -> None:
        """`twin` is the capture without the passages that repeat private text."""
        body, raw, analyser = twin or reading.body(), reading.raw, self._analyser
        capture, (address, name) = body.capture, _address(body)
        labels = [*map(analyser.words, (capture.title, " ".join(capture.tags), address))]
        counts: Any = Counter(b"".join(self._add_passages(key, body)).split())
        for words, weight in zip(labels, _LABEL_WEIGHTS, strict=True):
            for word in words.split():
                counts[word] = counts.get(word, 0) + weight
        self.rows.words.update(counts.keys())
        by_hash = dict(zip(map(crc32, counts), counts.values(), strict=True))
        hashes = sorted(by_hash)
        fields = vars(capture) | {
            "content": len(capture.content),
            "layout": decode(raw.layout),
            "hidden_lines": reading.hidden_lines,
            "is_cut": is_cut(raw),
        }
        frequencies = array("I", hashes), array("f", map(by_hash.__getitem__, hashes))
        tables = self.rows.tables
        tables["details"].append((key, b"\n".join(labels), *frequencies, _to_json(fields)))
        tables["captures"].append(
            (
                key,
                entry.id,
                entry.library,
                instant(capture.timestamp),
                1 + len(capture.title.encode()) + len(body.text.encode()),
                bool(reading.marks.hidden or twin),
                long_hash(raw.content_hash) or -key,
                kinds.category(capture.source, capture.url, capture.title, reading.fields.path),
                folder_key(os.path.dirname(capture.path)) if capture.path else "",
                "".join(map(tag_key, capture.tags)),
                analyser.name_hash(capture.title),
                analyser.name_hash(name),
            )
        )

    def _add_passages(self, key: int, body: Body) -> list[bytes]:
        """Add a row for each passage and each long gap, and give the words of each passage."""
        text, base, rows = body.text, key << OFFSET_BITS, self.rows.tables["passages"]
        cuts, found = [*body.passages()], list[bytes]()
        contexts: dict[object, bytes] = {("", None): b""}
        starts = [*(cut[0] for cut in cuts), len(text)]
        if starts[0]:
            rows.append((base, 0, b"", b"", None, "", None, None, text[: starts[0]]))
        for (start, end, header), following in zip(cuts, starts[1:], strict=True):
            _, section, page, line = body.place(start)
            if (context := contexts.get((section, header))) is None:
                header_text = text[header[0] : header[1]] if header else ""
                context = contexts[section, header] = self._context(section, header_text)
            found.append(words := b" " + self._analyser.words(body.searched(start, end)))
            stop = following if following - end <= _LONGEST_GAP else end
            place = (header and header[0], section, page, line)
            rows.append((base + start, end - start, words, context, *place, text[start:stop]))
            if stop < following:
                rows.append((base + end, 0, b"", b"", None, "", None, None, text[end:following]))
        return found

    def _context(self, section: str, header: str) -> bytes:
        """The distinct words of the two nearest headings, and of a table's header."""
        nearest = " ".join(section.split(" > ")[:-3:-1])
        headings = self._analyser.words(nearest).split()[:_MOST_HEADING_WORDS]
        columns = self._analyser.words(header.replace(",", " ")).split()[:_MOST_HEADER_WORDS]
        return b" ".join([b"", *dict.fromkeys(headings + columns), b""])


def save(db: Database, tables: Mapping[str, Sequence[Sequence[Any]]]) -> None:
    for table, rows in tables.items():
        db.insert(table, rows)


def count_words(db: Database, counts: Counter[bytes]) -> None:
    """Add to the vocabulary. Most words recur, so call this once for a whole transaction."""
    vocabulary = ((word.decode(), counts[word]) for word in sorted(counts))
    db.insert(
        "words",
        [(word, count, _backwards(word)) for word, count in vocabulary],
        "ON CONFLICT (word) DO UPDATE SET captures = captures + excluded.captures",
    )


def withdraw(db: Database, keys: Iterable[int | None]) -> None:
    """Stop serving these captures. Their text is erased afterwards, which takes longer."""
    if gone := [key for key in keys if key]:
        gone += db.numbers(f"SELECT twin FROM copies WHERE key {AMONG} AND twin", [listed(gone)])
        db.rows(f"DELETE FROM copies WHERE key {AMONG}", [listed(gone)])
        db.rows(f"DELETE FROM captures WHERE key {AMONG}", [listed(gone)])
        db.many("INSERT OR IGNORE INTO removed VALUES (?)", ([key] for key in gone))
        db.meta["removals"] += len(gone)


def erase(db: Database, keys: Iterable[int]) -> None:
    counts = Counter[bytes]()
    for key in keys:
        places = [key << OFFSET_BITS, (key + 1 << OFFSET_BITS) - 1]
        texts = db.rows("SELECT words FROM passages WHERE place BETWEEN ? AND ?", places)
        texts += db.rows("SELECT label_words FROM details WHERE key = ?", [key])
        counts.update({word for (words,) in texts for word in words.split()})
        db.rows("DELETE FROM passages WHERE place BETWEEN ? AND ?", places)
        db.rows("DELETE FROM details WHERE key = ?", [key])
        db.rows("DELETE FROM removed WHERE key = ?", [key])
    lost = sorted((word.decode(), count) for word, count in counts.items())
    db.many("UPDATE words SET captures = captures - ?2 WHERE word = ?1", lost)
    db.rows(f"DELETE FROM words WHERE word {AMONG} AND captures <= 0", [listed(dict(lost))])


def folder_key(folder: str) -> str:
    return f"/{fold(folder).replace(os.sep, '/').strip('/')}/".replace("//", "/")


def instant(timestamp: str) -> float:
    """Seconds since 1970, or 0 for a timestamp that cannot be read. No zone means UTC."""
    try:
        moment = datetime.fromisoformat(timestamp.upper().removesuffix(" UTC"))
        seconds = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        return 0.0
    return seconds if 0 < seconds < _LAST_MOMENT else 0.0


def _backwards(word: str) -> str | None:
    return word[::-1] if len(word) >= SHORTEST_COMPOUND and word.isalpha() else None


def _address(body: Body) -> tuple[str, str]:
    """The text of the address, and the file's name without its suffix.

    A file counts by its name and the folders that were added, as the rest is the same for all.
    """
    capture = body.capture
    *folders, name = capture.path.split(os.sep)
    added = folders[max(len(folders) - body.outline.folders, 0) :]
    url = "" if capture.url.startswith("file:") else unescaped(capture.url)
    stem = name.rpartition(".")[0] or name
    return " ".join([url.partition("://")[2] or url, capture.domain, *added, stem]), stem
