"""Arithmetic on one byte for each capture, at the speed of C.

A Python loop over the captures that hold a common word costs more than all the rest of a search.
So the first, rough scoring works on whole byte strings: a table maps every byte at once, and one
addition of two huge integers adds every pair, as long as no sum passes 255.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import itemgetter, setitem

Lanes = bytes | bytearray
ANY = bytes([0, *[1] * 255])
"""A table that turns every value but 0 into 1."""


def scatter(lanes: bytearray, numbers: Iterable[int], values: Iterable[int]) -> None:
    deque(map(setitem, repeat(lanes), numbers, values), maxlen=0)


def gather(lanes: Lanes, numbers: Sequence[int]) -> bytes:
    return bytes(itemgetter(0, 0, *numbers)(lanes))[2:]  # Of fewer than two it makes no tuple.


def number(lanes: Lanes) -> int:
    return int.from_bytes(lanes, "little")


def spread(total: int, size: int) -> bytes:
    return total.to_bytes(size, "little")


def holding(lanes: Lanes, value: int) -> list[int]:
    """The numbers of the lanes that hold this value."""
    found, at = [], lanes.find(value)
    while at >= 0:
        found.append(at)
        at = lanes.find(value, at + 1)
    return found


def descending(lanes: Lanes, highest: int = 255) -> Iterator[tuple[int, list[int]]]:
    """Each value above 0, highest first, with the lanes that hold it."""
    return ((value, holding(lanes, value)) for value in range(highest, 0, -1) if value in lanes)


def only(value: int) -> bytes:
    """A table that turns one value into 255, and all others into 0."""
    return bytes(value) + b"\xff" + bytes(255 - value)
