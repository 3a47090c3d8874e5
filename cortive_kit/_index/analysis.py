"""Turns a masked capture into what the index keeps of it."""

from __future__ import annotations

import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from operator import itemgetter
from typing import NamedTuple

from .._contract.stages import Capture
from ..text import HIDDEN, is_filler
from ..text._words import tokens

BLOCK = 400
END_OF_BLOCK, EXTRA, END_OF_CONTENT = "\x00", "\x01", "\x02"
# Field weights in halves: the title counts 3 times, tags 1.5 times, the address half.
_TITLE_HALVES, _TAG_HALVES, _TEXT_HALVES, _ADDRESS_HALVES = 6, 3, 2, 1
_OPENING, _CLOSING = "\"'([{<*“‘", "\"')]}>*”’.,;:!?"
# No word holds one of these. Cutting at them gives pieces that recur, in code and addresses too.
_SEPARATORS = b'!"$%()*/:;<=>?[\\]^`{|}~'
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_THOUSANDS_SPACES = "\xa0\u2009\u202f"
_LONGEST_KEPT, _MOST_WORDS_KEPT = 80, 8
_WORDS, _SKETCH = itemgetter(0), itemgetter(1)


_Chunk = tuple[tuple[str, ...], str]


class Analysis(NamedTuple):
    """`counts` are weighted by field. `heading` is the words of the title, and then of the tags.

    The `sketch` has one character for each word, a hash of it, so that finding a word's positions
    or a phrase is a search in a short string. It marks the end of each block of content, which
    leads from a position back to the text.
    """

    counts: dict[str, int]
    heading: str
    sketch: str


def code(word: str) -> str:
    return chr(256 + zlib.crc32(word.encode()) % (0xD800 - 256))


def block_start(text: str, block: int) -> int:
    """Blocks begin at the first space from a multiple of their size, so no table is needed."""
    if block <= 0:
        return 0
    at = block * BLOCK
    for mark in " \n。":
        if (found := text.find(mark, at, at + BLOCK // 2)) >= 0:
            return found
    return min(at, len(text))


def searchable(text: str) -> str:
    """Blank the marker, and keep a typeset 8 900 in one piece. Every offset stays as it is."""
    if not text.isascii() and any(space in text for space in _THOUSANDS_SPACES):
        text = re.sub(rf"[{_THOUSANDS_SPACES}](?<=\d.)(?=\d{{3}}\b)", ",", text)
    return text.replace(HIDDEN, " " * len(HIDDEN))


class _Chunks(dict[str, _Chunk]):
    """The words of each stretch between spaces, and its sketch. Most stretches recur."""

    def __init__(self, kept: int) -> None:
        self._kept = kept

    def __missing__(self, chunk: str) -> _Chunk:
        core = chunk.lstrip(_OPENING).rstrip(_CLOSING)
        entry: _Chunk
        if core != chunk:
            entry = self[core]
        elif chunk.isascii() and chunk.isalpha() and chunk[1:].islower() and len(chunk) < 40:
            word = sys.intern(chunk.lower())
            entry = ((word,), code(word))
        else:
            entry = _analyse_chunk(chunk)
        # A line of Chinese is one chunk of many words, which costs much to keep and seldom recurs.
        if len(chunk) < _LONGEST_KEPT and len(entry[0]) <= _MOST_WORDS_KEPT:
            if len(self) > self._kept:
                self._make_room()
            self[chunk] = entry
        return entry

    def _make_room(self) -> None:
        """Drop first what is cheap to work out again."""
        costly = [item for item in list(self.items()) if len(item[1][0]) > 1]
        self.clear()
        self.update(costly[: self._kept // 2])


def _analyse_chunk(chunk: str) -> _Chunk:
    found: list[str] = []
    sketch: list[str] = []
    for text, parts, joined in tokens(chunk):
        found += parts
        sketch += map(code, parts)
        if extra := joined or (text if is_acronym(text) else ""):
            found.append(extra)
            sketch.append(EXTRA + code(extra))
    return tuple(found if len(found) > 20 else map(sys.intern, found)), "".join(sketch)


def is_acronym(text: str) -> bool:
    """WHO and IT are indexed in capitals as well, which tells them from the filler words."""
    return 1 < len(text) < 5 and text.isupper() and is_filler(text.lower())


class Analyser:
    def __init__(self, kept: int = 150_000) -> None:
        self._chunks = _Chunks(kept)

    def words(self, chunk: str) -> tuple[str, ...]:
        return self._chunks[chunk][0]

    def analyse(self, capture: Capture) -> Analysis:
        content = searchable(capture.content)
        starts = [block_start(content, block) for block in range(len(content) // BLOCK + 1)]
        blocks = [
            self._read(content[start:end]) for start, end in pairwise([*starts, len(content)])
        ]
        note, title, tags, address = (
            self._read(searchable(text))
            for text in (capture.note, capture.title, " ".join(capture.tags), _address(capture))
        )
        uses = Counter(_words(chain(note, *blocks)))
        counts = dict(zip(uses, map(_TEXT_HALVES.__mul__, uses.values()), strict=True))
        for field, halves in (
            (title, _TITLE_HALVES),
            (tags, _TAG_HALVES),
            (address, _ADDRESS_HALVES),
        ):
            for word in _words(field):
                counts[word] = counts.get(word, 0) + halves
        sketches = [
            END_OF_BLOCK.join(map(_sketch, blocks)),
            *map(_sketch, (note, title, tags, address)),
        ]
        heading = "\n".join(" ".join(_words(field)) for field in (title, tags))
        return Analysis(counts, heading, END_OF_CONTENT.join(sketches))

    def _read(self, text: str) -> list[_Chunk]:
        spaced = text.encode(errors="replace").translate(_TO_SPACES).decode()
        return [*map(self._chunks.__getitem__, spaced.split())]


def _words(chunks: Iterable[_Chunk]) -> Iterator[str]:
    return chain.from_iterable(map(_WORDS, chunks))


def _sketch(chunks: Iterable[_Chunk]) -> str:
    return "".join(map(_SKETCH, chunks))


def _address(capture: Capture) -> str:
    url: str = capture.url
    if url.startswith("file:"):
        url = url.rpartition("/")[2].rpartition(".")[0]  # the rest is the same for most files
    if "%" in url:
        from urllib.parse import unquote

        url = unquote(url)
    return f"{url.partition('://')[2] or url} {capture.domain}"
