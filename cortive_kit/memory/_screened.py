"""One store behind the redactors: what the facade, the tools and the sessions all work on."""

from __future__ import annotations

import contextlib
import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .._contract.aids import Aids
from .._contract.calls import TOOL_SECONDS, once
from .._contract.errors import KitError, UsageError
from .._contract.remembering import Backend, Entry, Found, Lookup, Receipt, Reception, Store
from ..text import HIDDEN
from ._ids import checked_id
from ._pins import check_pin, pin_as_typed
from ._replies import RECALLED, Display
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

if TYPE_CHECKING:
    from .._contract.registry import Registry
    from .._contract.settings import Settings

_SHORTEST_KEY = 12
_SECONDS_FOR_A_STORE = TOOL_SECONDS / 2


@dataclass(eq=False, repr=False)
class ScreenedStore:
    """`redactors` hide secrets by their shape, and `mask` those that the library holds.

    `aids` makes those of a call that has so many seconds. `given` hears of each query of an agent,
    and the ids of the memories that it was shown. `forgotten` hears of each erased statement.
    """

    settings: Settings
    registry: Registry
    name: str
    redactors: Callable[[str], str]
    mask: Callable[[str], str]
    aids: Callable[[float], Aids]
    given: Callable[[str, Sequence[str]], None]
    forgotten: Callable[[str], None]
    variables: Mapping[str, str] = field(default_factory=lambda: dict(os.environ))
    profile: str = ""
    folder: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        self._opened: Backend | None = None
        self._lock = threading.Lock()

    def remember(self, given: Entry, scope: str | None, replaces: str, pin: bool) -> Receipt:
        entry = self.prepare(given, scope, corrects=bool(replaces))
        if pin:
            check_pin(self.backend, entry)
        replaces = replaces and checked_id(replaces, self.redact)
        receipt = self.save(entry, replaces, _SECONDS_FOR_A_STORE)
        if pin:
            receipt = pin_as_typed(self.backend, entry, receipt)
        masked = (entry.text + entry.object).count(HIDDEN) > (given.text + given.object).count(
            HIDDEN
        )
        details = receipt.details or self._details(receipt)
        return receipt._replace(masked=masked, details=details)

    def save(self, entry: Entry, replaces: str = "", seconds: float = 0) -> Receipt:
        """Save a prepared entry. Looking for conflicts may take `seconds`, and cannot fail it."""
        receipt = self.backend.save(entry, replaces)
        if receipt.action == "store" and not replaces:
            with contextlib.suppress(KitError):
                self.backend.note_conflicts(receipt.id, self.aids(seconds))
        return receipt

    def lookup(self, query: str, limit: int, scope: str) -> Lookup:
        return Lookup(query, limit, scope, aids=self.aids(_SECONDS_FOR_A_STORE))

    def search(self, query: str, limit: int, scope: str | None, history: bool = False) -> Found:
        if len(query) > MAX_QUERY:
            raise UsageError(f"The query is too long. The limit is {MAX_QUERY:,} characters.")
        if limit < 1:
            raise UsageError(f"The limit must be 1 or more, not {limit}.")
        query = "" if query.strip() == "*" else screen_query(query, self.redact_query)
        scope = scope if scope == "*" else self.scopes.named(scope)
        found = self.backend.search(self.lookup(query, limit, scope)._replace(history=history))
        if not self.backend.remote:
            return found
        return found._replace(entries=[self._masked(entry) for entry in found.entries])

    def matching(self, message: str, aids: Aids) -> list[Entry]:
        """The trusted memories that match well enough to be mentioned unasked."""
        if not (query := screen_query(message, self.redact_query)):
            return []
        lookup = Lookup(query, RECALLED, self.scopes.default, strict=True, aids=aids)
        found = self.backend.search(lookup)
        return [entry for entry in found.entries if found.relevant and not entry.untrusted]

    def retire(self, id: str, author: str) -> Entry:
        id = checked_id(id, self.redact)
        return self.backend.retire(id, author_name(author), self.scopes.default)

    def erase_traces(self, entry: Entry) -> None:
        """Take a memory's words out of the queue, the conversation records and the log."""
        from ._outbox import discard

        discard(self.settings.data_dir, entry)
        self.forgotten(entry.text)

    def _screen_arrivals(self, entries: Sequence[Entry]) -> list[Entry | None]:
        from ._exchange import screen_each

        return screen_each(entries, self.redact)

    def check_reach(self, id: str) -> None:
        """An agent cannot correct or retire a memory of a project that it may not read."""
        if any(self.scopes.is_other_project(e.scope) for e in self.backend.with_id(id) or ()):
            raise KitError("No memory that this agent can see has that id.")

    def is_configured(self) -> bool:
        return self._record().configured(self.variables)

    def close(self) -> None:
        with self._lock:
            backend, self._opened = self._opened, None
        if backend:
            backend.close()

    def redact(self, text: str) -> str:
        return self.mask(self._redact_by_shape(text))

    def redact_query(self, text: str) -> str:
        """Knowing the library's secrets takes a scan, which a query that stays here can skip."""
        return self.redact(text) if self.backend.remote else self._redact_by_shape(text)

    def _redact_by_shape(self, text: str) -> str:
        # The store's own key is known, so it is hidden whatever its shape.
        key = (self.variables.get("RENOR_API_KEY") or "").strip().rpartition(" ")[2]
        text = self.redactors(text)
        return text.replace(key, HIDDEN) if len(key) >= _SHORTEST_KEY else text

    def _record(self) -> Store:
        record: Store = self.registry.one("store", self.name)
        return record

    @property
    def backend(self) -> Backend:
        with self._lock:
            if self._opened is None:
                self._opened = self._record().open(self.variables)
                self._opened.receive_through(Reception(self._screen_arrivals, self.erase_traces))
            return self._opened

    @once
    def scopes(self) -> Scopes:
        # A remote store keeps profiles apart by their keys, and knows no such scope.
        own = profile_scope(self.profile) if not self.backend.remote and self.profile else ""
        fixed = scope_name(self.variables.get("RENOR_SCOPE") or own)
        if fixed or self.folder is None or not self.backend.has_projects:
            return Scopes(fixed, False, None)
        from ._projects import project_of

        return Scopes("", True, project_of(self.folder, self.settings.data_dir))

    def display(self, entries: Iterable[Entry]) -> Display:
        """Each `mask` looks the library over, so one call tells whether these need any."""
        texts = "\n".join(f"{e.text}\n{e.subject} {e.predicate}: {e.object}" for e in entries)
        is_clear = not texts or self.mask(texts) == texts
        return Display(self._redact_by_shape if is_clear else self.redact, self.settings.zone)

    def _details(self, receipt: Receipt) -> dict[str, list[dict[str, str]]] | None:
        backend = self.backend
        replaced = [old for id in receipt.replaced for old in backend.with_id(id) or ()]
        doubted = [old for new, old in backend.conflicts([receipt.id], "*") if new.id == receipt.id]
        show = self.display([*replaced, *doubted])
        named = {"superseded": replaced, "conflicts": doubted}
        return {key: [*map(show.item, some)] for key, some in named.items() if some} or None

    def prepare(self, entry: Entry, scope: str | None = None, *, corrects: bool = False) -> Entry:
        from ._picking import is_about_project

        entry, project = screen_entry(entry, self.redact), self.scopes.project
        home = self.scopes.named(scope and self.redact(f"id {scope}").removeprefix("id "))
        if self.scopes.has_folder and not scope:
            if corrects:
                home = ""  # The store puts a correction where the corrected memory is.
            elif not is_about_project(self.registry, entry.text):
                home = "global"
        if project and home == project.scope:
            project.keep()
        return entry._replace(scope=home, author=author_name(entry.author), time=now())

    def _masked(self, entry: Entry) -> Entry:
        # A fact's parts are in its text, where the redactors see each value beside its label.
        text = self.redact(entry.text)
        if text == entry.text:
            return entry
        return entry._replace(text=text, subject="", predicate="", object="")
