"""The column `tags`, and the form in which tags are compared."""

from __future__ import annotations

import json

from ...text import fold


def listed_tags(stored: str) -> list[str]:
    if stored in ("", "[]"):
        return []
    try:
        tags = json.loads(stored)
    except (ValueError, RecursionError):
        tags = [tag.strip() for tag in stored.split(",")]
    listed = tags if isinstance(tags, list) else [tags]
    return [str(tag) for tag in listed if isinstance(tag, str | int | float) and tag != ""]


def tag_key(tag: str) -> str:
    """It ends with a slash, so that a tag also finds those that are nested in it."""
    return f"\n{' '.join(fold(tag).split()).lstrip('#').rstrip('/')}/"
