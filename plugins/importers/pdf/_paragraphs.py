"""Gathers lines into paragraphs, and finds the headings that the outline names."""

from __future__ import annotations

import itertools
import re
import statistics
from collections.abc import Iterable, Iterator

from .._blocks import Block, Kind, heading
from .._hyphens import BREAK
from ._columns import Row
from ._pieces import MARKER, Piece

_NUMBERED = re.compile(r"^(?:(?:chapter|appendix|part) \w{1,4}\b|[a-z]?[\d.]+ |[a-z] )|[\W_]+")
_OWN_LINE = re.compile(rf"(?:{MARKER.pattern}) |[^:=]{{1,30}}[:=] ")
_MID_SENTENCE = re.compile(r"[^\n:=]{57}[^\W\d]{2}[a-z,]")
_HYPHENS = ("-", "\u2010", "\xad")
_MAX_HEADING_LINES = 3
_LONGEST_HEADING = 150
_SHORTEST_WRAPPED = 20


def title_key(title: str) -> str:
    """What an outline's entry and its line have in common. One of them may lack the number."""
    return _NUMBERED.sub("", " ".join(title.casefold().split()))


def paragraphs(rows: list[Row], titles: dict[str, int]) -> Iterator[Block]:
    """The `titles` that are found are taken out, so that each makes one heading."""
    lines = [row[0] for row in rows]
    for group in _groups(lines):
        for count in range(min(len(group), _MAX_HEADING_LINES), 0, -1) if titles else ():
            text = " ".join([line.text for line in group[:count]])
            if len(text) < _LONGEST_HEADING and (level := titles.pop(title_key(text), 0)):
                yield from heading(text.replace(f"{BREAK} ", BREAK), level)
                group = group[count:]
                break
        if group:
            yield Block(_unwrapped(group))


def rejoined(blocks: Iterable[Block]) -> list[Block]:
    """A sentence that goes on at the top of the next column is one paragraph."""
    whole: list[Block] = []
    for block in blocks:
        if whole and whole[-1].kind is block.kind is Kind.PARAGRAPH and block.text[0].islower():
            text = whole[-1].text
            if text[-1] == BREAK or _MID_SENTENCE.fullmatch(text[-60:]):
                whole[-1] = Block(text + ("" if text[-1] == BREAK else " ") + block.text)
                continue
        whole.append(block)
    return whole


def _groups(lines: list[Piece]) -> Iterator[list[Piece]]:
    """A paragraph ends at a wider step, a change of size, or an indent after a short line."""
    if not lines:
        return
    steps = [second.y - first.y for first, second in itertools.pairwise(lines)]
    usual = statistics.median_low(steps) if steps else 0.0
    start = 0
    for number, step in enumerate(steps, 1):
        above, line = lines[number - 1], lines[number]
        height = line.height
        # Where every paragraph is one line, the usual step is already that between paragraphs.
        widest = 1.7 if above.text[-1] == "." else 2.5
        spaced = step > widest * height or (step > 1.2 * usual and step > 1.2 * height)
        in_sentence = len(above.text) > 3 * _SHORTEST_WRAPPED and above.text[-1] != "."
        resized = not 0.85 < above.height / height < 1.18 and not in_sentence
        indented = line.left > above.left + height / 2 and above.right < line.right - 2 * height
        indented &= not in_sentence
        if (spaced or resized or indented) and above.text[-1] not in (BREAK, ":"):
            yield lines[start:number]
            start = number
    yield lines[start:]


def _unwrapped(lines: list[Piece]) -> str:
    """Lines that only ran out of room are joined, so that a sentence is not cut at their ends."""
    margin = max(line.right for line in lines)
    parts = []
    for line, following in itertools.pairwise(lines):
        text = line.text
        if text[-1] == BREAK:
            parts.append(text)
        elif text.endswith(_HYPHENS) and text[-2:-1].isalnum() and following.text[0].isalnum():
            parts.append(text[:-1] + BREAK)
        elif not _ran_out_of_room(line, following, margin):
            parts.append(text + "\n")
        else:
            parts.append(text if _is_unspaced(text[-1]) else text + " ")
    return "".join(parts) + lines[-1].text


def _ran_out_of_room(line: Piece, following: Piece, margin: float) -> bool:
    text = following.text
    if _is_unspaced(line.text[-1]):
        return len(line.text) > 10 and margin - line.right < 2 * line.height
    shortest = _SHORTEST_WRAPPED if text[0].islower() else 2 * _SHORTEST_WRAPPED
    if len(line.text) < shortest or line.text.count(" ") < 2 or line.text[-1] in ";{}":
        return False
    if ". . ." in line.text or "...." in line.text:  # A table of contents.
        return False
    letter = (line.right - line.left) / len(line.text)
    next_word = (text.find(" ") + 1 or len(text)) + 2
    return margin - line.right < next_word * letter and not _OWN_LINE.match(text)


def _is_unspaced(letter: str) -> bool:
    """Chinese or Japanese."""
    return "\u2e80" <= letter <= "\u9fff" or "\uff00" <= letter <= "\uff60"
