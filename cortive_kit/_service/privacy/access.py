"""From the user's rules to the rows of the index that a client may not see."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import partial

from ..._contract.errors import KitError
from ..._corpus.library.paths import is_below
from ..._index.database import AMONG, listed
from ..._index.entries import entries_where, fetch
from ..._index.private_text import Kept
from ..._index.session import Secrecy, Session
from ...text import HIDDEN
from .rules import Private, Rules, Scope
from .selection import Selector, places_of


def access(rules: Rules, client: str | None, session: Session) -> tuple[str, frozenset[int]]:
    """A name for all who see the same as this client, and the keys of what they may not see."""
    if client is None:
        twins = partial(session.db.numbers, "SELECT twin FROM copies WHERE twin")
        return "", session.memo.get("twins", session.db.version, lambda: frozenset(twins()))
    private, scope = rules.private(), rules.scope(client)
    audience = f"client {client}" if scope else "agents"
    key = (session.libraries.stamp, session.db.version, private, scope)
    return audience, session.memo.get(audience, key, partial(_hidden, session, private, scope))


def selector(session: Session) -> Selector:
    return Selector(session.libraries.readers(), partial(_below_in_cortive, session))


def _hidden(session: Session, private: tuple[Private, ...], scope: Scope | None) -> frozenset[int]:
    def keys(condition: str, ids: Iterable[str]) -> list[int]:
        return session.db.numbers(f"SELECT key FROM captures WHERE {condition}", [listed(ids)])

    select = selector(session)
    ids = select.private(private) | (select.chosen(scope.excluded) if scope else set())
    hidden = keys(f"id {AMONG}", ids)
    hidden += session.db.numbers("SELECT key FROM copies WHERE passages IS NOT '[]'")
    # A twin that waits to be made anew may still hold a passage that has become private.
    hidden += session.db.numbers("SELECT twin FROM copies WHERE twin AND passages IS NULL")
    if scope and scope.only is not None:
        hidden += keys(f"id NOT {AMONG}", select.chosen(scope.only))
    return frozenset(hidden)


def _below_in_cortive(session: Session, place: str) -> Iterator[str]:
    """Cortive stores a path behind the screenshot, which is slow to pass. So the index narrows.

    It has folders only, and masked ones, so a capture that it leaves in doubt is read.
    """
    from ..._index.storing import folder_key

    db, libraries = session.db, session.libraries
    others = ", ".join(str(n) for n in libraries.present if not libraries[n].is_own)
    if not others:
        return
    among = f"FROM captures WHERE library IN ({others})"
    folders = db.column(f"SELECT DISTINCT folder {among}")
    inside = {each for each in folders if each and is_below(each, place, folder_key)}
    yield from db.column(f"SELECT id {among} AND folder {AMONG}", [listed(inside)])
    parent, marker = folder_key(os.path.dirname(place)), folder_key(HIDDEN)[1:-1]
    condition = f"id IN (SELECT id {among} AND (folder = ? OR instr(folder, ?)))"
    for entry, raw in fetch(libraries, entries_where(db, condition, [parent, marker])):
        if raw and raw.path and is_below(raw.path, place):
            yield entry.id


def secrecy(rules: Rules) -> Secrecy:
    return Secrecy(partial(_kept, rules), rules.stamp, rules.folder / "fingerprints.db")


def _kept(rules: Rules, session: Session) -> Kept | None:
    """What the index is to know as private. While the rules cannot be read, nothing changes."""
    try:
        private, freed = rules.private(), rules.freed()
    except KitError:
        return None
    select, paths = selector(session), [rule for rule in private if rule.kind == "path"]
    places = {place for own in select.own for rule in paths for place in places_of(own, rule)}
    folders = filter(os.path.isdir, places.union(rule.value for rule in paths))
    names = {*map(os.path.basename, folders)}
    return Kept(select.private(private), select.marked(), names, freed, bool(private))
