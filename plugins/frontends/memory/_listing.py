"""Chooses the memories that `memories` lists."""

from __future__ import annotations

import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Iterator
from datetime import datetime, tzinfo

from cortive_kit import Kit, UsageError
from cortive_kit.dates import Period, period
from cortive_kit.memory import Entry, Memory
from cortive_kit.text import fold

from .._caller import is_known_agent, refuse_known_agents

_MATCHES = 20


def memory_for(kit: Kit, scope: str | None) -> Memory:
    """Only the scope `project` makes the current folder matter."""
    is_here = (scope or "").strip().lower() == "project"
    return kit.memory.using(folder=os.getcwd()) if is_here else kit.memory


def day(entry: Entry, zone: tzinfo | None) -> str:
    """In the user's time zone."""
    try:
        moment = datetime.fromisoformat(entry.time)
        return (moment.astimezone(zone) if moment.tzinfo else moment).date().isoformat()
    except (ValueError, OverflowError, OSError):
        return entry.time[:10]


def chosen(kit: Kit, args: Namespace, pinned: Collection[str]) -> tuple[list[Entry], bool]:
    """The memories, and whether a query or a filter narrowed them."""
    query, tests = " ".join(args.query), list(_filters(kit, args, pinned))
    limit = args.limit if args.limit is not None else _MATCHES if query else sys.maxsize
    # The user sees every scope, also those that profiles keep from each other.
    scope = args.scope or (None if os.environ.get("RENOR_SCOPE") and not args.project else "*")
    asked = sys.maxsize if tests and limit > 0 else limit
    memory = memory_for(kit, scope)
    if is_known_agent():
        if args.scope or args.project:
            refuse_known_agents("choose a scope or a project")
        memory, scope = kit.memory.using(folder=os.getcwd()), None
    found = memory.search(query, limit=asked, scope=scope, history=args.history)
    passed = [entry for entry in found.entries if all(test(entry) for test in tests)]
    return passed[:limit], bool(query or tests)


def _filters(
    kit: Kit, args: Namespace, pinned: Collection[str]
) -> Iterator[Callable[[Entry], bool]]:
    zone = kit.settings.zone
    if args.project:
        scopes = _project_scopes(kit, args.project)
        yield lambda entry: bool(scopes.fullmatch(entry.scope))
    if args.author:
        yield lambda entry: _slug(entry.author) == _slug(args.author)
    if args.since:
        since = _days("--since", args.since, zone).first.isoformat()
        yield lambda entry: day(entry, zone) >= since
    if args.until:
        until = _days("--until", args.until, zone).last.isoformat()
        yield lambda entry: day(entry, zone) <= until
    if args.pinned:
        yield lambda entry: entry.id in pinned


def _project_scopes(kit: Kit, given: str) -> re.Pattern[str]:
    """A path names the repository that holds it. A name stands for each repository of that name."""
    folder = os.path.expanduser(given)
    if os.path.isdir(folder) and (
        re.search(r"[/\\~]|^\.", given) or os.path.exists(f"{folder}/.git")
    ):
        scope = kit.memory.using(variables={}, folder=folder).scope
        if not scope.startswith("project:"):
            raise UsageError(f"{given} is not in a Git repository. Give a project's name instead.")
        return re.compile(f"{re.escape(scope)}|{re.escape(scope.rpartition('-')[0])}")
    name = _slug(given.removeprefix("project:"))
    return re.compile(f"project:{re.escape(name)}(?:-[0-9a-f]{{8}})?")


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", fold(name)).strip("-")


def _days(flag: str, text: str, zone: tzinfo | None) -> Period:
    if days := period(text, datetime.now(zone).date()):
        return days
    raise UsageError(f"{flag} takes a date such as 2026-03-01 or 'last week', not {text!r}.")
