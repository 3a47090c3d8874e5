"""Which agents may see each collection and capture, for the user's own listings."""

from __future__ import annotations

from collections.abc import Callable, Mapping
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
    every = snapshot.db.numbers(f"SELECT key FROM captures WHERE {snapshot.visible.sql}")
    unfiled = set(every).difference(*(keys for _, _, keys in groups))
    tests = _tests(rules, snapshot, _twins(snapshot))
    return [
        {
            "id": id,
            "name": name,
            "captures": len(keys),
            "seen_by": {client: sum(map(sees, keys)) for client, sees in tests.items()},
        }
        for id, name, keys in [*groups, ("", "", unfiled)]
        if keys
    ]


def passages(
    rules: Rules, places: list[Mapping[str, Any]], as_given: bool, snapshot: Snapshot
) -> list[dict[str, Any] | None]:
    wanted = snapshot.servable.narrowed(f"id {AMONG}", listed(place["id"] for place in places))
    keys, twins = {row.id: row.key for row in snapshot.rows(wanted)}, _twins(snapshot)
    tests = _tests(rules, snapshot, twins)

    def described(place: Mapping[str, Any], key: int) -> dict[str, Any]:
        fields, offset = snapshot.fields(key), place.get("offset")
        seen_by = {client: sees(key) for client, sees in tests.items()}
        version = twins.get(key, key) if as_given else key
        start, text = (0, "") if offset is None else _passage_at(snapshot, version, offset)
        named = {name: fields[name] for name in _FIELDS}
        return {"id": place["id"], **named, "seen_by": seen_by, "start": start, "text": text}

    return [described(each, keys[each["id"]]) if each["id"] in keys else None for each in places]


def _passage_at(snapshot: Snapshot, key: int, offset: int) -> tuple[int, str]:
    first, last = places_of(key)
    sql = "SELECT place, text FROM passages WHERE place BETWEEN ? AND ? ORDER BY place DESC LIMIT 1"
    for place, text in snapshot.db.rows(sql, [first, min(first + offset, last)]):
        start = place - first
        if offset < start + len(text):
            return start, text
    return 0, ""


def _twins(snapshot: Snapshot) -> dict[int, int]:
    """Agents get a capture that repeats private text as its twin, which lacks those passages."""
    return dict(snapshot.db.rows("SELECT key, twin FROM copies WHERE twin"))


def _tests(
    rules: Rules, snapshot: Snapshot, twins: Mapping[int, int]
) -> dict[str, Callable[[int], bool]]:
    def test_for(client: str) -> Callable[[int], bool]:
        try:
            _, hidden = access(rules, client, snapshot.session)
        except KitError:
            return lambda key: False  # A rule that cannot be read closes.
        return lambda key: twins.get(key, key) not in hidden

    return {client: test_for(client) for client in (_ANY_AGENT, *rules.clients())}
