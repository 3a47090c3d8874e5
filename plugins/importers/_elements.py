"""XML elements, whether they come from lxml or from the standard library."""

from __future__ import annotations

from typing import Any

Element = Any


def local_name(element: Element) -> str:
    """The tag without its namespace, or "" for what is no element, such as an entity."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""
