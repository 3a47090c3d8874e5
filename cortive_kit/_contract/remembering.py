"""What passes between the memory, its stores and its frontends."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from .aids import Aids
from .errors import KitError

#: The variables that configure a memory. A frontend with its own secret store resolves these.
VARIABLES = (
    "RENOR_API_KEY",
    "RENOR_MCP_URL",
    "RENOR_SCOPE",
    "RENOR_AUTO_SAVE",
    "RENOR_PREFETCH_TIMEOUT_MS",
    "RENOR_ENGINE_COMMAND",
    "RENOR_VAULT_PATH",
    "RENOR_ALLOW_SHARING",
)


class Entry(NamedTuple):
    """One memory: a note, or a fact if it has a subject, a predicate and an object.

    Times are ISO 8601 in UTC. `ended` and `ended_by` say when and by whom it was superseded or
    retired. `origin` names the agent's own file that it mirrors. What a store lacks is empty.
    """

    text: str
    id: str = ""
    subject: str = ""
    predicate: str = ""
    object: str = ""
    scope: str = ""
    author: str = ""
    time: str = ""
    state: Literal["current", "superseded", "retired"] = "current"
    ended: str = ""
    ended_by: str = ""
    replaced_by: str = ""
    origin: str = ""
    untrusted: bool = False


class Lookup(NamedTuple):
    """A question to a store. The query is already screened, and an empty one lists the newest.

    An empty scope means all but those of profiles, and `*` means all. `strict` marks the recall
    before a turn, where the query is a whole message and a weak match should not count. `aids` are
    the kit's rewriters and model, within the time that this question has.
    """

    query: str
    limit: int
    scope: str = ""
    history: bool = False
    strict: bool = False
    aids: Aids = Aids()


class Found(NamedTuple):
    """Memories, best first. `relevant` is false if the store says that they miss the point."""

    entries: Sequence[Entry]
    relevant: bool = True


class Standing(NamedTuple):
    """Some of the lasting facts and rules that a scope sees, and how many there are in all."""

    entries: Sequence[Entry]
    total: int


class Receipt(NamedTuple):
    """What a save did. `details` is the store's own reply; `masked` says a secret was left out."""

    action: Literal["store", "supersede", "nochange"]
    id: str = ""
    replaced: Sequence[str] = ()
    details: Mapping[str, Any] | None = None
    masked: bool = False


class Imported(NamedTuple):
    """How many memories an import added, and how many were there already."""

    added: int
    known: int


class Hint(NamedTuple):
    """The recall before a turn: how many memories match, and the line to attach, or 0 and ""."""

    matches: int = 0
    text: str = ""


class Reception(NamedTuple):
    """The kit's part in what a store receives from elsewhere, such as from another machine.

    `screen` checks and masks entries as an import does, and gives None for each that it refuses.
    `forgotten` erases an entry from the kit's other files, before the store erases it.
    """

    screen: Callable[[Sequence[Entry]], Sequence[Entry | None]]
    forgotten: Callable[[Entry], None]


class Sharing(NamedTuple):
    """How a store stands with the user's other machines.

    The files of the machines that are `behind` still hold a forgotten memory. `waiting_pins` are
    the ids of what was pinned elsewhere, and not yet here. Each of the `faults` is a sentence.
    """

    folder: str
    machines: Sequence[str]
    behind: Sequence[str]
    waiting_pins: Sequence[str]
    faults: Sequence[str]


class Backend(ABC):
    """An open store. It is called from many threads, and gets only screened text.

    Raise `BusyError` where a later try may work, and `LibraryError` while the store needs mending:
    both keep a write queued. Any other `KitError` is a refusal, which is never retried. Whatever
    a store does not override is refused.
    """

    #: Names the place, for people. It must hold no secret.
    location: str
    #: Tells accounts at one location apart, so that queued writes reach no other. Never shown.
    account: str = ""
    #: Others write here too: the kit masks what it reads, and holds back repeats.
    remote: bool = False
    #: A project's scope sees `global` too, so the kit may give each repository a scope unasked.
    has_projects: bool = False

    @abstractmethod
    def save(self, entry: Entry, replaces: str = "") -> Receipt:
        """Keep the entry for good before returning. `replaces` is the id of one it corrects."""

    @abstractmethod
    def search(self, lookup: Lookup) -> Found:
        """Find at most `lookup.limit` memories."""

    def standing(self, lookup: Lookup) -> Standing:
        """At most `lookup.limit` trusted, current memories. A query only orders them."""
        try:
            found = self.search(lookup._replace(query="")).entries
        except KitError:
            found = ()
        trusted = [entry for entry in found if not entry.untrusted]
        return Standing(trusted, len(trusted))

    def note_conflicts(self, id: str, aids: Aids) -> None:  # noqa: B027
        """Look for older memories that the one just saved may contradict, for `conflicts`."""

    def conflicts(self, ids: Sequence[str], scope: str) -> Sequence[tuple[Entry, Entry]]:
        """Pairs of a newer and an older memory that may not both hold, found by either id."""
        return ()

    def open_conflicts(self, limit: int) -> Sequence[tuple[Entry, Entry]]:
        """The latest of all such pairs, in any scope, for the user to settle."""
        return ()

    def with_id(self, start: str) -> Sequence[Entry] | None:
        """The memory with this id, or else a few whose ids start so. None if it cannot tell."""
        return None

    def set_pinned(self, id: str, pinned: bool) -> None:
        """Mark a memory for every conversation's opening context, or take the mark away."""
        raise self.refusal("pin a memory")

    def pinned(self, scope: str) -> Sequence[Entry] | None:
        """The pinned current memories, oldest first, or None if the store has no pins at all."""
        return None

    def prepare_search(self, aids: Aids, progress: Callable[[int, int], None]) -> None:  # noqa: B027
        """Do the slow work that searches gain from, such as embedding, and tell how far it is."""

    def retire(self, id: str, author: str, scope: str) -> Entry:
        """Take a memory that this scope sees out of recall, in a way that `restore` undoes."""
        raise self.refusal("retire a memory")

    def restore(self, id: str) -> Entry:
        """Make a retired or superseded memory current again."""
        raise self.refusal("restore a memory")

    def erase(self, id: str) -> None:
        """Remove a memory's bytes."""
        raise self.refusal("erase a memory")

    def export(self) -> Sequence[Entry] | str:
        """Every entry, oldest first, or a document in the store's own format."""
        raise self.refusal("export")

    def load(self, entries: Sequence[Entry]) -> Imported:
        """Add exported entries as they are: all of them or none."""
        raise self.refusal("import")

    def withdraw(self, like: Entry) -> None:  # noqa: B027
        """Retire the mirrored entry of this origin that holds this text, if able to."""

    def receive_through(self, reception: Reception) -> None:  # noqa: B027
        """Keep the reception, if memories also arrive from elsewhere. The kit calls it first."""

    def sharing(self) -> Sharing | None:
        """Catch up with other machines and say how that stands, or None if there are none."""
        return None

    def warm(self) -> None:  # noqa: B027
        """Connect ahead of the first search. A session calls it in the background."""

    def close(self) -> None:  # noqa: B027
        """Release everything, without waiting for calls in flight."""

    def refusal(self, action: str) -> KitError:
        """The error for what the store does not offer. Override it to say why."""
        return KitError(f"The store at {self.location} cannot {action}.")


@dataclass(frozen=True)
class Store:
    """A place to keep memories. `open` and `configured` get the environment's variables.

    `open` checks them and returns at once: it connects to nothing, and creates nothing.
    `configured` says whether the user has set the store up at all. The `folders` that its table
    of settings names hold memories, so the guard protects them and `add` leaves them out.
    """

    name: str
    open: Callable[[Mapping[str, str]], Backend]
    _: KW_ONLY
    configured: Callable[[Mapping[str, str]], bool] = lambda variables: True
    folders: Sequence[Path] = ()


@dataclass(frozen=True)
class Picker:
    """Finds the statements in a user's message that are worth remembering. All pickers run.

    `pick` gives parts of the message, word for word but for spacing. In a repository, a statement
    stays with the project if any picker says `is_about_project`, and is global otherwise. If
    any says that a message `opts_out`, as with "don't save that", none of it is saved unasked.
    """

    name: str
    pick: Callable[[str], Iterable[str]]
    _: KW_ONLY
    is_about_project: Callable[[str], bool] = lambda statement: False
    opts_out: Callable[[str], bool] = lambda message: False
