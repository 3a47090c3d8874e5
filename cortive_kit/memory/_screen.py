"""The checks and the masking that all text passes on its way to a store."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable
from datetime import UTC, datetime

from .._contract.errors import UsageError
from .._contract.remembering import Entry
from ..text import HIDDEN, clean, fold

Redact = Callable[[str], str]

MAX_STATEMENT = 4000
MAX_QUERY = 100_000
_SENT_QUERY = 1000
# A secret that starts within the part that is sent ends well within this much.
_SCREENED_QUERY = 6000
_FACT_LIMITS = {"subject": 512, "predicate": 256, "object": 8192}


def now() -> str:
    return stamp(datetime.now(UTC))


def stamp(moment: datetime) -> str:
    """Times in this form sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def screen_query(query: str, redact: Redact) -> str:
    return redact(query.strip()[:_SCREENED_QUERY])[:_SENT_QUERY].strip()


def screen_entry(entry: Entry, redact: Redact) -> Entry:
    """The entry with its secrets masked, or a `UsageError` that says why it cannot be kept."""
    _check_length("statement", entry.text, MAX_STATEMENT)
    text = redact(entry.text.replace("\r\n", "\n")).strip()
    if not text:
        raise UsageError("The statement is empty. Say what to remember.")
    if HIDDEN in text and not re.search(r"\w", text.replace(HIDDEN, "")):
        raise UsageError("The statement is only a secret, and secrets are not remembered.")
    _check_length("statement, with its secrets masked,", text, MAX_STATEMENT)
    return _screen_fact(entry._replace(text=text), redact)


def _screen_fact(entry: Entry, redact: Redact) -> Entry:
    for name, limit in _FACT_LIMITS.items():
        _check_length(name, getattr(entry, name), limit)
    parts = [" ".join(clean(getattr(entry, name)).split()) for name in _FACT_LIMITS]
    if any(parts) and not all(parts):
        raise UsageError("Give subject, predicate and object together, or none of them.")
    if not any(parts):
        return entry._replace(subject="", predicate="", object="")
    # Alone, an order's number would pass for a password on the clipboard.
    subject, predicate, value = (redact(f"id {part}").removeprefix("id ") for part in parts)
    # Only its label gives some secrets away: the predicate "password" with the object "hunter2".
    label = subject if predicate.lower() in ("is", "value") else f"{subject} {predicate}"
    if not redact(f"{label}: {value}").endswith(value):
        value = HIDDEN
    text = entry.text.replace(parts[2], value)
    return entry._replace(text=text, subject=subject, predicate=predicate, object=value)


def _check_length(name: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise UsageError(
            f"The {name} is too long: {len(text):,} characters, and the limit is {limit:,}. "
            "Shorten it, or split it into several."
        )


def scope_name(scope: str) -> str:
    """One spelling for each scope: `global`, `project:SLUG`, `profile:SLUG`, or empty for none."""
    kind, colon, name = fold(scope).strip().rpartition(":")
    slug = re.sub(r"[\W_]+", "-", name).strip("-")
    if not colon and (not name or slug == "global"):
        return slug
    if kind not in ("", "project", "scope", "profile") or not 0 < len(slug) <= 64:
        raise UsageError(
            "A scope is global, project:NAME or profile:NAME, with a name of 1 to 64 characters."
        )
    return f"{'profile' if kind == 'profile' else 'project'}:{slug}"


def profile_scope(profile: str) -> str:
    """A scope of its own for any name, also one that differs from another only in spelling."""
    slug = re.sub(r"[^a-z0-9]+", "-", profile.lower())[:48].strip("-")
    suffix = "" if slug == profile else f"-{zlib.crc32(ascii(profile).encode()):08x}"
    return f"profile:{slug}{suffix}"


def author_name(author: str) -> str:
    """The name within what Renor takes as a source, so that it suits every store."""
    return re.sub(r"[^A-Za-z0-9 _.:/@-]+", "-", author)[:40].strip(" -") or "agent"
