"""Tells a template that nobody has filled in, which would outrank the notes made from it."""

from __future__ import annotations

import re

from ._front_matter import Field

_PLACEHOLDER = re.compile(r"\{\{ ?[\w.-]{1,40}(?::[^{}\n]{0,60})? ?\}\}|<%[^%]{1,200}%>")
# A heading, a label or a list item with nothing after it, a rule, an embedded view, or a tag.
_SCAFFOLD = re.compile(
    r"#{1,6}(?: .*)?|(?:[-*+]|\d+\.)?\s*+(?:\[ ?\])?\s*+(?:[\w *]{1,40}::?\**)?|[-_*>| :]+"
    r"|!\[\[[^\]]*\.base[^\]]*\]\]|#\S+"
)
_LONGEST = 4000


def is_unfilled(fields: list[Field], body: str, named_template: bool) -> bool:
    """It has nothing but scaffolding, and either its placeholders or its name say why."""
    if len(body) > _LONGEST:
        return False
    written = "\n".join(line for field in fields for line in field.lines)
    if not (named_template or _PLACEHOLDER.search(body) or _PLACEHOLDER.search(written)):
        named = [field for field in fields if field.key and field.key != "tags"]
        if len(named) < 2 or any(field.text().strip("[]") for field in named):
            return False
    lines = _PLACEHOLDER.sub("", body).split("\n")
    return all(_SCAFFOLD.fullmatch(line.strip()) for line in lines)
