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
from .._index.view import View
from .host import Host
from .privacy.asker import Asker

_SHOWN, _NAMED, _EXAMPLES, _NEWEST, _PAGE = 40, 60, 3, 5, 100


def overview(asker: Asker) -> Overview:
    return asker.serve("collections", lambda view: _overview(asker.host, view))


def members(asker: Asker, collection: object, offset: object) -> Collection:
    wanted = name_or_id("collection", collection, "Leave it out to list the collections.")
    start = whole_number("offset", offset, 0, "the last page's next_offset") or 0
    return asker.serve("collections", lambda view: _members(asker.host, view, wanted, start))


def _overview(host: Host, view: View) -> Overview:
    groups, columns = collections.groups(view), view.columns
    shown_groups, rest = groups[:_SHOWN], groups[_SHOWN:]
    examples = view.bodies(n for group in shown_groups for n in group.members[:_EXAMPLES])
    filed = sum(len(group.members) for group in groups)
    oldest = next((n for n in reversed(columns.newest) if columns.saved_at[n]), None)
    newest = _headings(host, view, columns.distinct(columns.newest, _NEWEST))
    more = {
        "count": len(rest),
        "captures": sum(len(group.members) for group in rest),
        "names": [group.name for group in rest[:_NAMED]],
    }
    return Overview(
        total_captures=columns.count,
        captures_in_collections=filed,
        in_no_collection=columns.count - filed,
        collection_count=len(groups),
        first_capture=local_day(columns.saved_at[oldest], host.settings.zone) if oldest else None,
        latest_capture=(newest[0].date or None) if newest else None,
        by_source=_by_source(view),
        newest=newest,
        collections=tuple(
            CollectionSummary(
                id=group.id,
                name=group.name,
                count=len(group.members),
                pinned=group.pinned,
                examples=tuple(
                    Masked(examples[n].capture.title[:LONGEST_TITLE])
                    for n in group.members[:_EXAMPLES]
                    if n in examples
                ),
            )
            for group in shown_groups
        ),
        more_collections=more if rest else None,
        warnings=tuple(view.call.warnings),
    )


def _members(host: Host, view: View, wanted: str, start: int) -> Collection:
    group = collections.named(view, wanted)
    more = max(0, len(group.members) - start - _PAGE)
    return Collection(
        collection={"id": group.id, "name": group.name},
        count=len(group.members),
        more=more,
        next_offset=start + _PAGE if more else None,
        captures=_headings(host, view, group.members[start : start + _PAGE]),
        warnings=tuple(view.call.warnings),
    )


def _by_source(view: View) -> tuple[dict[str, Any], ...]:
    columns, counts = view.columns, Counter[str]()
    for code, count in columns.category_sizes.items():
        counts[columns.names[code].partition("\n")[0]] += count
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return tuple({"source": source, "count": count} for source, count in ordered)


def _headings(host: Host, view: View, numbers: Sequence[int]) -> tuple[Heading, ...]:
    return tuple(
        Heading(
            id=body.capture.id,
            title=Masked(body.capture.title[:LONGEST_TITLE]),
            source=body.capture.source,
            date=local_day(view.columns.saved_at[number], host.settings.zone),
        )
        for number, body in view.bodies(numbers).items()
    )
