"""Which agents may see each collection and capture, for the user's own listings."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..._contract.errors import KitError
from ..._index import collections
from ..._index.database import AMONG, listed
from ..._index.snapshot import Snapshot, places_of
from .access import access
from .rules import Rules

_FIELDS = ("title", "path", "url", "note", "tags")
#: The name of no client, so it stands for each agent that has no table of its own.
_ANY_AGENT = ""


def folders(rules: Rules, snapshot: Snapshot) -> list[dict[str, Any]]:
    groups = [(group.id, group.name, group.members) for group in collections.groups(snapshot)]
    counts = _counts(rules, snapshot)
    return [
        {
            "id": id,
            "name": name,
            "captures": len(keys),
            "seen_by": {client: count(keys) for client, count in counts.items()},
        }
        for id, name, keys in [*groups, ("", "", collections.filing(snapshot).unfiled)]
        if keys
    ]


def passages(
    rules: Rules, places: list[Mapping[str, Any]], as_given: bool, snapshot: Snapshot
) -> list[dict[str, Any] | None]:
    wanted = snapshot.servable.narrowed(f"id {AMONG}", listed(place["id"] for place in places))
    keys = {row.id: row.key for row in snapshot.rows(wanted)}
    twins, counts = collections.twins(snapshot), _counts(rules, snapshot)

    def described(place: Mapping[str, Any], key: int) -> dict[str, Any]:
        fields, offset = snapshot.fields(key), place.get("offset")
        seen_by = {client: bool(count([key])) for client, count in counts.items()}
        version = twins.get(key, key) if as_given else key
        length = place.get("length") or 1
        start, text = (0, "") if offset is None else _passages_at(snapshot, version, offset, length)
        named = {name: fields[name] for name in _FIELDS}
        return {"id": place["id"], **named, "seen_by": seen_by, "start": start, "text": text}

    return [described(each, keys[each["id"]]) if each["id"] in keys else None for each in places]


def _passages_at(snapshot: Snapshot, key: int, offset: int, length: int) -> tuple[int, str]:
    """The start and the text of the passages that a stretch lies in."""
    first, last = places_of(key)
    start = snapshot.db.value(
        "SELECT max(place) FROM passages WHERE place BETWEEN ? AND ?",
        [first, min(first + offset, last)],
    )
    sql = "SELECT text FROM passages WHERE place BETWEEN ? AND ? ORDER BY place"
    text = "".join(snapshot.db.column(sql, [start, min(first + offset + length - 1, last)]))
    return (start - first, text) if text and first + offset < start + len(text) else (0, "")


def _counts(rules: Rules, snapshot: Snapshot) -> dict[str, Callable[[Sequence[int]], int]]:
    """For each client, what counts how many of some captures it sees, whole or as their twins."""
    twins = collections.twins(snapshot)

    def count_for(client: str) -> Callable[[Sequence[int]], int]:
        try:
            _, hidden = access(rules, client, snapshot.session)
        except KitError:
            return lambda keys: 0  # A rule that cannot be read closes.
        unseen = hidden - {key for key, twin in twins.items() if twin not in hidden}
        return lambda keys: len(keys) - len(unseen.intersection(keys))

    return {client: count_for(client) for client in (_ANY_AGENT, *rules.clients())}
