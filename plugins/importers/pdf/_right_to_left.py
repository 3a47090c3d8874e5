"""Arabic and Hebrew in the order in which they are read.

A PDF holds glyphs as they are seen. PDFium turns each word round, but not always the line, and it
also turns round the letters of a ligature, which were in order. So the line is built from places.
"""

from __future__ import annotations

import itertools
import re
import unicodedata

from ._letters import Box, Letters

_SCRIPTS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_SCRIPTS}]+")
_ALEF_LAM = re.compile("([\u0622\u0623\u0625\u0627])\u0644")
_SCRIPT_CHANGE = re.compile(f"(?<=[{_SCRIPTS}])(?=[A-Za-z])|(?<=[A-Za-z])(?=[{_SCRIPTS}])")
_MIRRORED = str.maketrans("()[]{}", ")(][}{")
_BRACKET = re.compile(r"[()\[\]{}]")
# Over one class a glyph: R reads from the right, L from the left, D is a digit, "." joins digits.
_FROM_THE_LEFT = re.compile("L(?:[^R]*[LD])?|D+(?:[.]D+)*")
_FROM_THE_RIGHT = re.compile("R(?:[^L]*R)?")


def glyphs(letters: Letters, start: int, end: int) -> list[tuple[str, Box]]:
    """The line's glyphs from left to right, each with its letters and marks, without spaces."""
    places = [at for at in range(start, end) if not letters.is_inferred(at)]
    found: list[tuple[str, Box]] = []
    marks = []
    for box, group in itertools.groupby(places, letters.box):
        text = "".join(letters.between(at, at + 1) for at in group if not letters.is_unknown(at))
        if len(text) > 1:
            text = RIGHT_TO_LEFT.sub(lambda word: word[0][::-1], text)
            if _ALEF_LAM.fullmatch(text):  # PDFium spelt this one out itself, and rightly.
                text = text[::-1]
            if " " in text:  # Some programs put a whole word into one glyph's name.
                text = f" {text.strip()} "
        if text and all(map(unicodedata.combining, text)):
            marks.append((text, (box[0] + box[1]) / 2))
        else:
            found.append((text, box))
    found.sort(key=lambda glyph: (glyph[1][0] + glyph[1][1], glyph[0].isascii()))
    for mark, middle in marks if found else ():
        at = min(range(len(found)), key=lambda n: abs(sum(found[n][1][:2]) / 2 - middle))
        found[at] = found[at][0] + mark, found[at][1]
    return [glyph for glyph in found if glyph[0] != " "]


def in_reading_order(seen: list[str]) -> str:
    """`seen` are glyphs and spaces from left to right."""
    seen = list(filter(None, seen))
    classes = "".join(map(_class, seen))
    directions = re.sub("[^LR]", "", classes)
    if 2 * directions.count("R") > len(directions) or directions[:1] == directions[-1:] == "R":
        seen = _from_the_right(seen, classes)
    else:
        for run in _FROM_THE_RIGHT.finditer(classes):
            seen[run.start() : run.end()] = _from_the_right(seen[run.start() : run.end()], run[0])
    line = " ".join(_SCRIPT_CHANGE.sub(" ", "".join(seen)).split())
    # Programs differ in whether they name a mirrored bracket by its look or by its meaning.
    brackets = _BRACKET.findall(line)
    closes_first = brackets and brackets[0] in ")]}" and brackets[-1] in "([{"
    return line.translate(_MIRRORED) if closes_first else line


def _from_the_right(seen: list[str], classes: str) -> list[str]:
    """Turn it round, but for the numbers and the Latin words in it."""
    for run in _FROM_THE_LEFT.finditer(classes):
        seen[run.start() : run.end()] = seen[run.start() : run.end()][::-1]
    return seen[::-1]


def _class(glyph: str) -> str:
    kind = unicodedata.bidirectional((glyph.strip() or " ")[0])
    if kind in ("R", "AL"):
        return "R"
    return {"L": "L", "EN": "D", "AN": "D", "CS": ".", "ES": "."}.get(kind, " ")
