"""Finds any of thousands of strings in a text, in one pass at the speed of C."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import compress, count, product
from typing import Literal, NamedTuple

from .spans import Spans

_FEW, _MANY = 24, 20_000
_CROWDED = 40
_MOST_TRIES_A_PLACE, _TRIES_FOR_A_FIND = 150, 20
_COMMON = b"etaoinshrdlcu "
# A word also begins after an escape, or a command's option: \n, %20, \u003d, mysql -p.
_ENDS_IN_NO_WORD = re.compile(rb"(?:\\[nrt]|%[\da-f]{2}|\\u[\da-f]{4}|\s-[a-z])\Z")


class Needle(NamedTuple):
    """One that is `bounded` must not be part of a longer word.

    A find of one that is `padded` takes in the character on each side, as in base64 they hold
    some of its bits.
    """

    text: str
    bounded: bool = False
    padded: bool = False


# Plain tuples, here and in the tables: the garbage collector soon stops looking at those.
_Pattern = tuple[bytes, bool, bool]
_Table = dict[int, tuple[tuple[_Pattern, int], ...]]


class Needles:
    """Matches without regard to ASCII case.

    The text is read as 4-byte integers. A needle of seven bytes or more covers a whole integer
    however it is aligned, so it is filed under one for each of the four alignments. Shorter ones
    are filed under their start, and the text is read at all four alignments for them.

    Filing costs more than reading when there are very many, as from a table of passwords. Those
    are filed once, under eight bytes, and the text is read at all eight alignments.
    """

    def __init__(self, needles: Iterable[Needle]) -> None:
        patterns = {(_encode(text), bounded, padded) for text, bounded, padded in needles if text}
        long = [p for p in patterns if len(p[0]) >= 7]
        short = [p for p in patterns if 4 <= len(p[0]) < 7]
        self._plain = [p for p in patterns if len(p[0]) < 4]
        self._long: _Table = {}
        self._short: _Table = {}
        self._wide: _Table = {}
        if len(long) > _MANY:
            short += [p for p in long if len(p[0]) < 8]
            for pattern in long:
                _file_wide(self._wide, pattern)
        elif len(long) <= _FEW:
            self._plain += long
        else:
            for pattern, alignment in product(long, range(4)):
                _file(self._long, pattern, range(alignment, len(pattern[0]) - 3, 4))
        if len(short) <= _FEW * 2:
            self._plain += short
        else:
            for pattern in short:
                _file(self._short, pattern, range(1))

    def __bool__(self) -> bool:
        return bool(self._plain or self._long or self._short or self._wide)

    def find(self, text: str) -> Spans:
        if not self or not text:
            return []
        data = _encode(text)
        spans = [
            _widen(data, at, at + len(found)) if padded else (at, at + len(found))
            for (found, bounded, padded), at in self._places(data)
            if not (bounded and _is_inside_word(data, at, at + len(found)))
        ]
        return spans if len(data) == len(text) else _in_characters(data, spans)

    def _places(self, data: bytes) -> Iterator[tuple[_Pattern, int]]:
        for pattern in self._plain:
            at = data.find(pattern[0])
            while at >= 0:
                yield pattern, at
                at = data.find(pattern[0], at + len(pattern[0]))
        if self._long:
            yield from _scan(self._long, data, 0, "I")
        for shift in range(min(4, len(data))) if self._short else ():
            yield from _scan(self._short, data, shift, "I")
        for shift in range(min(8, len(data))) if self._wide else ():
            yield from _scan(self._wide, data, shift, "Q")


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass").lower()


def _file(table: _Table, pattern: _Pattern, offsets: range) -> None:
    """File the pattern under the integer least likely to be in other patterns, or in prose."""
    best: tuple[int, int, int] | None = None
    for tried, offset in enumerate([*offsets[-6:], *offsets[:-6][:50]]):
        piece = pattern[0][offset : offset + 4]
        key = int.from_bytes(piece, sys.byteorder)
        cost = 4 * len(table.get(key, ())) - len(piece.translate(None, _COMMON))
        if best is None or cost < best[0]:
            best = (cost, key, offset)
        if cost <= -2 or (tried >= 5 and best[0] < _CROWDED):
            break
    if best:
        table[best[1]] = (*table.get(best[1], ()), (pattern, best[2]))


def _file_wide(table: _Table, pattern: _Pattern) -> None:
    """File the pattern under its last eight bytes that few other patterns are filed under."""
    for offset in range(len(pattern[0]) - 8, -1, -1):
        key = int.from_bytes(pattern[0][offset : offset + 8], sys.byteorder)
        if len(filed := table.get(key, ())) < 8 or not offset:
            table[key] = (*filed, (pattern, offset))
            return


def _scan(
    table: _Table, data: bytes, shift: int, code: Literal["I", "Q"]
) -> Iterator[tuple[_Pattern, int]]:
    size = 4 if code == "I" else 8
    integers = memoryview(data)[shift : len(data) - (len(data) - shift) % size].cast(code)
    effort = _MOST_TRIES_A_PLACE * (len(integers) + 10_000)
    for place in compress(count(), map(table.__contains__, integers)):
        filed = table[integers[place]]
        if (effort := effort - len(filed)) < 0:
            # The text is like hundreds of needles at every turn. All of it counts as found.
            yield (data, False, False), 0
            return
        for pattern, offset in filed:
            at = shift + size * place - offset
            if at >= 0 and data.startswith(pattern[0], at):
                effort -= _TRIES_FOR_A_FIND
                yield pattern, at


def _is_inside_word(data: bytes, start: int, end: int) -> bool:
    if end < len(data) and data[end - 1 : end + 1].isalnum():
        return True
    joined = start > 0 and data[start - 1 : start + 1].isalnum()
    return joined and not _ENDS_IN_NO_WORD.search(data, max(0, start - 6), start)


def _widen(data: bytes, start: int, end: int) -> tuple[int, int]:
    return start - data[start - 1 : start].isalnum(), end + data[end : end + 1].isalnum()


def _in_characters(data: bytes, spans: Spans) -> Spans:
    characters, done, total = {}, 0, 0
    for offset in sorted({offset for span in spans for offset in span}):
        total += len(data[done:offset].decode("utf-8", "surrogatepass"))
        characters[offset], done = total, offset
    return [(characters[start], characters[end]) for start, end in spans]
