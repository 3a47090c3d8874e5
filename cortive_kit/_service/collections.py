"""`collections`: the library in brief, or the members of one collection."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from .._contract.arguments import local_day, name_or_id, whole_number
from .._contract.replies import LONGEST_TITLE
from .._contract.stages import Masked
from .._contract.views import Collection, CollectionSummary, Heading, Overview
from .._index import collections
from .._index.database import AMONG, listed
from .._index.snapshot import Row, Snapshot
from .host import Host
from .privacy.asker import Asker

_SHOWN, _NAMED, _EXAMPLES, _NEWEST, _PAGE = 40, 60, 3, 5, 100


def overview(asker: Asker) -> Overview:
    return asker.serve("collections", lambda snapshot: _overview(asker.host, snapshot))


def members(asker: Asker, collection: object, offset: object) -> Collection:
    wanted = name_or_id("collection", collection, "Leave it out to list the collections.")
    start = whole_number("offset", offset, 0, "the last page's next_offset") or 0
    return asker.serve(
        "collections", lambda snapshot: _members(asker.host, snapshot, wanted, start)
    )


def _overview(host: Host, snapshot: Snapshot) -> Overview:
    groups, total = collections.groups(snapshot), snapshot.count
    shown_groups, rest = groups[:_SHOWN], groups[_SHOWN:]
    filed = sum(len(group.members) for group in groups)
    oldest = snapshot.rows(snapshot.visible.narrowed("saved_at > 0"), "ORDER BY saved_at LIMIT 1")
    newest = _headings(host, snapshot, snapshot.newest(snapshot.servable, _NEWEST))
    more = {
        "count": len(rest),
        "captures": sum(len(group.members) for group in rest),
        "names": [group.name for group in rest[:_NAMED]],
    }
    return Overview(
        total_captures=total,
        captures_in_collections=filed,
        in_no_collection=total - filed,
        collection_count=len(groups),
        first_capture=local_day(oldest[0].saved_at, host.settings.zone) if oldest else None,
        latest_capture=(newest[0].date or None) if newest else None,
        by_source=_by_source(snapshot),
        newest=newest,
        collections=tuple(
            CollectionSummary(
                id=group.id,
                name=group.name,
                count=len(group.members),
                pinned=group.pinned,
                examples=tuple(
                    _title(snapshot, row) for row in _rows(snapshot, group.members[:_EXAMPLES])
                ),
            )
            for group in shown_groups
        ),
        more_collections=more if rest else None,
        warnings=tuple(snapshot.call.warnings),
    )


def _members(host: Host, snapshot: Snapshot, wanted: str, start: int) -> Collection:
    group = collections.named(snapshot, wanted)
    more = max(0, len(group.members) - start - _PAGE)
    return Collection(
        collection={"id": group.id, "name": group.name},
        count=len(group.members),
        more=more,
        next_offset=start + _PAGE if more else None,
        captures=_headings(host, snapshot, _rows(snapshot, group.members[start : start + _PAGE])),
        warnings=tuple(snapshot.call.warnings),
    )


def _by_source(snapshot: Snapshot) -> tuple[dict[str, Any], ...]:
    counts = Counter[str]()
    for category, (count, _) in snapshot.categories.items():
        counts[category.partition("\n")[0]] += count
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return tuple({"source": source, "count": count} for source, count in ordered)


def _rows(snapshot: Snapshot, keys: Sequence[int]) -> list[Row]:
    found = snapshot.rows(snapshot.servable.narrowed(f"key {AMONG}", listed(keys)))
    return sorted(found, key=lambda row: keys.index(row.key))


def _title(snapshot: Snapshot, row: Row) -> Masked:
    return Masked(snapshot.fields(row.key)["title"][:LONGEST_TITLE])


def _headings(host: Host, snapshot: Snapshot, rows: Sequence[Row]) -> tuple[Heading, ...]:
    return tuple(
        Heading(
            id=row.id,
            title=_title(snapshot, row),
            source=snapshot.fields(row.key)["source"],
            date=local_day(row.saved_at, host.settings.zone),
        )
        for row in rows
    )
