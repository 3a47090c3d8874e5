"""The collections that have readable members, under their masked names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .._contract.arguments import shown
from .._contract.errors import KitError
from .._contract.stages import Masked
from .._corpus.masking.spans import hide, merge
from ..text import clean, did_you_mean, fold
from .view import View

_NAMED_IN_AN_ERROR = 40


class Group(NamedTuple):
    """`members` are capture numbers, best first."""

    id: str
    name: Masked
    pinned: bool
    members: list[int]


def groups(view: View) -> list[Group]:
    """Pinned first, and then by size."""
    key = (view.libraries.stamp, view.index.meta["secrets"])
    return view.cached("collections", lambda: _read(view), key)


def named(view: View, wanted: str) -> Group:
    """Names are compared in masked form, so that a guess at a secret in one shows nothing."""
    every, folded = groups(view), fold(wanted)
    exact = [g for g in every if wanted in (g.id, g.name)] or [
        g for g in every if fold(g.name).strip() == folded
    ]
    partial = [group for group in every if folded in fold(group.name)]
    if exact or len(partial) == 1:
        return (exact or partial)[0]
    names = ", ".join(repr(group.name[:80]) for group in (partial or every)[:_NAMED_IN_AN_ERROR])
    advice = f"Their names, quoted from the library: {names}." if names else "The library has none."
    problem = "Several collections match" if partial else "No collection matches"
    guess = "" if partial else did_you_mean(wanted, (group.name[:80] for group in every))
    raise KitError(f"{problem} {shown(wanted)}.{guess} {advice}")


def _read(view: View) -> list[Group]:
    numbers, every = view.numbers_by_id(), list[Group]()
    for reader in view.libraries.readers():
        found = {
            id: Group(id, _mask(view, name), pin, []) for id, name, pin in reader.collections()
        }
        for capture, collection in reader.memberships():
            if capture in numbers and collection in found:
                found[collection].members.append(numbers.pop(capture))
        filled = [group for group in found.values() if group.members]
        every += _named_apart(filled) if view.unseen and reader.is_own else filled
    return sorted(every, key=lambda g: (not g.pinned, -len(g.members), g.name, g.id))


def _named_apart(folders: list[Group]) -> Iterator[Group]:
    """The name 2030/Taxes would tell of another Taxes, which this view may lack."""
    paths = [group.name.split("/") for group in folders]
    endings = [["/".join(path[at:]) for at in reversed(range(len(path)))] for path in paths]
    uses = Counter(ending.casefold() for each in endings for ending in each)
    for group, each in zip(folders, endings, strict=True):
        name = next((ending for ending in each if uses[ending.casefold()] == 1), group.name)
        yield group._replace(name=Masked(name))


def _mask(view: View, name: str) -> Masked:
    name = clean(name)
    return Masked(hide(name, merge([*view.masker.find(name), *view.secrets().places_in(name)])))
