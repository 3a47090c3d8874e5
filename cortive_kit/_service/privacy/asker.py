"""Whoever a request is for. The host is shared, so the client travels with the request."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from ..._contract.replies import Recall, Reply, Results
from ..._contract.views import Page
from ..._corpus.masking.foreign import Origin, hide_private
from ..._corpus.masking.spans import hide, merge
from ..._index.private_text import PrivateText
from ..._index.session import Session
from ..._index.snapshot import Quoted, Snapshot
from ..host import Host
from .access import access
from .log import LONGEST_QUERY, Log
from .rules import Rules
from .selection import Selector

T = TypeVar("T")
R = TypeVar("R", bound=Reply)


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
        """Answer, and log the reply."""

        def noted(snapshot: Snapshot) -> tuple[R, str, Snapshot]:
            return work(snapshot), self.for_the_log(snapshot.session, query), snapshot

        reply, masked_query, snapshot = self.answer(noted)
        # A listing shows the title of each capture that it reads. A search reads many more.
        self.gave(action, reply, masked_query, snapshot.quoted, [] if query else [*snapshot.served])
        return reply

    def for_the_log(self, session: Session, query: str) -> str:
        def without_private(text: str) -> str:
            return hide_private(
                masked(session, text), PrivateText(session.db).known_if_any, Origin()
            )

        return self._log.masked(query, without_private) if self._log else ""

    def gave(
        self, action: str, reply: Reply, query: str, quoted: Quoted, titles: Sequence[str] = ()
    ) -> None:
        if self._log and self._client:
            places = _places(reply, quoted)
            captures = [*dict.fromkeys([*(place["id"] for place in places), *titles])]
            start = query[:LONGEST_QUERY]
            self._log.add(self._client, action, query=start, captures=captures, places=places)


def masked(session: Session, message: str) -> str:
    """A message without what looks like a secret, and without the saved secrets."""
    text = session.masker.redact(message)
    return hide(text, merge(session.secrets(of_deleted=True).places_in(text)))


def _places(reply: Reply, quoted: Quoted) -> list[dict[str, Any]]:
    """Where each stretch of text lies. Its section is left out, as headings are saved text."""
    whole: list[tuple[str, str, dict[str, Any]]] = []
    if isinstance(reply, Results | Recall):
        whole = [(result.id, result.excerpt, vars(result)) for result in reply.results]
    elif isinstance(reply, Page):
        whole = [(reply.id, reply.content, {**vars(reply), "length": len(reply.content)})]
    given = [
        {**at, "id": id} for id, text, first in whole for at in quoted.get((id, text)) or [first]
    ]
    keys = ("id", "offset", "length", "page", "line")
    return [{key: each[key] for key in keys if each.get(key) is not None} for each in given]
