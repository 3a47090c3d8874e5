"""Whoever a request is for. The host is shared, so the client travels with the request."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from ..._contract.replies import Recall, Reply, Results
from ..._contract.views import Page
from ..._corpus.masking.spans import hide, merge
from ..._index.database import AMONG, listed
from ..._index.entries import entries_where, fetch
from ..._index.session import Session
from ..._index.snapshot import Snapshot
from ...text import HIDDEN
from ..host import Host
from .log import LONGEST_QUERY, Log
from .rules import Private, Rules, Scope
from .selection import Selector, is_below

T = TypeVar("T")
R = TypeVar("R", bound=Reply | None)


class Asker:
    """`client` is an agent's name, or None for the user, who sees all."""

    def __init__(self, host: Host, rules: Rules, log: Log | None, client: str | None) -> None:
        self.host, self._rules, self._log, self._client = host, rules, log, client

    def answer(self, work: Callable[[Snapshot], T], *, recall: bool = False) -> T:
        """Run `work` on a snapshot that lacks what this client may not see."""
        if self._client is not None:
            self._rules.settings()  # No work is begun for an answer that cannot be given.
        return self.host.answer(work, partial(access, self._rules, self._client), recall=recall)

    def is_narrowed(self) -> bool:
        """Whether anything can be kept from this client. It needs no index."""
        if self._client is None:
            return False
        if self._rules.private() or self._rules.scope(self._client):
            return True
        with self.host.index.libraries(lambda: 1) as libraries:
            return bool(Selector(libraries.readers()).marked())

    def serve(self, action: str, work: Callable[[Snapshot], R], query: str = "") -> R:
        """Answer, and log the reply unless it is None."""

        def noted(snapshot: Snapshot) -> tuple[R, str, list[str]]:
            return work(snapshot), self.for_the_log(snapshot.session, query), [*snapshot.served]

        reply, masked_query, served = self.answer(noted)
        if reply is not None:
            # A listing shows the title of each capture that it reads. A search reads many more.
            self.gave(action, reply, masked_query, [] if query else served)
        return reply

    def for_the_log(self, session: Session, query: str) -> str:
        return self._log.masked(query, partial(masked, session)) if self._log else ""

    def gave(self, action: str, reply: Reply, query: str, titles: Sequence[str] = ()) -> None:
        if self._log and self._client:
            places = _places(reply)
            captures = [*dict.fromkeys([*(place["id"] for place in places), *titles])]
            start = query[:LONGEST_QUERY]
            self._log.add(self._client, action, query=start, captures=captures, places=places)


def access(rules: Rules, client: str | None, session: Session) -> tuple[str, frozenset[int]]:
    """A name for all who see the same as this client, and the keys of what they may not see."""
    if client is None:
        return "", frozenset()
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


def masked(session: Session, message: str) -> str:
    """A message without what looks like a secret, and without the saved secrets."""
    text = session.masker.redact(message)
    return hide(text, merge(session.secrets(of_deleted=True).places_in(text)))


def _places(reply: Reply) -> list[dict[str, Any]]:
    """Where each passage begins. Its section is left out, as headings are saved text."""
    given: list[dict[str, Any]] = []
    if isinstance(reply, Results | Recall):
        given = [vars(result) for result in reply.results]
    elif isinstance(reply, Page):
        given = [{**place, "id": reply.id} for place in reply.passages] or [vars(reply)]
    keys = ("id", "offset", "page", "line")
    return [{key: each[key] for key in keys if each[key] is not None} for each in given]
