"""What an OpenDocument's styles say of its text: what is raised, and how items are numbered."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from .. import _scripts
from .._elements import Element
from .._numerals import numeral

OFFICE, TEXT, TABLE, STYLE, DRAW, PRESENTATION = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "text", "table", "style", "drawing", "presentation")
)
OUTLINE = ""  # Our name for the list that numbers the headings.

Counts = dict[int, int]


def number(element: Element, attribute: str, default: int = 1) -> int:
    value = element.get(attribute, "")
    return int(value) if value.isdecimal() and len(value) < 10 else default


class Styles:
    """`scripts` marks the text of each style that is raised or lowered."""

    def __init__(self, roots: Iterable[Element]) -> None:
        self.scripts: dict[str, Callable[[str], str]] = {}
        self.titles = {"Title"}
        self._lists: dict[str, dict[int, Element]] = {}
        for root in roots:
            for group in root.iterchildren(f"{OFFICE}styles", f"{OFFICE}automatic-styles"):
                for style in group:
                    self._learn(style)

    def next_marker(self, style: str, counts: Counts, depth: int, start: int | None = None) -> str:
        """Count an item at a depth from 1, and give its number or bullet."""
        levels = self._lists.get(style, {})
        level = levels.get(depth)
        if level is None or level.get(f"{STYLE}num-format") is None:
            return "" if style == OUTLINE else "-"
        following = counts.get(depth, number(level, f"{TEXT}start-value") - 1) + 1
        counts[depth] = following if start is None else start
        for deeper in [each for each in counts if each > depth]:
            del counts[deeper]
        first = max(depth - number(level, f"{TEXT}display-levels") + 1, 1)
        numbers = ".".join(
            numeral(counts.setdefault(each, number(levels[each], f"{TEXT}start-value")), shape)
            for each in range(first, depth + 1)
            if each in levels and (shape := levels[each].get(f"{STYLE}num-format"))
        )
        before, after = (level.get(f"{STYLE}num-{side}", "")[:100] for side in ("prefix", "suffix"))
        return f"{before}{numbers}{after}".strip()

    def _learn(self, style: Element) -> None:
        name = style.get(f"{STYLE}name", "")
        if style.tag in (f"{TEXT}list-style", f"{TEXT}outline-style"):
            name = OUTLINE if style.tag == f"{TEXT}outline-style" else name
            self._lists[name] = {number(level, f"{TEXT}level"): level for level in style}
            return
        self.scripts.pop(name, None)  # Both parts of a file count their own styles from T1.
        if style.get(f"{STYLE}parent-style-name") == "Title":
            self.titles.add(name)
        for properties in style.iterchildren(f"{STYLE}text-properties"):
            position = properties.get(f"{STYLE}text-position", "0")
            if position.startswith(("sub", "-")):
                self.scripts[name] = _scripts.lowered
            elif not position.startswith("0"):
                self.scripts[name] = _scripts.raised
