"""Finds the captures that an id, a path or a title names, among those that a view has."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import groupby

from .._index import catalog
from .._index.view import View
from ..text import clean, fold

_SHORTEST_PREFIX = 6
_UNLIKE = 4


def named(view: View, name: str, most: int) -> list[catalog.Entry]:
    """Up to `most` of those that fit best. An id comes before the start of one, and then names."""
    found = view.entries(entry.number for entry in catalog.entries_by_id(view.index, [name]))
    if not found and len(name) >= _SHORTEST_PREFIX:
        sql = "SELECT number FROM captures WHERE id > ? AND id < ? AND state != ? ORDER BY id"
        numbers = view.index.numbers(sql, [name, f"{name}\x7f", catalog.State.UNREADABLE])
        found = view.entries(view.seen(numbers)[:most])
    return found or _called(view, _Name(name), most)


def _called(view: View, name: _Name, most: int) -> list[catalog.Entry]:
    """Raw names only nominate. The masked ones decide, so a guess at a secret finds nothing."""
    numbers = view.numbers_by_id()
    nominees = sorted(
        (distance, id)
        for reader in view.libraries.readers()
        for id, title, path in reader.names()
        if id in numbers and (distance := name.distance(clean(title), clean(path))) < _UNLIKE
    )

    def confirmed(distance: int, id: str) -> Iterator[int]:
        if id in view.left_out:  # It cannot be read, so its name cannot be confirmed.
            return
        for number, body in view.bodies([numbers[id]]).items():
            if name.distance(body.capture.title, body.capture.path) <= distance:
                yield number

    for _, equals in groupby(nominees, lambda each: each[0]):
        fitting = (number for each in equals for number in confirmed(*each))
        if found := view.entries(number for _, number in zip(range(most), fitting, strict=False)):
            return found
    return []


class _Name:
    def __init__(self, typed: str) -> None:
        path = os.path.expanduser(typed.replace("\0", ""))
        self._title, self._ending = _plain(typed), _plain(f"/{path.lstrip('/')}")
        self._paths = {os.path.abspath(path), os.path.realpath(path)}
        self._is_whole = os.path.isabs(path)

    def distance(self, title: str, path: str) -> int:
        """Nearest is the file itself, then a path's end, a title, and a name without suffix."""
        ending = "" if self._is_whole else _plain(path)
        fits = (
            path in self._paths,
            ending.endswith(self._ending),
            _plain(title) == self._title != "",
            os.path.splitext(ending)[0].endswith(self._ending),
        )
        return fits.index(True) if any(fits) else _UNLIKE


def _plain(name: str) -> str:
    return " ".join(fold(name).replace(os.sep, "/").split())
