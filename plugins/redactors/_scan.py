"""What the redactors share of one text: its labels, and views that are made at C speed and once.

Every view has the length of the text, so a position in one is a position in all.
"""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cortive_kit import Finding
from cortive_kit.text import HIDDEN

from ._patterns import load, rule

if TYPE_CHECKING:
    from ._vocabulary import Label

Place = tuple[int, int]
BLANK = "\0"
"""Stands for each character of a marker, whose own words would otherwise read as a label."""

_DIGITS = b"0123456789"
_KEY_CHARACTERS = _DIGITS + b"_-+" + bytes(range(65, 91)) + bytes(range(97, 123))
_DIGIT_MAP = bytes.maketrans(_DIGITS, b"0" * 10)
_RUN_MAP = bytes(b" k"[byte in _KEY_CHARACTERS] for byte in range(256))
LONG_RUN = b"k" * 16
# Manuals set names in code apart, and join their parts in ways that notes and letters do not.
_MARKUP, _AROUND = rule(r"`+|\]\(|::|[a-z]_[a-z]| --?[a-z]| /[a-z]+/|\$[a-z{]|\(\)"), 400
_PIECE = 4096
_ASCII = bytes(range(128))
_FULL_WIDTH = 0xFEE0
_PLAIN_FORMS = {
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2212", "-"),
    **{chr(byte + _FULL_WIDTH): chr(byte) for byte in _KEY_CHARACTERS + b"@#"},
}


class Scan:
    """`digits` has 0 for every digit; `runs` has k for every character that keys are made of.

    In `text`, odd spaces, hyphens and full-width letters are in their ASCII form.
    """

    def __init__(self, text: str) -> None:
        text = text.replace(HIDDEN, BLANK * len(HIDDEN))
        for odd in () if text.isascii() else _PLAIN_FORMS.keys() & beyond_ascii(text):
            text = text.replace(odd, _PLAIN_FORMS[odd])
        self.text = text
        self.lower = _lower(text)
        narrow = text.encode("ascii", "replace")
        self.digits = narrow.translate(_DIGIT_MAP)
        self.runs = narrow.translate(_RUN_MAP)
        self.labels: list[Label] = load("_label_search").find_labels(self)

    def long_runs(self) -> Iterator[Place]:
        """Each stretch of 16 or more characters that keys are made of."""
        end = 0
        while (start := self.runs.find(LONG_RUN, end)) >= 0:
            end = self.runs.find(b" ", start)
            end = len(self.runs) if end < 0 else end
            yield start, end

    def line_start(self, position: int, reach: int) -> int:
        """Where the line begins, looking back no further than `reach`."""
        floor = max(0, position - reach)
        return self.text.rfind("\n", floor, position) + 1 or floor

    def line_end(self, position: int, reach: int) -> int:
        """Where the line ends, looking ahead no further than `reach`."""
        end = self.text.find("\n", position, position + reach)
        return min(len(self.text), position + reach) if end < 0 else end

    def markup_around(self, start: int, end: int) -> int:
        """How much the text looks like a technical manual here: 0 for not at all, up to 2."""
        marks = len(_MARKUP.findall(self.text, max(0, start - _AROUND), end + _AROUND))
        return (marks > 3) + (marks > 9)

    def before(self, position: int, reach: int = 80) -> str:
        """The line up to `position`, in lower case."""
        return self.lower[self.line_start(position, reach) : position]


scan = functools.lru_cache(maxsize=2)(Scan)
"""The host hands one text to each redactor in turn, so all but the first find it here."""


def findings(text: str, places: Iterable[Place | Finding], rule: str = "") -> Iterator[Finding]:
    """The places of chosen values, of which a sample or a piece of code must not spread."""
    for place in places:
        reach = load("_samples").reach_of(text[place[0] : place[1]])
        yield place if isinstance(place, Finding) else Finding(*place, rule, reach)


def beyond_ascii(text: str) -> str:
    """The characters of `text` that are not ASCII: in most texts, a handful."""
    return text.encode(errors="ignore").translate(None, _ASCII).decode()


def _lower(text: str) -> str:
    if text.isascii():
        return text.lower()
    # ASCII has a far faster path, which most pieces of a text take even if the whole cannot.
    # U+0130 is the one letter whose lower case is longer than itself.
    pieces = (text[start : start + _PIECE] for start in range(0, len(text), _PIECE))
    return "".join(piece.replace("İ", "I").lower() for piece in pieces)
