"""`get`: one capture, a stretch at a time, or its best passages for a query."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

from .._contract.arguments import local_day, name_or_id, shown, whole_number
from .._contract.errors import BusyError, KitError, UsageError
from .._contract.replies import SECRETS_NOTICE, Reply
from .._contract.stages import Masked
from .._contract.views import Page
from .._corpus.passages import Body
from .._index.snapshot import Snapshot
from .._search.request import Request, checked
from .._search.search import best_passages, place_of, stretches_of
from ..text import quote
from .host import Host
from .naming import named
from .privacy.asker import Asker

PAGE = 8000
_MOST_CHOICES = 10
_ADVICE = "Use an id from a search or a collection, a path or a title."
_NO_PASSAGE = "No passage of this capture matches the query, so this is its start."


@dataclass(frozen=True)
class _Choices(Reply):
    """What a name may mean. It is a reply, so that the log has it."""

    captures: tuple[dict[str, Any], ...]

    def error(self, name: str) -> KitError:
        lines = [
            f"\n  {each['id']}"
            + "".join(f"  {quote(text[-200:])}" for text in (each["title"], each["path"]) if text)
            for each in self.captures[:_MOST_CHOICES]
        ]
        more = "\n  and more" * (len(self.captures) > _MOST_CHOICES)
        return KitError(f"Several captures match {shown(name)}. Use an id:{''.join(lines)}{more}")


def get(asker: Asker, id: object, offset: object, query: object, page: object) -> Page:
    host, wanted = asker.host, name_or_id("id", id, _ADVICE)
    start = whole_number("offset", offset, 0, "the last page's next_offset") or 0
    number = whole_number("page", page, 1, "12")
    request = None if query in (None, "") else checked(host.settings, query)
    if bool(start) + bool(number) + bool(request) > 1:
        raise UsageError("Give only one of offset, query and page.")
    work = partial(_page, host, wanted, start, number, request)
    found = asker.serve("get", work, request.text if request else "")
    if isinstance(found, _Choices):
        raise found.error(wanted)
    if start and start >= found.content_chars:
        raise UsageError(
            f"offset {start} is past the end: the capture has {found.content_chars} characters."
        )
    return found


def _page(
    host: Host, id: str, start: int, page: int | None, request: Request | None, snapshot: Snapshot
) -> Page | _Choices:
    if not (rows := named(snapshot, id, _MOST_CHOICES + 1)):
        raise KitError(f"No capture has the id, path or title {shown(id)}. Search for it.")
    if len(rows) > 1:
        return _Choices(tuple(snapshot.fields(row.key) for row in rows))
    if (row := rows[0]).id in snapshot.left_out:
        raise BusyError("That capture was changed or deleted, and is not read again yet.")
    body = snapshot.body(row.key)
    capture, chosen = body.capture, _stretch(body, *_bounds(body, start, page))
    chosen["page"] = page or chosen["page"]  # A blank page begins where the next one does.
    if request:
        excerpt = best_passages(host.stages, snapshot, request, row.key)
        places = tuple(place_of(stretch[0]) for stretch in excerpt.stretches)
        found = {**places[0], "content": excerpt.text, "next_offset": None} if places else {}
        chosen |= {"passages": places, "hint": "" if places else _NO_PASSAGE, **found}
        snapshot.quoted[capture.id, excerpt.text] = stretches_of(excerpt)
    return Page(
        id=capture.id,
        title=capture.title,
        url=capture.url,
        domain=capture.domain,
        source=capture.source,
        timestamp=capture.timestamp,
        date=local_day(row.saved_at, host.settings.zone),
        tags=capture.tags,
        note=capture.note,
        truncated=chosen["next_offset"] is not None
        or (bool(request) and chosen["content"] != capture.content),
        content_chars=len(capture.content),
        secrets_hidden=capture.secrets_hidden,
        secrets_notice=SECRETS_NOTICE if capture.secrets_hidden else "",
        screenshot_path=host.screenshots.export(snapshot, row),
        path=capture.path,
        warnings=tuple(snapshot.call.warnings),
        **chosen,
    )


def _bounds(body: Body, start: int, page: int | None) -> tuple[int, int]:
    if page is None:
        return start, start + PAGE
    starts = [*body.outline.pages, len(body.capture.content)]
    if page >= len(starts):
        count = f"{len(starts) - 1:,} pages" if starts[1:] else "no pages. Use offset or query"
        raise UsageError(f"There is no page {page}: the capture has {count}.")
    return starts[page - 1], min(starts[page], starts[page - 1] + PAGE)


def _stretch(body: Body, start: int, end: int) -> dict[str, Any]:
    content = body.capture.content
    return {
        **body.outline.place(start)._asdict(),
        "content": Masked(content[start:end]),
        "next_offset": end if end < len(content) else None,
    }
