"""The memory as programs and frontends use it: one store, its tools and its sessions."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from .._contract.errors import KitError, UsageError
from .._contract.remembering import Backend, Entry, Found, Imported, Receipt, Sharing
from ._ids import checked_id, whole_id
from ._pins import check_pin
from ._screened import ScreenedStore
from ._session import CLOSE_SECONDS, Session

if TYPE_CHECKING:
    from .._contract.records import Tool
    from ._sender import Sender

_SECONDS_TO_LOAD_THE_MODEL = 600


class Memory:
    """Durable memories in one store. It is safe to share between threads.

    The redactors screen all that is saved or sent. A failure is a `KitError`.
    """

    def __init__(self, store: ScreenedStore) -> None:
        self._store = store
        #: The name of the store in use.
        self.store = store.name
        self._others: list[Memory] = []
        self._sessions: weakref.WeakSet[Session] = weakref.WeakSet()
        # A sender at work outlives a session that its caller has let go.
        self._senders: weakref.WeakSet[Sender] = weakref.WeakSet()

    def using(
        self,
        store: str | None = None,
        *,
        variables: Mapping[str, str] | None = None,
        profile: str = "",
        fallback: str | None = None,
        folder: str | os.PathLike[str] | None = None,
    ) -> Memory:
        """Another memory, bound from now on to these choices. It closes with this one.

        `variables` stand in for the whole environment (see `VARIABLES`). `fallback` names the
        store to use if the user has not set `store` up. A named `profile` has a queue of its own
        and, in the local store, a scope of its own, unless its `RENOR_SCOPE` chooses to share.
        Leave it empty for an agent's default profile, which shares with the other agents.

        Given the `folder` that an agent works in, it sees only what is global or belongs to that
        repository, and what is said about the project stays with it.
        """
        own = self._store
        chosen = replace(
            own,
            name=store or own.name,
            variables=own.variables if variables is None else dict(variables),
            profile=profile,
            folder=own.folder if folder is None else folder,
        )
        if fallback and not chosen.is_configured():
            chosen = replace(chosen, name=fallback)
        self._others.append(other := Memory(chosen))
        return other

    def problem(self) -> str | None:
        """Why the store cannot be used as it is set up, or None. It makes no request."""
        try:
            self._store.scopes.named(None)
        except KitError as error:
            return str(error)
        return None

    @property
    def location(self) -> str:
        """The store's file, address or program."""
        return self._backend.location

    @property
    def scope(self) -> str:
        """The scope that is read unless another is named. Empty means all but those of profiles."""
        return self._store.scopes.default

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
        pin: bool = False,
    ) -> Receipt:
        """Save a statement of up to 4,000 characters. Once this returns, the store has it.

        With subject, predicate and object it is a fact, which holds until the next value.
        `replaces` is the id of a memory that it corrects. Only the user can `pin`. With the local
        store, the receipt's `details` list what was `superseded`, and any possible `conflicts`.
        """
        given = Entry(text, subject=subject, predicate=predicate, object=object, author=author)
        return self._store.remember(given, scope, replaces, pin)

    def search(
        self, query: str = "", *, limit: int = 20, scope: str | None = None, history: bool = False
    ) -> Found:
        """The best matches, or with no query the newest. `history` adds those no longer current.

        A project's scope sees `global` too, a profile's only itself, and `*` everything.
        """
        return self._store.search(query, limit, scope, history)

    def matching(self, message: str) -> Sequence[Entry]:
        """The memories that match well enough to be mentioned unasked. It waits for no model."""
        return self._store.matching(message, self._store.aids(0))

    def get(self, id: str) -> Entry | None:
        """The memory with this whole id, or None if it is erased or the store cannot tell."""
        return next((entry for entry in self._backend.with_id(id) or () if entry.id == id), None)

    def conflicts(self, limit: int = 20) -> Sequence[tuple[Entry, Entry]]:
        """The latest pairs of a newer and an older memory that may not both hold, in any scope."""
        return self._backend.open_conflicts(limit)

    def forget(self, id: str) -> None:
        """Erase a memory from every file of the kit. Leave this to the user: agents `retire`."""
        for entry in self._backend.with_id(id := self.whole_id(id)) or ():
            self._store.erase_traces(entry)
        self._backend.erase(id)

    def retire(self, id: str, *, author: str = "user") -> Entry:
        """Take a memory out of recall. It stays in the history, and `restore` brings it back."""
        return self._store.retire(id, author)

    def restore(self, id: str) -> Entry:
        """Make a retired or superseded memory current again."""
        return self._backend.restore(self.whole_id(id))

    def pin(self, id: str) -> Entry:
        """Put a memory into every conversation's opening context. Leave this to the user."""
        [entry] = self._backend.with_id(self.whole_id(id)) or [Entry("", id)]
        if entry.state != "current":
            raise UsageError(f"That memory is {entry.state}. Restore it first.")
        check_pin(self._backend, entry._replace(author="user"))
        self._backend.set_pinned(entry.id, True)
        return entry

    def unpin(self, id: str) -> None:
        """Take a memory out of the opening context. It is still remembered."""
        self._backend.set_pinned(self.whole_id(id), False)

    def pinned(self, scope: str | None = None) -> Sequence[Entry]:
        """The current memories that open a conversation in this scope, or with `*` in any."""
        named = scope if scope == "*" else self._store.scopes.named(scope)
        return self._backend.pinned(named) or []

    def sharing(self) -> Sharing | None:
        """Catch up with the user's other machines and say how that stands. None if not shared."""
        return self._backend.sharing()

    def log_given(self, query: str, ids: Sequence[str]) -> None:
        """Note in the privacy log that an agent was shown these memories."""
        self._store.given(query, ids)

    def whole_id(self, start: str) -> str:
        """The id of the one memory whose id starts with these four or more characters."""
        return whole_id(self._backend, checked_id(start, self._store.redact))

    def index(self, progress: Callable[[str, int, int], None] | None = None) -> None:
        """Embed what waits, if the model is installed. Searches do that too, a little at a time."""
        tell = progress or (lambda stage, done, total: None)
        aids = self._store.aids(_SECONDS_TO_LOAD_THE_MODEL)
        self._backend.prepare_search(aids, lambda done, total: tell("Memories", done, total))

    def export(self) -> str:
        """Everything, history included: JSON for `import_`, or the store's own format."""
        from ._exchange import write

        exported = self._backend.export()
        return (
            self._store.redact(exported)
            if isinstance(exported, str)
            else write(exported, self.pinned("*"))
        )

    def import_(self, data: bytes | str) -> Imported:
        """Add the memories of an export, all or none. Doing so twice adds nothing more."""
        from ._exchange import read

        entries, pinned = read(data, self._store.redact)
        # Only what is new is pinned, so that an old export does not undo an `unpin`.
        pinned = [entry for entry in pinned if self._backend.with_id(entry.id) == []]
        counts = self._backend.load(entries)
        for entry in pinned:
            if self._backend.with_id(entry.id) == [entry]:
                self._backend.set_pinned(entry.id, True)
        return counts

    def tools(
        self, author: str, *, prefix: str = "memory", forget: bool = True
    ) -> tuple[Tool, ...]:
        """PREFIX_recall, PREFIX_remember and, with `forget`, PREFIX_forget, which only retires.

        Their handlers never raise: a failure has `success` false, and an `error`.
        """
        from ._tools import memory_tools

        return memory_tools(self._store, author, prefix, forget)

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
        session = Session(self._store, author, prefix, primary, auto_save)
        self._sessions.add(session)
        self._senders.add(session._sender)
        return session

    def queued(self) -> int:
        """How many writes wait on disk, for any store or profile."""
        from ._outbox import waiting

        return waiting(self._store.settings.data_dir)

    def close(self) -> None:
        """Close the sessions and the store. What is still queued is sent by a later session."""
        for session in list(self._sessions):
            session.close()
        for sender in list(self._senders):
            sender.close(CLOSE_SECONDS)
        for other in self._others:
            other.close()
        self._store.close()

    @property
    def _backend(self) -> Backend:
        return self._store.backend
