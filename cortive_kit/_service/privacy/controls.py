"""The facade of the user's controls."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ..._contract.arguments import shown
from ..._contract.errors import KitError, UsageError
from ..._corpus.masking import foreign
from ..._index.budget import Budget
from ..._index.database import AMONG, listed
from ..._index.private_text import PrivateText, copy_name
from ..._index.schema import State
from ..._index.session import Session
from ..._index.snapshot import Snapshot, read_fields
from ...text import HIDDEN, clean
from ..conversations import Conversations
from ..host import Host
from . import review, targets, visibility
from .access import access, selector
from .asker import Asker, masked
from .log import Log, moment
from .rules import Choice, Private, Rules, client_name
from .selection import Selector

T = TypeVar("T")
SHORTEST_VALUE, LONGEST_VALUE = 3, 4000
# A resident goes on in the background, so it waits only as long as a small library takes.
_SECONDS_FOR_COPIES, _RESIDENTS_SECONDS_FOR_COPIES = 2.0, 0.1
_SECONDS_FOR_FILES = 3.0


class Privacy:
    """What the privacy commands do, from `Kit.privacy`. Offer none of it to a model.

    A change holds from the next reply on, in every process. Listings are plain JSON values.
    """

    def __init__(self, host: Host, rules: Rules, log: Log) -> None:
        self._host, self._rules, self._log = host, rules, log
        self._choices = host.masker.choices

    def make_private(self, target: str | os.PathLike[str]) -> list[dict[str, Any]]:
        """Keep a path, collection, tag or capture from every agent. Gives the rules it made.

        A name that fits several kinds takes in all, unless it begins with its kind: `tag:diary`.
        """

        def work(session: Session | None, select: Selector) -> list[dict[str, Any]]:
            if not (new := targets.meanings(session, select, _text(target))):
                raise targets.unknown(_text(target))
            self._rules.change(lambda old: _merged(old, new))
            self._sync(session)
            with self._host.upkeep.answering():
                return [_described(session, select, rule) for rule in new]

        return self._with_libraries(work, brief=True)

    def make_public(self, target: str | os.PathLike[str]) -> int:
        """Undo `make_private`, or free the target's passages that repeat private text.

        Gives how many of its captures other rules still keep private.
        """

        def work(session: Session | None, select: Selector) -> int:
            name, before = _text(target), self._rules.private()
            meant = targets.meanings(session, select, name)
            ids = {id for rule in meant for id in select.covered(rule)}
            if targets.without(before, session, select, name) != [*before]:
                self._rules.change(lambda old: targets.without(old, session, select, name))
            elif copies := [copy for copy in _copies(session) if copy.id in ids]:
                self._rules.free(passage for copy in copies for passage in copy.passages)
            else:
                raise _not_undone(session, select, name, ids, before)
            self._sync(session)
            return _count(session, ids & select.private(self._rules.private()))

        return self._with_libraries(work, brief=True)

    def private(self) -> list[dict[str, Any]]:
        """The `kind`, `target` and count of `captures` of each rule, and of each marked note."""

        def work(session: Session | None, select: Selector) -> list[dict[str, Any]]:
            notes = [file for own in select.own for file in own.holding(own.marked_private())]
            return [_described(session, select, rule) for rule in self._rules.private()] + [
                {"kind": "front matter", "target": _masked(session, note.path), "captures": 1}
                for note in notes
            ]

        return self._with_libraries(work, brief=True)

    def copies(self, *, brief: bool = False) -> list[dict[str, Any]]:
        """The `capture`, `target` and count of `passages` of each that repeats private text.

        With `brief`, it gives those that are known, and does not wait for a large library's search.
        """
        return self._with_libraries(
            lambda session, _: [
                {"capture": copy.id, "target": copy.target, "passages": len(copy.passages)}
                for copy in _copies(session)
            ],
            brief=brief,
        )

    def clients(self) -> list[dict[str, Any]]:
        """Each narrowed `client`, the `captures` that it sees, and its names that fit nothing."""

        def work(session: Session | None, select: Selector) -> list[dict[str, Any]]:
            found = []
            for client in self._rules.clients():
                scope, count = self._rules.scope(client), 0
                if session:
                    _, hidden = access(self._rules, client, session)
                    count = session.db.value("SELECT count(*) FROM captures") - len(hidden)
                unmatched = [
                    name
                    for choice in filter(None, scope or ())
                    for kind, names in choice._asdict().items()
                    for name in (names if kind != "since" else ())
                    if not select.chosen(Choice(**{kind: (name,)}))
                ]
                found.append({"client": client, "captures": count, "unmatched": unmatched})
            return found

        return self._with_libraries(work) if self._rules.clients() else []

    def folders(self) -> list[dict[str, Any]]:
        """Each collection's `id`, `name` and count of `captures`, and last those in none.

        `seen_by` counts those that each narrowed client sees, and under "" any other agent.
        """
        return self._as_user(partial(visibility.folders, self._rules), [])

    def passages(
        self, places: Iterable[Mapping[str, Any]], *, as_given: bool = False
    ) -> list[dict[str, Any] | None]:
        """The masked capture at each `id` and `offset`, or None for one that is gone.

        Each has its `id`, `title`, `path`, `url`, `note`, `tags` and `seen_by`, and the `text` and
        `start` of the passages from the offset on, for its `length` if it has one. `as_given`
        counts offsets as the log does: in the text without what it repeats of private captures.
        """
        wanted = [*places]
        work = partial(visibility.passages, self._rules, wanted, as_given)
        return self._as_user(work, [None for _ in wanted]) if wanted else []

    def revision(self) -> str:
        """It differs whenever a listing other than the log may, so that a program can keep one."""

        def of_library(snapshot: Snapshot) -> object:
            return snapshot.session.libraries.stamp, snapshot.db.version

        choices = (self._rules.stamp(), self._rules.clients(), self._choices.get().revision)
        return repr((self._as_user(of_library, None), choices))

    def secrets(self, *, brief: bool = False) -> list[dict[str, Any]]:
        """Each hidden stretch: its `id`, `rule`, `capture` and place, and never its value."""
        placed = self._with_libraries(
            lambda session, _: review.listing(session) if session else [], brief=brief
        )
        return placed + review.unplaced(self._choices.get(), placed)

    def count_secrets(
        self, paths: Iterable[str | os.PathLike[str]] = (), ids: Iterable[str] = ()
    ) -> int:
        """How many stretches are hidden below these paths and in these captures."""

        def work(session: Session | None, select: Selector) -> int:
            places = (os.path.realpath(os.path.expanduser(path)) for path in paths)
            wanted = set(ids).union(*map(select.below, places))
            return review.count(session, wanted) if session else 0

        return self._with_libraries(work)

    def hide(self, value: str) -> str:
        """Hide a value everywhere, even a short or ordinary one. Gives its id, for `unhide`."""
        value = clean(_text(value)).replace("\0", "").strip()
        if not SHORTEST_VALUE <= len(value) <= LONGEST_VALUE:
            raise UsageError(
                f"The value must have {SHORTEST_VALUE} to {LONGEST_VALUE:,} characters. "
                "Nothing was hidden."
            )
        id = self._choices.hide(value.encode(errors="replace").decode())

        def hidden(text: str) -> str:
            pieces = str(text).split(HIDDEN)
            return HIDDEN.join(foreign.hide_chosen(piece, self._host.masker) for piece in pieces)

        self._log.mask(hidden)
        Conversations(self._host.settings).mask(hidden)
        with contextlib.suppress(KitError):
            self._host.purge()
        return id

    def unhide(self, id: str, confirm: Callable[[list[dict[str, Any]]], bool] | None = None) -> int:
        """Release the value behind an id of `secrets`. Gives the number of places that showed it.

        `confirm` gets those places first, and can call it off, which raises `KitError`.
        """
        spots, is_chosen = self._spots(), id in self._choices.get().hidden
        own = [spot for spot in spots if spot.listed["id"] == id]
        values = {value for spot in own for value in spot.values}
        if not (own or is_chosen):
            raise KitError(
                f"No secret has the id {shown(id)}. `cortive-kit secrets` lists them; an id "
                "changes when its capture is edited."
            )
        places = own if is_chosen else [spot for spot in spots if spot.values <= values]
        if not is_chosen and all(spot.listed["rule"] == "repeat" for spot in places):
            raise KitError(f"{id} repeats a find in another spelling. Release that find instead.")
        if confirm and not confirm([spot.listed for spot in places]):
            raise KitError("Nothing was changed.")
        if is_chosen:
            self._choices.drop(id)
        else:
            self._choices.release(values)
        return len(places)

    def log(self, *, client: str = "", since: str = "", capture: str = "") -> list[dict[str, Any]]:
        """What agents were given and refused, oldest first.

        `since` is a date, a moment, a phrase such as "last week", or an age such as "2h".
        `capture` is an id, or six characters or more of its start.
        """
        start = moment(since, self._host.settings.zone) if since else ""
        return self._log.entries(start, client and client_name(client), capture)

    def clear_log(self) -> None:
        self._log.clear()

    def _spots(self) -> list[review.Spot]:
        return self._with_libraries(lambda session, _: [*review.spots(session)] if session else [])

    def _sync(self, session: Session | None) -> None:
        """A copy that this has no time to find is withheld when it is about to be served."""
        if session:
            upkeep = self._host.upkeep
            seconds = _RESIDENTS_SECONDS_FOR_COPIES if upkeep.stays else _SECONDS_FOR_COPIES
            upkeep.sync(session, Budget(reread_until=time.monotonic() + seconds), str)

    @property
    def _has_library(self) -> bool:
        return any(path.exists() for path in self._host.settings.libraries)

    def _as_user(self, work: Callable[[Snapshot], T], without_library: T) -> T:
        user = Asker(self._host, self._rules, None, None)
        return user.answer(work) if self._has_library else without_library

    def _with_libraries(
        self, work: Callable[[Session | None, Selector], T], *, brief: bool = False
    ) -> T:
        host = self._host
        if not self._has_library:
            return work(None, Selector([]))
        host.files.sync(_SECONDS_FOR_FILES)
        budget = Budget(reread_until=0) if brief else Budget()
        return host.with_session(lambda session: work(session, selector(session)), budget)


class _Copy(NamedTuple):
    id: str
    target: str
    passages: list[str]


def _copies(session: Session | None) -> Iterator[_Copy]:
    if not session:
        return
    private = PrivateText(session.db)
    for key, spans in private.withheld().items():
        fields, (text, _) = read_fields(session.db, key), private.passages(key)
        names = [copy_name(fields["id"], text[start:end]) for start, end in spans]
        yield _Copy(fields["id"], fields["path"] or fields["title"], names)


def _text(value: object) -> str:
    if not isinstance(value, str | os.PathLike):
        raise UsageError(f"Expected text, not {type(value).__name__}.")
    return os.fsdecode(value)


def _merged(old: Sequence[Private], new: Sequence[Private]) -> list[Private]:
    """A rule that is made again keeps hold of all that it followed."""
    rules = {rule[:2]: rule for rule in old}
    for rule in new:
        known = rules.get(rule[:2], rule)
        members = tuple(dict.fromkeys(known.members + rule.members))
        rules[rule[:2]] = known._replace(inode=known.inode or rule.inode, members=members)
    return [*rules.values()]


def _count(session: Session | None, ids: Iterable[str]) -> int:
    sql = f"SELECT count(*) FROM entries WHERE id {AMONG} AND state != {State.UNREADABLE}"
    return int(session.db.value(sql, [listed(ids)])) if session else 0


def _masked(session: Session | None, text: str) -> str:
    text = text.encode(errors="replace").decode()
    return masked(session, text) if session else text


def _described(session: Session | None, select: Selector, rule: Private) -> dict[str, Any]:
    readers = session.libraries.readers() if session and rule.kind == "collection" else []
    names = {id: name for reader in readers for id, name, _ in reader.collections()}
    target = (
        _masked(session, names.get(rule.value, rule.value))
        if rule.kind != "capture"
        else rule.value
    )
    return {"kind": rule.kind, "target": target, "captures": _count(session, select.covered(rule))}


def _not_undone(
    session: Session | None, select: Selector, target: str, ids: set[str], rules: Sequence[Private]
) -> KitError:
    causes = [_described(session, select, rule) for rule in rules if ids & select.covered(rule)]
    reasons = [f"the {each['kind']} {each['target']}" for each in causes[:5]]
    reasons += ["`private: true` in a note's front matter"] * bool(ids & select.marked())
    if not reasons:
        return KitError(f"{shown(target)} is not private. `cortive-kit private` lists what is.")
    return KitError(
        f"{shown(target)} was not made private itself, so nothing was changed. What is private "
        f"in it is so through {' and '.join(reasons)}. Undo that instead."
    )
