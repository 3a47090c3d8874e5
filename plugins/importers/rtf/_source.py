"""Prepares RTF for striprtf, which gives bare text.

Marks are written into the text for the tables and headings that it would lose, and the footnotes
and text boxes that it would drop are moved to the end.
"""

from __future__ import annotations

import re

from cortive_kit import KitError
from cortive_kit.files import decode

from .. import _scripts

# A control word and its number, between two noncharacters.
MARK = re.compile("\ufdd4([a-z]+)(-?\\d*)\ufdd5")

_BINARY = re.compile(rb"\\\\|\\bin(\d{1,10}) ?")
_CODE_PAGE = re.compile(rb"\\ansicpg(\d+)")
_BRACE = re.compile(r"\\[{}\\]|[{}]")
_ASIDE = re.compile(
    r"\{(?<!\\\{)(?:\\\*\s*)?\\(?:(footnote|header[lrf]?|footer[lrf]?|annotation|shptxt)"
    r"|pict|objdata|themedata|datastore|latentstyles|shprslt)(?![a-z]) ?"
)
_HEADING_STYLE = re.compile(r"\{\\s(\d+)\\[^;{}]*?[ \n](?:heading (\d)|title);", re.IGNORECASE)
_STRUCTURE = re.compile(
    r"\\(?:\\|(pard|par|sect|page|intbl|cellx|cell|row|trowd|nestcell|listtext|pntext|outlinelevel"
    r"|s|fldinst|deleted)(?![a-z])(-?\d{0,9}) ?|(\n))"
)
_SCRIPT = re.compile(
    r"\\(?<!\\\\)(super|sub)(?![a-z0])(?:\s|\\(?!u-?\d|nosupersub|plain|par|cell)[a-z]+-?\d*)*+"
    r"((?:[^\\{}]|\\'\w\w|\\u-?\d+)++)"
)
_STAND_INS = {
    "nestcell": "{} ",
    # striprtf rewrites links with a pattern that can take the text after one for its address.
    "fldinst": "\\fldinst ",
    "deleted": "\\*\\deleted ",
}


def marked(data: bytes) -> str:
    if not data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{\\rtf"):
        raise KitError("it is damaged, or not RTF")
    page = _CODE_PAGE.search(data, 0, 1024)
    source = decode(_without_binary(data), f"cp{page[1].decode()}" if page else "cp1252")
    levels = {style: level or "1" for style, level in _HEADING_STYLE.findall(source)}

    def mark(found: re.Match[str]) -> str:
        word, number = found[1] or (found[3] and "par"), found[2] or ""
        if word == "s" and number in levels:
            word, number = "outlinelevel", str(int(levels[number]) - 1)
        if not word or word == "s" or (word, number) == ("deleted", "0"):
            return found[0]
        return _STAND_INS.get(word) or f"{{}}\ufdd4{word}{number}\ufdd5"

    return _STRUCTURE.sub(mark, _SCRIPT.sub(_script, _with_asides_last(source)))


def _without_binary(data: bytes) -> bytes:
    kept, start, at = [], 0, 0
    while found := _BINARY.search(data, at):
        at = found.end()
        if found[1]:
            kept.append(data[start : found.start()])
            start = at = at + int(found[1])
    return b"".join([*kept, data[start:]])


def _with_asides_last(source: str) -> str:
    """Pictures are cut out on the way, since striprtf would read them letter by letter."""
    body, asides, start = [], [], 0
    while found := _ASIDE.search(source, start):
        end = _end_of_group(source, found.end())
        body.append(source[start : found.start()])
        if found[1]:
            asides.append(f"\\par\\pard{{{source[found.end() : end]}")
        start = end
    rest = source[start:].rstrip("\0 \n").removesuffix("}")
    return "".join([*body, rest, *dict.fromkeys(asides), "}"])


def _end_of_group(source: str, start: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(source, start):
        depth += (brace[0] == "{") - (brace[0] == "}")
        if not depth:
            return brace.end()
    return len(source)


def _script(found: re.Match[str]) -> str:
    mark = _scripts.raised if found[1] == "super" else _scripts.lowered
    return found[0][: found.start(2) - found.start()] + "{}" + mark(found[2] + "{}")
