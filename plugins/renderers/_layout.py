"""Lays saved text out for a terminal: wraps prose, leaves code whole, and marks the matches."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from cortive_kit.text import HIDDEN, base_forms, inert, is_filler, is_unspaced, stem, words, wrap

_STYLES = {"title": "1", "place": "36", "faint": "2", "match": "1;33", "warning": "33"}
_CODE = re.compile(
    r"^(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+\.) )|[{}|\\]|&&|\$[A-Za-z( ]| = | --?[a-z]|\w\("
)
_FENCE = re.compile(r"\s*(?:```|~~~)")
_LEAD = re.compile(r"\s*(?:(?:[-*+>]|\d+\.) )?")
_SHORTEST_PREFIX = 4


class Layout:
    """`display` may hold the terminal's `width`, `colour`, and the `query` whose words to mark."""

    def __init__(self, display: Mapping[str, Any]) -> None:
        self._width, self._has_colour = display.get("width", 0), display.get("colour", False)
        sought = [*filter(lambda word: not is_filler(word), words(display.get("query", "")))]
        self._roots = {root for word in sought for root in _roots(word)}
        self._starts = tuple(word for word in sought if len(word) >= _SHORTEST_PREFIX)
        runs = sorted(filter(is_unspaced, sought), key=len, reverse=True)
        runs = [run for run in runs if len(run) > 1] or runs
        self._runs = "|".join(map(re.escape, runs)) or "(?!)"

    def line(self, text: str, style: str = "", lead: str = "") -> str:
        """One line of prose, which goes on beneath itself."""
        pieces = wrap(lead + " ".join(inert(text).split()), self._width, len(lead))
        return "\n".join(self._painted(piece, style) for piece in pieces)

    def row(self, text: str) -> str:
        """A line of a listing, with its spacing kept."""
        return "\n".join(wrap(inert(text), self._width, 5))

    def text(self, text: str, indent: str = "") -> Iterator[str]:
        """Every line stays a line. One of code is never broken, so that it can be copied."""
        is_fenced = False
        for line in inert(text).split("\n"):
            is_fenced ^= bool(_FENCE.match(line))
            hanging = len(indent) + len(_LEAD.findall(line)[0])
            whole = indent + line if line.strip() else ""
            is_code = is_fenced or _CODE.search(line)
            pieces = wrap(whole, 0 if is_code else self._width, hanging)
            yield from (self._painted(piece, "text") for piece in pieces)

    def _painted(self, line: str, style: str) -> str:
        if not (self._has_colour and style and line):
            return line
        base = f"\x1b[{_STYLES[style]}m" if style in _STYLES else ""

        def marked(found: re.Match[str]) -> str:
            kind = "faint" if found[0] == HIDDEN else "match"
            is_marked = found[1] or self._matches(found[0])
            return f"\x1b[{_STYLES[kind]}m{found[0]}\x1b[0m{base}" if is_marked else found[0]

        if style in ("title", "text"):
            whole = f"{re.escape(HIDDEN)}|{self._runs}"
            # A word takes in the marks that Indic scripts and loose accents add to its letters.
            letter = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0970-\u0dff])"
            line = re.sub(rf"({whole})|(?:(?!{self._runs}){letter})+", marked, line)
        return f"{base}{line}\x1b[0m" if base else line

    def _matches(self, typed: str) -> bool:
        return bool(self._roots) and any(
            word.startswith(self._starts) or not self._roots.isdisjoint(_roots(word))
            for word in words(typed)
            if not is_unspaced(word)
        )


def _roots(word: str) -> set[str]:
    return {stem(word), *base_forms(word)}
