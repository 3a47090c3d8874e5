"""Finds any of thousands of strings in a text, in one pass at the speed of C."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from itertools import compress, count
from typing import NamedTuple

from .spans import Spans

_FEW = 24
_COMMON = b"etaoinshrdlcu "


class Needle(NamedTuple):
    """One that is `bounded` must not be part of a longer word.

    A find of one that is `padded` takes in the character on each side, as in base64 they hold
    some of its bits.
    """

    text: str
    bounded: bool = False
    padded: bool = False


class _Pattern(NamedTuple):
    data: bytes
    bounded: bool
    padded: bool


_Table = dict[int, list[tuple[_Pattern, int]]]


class Needles:
    """Matches without regard to ASCII case.

    The text is read as 4-byte integers. A needle of seven bytes or more covers a whole integer
    however it is aligned, so it is filed under one for each of the four alignments. Shorter ones
    are filed under their start, and the text is read at all four alignments for them.
    """

    def __init__(self, needles: Iterable[Needle]) -> None:
        patterns = {_Pattern(_encode(n.text), n.bounded, n.padded) for n in needles if n.text}
        long = [p for p in patterns if len(p.data) >= 7]
        short = [p for p in patterns if 4 <= len(p.data) < 7]
        self._plain = [p for p in patterns if len(p.data) < 4]
        self._long: _Table = {}
        self._short: _Table = {}
        if len(long) <= _FEW:
            self._plain += long
        else:
            for pattern in long:
                for alignment in range(4):
                    _file(self._long, pattern, range(alignment, len(pattern.data) - 3, 4))
        if len(short) <= _FEW * 2:
            self._plain += short
        else:
            for pattern in short:
                _file(self._short, pattern, range(1))

    def __bool__(self) -> bool:
        return bool(self._plain or self._long or self._short)

    def find(self, text: str) -> Spans:
        if not self or not text:
            return []
        data = _encode(text)
        spans = [
            _widen(data, at, pattern)
            for pattern, at in self._places(data)
            if not (pattern.bounded and _is_inside_word(data, at, at + len(pattern.data)))
        ]
        return spans if len(data) == len(text) else _in_characters(data, spans)

    def _places(self, data: bytes) -> Iterator[tuple[_Pattern, int]]:
        for pattern in self._plain:
            at = data.find(pattern.data)
            while at >= 0:
                yield pattern, at
                at = data.find(pattern.data, at + len(pattern.data))
        if self._long:
            yield from _scan(self._long, data, 0)
        if self._short:
            for shift in range(min(4, len(data))):
                yield from _scan(self._short, data, shift)


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass").lower()


def _file(table: _Table, pattern: _Pattern, offsets: range) -> None:
    """File the pattern under the integer least likely to be in other patterns, or in prose."""
    best: tuple[int, int, int] | None = None
    for offset in offsets[-6:]:
        piece = pattern.data[offset : offset + 4]
        key = int.from_bytes(piece, sys.byteorder)
        cost = 4 * len(table.get(key, ())) - len(piece.translate(None, _COMMON))
        if best is None or cost < best[0]:
            best = (cost, key, offset)
        if cost <= -2:
            break
    if best:
        table.setdefault(best[1], []).append((pattern, best[2]))


def _scan(table: _Table, data: bytes, shift: int) -> Iterator[tuple[_Pattern, int]]:
    integers = memoryview(data)[shift : len(data) - (len(data) - shift) % 4].cast("I")
    for place in compress(count(), map(table.__contains__, integers)):
        for pattern, offset in table[integers[place]]:
            at = shift + 4 * place - offset
            if at >= 0 and data.startswith(pattern.data, at):
                yield pattern, at


def _is_inside_word(data: bytes, start: int, end: int) -> bool:
    return (start > 0 and data[start - 1 : start + 1].isalnum()) or (
        end < len(data) and data[end - 1 : end + 1].isalnum()
    )


def _widen(data: bytes, at: int, pattern: _Pattern) -> tuple[int, int]:
    start, end = at, at + len(pattern.data)
    if pattern.padded:
        start -= data[start - 1 : start].isalnum()
        end += data[end : end + 1].isalnum()
    return start, end


def _in_characters(data: bytes, spans: Spans) -> Spans:
    characters, done, total = {}, 0, 0
    for offset in sorted({offset for span in spans for offset in span}):
        total += len(data[done:offset].decode("utf-8", "surrogatepass"))
        characters[offset], done = total, offset
    return [(characters[start], characters[end]) for start, end in spans]
