"""Reads the fields of front matter: TOML with `tomllib`, and the simple fields of YAML.

A YAML library would refuse the whole block for one fault, such as `title: *Draft*`, and the base
install has none. This reads what it can, and leaves every other line as text.
"""

from __future__ import annotations

import re
from typing import NamedTuple

_MAX_CHARACTERS = 100_000
_OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
_CLOSING = {
    "---": re.compile(r"\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)"),
    "+++": re.compile(r"\n\+\+\+[ \t]*(?:\n|\Z)"),
}
_KEY = re.compile(r"""["']?(\w[\w -]{0,60})["']?[ \t]?[:=][ \t]*(.*)""")
_QUOTED = re.compile(r""""((?:[^"\\]|\\.)*+)"|'((?:[^']|'')*+)'""")
_ITEM = re.compile(rf"{_QUOTED.pattern}|[^,;\s][^,;\n]*")
_BLOCK_MARKS = (">", ">-", ">+", "|", "|-", "|+")
_NOTHING = ("", "~", "null")


class Field(NamedTuple):
    """`value` is the rest of the key's line. `lines` are as written, from line `number` on.

    `parsed` holds the items of a TOML value.
    """

    key: str
    value: str
    lines: list[str]
    number: int
    parsed: list[str] | None = None

    def text(self) -> str:
        if self.parsed is not None:
            return " ".join(self.parsed)
        first = "" if self.value in _BLOCK_MARKS else self.value
        return _unquoted(" ".join([first, *(line.strip() for line in self.lines[1:])]).strip())

    def items(self) -> list[str]:
        if self.parsed is not None:
            return self.parsed
        lines = [line.strip() for line in self.lines[1:]]
        if not self.value and any(line.startswith("-") for line in lines):
            found = [_unquoted(line[1:].strip()) for line in lines if line.startswith("-")]
        else:
            written = "\n".join([self.value, *lines]).strip()
            bracketed = written.startswith("[")
            if bracketed:
                written = written[1:].rpartition("]")[0] or written[1:]
            found = [_unquoted(item[0].strip()) for item in _ITEM.finditer(written)]
            if len(found) == 1 and not bracketed:
                # Also "tags: a b" and tags: "a, b", as older notes have them.
                found = found[0].split("," if "," in found[0] else None)
        return [item.strip() for item in found if item]


def split(text: str) -> tuple[list[Field], str]:
    """The fields and the body. Text that merely starts with a rule is all body."""
    opening = _OPENING.match(text)
    closing = opening and _CLOSING[opening[1]].search(text, opening.end() - 1, _MAX_CHARACTERS)
    if not opening or not closing:
        return [], text
    first = text.count("\n", 0, opening.end()) + 1
    fields = [Field("", "", [], first)]
    for number, line in enumerate(text[opening.end() : closing.start()].split("\n"), first):
        if key := _KEY.fullmatch(line):
            fields.append(Field(key[1].strip().lower(), key[2].strip(), [line], number))
        elif not line or line.startswith((" ", "\t", "-", "]")):
            fields[-1].lines.append(line)
        else:
            fields.append(Field("", "", [line], number))
    if not any(field.key for field in fields) and any(any(field.lines) for field in fields):
        return [], text
    if opening[1] == "+++":
        fields = _as_toml(fields)
    return fields, text[closing.end() :]


def _as_toml(fields: list[Field]) -> list[Field]:
    """Give the top-level keys their values. Tables, and all of a faulty block, stay as text."""
    import tomllib

    try:
        table = tomllib.loads("\n".join(line for field in fields for line in field.lines))
    except (tomllib.TOMLDecodeError, RecursionError):
        table = {}
    values = {key.lower(): value for key, value in table.items() if not isinstance(value, dict)}
    found = []
    for field in fields:
        # Top-level keys come before any table, so each belongs to the first line with its name.
        value = values.pop(field.key, None)
        items = [str(item) for item in (value if isinstance(value, list) else [value])]
        found.append(field._replace(key="") if value is None else field._replace(parsed=items))
    return found


def _unquoted(value: str) -> str:
    if value.startswith(("'", '"')) and (quoted := _QUOTED.match(value)):
        rest = value[quoted.end() :].strip()
        if not rest or rest.startswith("#"):
            double, single = quoted.groups()
            return single.replace("''", "'") if double is None else _unescaped(double)
    return "" if value in _NOTHING else value.partition(" # ")[0]


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        name = escape[1]
        if len(name) > 1:
            return chr(min(int(name[1:], 16), 0x10FFFF))
        return name if name in '"\\/' else " " if name in "nt " else escape[0]

    return re.sub(r"\\(x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)", character, text)
