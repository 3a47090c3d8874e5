"""What a search's arguments and its query's own words allow. It applies before any ranking."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Sequence

from .._contract.errors import UsageError
from .._contract.stages import Query
from .._corpus.library import kinds
from .._corpus.library.tags import tag_key
from .._index import catalog, collections
from .._index.columns import Columns
from .._index.view import View
from . import lanes
from .request import Request


class Filter:
    def __init__(self, view: View, request: Request, query: Query) -> None:
        self._columns = columns = view.columns
        self._start = max(request.start, query.start.timestamp() if query.start else -math.inf)
        self._end = min(request.end, query.end.timestamp() if query.end else math.inf)
        if self._end < math.inf:
            self._start = max(self._start, 1.0)  # a capture without a date is in no period
        asked = [*filter(None, (request.kinds, query.kinds))]
        self._codes = _categories(columns, asked)
        names = {columns.names[code].partition("\n")[0] for code in self._codes}
        self.sources = tuple(sorted(names)) if asked else ()
        self._members = _members(view, request)
        self._left_out = {
            entry.number for entry in catalog.entries_by_id(view.index, view.left_out)
        }
        has_period = (self._start, self._end) != (-math.inf, math.inf)
        self.is_active = bool(asked or has_period or self._members is not None)

    def allows(self, number: int) -> bool:
        return self._columns.is_readable(number) and bool(self.apply([number]))

    def apply(self, numbers: Iterable[int]) -> Sequence[int]:
        categories, saved_at = self._columns.categories, self._columns.saved_at
        codes, start, end = self._codes, self._start, self._end
        if self._members is not None:
            numbers = filter(self._members.__contains__, numbers)
        if self._left_out:
            numbers = (number for number in numbers if number not in self._left_out)
        return [n for n in numbers if categories[n] in codes and start <= saved_at[n] < end]

    def as_bytes(self) -> bytes:
        """For each capture number, a byte that is 0 unless it is allowed."""
        if not (self.is_active or self._left_out):
            return self._columns.size_classes
        allowed = bytearray(len(self._columns.sizes))
        lanes.scatter(allowed, numbers := self.apply(range(len(allowed))), [1] * len(numbers))
        return bytes(allowed)


def _categories(columns: Columns, asked: Sequence[Sequence[str]]) -> set[int]:
    """The codes that are of one of the kinds in each list."""
    codes = set(columns.names)
    for listed in asked:
        named = {code: columns.names[code].split("\n") for code in columns.category_sizes}
        present = {names[0] for names in named.values()}
        wanted = {source for kind in listed for source in kinds.sources_of(kind, present)}
        codes &= {code for code, names in named.items() if wanted.intersection(names)}
    return codes


def _members(view: View, request: Request) -> set[int] | None:
    """Those in the collection, with the tag and below the folder. None if none of them is asked."""
    found = [collections.named(view, request.collection).members] if request.collection else []
    found += [] if request.only is None else [[request.only]]
    if request.tag:
        sql = "SELECT number FROM captures WHERE instr(tags, ?)"
        found.append(view.index.numbers(sql, [tag_key(request.tag)]))
    if request.folder:
        if "\0" in request.folder:
            raise UsageError("folder must be a name or a path, and holds a NUL character.")
        # A whole path must match from the root, and a name or a part of a path anywhere.
        path = os.path.expanduser(request.folder)
        is_whole = os.path.isabs(path)
        keys = [
            catalog.folder_key(each)
            for each in (path, os.path.realpath(path) if is_whole else path)
        ]
        test = "= 1" if is_whole else "> 0"
        sql = (
            f"SELECT number FROM captures WHERE instr(folder, ?) {test} OR instr(folder, ?) {test}"
        )
        found.append(view.index.numbers(sql, keys))
    return set(found[0]).intersection(*found[1:]) if found else None
