"""Which captures of the index an agent may not see."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import partial

from ..._index import catalog
from ..._index.reading import fetch
from ..._index.view import View
from ...text import HIDDEN
from .rules import Private, Rules, Scope
from .selection import Selector, is_below


def unseen(view: View, rules: Rules, client: str) -> tuple[str, frozenset[int]]:
    """A name for all who see the same as this client, and the numbers of what they may not see."""
    private, scope, stamp = rules.private(), rules.scope(client), view.libraries.stamp
    audience = f"client {client}" if scope else "agents"
    key = (stamp, view.index.version, private, scope)
    return audience, view.memo.get(audience, key, partial(_unseen, view, private, scope))


def selector(view: View) -> Selector:
    return Selector(view.libraries.readers(), partial(_below_in_cortive, view))


def numbers(view: View, ids: Iterable[str], condition: str = "1") -> set[int]:
    sql = f"SELECT number FROM captures WHERE {condition} AND id IN ({{}})"
    return {number for (number,) in view.index.rows_among(sql, ids)}


def _unseen(view: View, private: tuple[Private, ...], scope: Scope | None) -> frozenset[int]:
    select = selector(view)
    ids = select.private(private) | (select.chosen(scope.excluded) if scope else set())
    hidden = numbers(view, ids)
    if scope and scope.only is not None:
        every = set(view.index.numbers("SELECT number FROM captures"))
        hidden |= every - numbers(view, select.chosen(scope.only))
    return frozenset(hidden)


def _below_in_cortive(view: View, place: str) -> Iterator[str]:
    """Cortive stores a path behind the screenshot, which is slow to pass. So the index narrows.

    It has folders only, and masked ones, so a capture that it leaves in doubt is read.
    """
    others = ", ".join(str(n) for n in view.libraries.present if not view.libraries[n].is_own)
    if not others:
        return
    among = f"library IN ({others})"
    folders = view.index.column(f"SELECT DISTINCT folder FROM captures WHERE {among}")
    inside = {each for each in folders if each and is_below(each, place, catalog.folder_key)}
    sql = f"SELECT id FROM captures WHERE {among} AND folder IN ({{}})"
    yield from (id for (id,) in view.index.rows_among(sql, inside))
    parent, marker = catalog.folder_key(os.path.dirname(place)), catalog.folder_key(HIDDEN)[1:-1]
    condition = f"{among} AND (folder = ? OR instr(folder, ?) OR state = {catalog.State.LISTED})"
    doubtful = catalog.entries_where(view.index, condition, [parent, marker])
    for entry, raw in fetch(view.libraries, doubtful):
        if raw and raw.path and is_below(raw.path, place):
            yield entry.id
