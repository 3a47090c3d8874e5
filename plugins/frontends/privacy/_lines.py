"""The privacy listings, as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, tzinfo
from itertools import groupby
from typing import Any

from .._terminal import counted

_Item = Mapping[str, Any]
_TITLES_SHOWN = 8


def rule(rule: _Item) -> str:
    return f"{rule['kind']} {rule['target']} ({counted(rule['captures'], 'capture')})"


def copies(copies: Sequence[_Item]) -> Iterator[str]:
    if total := sum(copy["passages"] for copy in copies):
        yield f"Also private, as copies: {counted(total, 'passage')}. `public` frees one."
    for copy in copies:
        yield f"  {copy['capture']}  {copy['target']} ({counted(copy['passages'], 'passage')})"


def entry(entry: _Item, titles: Mapping[str, str], zone: tzinfo | None) -> Iterator[str]:
    moment = datetime.fromisoformat(entry["time"]).astimezone(zone)
    start = f"{moment:%Y-%m-%d %H:%M:%S}  {entry['client']}  {entry['action']}"
    if entry["action"] == "refused":
        yield f"{start} {entry['tool']} ({entry['reason']})  {entry['target']}".rstrip()
        return
    query = " ".join(entry["query"].split())
    yield f'{start}  "{query}"' if query else start
    for place in entry["places"]:
        yield f"    {place['id']}  {_place(place)}  {titles.get(place['id'], '')}".rstrip()
    if not entry["places"] and (ids := entry["captures"]):
        more = f" and {len(ids) - _TITLES_SHOWN:,} more" if len(ids) > _TITLES_SHOWN else ""
        named = (f"{id} ({titles[id]})" if titles.get(id) else id for id in ids[:_TITLES_SHOWN])
        yield f"    titles of {', '.join(named)}{more}"
    if entry["memories"]:
        yield f"    memories {', '.join(entry['memories'])}"
    elif not entry["captures"]:
        yield "    nothing"


def secrets(found: Sequence[_Item]) -> Iterator[str]:
    for capture, listed in groupby(found, lambda each: each["capture"]):
        items = [*listed]
        name = items[0]["path"] or items[0]["title"]
        yield f"{capture}  {name}" if capture else "In no capture"
        for each in items:
            place = _place(each) or each["field"] or ""
            yield f"    {each['id']}  {place:<24}  {each['rule']}"


def _place(item: _Item) -> str:
    names = ("page", "line", "offset")
    return ", ".join(f"{name} {item[name]}" for name in names if item.get(name) is not None)
