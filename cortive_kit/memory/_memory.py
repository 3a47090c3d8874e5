"""The memory as programs and frontends use it: one store, behind the redactors."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from .._contract.aids import Aids
from .._contract.calls import TOOL_SECONDS, once
from .._contract.errors import KitError, UsageError
from .._contract.remembering import Backend, Entry, Found, Imported, Lookup, Receipt, Store
from ..text import HIDDEN
from ._deadline import within
from ._ids import checked_id, whole_id
from ._pins import check_pin, pin_as_typed
from ._replies import Display
from ._scopes import Scopes
from ._screen import (
    MAX_QUERY,
    author_name,
    now,
    profile_scope,
    scope_name,
    screen_entry,
    screen_query,
)
from ._session import CLOSE_SECONDS, Session

if TYPE_CHECKING:
    from .._contract.records import Tool
    from .._contract.registry import Registry
    from .._contract.settings import Settings
    from ._sender import Sender

_SHORTEST_KEY = 12
_SECONDS_FOR_A_STORE = TOOL_SECONDS / 2


class Memory:
    """Durable memories in one store. It is safe to share between threads.

    The redactors screen all that is saved or sent. A failure is a `KitError`.
    """

    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        *,
        redact: Callable[[str], str],
        mask: Callable[[str], str],
        aids: Aids,
        given: Callable[[str, Sequence[str]], None],
    ) -> None:
        # `given` hears of each query of an agent, and the ids of the memories that it was shown.
        self._mask, self._aids, self._given = mask, aids, given
        self._settings, self._registry, self._redactors = settings, registry, redact
        #: The name of the store in use.
        self.store: str = settings["store"]
        self._variables: Mapping[str, str] = dict(os.environ)
        self._profile = ""
        self._folder: str | os.PathLike[str] | None = None
        self._opened: Backend | None = None
        self._lock = threading.Lock()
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
        other = Memory(
            self._settings,
            self._registry,
            redact=self._redactors,
            mask=self._mask,
            aids=self._aids,
            given=self._given,
        )
        other._folder = self._folder if folder is None else folder
        other.store, other._profile = store or self.store, profile
        other._variables = self._variables if variables is None else dict(variables)
        if fallback and not other._record().configured(other._variables):
            other.store = fallback
        self._others.append(other)
        return other

    def problem(self) -> str | None:
        """Why the store cannot be used as it is set up, or None. It makes no request."""
        try:
            self._scopes.named(None)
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
        return self._scopes.default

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
        entry = self._prepare(given, scope, corrects=bool(replaces))
        if pin:
            check_pin(self._backend, entry)
        with within(_SECONDS_FOR_A_STORE):
            receipt = self._backend.save(entry, replaces and checked_id(replaces, self._redact))
        if pin:
            receipt = pin_as_typed(self._backend, entry, receipt)
        masked = (entry.text + entry.object).count(HIDDEN) > (text + object).count(HIDDEN)
        details = receipt.details or self._details(receipt)
        return receipt._replace(masked=masked, details=details)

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
        query = "" if query.strip() == "*" else screen_query(query, self._redact_query)
        scope = scope if scope == "*" else self._scopes.named(scope)
        with within(_SECONDS_FOR_A_STORE):
            found = self._backend.search(Lookup(query, limit, scope, history))
        if not self._backend.remote:
            return found
        return found._replace(entries=[self._masked(entry) for entry in found.entries])

    def forget(self, id: str) -> None:
        """Erase a memory for good. Leave this to the user: agents get `retire`."""
        self._backend.erase(self.whole_id(id))

    def retire(self, id: str, *, author: str = "user") -> Entry:
        """Take a memory out of recall. It stays in the history, and `restore` brings it back."""
        id = checked_id(id, self._redact)
        return self._backend.retire(id, author_name(author), self.scope)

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
        return self._backend.pinned(scope if scope == "*" else self._scopes.named(scope))

    def whole_id(self, start: str) -> str:
        """The id of the one memory whose id starts with these four or more characters."""
        return whole_id(self._backend, checked_id(start, self._redact))

    def index(self, progress: Callable[[str, int, int], None] | None = None) -> None:
        """Embed what waits, if the model is installed. Searches do that too, a little at a time."""
        tell = progress or (lambda stage, done, total: None)
        with within(600):
            self._backend.prepare_search(lambda done, total: tell("Memories", done, total))

    def export(self) -> str:
        """Everything, history included: JSON for `import_`, or the store's own format."""
        from ._exchange import write

        exported = self._backend.export()
        return (
            self._redact(exported)
            if isinstance(exported, str)
            else write(exported, self.pinned("*"))
        )

    def import_(self, data: bytes | str) -> Imported:
        """Add the memories of an export, all or none. Doing so twice adds nothing more."""
        from ._exchange import read

        entries, pinned = read(data, self._redact)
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
        self._senders.add(session._sender)
        return session

    def queued(self) -> int:
        """How many writes wait on disk, for any store or profile."""
        from ._outbox import waiting

        return waiting(self._settings.data_dir)

    def close(self) -> None:
        """Close the sessions and the store. What is still queued is sent by a later session."""
        for session in list(self._sessions):
            session.close()
        for sender in list(self._senders):
            sender.close(CLOSE_SECONDS)
        for other in self._others:
            other.close()
        with self._lock:
            backend, self._opened = self._opened, None
        if backend:
            backend.close()

    def _redact(self, text: str) -> str:
        return self._mask(self._redact_by_shape(text))

    def _redact_query(self, text: str) -> str:
        """Knowing the library's secrets takes a scan, which a query that stays here can skip."""
        return self._redact(text) if self._backend.remote else self._redact_by_shape(text)

    def _redact_by_shape(self, text: str) -> str:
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
                self._opened.equip(self._aids)
            return self._opened

    @once
    def _scopes(self) -> Scopes:
        # A remote store keeps profiles apart by their keys, and knows no such scope.
        own = profile_scope(self._profile) if not self._backend.remote and self._profile else ""
        fixed = scope_name(self._variables.get("RENOR_SCOPE") or own)
        if fixed or self._folder is None or not self._backend.has_projects:
            return Scopes(fixed, False, None)
        from ._projects import project_of

        return Scopes("", True, project_of(self._folder, self._settings.data_dir))

    def _display(self, entries: Iterable[Entry]) -> Display:
        """Each `mask` looks the library over, so one call tells whether these need any."""
        texts = "\n".join(f"{e.text}\n{e.subject} {e.predicate}: {e.object}" for e in entries)
        is_clear = not texts or self._mask(texts) == texts
        return Display(self._redact_by_shape if is_clear else self._redact, self._settings.zone)

    def _details(self, receipt: Receipt) -> dict[str, list[dict[str, str]]] | None:
        backend = self._backend
        replaced = [old for id in receipt.replaced for old in backend.with_id(id) or ()]
        doubted = [old for new, old in backend.conflicts([receipt.id], "*") if new.id == receipt.id]
        show = self._display([*replaced, *doubted])
        named = {"superseded": replaced, "conflicts": doubted}
        return {key: [*map(show.item, some)] for key, some in named.items() if some} or None

    def _prepare(self, entry: Entry, scope: str | None = None, *, corrects: bool = False) -> Entry:
        from ._picking import is_about_project

        entry, project = screen_entry(entry, self._redact), self._scopes.project
        home = self._scopes.named(scope and self._redact(f"id {scope}").removeprefix("id "))
        if self._scopes.has_folder and not scope:
            if corrects:
                home = ""  # The store puts a correction where the corrected memory is.
            elif not is_about_project(self._registry, entry.text):
                home = "global"
        if project and home == project.scope:
            project.keep()
        return entry._replace(scope=home, author=author_name(entry.author), time=now())

    def _masked(self, entry: Entry) -> Entry:
        # A fact's parts are in its text, where the redactors see each value beside its label.
        text = self._redact(entry.text)
        if text == entry.text:
            return entry
        return entry._replace(text=text, subject="", predicate="", object="")
