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
from .snapshot import Snapshot

if TYPE_CHECKING:
    from .._corpus.masking.masker import Masker
    from .._corpus.masking.values import Values

_NAMED_IN_AN_ERROR = 40


class Group(NamedTuple):
    """`members` are the keys of captures, best first."""

    id: str
    name: Masked
    pinned: bool
    members: list[int]


def groups(snapshot: Snapshot) -> list[Group]:
    """Pinned first, and then by size."""
    key = (snapshot.session.libraries.stamp, snapshot.session.masker.choices.get().revision)
    return snapshot.cached("collections", lambda: _read(snapshot), key)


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


def _read(snapshot: Snapshot) -> list[Group]:
    pairs = snapshot.db.column(
        f"SELECT key || ' ' || id FROM captures WHERE {snapshot.visible.sql}"
    )
    keys = {id: int(key) for key, _, id in (pair.partition(" ") for pair in pairs)}
    # Reading the secrets can close the libraries' readers, so it comes first.
    every, mask = list[Group](), partial(_mask, snapshot.session.masker, snapshot.session.secrets())
    for reader in snapshot.session.libraries.readers():
        found = {id: Group(id, mask(name), pin, []) for id, name, pin in reader.collections()}
        for capture, collection in reader.memberships():
            if capture in keys and collection in found:
                found[collection].members.append(keys.pop(capture))
        filled = [group for group in found.values() if group.members]
        every += _named_apart(filled) if snapshot.hidden and reader.is_own else filled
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
