"""Turns a masked capture into what the index keeps of it."""

from __future__ import annotations

import sys
import zlib
from collections import Counter
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from .._stages import Capture
from ..text import HIDDEN, is_filler
from ..text._words import tokens

BLOCK = 400
END_OF_BLOCK, EXTRA, END_OF_CONTENT = "\x00", "\x01", "\x02"
# Field weights in halves: the title counts 3 times, tags 1.5 times, the address half.
HALVES = {"title": 6, "tags": 3, "text": 2, "address": 1}
_WORDS, _SKETCH = itemgetter(0), itemgetter(1)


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
    breaks = [found for mark in " \n。" if (found := text.find(mark, at, at + BLOCK // 2)) >= 0]
    return min(breaks, default=min(at, len(text)))


def searchable(text: str) -> str:
    """The marker is not the user's text, so it is blanked, and every offset stays as it is."""
    return text.replace(HIDDEN, " " * len(HIDDEN))


class _Chunks(dict[str, tuple[tuple[str, ...], str]]):
    """The words of each stretch between spaces, and its sketch. Most stretches recur."""

    def __init__(self, kept: int) -> None:
        self._kept = kept

    def __missing__(self, chunk: str) -> tuple[tuple[str, ...], str]:
        if chunk.isascii() and chunk.isalpha() and chunk[1:].islower() and len(chunk) < 40:
            found = [chunk.lower()]
            sketch = code(found[0])
        else:
            found, sketch = _analyse_chunk(chunk)
        entry = (tuple(map(sys.intern, found)), sketch)
        if len(chunk) < 40:
            if len(self) > self._kept:
                self.clear()
            self[chunk] = entry
        return entry


def _analyse_chunk(chunk: str) -> tuple[list[str], str]:
    found: list[str] = []
    sketch: list[str] = []
    for text, parts, joined in tokens(chunk):
        found += parts
        sketch += map(code, parts)
        if extra := joined or (text if is_acronym(text) else ""):
            found.append(extra)
            sketch.append(EXTRA + code(extra))
    return found, "".join(sketch)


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
        counts: Counter[str] = Counter()
        starts = [block_start(content, block) for block in range(len(content) // BLOCK + 1)]
        ends = [*starts[1:], len(content)]
        blocks = [self._read(content[a:b], counts) for a, b in zip(starts, ends, strict=True)]
        sketches = [END_OF_BLOCK.join(blocks), self._read(searchable(capture.note), counts)]
        weighted = {word: count * HALVES["text"] for word, count in counts.items()}
        headings = []
        for field, text in (
            ("title", capture.title),
            ("tags", " ".join(capture.tags)),
            ("address", f"{_without_scheme(capture.url)} {capture.domain}"),
        ):
            counts = Counter()
            sketches.append(self._read(searchable(text), counts))
            headings.append(" ".join(counts))
            for word, count in counts.items():
                weighted[word] = weighted.get(word, 0) + count * HALVES[field]
        return Analysis(weighted, "\n".join(headings[:2]), END_OF_CONTENT.join(sketches))

    def _read(self, text: str, counts: Counter[str]) -> str:
        entries = [*map(self._chunks.__getitem__, text.split())]
        counts.update(chain.from_iterable(map(_WORDS, entries)))
        return "".join(map(_SKETCH, entries))


def _without_scheme(url: str) -> str:
    if url.startswith("file:"):
        url = url.rpartition("/")[2].rpartition(".")[0]  # the rest is the same for most files
    if "%" in url:
        from urllib.parse import unquote

        url = unquote(url)
    return url.partition("://")[2] or url
