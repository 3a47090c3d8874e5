"""`get`: one capture, a page at a time."""

from __future__ import annotations

from .._contract.arguments import local_day, name_or_id, shown, whole_number
from .._contract.errors import KitError, UsageError
from .._contract.replies import SECRETS_NOTICE
from .._contract.stages import Masked
from .._contract.views import Page
from .._index import catalog
from .._index.view import View
from .host import Host

PAGE = 8000
_SHORTEST_PREFIX = 6
_ADVICE = "Use an id from a search or a collection."


def get(host: Host, id: object, offset: object) -> Page:
    wanted = name_or_id("id", id, _ADVICE)
    start = whole_number("offset", offset, 0, "the last page's next_offset") or 0
    page = host.answer(lambda view: _page(host, view, wanted, start))
    if page is None:
        raise KitError(f"No capture has the id {shown(wanted)}. {_ADVICE}")
    if start and start >= page.content_chars:
        raise UsageError(
            f"offset {start} is past the end: the capture has {page.content_chars} characters."
        )
    return page


def _page(host: Host, view: View, id: str, start: int) -> Page | None:
    entry = _entry(view, id)
    capture = entry and view.captures([entry.number]).get(entry.number)
    if not entry or not capture:
        return None
    end = start + PAGE
    return Page(
        id=capture.id,
        title=capture.title,
        url=capture.url,
        domain=capture.domain,
        source=capture.source,
        timestamp=capture.timestamp,
        date=local_day(catalog.instant(capture.timestamp), host.settings.zone),
        tags=capture.tags,
        note=capture.note,
        content=Masked(capture.content[start:end]),
        offset=start,
        next_offset=end if end < len(capture.content) else None,
        truncated=end < len(capture.content),
        content_chars=len(capture.content),
        secrets_hidden=capture.secrets_hidden,
        secrets_notice=SECRETS_NOTICE if capture.secrets_hidden else "",
        screenshot_path=host.screenshots.export(view, entry),
        warnings=tuple(view.call.warnings),
    )


def _entry(view: View, id: str) -> catalog.Entry | None:
    """The capture with this id, or else the only one whose id begins with it."""
    found = catalog.entries_by_id(view.index, [id])
    if not found and len(id) >= _SHORTEST_PREFIX:
        condition = "id > ? AND id < ? AND checksum IS NOT NULL LIMIT 2"
        found = catalog.entries_where(view.index, condition, [id, f"{id}\x7f"])
    return found[0] if len(found) == 1 else None
