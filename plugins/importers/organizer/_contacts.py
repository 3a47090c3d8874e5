"""One capture for each card of a vCard file.

vobject cuts the lines. Its whole cards are not used, since one odd photo or property fails them.
"""

from __future__ import annotations

import io
import quopri
import re
from collections.abc import Iterator
from typing import NamedTuple

from vobject.base import ParseError, getLogicalLines, parseLine

from cortive_kit import KitError
from cortive_kit.files import Document, Part, SourceFile, decode

from .._dates import parse_date
from .._records import as_parts, components

_IDENTITY = re.compile(r"\n(?:UID|FN)[;:].*", re.IGNORECASE)
_LABELS = {
    "NICKNAME": "Nickname",
    "ORG": "Organization",
    "TITLE": "Job title",
    "ROLE": "Role",
    "TEL": "Phone",
    "EMAIL": "E-mail",
    "ADR": "Address",
    "URL": "Website",
    "IMPP": "Chat",
    "X-SOCIALPROFILE": "Profile",
    "BDAY": "Birthday",
    "ANNIVERSARY": "Anniversary",
    "X-ABDATE": "Date",
    "RELATED": "Related",
    "X-ABRELATEDNAMES": "Related",
    "NOTE": "Note",
}
_TYPES = {"cell": "mobile", "home": "home", "work": "work", "fax": "fax", "pager": "pager"}
_COMPONENT = re.compile(r"(?:\\.|[^\\;])*;", re.DOTALL)
_ESCAPE = re.compile(r"\\([nN])|\\([,;:\\\"])")


class _Property(NamedTuple):
    name: str
    value: str
    types: list[str]
    group: str


def parts(file: SourceFile) -> Iterator[Part]:
    return as_parts(components(file.text(), "VCARD", "contacts"), _IDENTITY, _document)


def _document(written: str) -> Document:
    card = list(_properties(written))
    first = {each.name: each.value for each in reversed(card)}
    if "END" not in first:
        raise KitError("it is cut short")
    # Apple and Google name a property by another one in the same group.
    named = {each.group: each.value.strip("_$!<>") for each in card if each.name == "X-ABLABEL"}
    lines = []
    for each in card:
        if (label := _LABELS.get(each.name)) and (value := _shown(each)):
            kind = named.get(each.group) or " ".join(each.types)
            lines.append(f"{f'{kind} {label}'.strip().capitalize()}: {value}")
    family, *given = _components(first.get("N", ""))[:3]
    name = _unescaped(first.get("FN", "")) or " ".join(filter(None, [*given, family]))
    return Document(
        "\n".join(filter(None, [name, *dict.fromkeys(lines)])),
        title=name or _components(first.get("ORG", ""))[0] or "Contact",
        date=parse_date(first.get("REV", "")),
        tags=_unescaped(first.get("CATEGORIES", "")).split(","),
        headings=[],
    )


def _properties(written: str) -> Iterator[_Property]:
    for line, _ in getLogicalLines(io.StringIO(written)):
        try:
            name, parameters, value, group = parseLine(line)
        except ParseError:
            continue  # Such as a line of a photo that lost its indent.
        words = [word.lower() for each in parameters for word in ",".join(each).split(",")]
        if "quoted-printable" in words:
            charset = words[words.index("charset") + 1] if "charset" in words[:-1] else ""
            value = decode(quopri.decodestring(value.encode()), charset)
        types = [_TYPES[word] for word in words if word in _TYPES]
        yield _Property(name.upper(), value.strip(), types, group or name)


def _shown(each: _Property) -> str:
    if each.name in ("ORG", "ADR"):
        return ", ".join(filter(None, _components(each.value))).replace("\n", ", ")
    if each.name in ("BDAY", "ANNIVERSARY", "X-ABDATE"):
        # Apple writes the year 1604 where none is known.
        return re.sub(r"^(\d{4})-?(\d\d)-?(\d\d).*", r"\1-\2-\3", each.value).replace("1604-", "--")
    return _unescaped(each.value).removeprefix("tel:")


def _components(value: str) -> list[str]:
    return [_unescaped(each[:-1]) for each in _COMPONENT.findall(f"{value} ;")]


def _unescaped(value: str) -> str:
    return _ESCAPE.sub(lambda escape: escape[2] or "\n", value).strip()
