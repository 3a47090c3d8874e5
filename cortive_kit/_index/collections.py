"""The collections that have readable members, under their masked names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from .._contract.arguments import shown
from .._contract.errors import KitError
from .._contract.stages import Masked
from .._corpus.masking.spans import hide, merge
from ..text import clean, did_you_mean, fold
from .session import Session
from .snapshot import Snapshot

if TYPE_CHECKING:
    from .._corpus.masking.masker import Masker
    from .._corpus.masking.values import Values

_NAMED_IN_AN_ERROR = 40
_IS_NO_TWIN = "key NOT IN (SELECT twin FROM copies WHERE twin)"


class Group(NamedTuple):
    """`members` are the keys of captures, best first."""

    id: str
    name: Masked
    pinned: bool
    members: list[int]


class Filing(NamedTuple):
    """Each library's collections, and the captures in none, whoever may see them. No twins."""

    groups: dict[int, list[Group]]
    unfiled: list[int]


def filing(snapshot: Snapshot) -> Filing:
    """It outlasts a change of the rules, which only hides keys and makes twins."""
    session, db = snapshot.session, snapshot.db
    # No key is used twice, so the newest one and their number tell one set from another.
    keys = db.rows(
        "SELECT (SELECT count(*) FROM captures) - (SELECT count(twin) FROM copies),"
        f" (SELECT key FROM captures WHERE {_IS_NO_TWIN} ORDER BY key DESC LIMIT 1)"
    )[0]
    secrets = (db.meta["secrets"], session.masker.choices.get().revision)
    key = (db.meta["token"], keys, session.libraries.stamp, secrets)
    return session.memo.get("filing", key, partial(_read, session))


def groups(snapshot: Snapshot) -> list[Group]:
    """Pinned first, and then by size."""
    key = (snapshot.session.libraries.stamp, snapshot.session.masker.choices.get().revision)
    return snapshot.cached("collections", lambda: _visible(snapshot), key)


def twins(snapshot: Snapshot) -> dict[int, int]:
    """Agents get a capture that repeats private text as its twin, which lacks those passages."""
    return dict(snapshot.db.rows("SELECT key, twin FROM copies WHERE twin"))


def named(snapshot: Snapshot, wanted: str) -> Group:
    """Names are compared in masked form, so that a guess at a secret in one shows nothing."""
    every, folded = groups(snapshot), fold(wanted)
    exact = [g for g in every if wanted in (g.id, g.name)] or [
        g for g in every if fold(g.name).strip() == folded
    ]
    similar = [group for group in every if folded in fold(group.name)]
    if exact or len(similar) == 1:
        return (exact or similar)[0]
    names = ", ".join(repr(group.name[:80]) for group in (similar or every)[:_NAMED_IN_AN_ERROR])
    advice = f"Their names, quoted from the library: {names}." if names else "The library has none."
    problem = "Several collections match" if similar else "No collection matches"
    guess = "" if similar else did_you_mean(wanted, (group.name[:80] for group in every))
    raise KitError(f"{problem} {shown(wanted)}.{guess} {advice}")


def _read(session: Session) -> Filing:
    pairs = session.db.column(f"SELECT key || ' ' || id FROM captures WHERE {_IS_NO_TWIN}")
    keys = {id: int(key) for key, _, id in (pair.partition(" ") for pair in pairs)}
    # Reading the secrets can close the libraries' readers, so it comes first.
    every, mask = dict[int, list[Group]](), partial(_mask, session.masker, session.secrets())
    for number in session.libraries.present:
        reader = session.libraries[number]
        found = {id: Group(id, mask(name), pin, []) for id, name, pin in reader.collections()}
        for capture, collection in reader.memberships():
            if capture in keys and collection in found:
                found[collection].members.append(keys.pop(capture))
        every[number] = [*found.values()]
    return Filing(every, [*keys.values()])


def _visible(snapshot: Snapshot) -> list[Group]:
    hidden, twin_of, every = snapshot.hidden, twins(snapshot), list[Group]()

    def narrowed(group: Group) -> Group:
        if hidden.isdisjoint(group.members):
            return group
        keys = (twin_of.get(key, key) if key in hidden else key for key in group.members)
        return group._replace(members=[key for key in keys if key not in hidden])

    for number, found in filing(snapshot).groups.items():
        filled = [group for group in map(narrowed, found) if group.members]
        is_own = snapshot.session.libraries[number].is_own
        every += _named_apart(filled) if hidden and is_own else filled
    return sorted(every, key=lambda g: (not g.pinned, -len(g.members), g.name, g.id))


def _named_apart(folders: list[Group]) -> Iterator[Group]:
    """The name 2030/Taxes would tell of another Taxes, which this client may not see."""
    paths = [group.name.split("/") for group in folders]
    endings = [["/".join(path[at:]) for at in reversed(range(len(path)))] for path in paths]
    uses = Counter(ending.casefold() for each in endings for ending in each)
    for group, each in zip(folders, endings, strict=True):
        name = next((ending for ending in each if uses[ending.casefold()] == 1), group.name)
        yield group._replace(name=Masked(name))


def _mask(masker: Masker, secrets: Values, name: str) -> Masked:
    name = clean(name)
    spans = merge([*masker.find(name), *secrets.places_in(name)])
    return Masked(hide(name, spans))
