"""Finds a note's title, date, tags and address. The text stays as it was written."""

from __future__ import annotations

import re

from cortive_kit import KitError
from cortive_kit.files import Document, says_private

from .._dates import parse_date
from ._drawings import excalidraw_text, without_data
from ._front_matter import Field, split
from ._outline import headings, prose
from ._templates import is_unfilled

_DATE_KEYS = ("date", "created", "date created", "created_at", "published", "updated", "modified")
_TAG_KEYS = ("tags", "tag", "keywords", "categories")
_ADDRESS_KEYS = ("url", "source", "link")
# Any value but a plain no counts, and so does the line in a block that is otherwise faulty.
_PRIVATE = re.compile(
    r"""["']?private["']?\s*[:=]\s*+(?!["']?(?:false|no|off|0|null|~|)["']?\s*(?:#|$))""", re.I
)
_HEADING = re.compile(r"\s*+(?:#{1,3}[ \t]+(.+)|(.+)\n={3,}[ \t]*(?:\n|\Z))")
_TAG = re.compile(r"#(?<![^\s]#)([^\s!-,.:-@\[-^`{-~\u2010-\u2027\u3000-\u3003\uff01-\uff20]+)")
_CODE_SPAN = re.compile(r"`[^`\n]*+`")
_COLOUR = re.compile(r"(?=.*\d)(?:[0-9a-fA-F]{3}){1,2}|f{3}|f{6}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|!?\[([^\[\]]*)\]\([^()]*\)")


def parse(text: str, named_template: bool = False) -> Document:
    fields, body = split(without_data(text))
    if is_unfilled(fields, body, named_template):
        raise KitError("it is a template that is not filled in")
    lines = [(0, text.count("\n") - body.count("\n") + 1)]
    if any(field.key == "excalidraw-plugin" for field in fields):
        body = excalidraw_text(body)
        fields = [field for field in fields if not field.key.startswith("excalidraw")]
    by_key = {field.key: field for field in fields}
    used: list[Field] = []
    title, date, url, tags = "", None, "", []
    if "title" in by_key:
        title = by_key["title"].text()
        used.append(by_key["title"])
    for field in _present(by_key, _DATE_KEYS):
        if date := parse_date(field.text()):
            used.append(field)
            break
    for field in _present(by_key, _TAG_KEYS):
        tags += field.items()
        used.append(field)
    for field in _present(by_key, _ADDRESS_KEYS):
        if not url and field.text().startswith(("http://", "https://")):
            url = field.text()
    # Aliases, authors and whatever could not be read stay searchable, after the note itself.
    rest = [field for field in fields if field.lines and field not in used]
    pieces = [f"{body.rstrip()}\n" if rest else body]
    offset = len(pieces[0]) + 1
    for field in rest:
        lines.append((offset, field.number))
        pieces.append("\n".join(field.lines))
        offset += len(pieces[-1]) + 1
    return Document(
        "\n".join(pieces),
        title=title or _heading(body),
        date=date,
        tags=tags + _inline_tags(body),
        url=url,
        headings=headings(body),
        lines=lines,
        private=says_private(body)
        or any(_PRIVATE.match(line) for field in fields for line in field.lines[:1]),
    )


def _present(by_key: dict[str, Field], keys: tuple[str, ...]) -> list[Field]:
    return [by_key[key] for key in keys if key in by_key]


def _heading(body: str) -> str:
    """A heading names the note only if it comes first, and no other of its level follows."""
    found = _HEADING.match(body)
    if not found:
        return ""
    marks = found[0].lstrip().partition(" ")[0]
    if marks in ("##", "###") and f"\n{marks} " in body[found.end() :]:
        return ""
    heading = (found[1] or found[2]).strip()
    if heading.endswith("#") and heading.rstrip("#").endswith(" "):
        heading = heading.rstrip("#")
    if "[" in heading:
        heading = _LINK.sub(lambda link: link[1] or link[2] or "", heading)
    return heading.replace("**", "").replace("`", "")


def _inline_tags(body: str) -> list[str]:
    tags = _TAG.findall(body)
    if tags and ("`" in body or "~~~" in body):
        tags = _TAG.findall(_CODE_SPAN.sub("", "".join(text for _, text in prose(body))))
    return [tag for tag in tags if any(map(str.isalpha, tag)) and not _COLOUR.fullmatch(tag)]
