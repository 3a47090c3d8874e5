"""The letters of a page and their places, with accents and spaced-out words put together."""

from __future__ import annotations

import ctypes
import itertools
import math
import re
import statistics
import struct
import unicodedata
from typing import Any

from pypdfium2 import raw

from .._hyphens import BREAK

# Left, right, the baseline's distance from the top, and the height of a line in that font.
Box = tuple[float, float, float, float]

# Stands in the place of a letter that was taken out, so that the others keep their numbers.
_GONE = "\uffff"
# A space between spaced-out words, which is wide but starts no cell.
_WIDE_SPACE = "\ufdef"
_HYPHEN_CODE = 2
_LINE_HEIGHT = 1.1  # In sizes of the font.
# In heights of the line: the spaces of a line that is set tight, and the least that is no kerning.
_TIGHT_SPACE = 0.19
_LEAST_SPACE = 0.055
_SIDES = struct.Struct("4f").unpack_from
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
# Beside its letter it is an accent too, unless it may be an apostrophe or a sign in a formula.
_ACCENT_BESIDE = re.compile(r"[¨ˇ˘˚˝¸˛]\w|(?<=\w)(?:[´ˆ˜][aeiouı]|˜n)")
_MAYBE_SPACED = re.compile(r" \S \S \S")
_SPACED = re.compile(r"(?<!\S)[^\W_](?: {1,3}[^\W_]){3,}(?!\w)")
# A letter that may begin a word, in a script that has spaces and is read from the left.
_WORD_START = re.compile(r"(?<=[\w,.;:)’”])[A-Za-zÀ-\u058f(‘“]")
_VOWEL = re.compile("[aeiouy]|[^\0-\x7f]")


class Letters:
    """`text[n]` is the letter in `box(n)`. Boxes are turned so that the main text is upright."""

    def __init__(self, textpage: Any) -> None:
        self._textpage = textpage  # Closes the handle when it goes.
        self._handle = textpage.raw
        self._box = raw.FS_RECTF()
        self._box_address = ctypes.byref(self._box)
        self._fonts: dict[int, tuple[float, float]] = {}
        self._after_spaces: set[int] = set()
        self.text = self._read()
        self.turns = self._quarter_turns()
        self._join_accents()
        self._join_spaced_words()

    def box(self, place: int) -> Box:
        raw.FPDFText_GetLooseCharBox(self._handle, place, self._box_address)
        left, top, right, bottom = _SIDES(self._box)
        if self.turns:
            for _ in range(self.turns):
                left, bottom, right, top = bottom, -right, top, -left
        key = int((top - bottom) * 500)  # Boxes of one height are taken to be of one font.
        if key not in self._fonts:
            self._fonts[key] = self._font(place, top, bottom)
        ascent, height = self._fonts[key]
        return left, right, ascent - top, height

    def between(self, start: int, end: int) -> str:
        text = self.text[start:end]
        if self._after_spaces:
            letters = enumerate(text, start)
            text = "".join(
                [f" {c}" if at in self._after_spaces else c for at, c in letters]
            ).lstrip()
        if text.isascii():
            return text
        # PDFium counts each half of a surrogate pair as a letter.
        halves = (
            text.replace(_GONE, "").replace(_WIDE_SPACE, " ").encode("utf-16-le", "surrogatepass")
        )
        return halves.decode("utf-16-le", "replace")

    def is_unknown(self, place: int) -> bool:
        """The font does not say which letter this is, so `text` has a glyph's number."""
        return bool(raw.FPDFText_HasUnicodeMapError(self._handle, place) == 1)

    def is_inferred(self, place: int) -> bool:
        """PDFium made this space up from a gap."""
        return bool(raw.FPDFText_IsGenerated(self._handle, place) == 1)

    def find_narrow_spaces(self, lines: list[tuple[int, int]]) -> None:
        """Where a page draws no spaces, PDFium infers them, but misses some in a tight line."""
        for start, end in lines:
            space = self.text.find(" ", start, end)
            if space < 0 or not self.is_inferred(space):
                continue
            before, after = self.box(space - 1), self.box(space + 1)
            if after[0] - before[1] > _TIGHT_SPACE * after[3]:
                continue
            pairs = itertools.pairwise(map(self.box, range(start, end)))
            gaps = {
                at: (second[0] - first[1]) / second[3]
                for at, (first, second) in enumerate(pairs, start + 1)
                if _WORD_START.match(self.text, at)
            }
            least = max(statistics.median(gaps.values() or [0]), 0) + _LEAST_SPACE
            self._after_spaces |= {at for at, gap in gaps.items() if gap > least}

    def jumps(self, lines: int) -> list[float]:
        """Where, from the top, a run of text starts well away from the one before on its line."""
        runs = raw.FPDFText_CountRects(self._handle, 0, -1)
        if runs <= lines:
            return []
        left, top, right, bottom = sides = [ctypes.c_double() for _ in range(4)]
        addresses = [ctypes.byref(side) for side in sides]
        found, end, low, high = [], 0.0, 0.0, 0.0
        for number in range(runs):
            raw.FPDFText_GetRect(self._handle, number, *addresses)
            if bottom.value < high and top.value > low:
                if left.value - end > 0.7 * max(high - low, top.value - bottom.value):
                    found.append(-(top.value + bottom.value) / 2)
            else:
                low, high = bottom.value, top.value
            end = right.value
        return sorted(found)

    def _font(self, place: int, top: float, bottom: float) -> tuple[float, float]:
        """The baseline's distance from the top of a box, and the line's height. A box's own height
        differs from font to font, and between versions of PDFium."""
        x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
        raw.FPDFText_GetCharOrigin(self._handle, place, x, y)
        raw.FPDFText_GetMatrix(self._handle, place, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._handle, place)) * math.hypot(matrix.c, matrix.d)
        box = (top - bottom) or 1.0
        baseline = (y.value, -x.value, -y.value, x.value)[self.turns]
        # A font that is made of pictures may state any size.
        return top - baseline, _LINE_HEIGHT * size if box / 3 < size < box * 3 else box

    def _read(self) -> str:
        text = str(self._textpage.get_text_range(errors="replace"))
        count = self._textpage.count_chars()
        if len(text) == count:
            return text
        # PDFium leaves out NULs, which would glue the words on either side together.
        codes = (raw.FPDFText_GetUnicode(self._handle, place) for place in range(count))
        return "".join(BREAK if c == _HYPHEN_CODE else chr(min(c or 32, 0x10FFFF)) for c in codes)

    def _quarter_turns(self) -> int:
        turns, matrix = [], raw.FS_MATRIX()
        for place in range(0, len(self.text), len(self.text) // 5 + 1):
            if not self.text[place].isspace():
                raw.FPDFText_GetMatrix(self._handle, place, matrix)
                directions = [matrix.a, matrix.b, -matrix.a, -matrix.b]
                turns.append(directions.index(max(directions)))
        return statistics.mode(turns) if turns else 0

    def _join_accents(self) -> None:
        """TeX draws "ü" as "¨" and then "u" beneath it."""
        if not any(accent in self.text for accent in _ACCENTS):
            return
        letters = list(self.text)
        for accent in _ACCENT.finditer(self.text):
            at = accent.start()
            if (base := self._base_of(at)) is not None:
                letters[base] = _accented(letters[base], accent[0]) or letters[base]
                for place in range(min(at, base + 1), max(at + 1, base)):
                    letters[place] = _GONE
        self.text = "".join(letters)

    def _base_of(self, at: int) -> int | None:
        text = self.text
        left, right, _, _ = self.box(at)
        after = at + 2 if text[at + 1 : at + 2] == " " else at + 1
        before = at - 2 if text[at - 1 : at] == " " else at - 1
        for place in (after, before):
            if 0 <= place < len(text) and _accented(text[place], text[at]):
                start, end, _, _ = self.box(place)
                if start < (left + right) / 2 < end:
                    return place
        return (
            at + 1 if _ACCENT_BESIDE.match(text, at) and _accented(text[at + 1], text[at]) else None
        )

    def _join_spaced_words(self) -> None:
        """PDFium takes the gaps in a spaced-out word for spaces. Those between words are wider."""
        if not _MAYBE_SPACED.search(self.text):
            return
        letters = list(self.text)
        for run in _SPACED.finditer(self.text):
            if not _is_word(run[0].replace(" ", "")):
                continue
            places = [place for place in range(*run.span()) if letters[place] != " "]
            boxes = [self.box(place) for place in places]
            gaps = [second[0] - first[1] for first, second in itertools.pairwise(boxes)]
            usual, height = statistics.median_low(gaps), boxes[0][3]
            for gap, first, second in zip(gaps, places, places[1:], strict=False):
                if usual < height and gap < 2 * usual + 0.6 * height:
                    letters[first + 1 : second] = _GONE * (second - first - 1)
                    if gap > usual + 0.15 * height:
                        letters[first + 1] = _WIDE_SPACE
        self.text = "".join(letters)


def _accented(letter: str, accent: str) -> str:
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
    return composed if len(composed) == 1 and letter.isalpha() else ""


def _is_word(letters: str) -> bool:
    """Not digits, a formula's "n k m j", a list "a b c d", or a script that has no capitals."""
    lower = letters.lower()
    if lower == letters.upper() or 2 * sum(map(str.isalpha, letters)) < len(letters):
        return False
    return bool(_VOWEL.search(lower)) and list(lower) != sorted(lower)
