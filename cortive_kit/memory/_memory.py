"""The memory as programs and frontends use it: one store, behind the redactors."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from .._contract.errors import KitError, UsageError
from .._contract.remembering import Backend, Entry, Found, Imported, Lookup, Receipt, Store
from ..text import HIDDEN
from ._screen import (
    MAX_QUERY,
    author_name,
    now,
    profile_scope,
    scope_name,
    screen_entry,
    screen_query,
)
from ._session import Session

if TYPE_CHECKING:
    from .._contract.records import Tool
    from .._contract.registry import Registry
    from .._contract.settings import Settings

_SHORTEST_KEY = 12


class Memory:
    """Durable memories in one store. It is safe to share between threads.

    The redactors screen all that is saved or sent. A failure is a `KitError`.
    """

    def __init__(
        self, settings: Settings, registry: Registry, *, redact: Callable[[str], str]
    ) -> None:
        self._settings, self._registry, self._redactors = settings, registry, redact
        #: The name of the store in use.
        self.store: str = settings["store"]
        self._variables: Mapping[str, str] = dict(os.environ)
        self._profile = ""
        self._opened: Backend | None = None
        self._lock = threading.Lock()
        self._others: list[Memory] = []
        self._sessions: weakref.WeakSet[Session] = weakref.WeakSet()

    def using(
        self,
        store: str | None = None,
        *,
        variables: Mapping[str, str] | None = None,
        profile: str = "",
        fallback: str | None = None,
    ) -> Memory:
        """Another memory, bound from now on to these choices. It closes with this one.

        `variables` stand in for the whole environment (see `VARIABLES`). `fallback` names the
        store to use if the user has not set `store` up. A named `profile` has a queue of its own
        and, in the local store, a scope of its own, unless its `RENOR_SCOPE` chooses to share.
        Leave it empty for an agent's default profile, which shares with the other agents.
        """
        other = Memory(self._settings, self._registry, redact=self._redactors)
        other.store, other._profile = store or self.store, profile
        other._variables = self._variables if variables is None else dict(variables)
        if fallback and not other._record().configured(other._variables):
            other.store = fallback
        self._others.append(other)
        return other

    def problem(self) -> str | None:
        """Why the store cannot be used as it is set up, or None. It makes no request."""
        try:
            self._scope(None)
        except KitError as error:
            return str(error)
        return None

    @property
    def location(self) -> str:
        """The store's file, address or program."""
        return self._backend.location

    def remember(
        self,
        text: str,
        *,
        subject: str = "",
        predicate: str = "",
        object: str = "",
        scope: str | None = None,
        author: str = "user",
        replaces: str = "",
    ) -> Receipt:
        """Save a statement of up to 4,000 characters. Once this returns, the store has it.

        With subject, predicate and object it is a fact, which holds until the next value.
        `replaces` is the id of a memory that it corrects.
        """
        given = Entry(text, subject=subject, predicate=predicate, object=object, author=author)
        entry = self._prepare(given, scope)
        receipt = self._backend.save(entry, replaces and _checked_id(replaces, self._redact))
        masked = (entry.text + entry.object).count(HIDDEN) > (text + object).count(HIDDEN)
        return receipt._replace(masked=masked)

    def search(
        self, query: str = "", *, limit: int = 20, scope: str | None = None, history: bool = False
    ) -> Found:
        """The best matches, or with no query the newest. `history` adds those no longer current.

        A project's scope sees `global` too, a profile's only itself, and `*` everything.
        """
        if len(query) > MAX_QUERY:
            raise UsageError(f"The query is too long. The limit is {MAX_QUERY:,} characters.")
        if limit < 1:
            raise UsageError(f"The limit must be 1 or more, not {limit}.")
        query = "" if query.strip() == "*" else screen_query(query, self._redact)
        scope = scope if scope == "*" else self._scope(scope)
        found = self._backend.search(Lookup(query, limit, scope, history))
        if not self._backend.remote:
            return found
        return found._replace(entries=[self._masked(entry) for entry in found.entries])

    def forget(self, id: str) -> None:
        """Erase a memory for good. Leave this to the user: agents get `retire`."""
        self._backend.erase(_checked_id(id, self._redact))

    def retire(self, id: str, *, author: str = "user") -> Entry:
        """Take a memory out of recall. It stays in the history, and `restore` brings it back."""
        id = _checked_id(id, self._redact)
        return self._backend.retire(id, author_name(author), self._scope(None))

    def restore(self, id: str) -> Entry:
        """Make a retired or superseded memory current again."""
        return self._backend.restore(_checked_id(id, self._redact))

    def export(self) -> str:
        """Everything, history included: JSON for `import_`, or the store's own format."""
        from ._exchange import write

        exported = self._backend.export()
        return self._redact(exported) if isinstance(exported, str) else write(exported)

    def import_(self, data: bytes | str) -> Imported:
        """Add the memories of an export, all or none. Doing so twice adds nothing more."""
        from ._exchange import read

        return self._backend.load(read(data, self._redact))

    def tools(
        self, author: str, *, prefix: str = "memory", forget: bool = True
    ) -> tuple[Tool, ...]:
        """PREFIX_recall, PREFIX_remember and, with `forget`, PREFIX_forget, which only retires.

        Their handlers never raise: a failure has `success` false, and an `error`.
        """
        from ._tools import memory_tools

        return memory_tools(self, author, prefix, forget)

    def session(
        self,
        author: str,
        *,
        prefix: str = "memory",
        primary: bool = True,
        auto_save: str | None = None,
    ) -> Session:
        """Automatic recall and saving for one agent, whose tools start with `prefix`.

        Only a `primary` agent saves on its own. `auto_save` is `cues`, `turns` or `off`; by default
        `RENOR_AUTO_SAVE` decides. It raises a `KitError` if there is a `problem`. Open none for a
        shared chat.
        """
        session = Session(self, author, prefix, primary, auto_save)
        self._sessions.add(session)
        return session

    def queued(self) -> int:
        """How many writes wait on disk, for any store or profile."""
        from ._outbox import waiting

        return waiting(self._settings.data_dir)

    def close(self) -> None:
        """Close the sessions and the store. What is still queued is sent by a later session."""
        for session in list(self._sessions):
            session.close()
        for other in self._others:
            other.close()
        with self._lock:
            backend, self._opened = self._opened, None
        if backend:
            backend.close()

    def _redact(self, text: str) -> str:
        # The store's own key is known, so it is hidden whatever its shape.
        key = (self._variables.get("RENOR_API_KEY") or "").strip().rpartition(" ")[2]
        text = self._redactors(text)
        return text.replace(key, HIDDEN) if len(key) >= _SHORTEST_KEY else text

    def _record(self) -> Store:
        record: Store = self._registry.one("store", self.store)
        return record

    @property
    def _backend(self) -> Backend:
        with self._lock:
            if self._opened is None:
                self._opened = self._record().open(self._variables)
            return self._opened

    def _scope(self, given: str | None) -> str:
        # A remote store keeps profiles apart by their keys, and knows no such scope.
        own = profile_scope(self._profile) if not self._backend.remote and self._profile else ""
        return scope_name(given or self._variables.get("RENOR_SCOPE") or own)

    def _prepare(self, entry: Entry, scope: str | None = None) -> Entry:
        return screen_entry(entry, self._redact)._replace(
            scope=self._scope(scope and self._redact(scope)),
            author=author_name(entry.author),
            time=now(),
        )

    def _masked(self, entry: Entry) -> Entry:
        # A fact's parts are in its text, where the redactors see each value beside its label.
        text = self._redact(entry.text)
        if text == entry.text:
            return entry
        return entry._replace(text=text, subject="", predicate="", object="")


def _checked_id(id: str, redact: Callable[[str], str]) -> str:
    # A generated token that stands alone would count as a secret.
    if not 0 < len(id.strip()) <= 200 or redact(f"id {id}") != f"id {id}":
        raise UsageError("That is not a memory's id. `cortive-kit memories` lists them.")
    return id.strip()
