"""The typed answers of `get`, `collections` and `status`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .replies import NOTICE, Reply
from .stages import NOTHING, Masked


@dataclass(frozen=True, kw_only=True)
class Page(Reply):
    """One capture, with one page of its text. Offsets count characters of the masked text.

    `section`, `page` and `line` are those of `offset`. For a query, `content` joins the best
    passages, and `passages` has the `offset`, `section`, `page` and `line` of each.
    """

    _OPTIONAL = frozenset({"secrets_notice", "warnings", "passages", "hint"})

    id: str
    title: Masked
    url: Masked
    domain: Masked
    source: str
    timestamp: str
    date: str
    tags: tuple[Masked, ...]
    note: Masked
    notice: str = NOTICE
    content: Masked
    offset: int
    next_offset: int | None
    truncated: bool
    content_chars: int
    secrets_hidden: int
    secrets_notice: str = ""
    screenshot_path: str | None
    path: Masked = NOTHING
    section: Masked = NOTHING
    page: int | None = None
    line: int | None = None
    passages: tuple[Mapping[str, Any], ...] = ()
    hint: str = ""
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Heading(Reply):
    """A capture in a listing."""

    id: str
    title: Masked
    source: str
    date: str


@dataclass(frozen=True, kw_only=True)
class CollectionSummary(Reply):
    """A collection in the overview, with the titles of its three best members."""

    id: str
    name: Masked
    count: int
    pinned: bool
    examples: tuple[Masked, ...]


@dataclass(frozen=True, kw_only=True)
class Overview(Reply):
    """The whole library in one answer. Every count is of readable captures."""

    _OPTIONAL = frozenset({"warnings"})

    notice: str = NOTICE
    total_captures: int
    captures_in_collections: int
    in_no_collection: int
    collection_count: int
    first_capture: str | None
    latest_capture: str | None
    by_source: tuple[Mapping[str, Any], ...]
    newest: tuple[Heading, ...]
    collections: tuple[CollectionSummary, ...]
    more_collections: Mapping[str, Any] | None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Collection(Reply):
    """One page of a collection, best members first. `count` is that of the whole collection."""

    _OPTIONAL = frozenset({"warnings"})

    notice: str = NOTICE
    collection: Mapping[str, str]
    count: int
    more: int
    next_offset: int | None
    captures: tuple[Heading, ...]
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Status(Reply):
    """Whether the kit can answer. If not, `reason` names the path and the fix.

    A library that is only busy is available, with `captures` None. `index` is `ready`, `pending`
    or `off`. `pending` counts the captures that the index has yet to read, and
    `not_embedded` those without vectors, once search by meaning is on. `notes` are things to tell
    the user once, such as a newer schema.

    `stale` counts the added files that are new, changed or gone since they were read, and is None
    if that takes too long to tell. `resident` has that process's `name` and `pid`, and as
    `problem` the reason why it would not answer a hook, or "". Each of the `outdated_servers` has
    a `name`, a `pid` and a `version`, and as `stopped` the reason why it no longer serves, or "".
    """

    _OPTIONAL = frozenset({"outdated_servers"})

    available: bool
    reason: str = ""
    captures: int | None = None
    libraries: tuple[str, ...] = ()
    index: str
    pending: int = 0
    not_embedded: int | None = None
    notes: tuple[str, ...] = ()
    stale: int | None = 0
    resident: Mapping[str, Any] | None = None
    outdated_servers: tuple[Mapping[str, Any], ...] = ()
