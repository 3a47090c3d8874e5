"""What a Word file's styles and lists say of a paragraph: its heading level and its number."""

from __future__ import annotations

import re
from typing import NamedTuple

from .._elements import Element
from .._numerals import numeral

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
W = f"{{{NAMESPACE}}}"
_VAL = f"{W}val"
# Built-in styles have these names in the file, whatever the language of Word.
_HEADING = re.compile(r"heading ?([1-9])|title", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"%([1-9])")
_NUMERALS = {
    "lowerLetter": "a",
    "upperLetter": "A",
    "lowerRoman": "i",
    "upperRoman": "I",
    "decimalZero": "01",
}
_LEVELS = 9


def setting(element: Element | None, name: str, default: str = "") -> str:
    """The value of a child such as <w:start w:val="3"/>."""
    child = None if element is None else next(element.iterchildren(W + name), None)
    return default if child is None else str(child.get(_VAL, default))


def count(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default


class Format(NamedTuple):
    """`heading` is a level from 1, or 0. `depth` is the level in the list, from 0."""

    heading: int = 0
    list_id: str = ""
    depth: int = 0
    alignment: str = ""

    def changed_by(self, properties: Element) -> Format:
        changed = self
        for child in properties:
            if child.tag == f"{W}outlineLvl":
                level = count(child.get(_VAL, ""), _LEVELS)
                changed = changed._replace(heading=level + 1 if level < _LEVELS else 0)
            elif child.tag == f"{W}numPr":
                changed = changed._replace(
                    list_id=setting(child, "numId", changed.list_id),
                    depth=min(count(setting(child, "ilvl"), changed.depth), _LEVELS - 1),
                )
            elif child.tag == f"{W}vertAlign":
                changed = changed._replace(alignment=child.get(_VAL, ""))
        return changed


class Styles:
    def __init__(self, root: Element | None) -> None:
        found = () if root is None else root.iterchildren(f"{W}style")
        self._styles = {style.get(f"{W}styleId"): style for style in found}
        self._formats: dict[str, Format] = {"": Format()}

    def of(self, properties: Element, reference: str) -> Format:
        """The format of a paragraph or run, whose `reference` to a style is pStyle or rStyle."""
        return self._named(setting(properties, reference)).changed_by(properties)

    def _named(self, style_id: str) -> Format:
        if style_id not in self._formats:
            self._formats[style_id] = Format()  # Ends a circle of styles.
            style = self._styles.get(style_id)
            found = self._named(setting(style, "basedOn"))
            if built_in := _HEADING.fullmatch(setting(style, "name", style_id)):
                found = found._replace(heading=int(built_in[1] or 1))
            for properties in () if style is None else style.iterchildren(f"{W}pPr", f"{W}rPr"):
                found = found.changed_by(properties)
            self._formats[style_id] = found
        return self._formats[style_id]


class _Level(NamedTuple):
    style: str = "decimal"
    pattern: str = ""
    start: int = 1
    all_digits: bool = False
    # A paragraph at a depth below this starts the level's count again.
    restart: int = _LEVELS


class Numbering:
    """Counts the numbered paragraphs, which must come in their order. Word stores no numbers."""

    def __init__(self, root: Element | None) -> None:
        self._lists: dict[str, tuple[str, dict[int, _Level]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = {}
        if root is None:
            return
        shared = {e.get(f"{W}abstractNumId"): e for e in root.iterchildren(f"{W}abstractNum")}
        by_style = {setting(element, "styleLink"): key for key, element in shared.items()}
        for each in root.iterchildren(f"{W}num"):
            list_id, key = each.get(f"{W}numId"), setting(each, "abstractNumId")
            if link := setting(shared.get(key), "numStyleLink"):
                key = by_style.get(link, key)
            levels = _levels(shared[key]) if key in shared else {}
            self._lists[list_id] = key, levels | _levels(each)
            for override in each.iterchildren(f"{W}lvlOverride"):
                if start := setting(override, "startOverride"):
                    self._restarts[list_id, count(override.get(f"{W}ilvl", ""))] = count(start)

    def next_marker(self, list_id: str, depth: int) -> str:
        key, levels = self._lists.get(list_id, ("", {}))
        if depth not in levels:
            return ""
        # Lists with one definition count on from each other, unless one is told to start again.
        level, counts = levels[depth], self._counts.setdefault(key, {})
        following = counts.get(depth, level.start - 1) + 1
        counts[depth] = self._restarts.pop((list_id, depth), following)
        for other in list(counts):
            if other < depth or depth >= min(other, levels.get(other, level).restart):
                continue
            del counts[other]
        if level.style == "bullet":
            return "-"

        def written(found: re.Match[str]) -> str:
            place = int(found[1]) - 1
            shown = levels.get(place, _Level())
            number = counts.setdefault(place, shown.start)
            if shown.style in ("none", "bullet"):
                return ""
            return numeral(number, "" if level.all_digits else _NUMERALS.get(shown.style, ""))

        return _PLACEHOLDER.sub(written, level.pattern).strip()


def _levels(definition: Element) -> dict[int, _Level]:
    return {
        count(level.get(f"{W}ilvl", "")): _Level(
            setting(level, "numFmt", "decimal"),
            setting(level, "lvlText")[:100],
            count(setting(level, "start")),
            level.find(f"{W}isLgl") is not None,
            count(setting(level, "lvlRestart"), _LEVELS),
        )
        for level in definition.iter(f"{W}lvl")
    }
