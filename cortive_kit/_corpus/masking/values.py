"""The values of the saved secrets, and the spellings under which they can turn up elsewhere."""

from __future__ import annotations

import binascii
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape, unescape
from itertools import chain
from unicodedata import normalize
from urllib.parse import quote

from ..._contract.calls import once
from ..._contract.records import Reach
from ...text import is_coined
from .needles import Needle, Needles
from .spans import Spans

SHORTEST = 6
CHOSEN = "\0"
"""Stands before a value that the user chose to hide, however short or ordinary. No text has it."""

# It stands before each part of a secret that is known by its row: reach, value and telling words.
_IN_ROW = "\1"
_ROW_WORD, _ROW_WORDS, _LONGEST_ROW = re.compile(r"\b[^\W\d_]{3,}\b"), 3, 200
_CHOSEN_INSIDE_WORDS = 8
_LONGEST_ORDINARY, _MOST_USES = 14, 8
# A value this long is no chance part of another word, and tools rewrap the lines of a key.
_NEVER_BY_CHANCE = 20
_URL_SAFE = str.maketrans("+/", "-_")


class Values:
    """A value that is an ordinary word is not hidden elsewhere, since that would give it away."""

    def __init__(self, values: Iterable[str]) -> None:
        self.all = frozenset(values)

    def __reduce__(self) -> tuple[type[Values], tuple[frozenset[str]]]:
        return Values, (self.all,)

    def places_in(self, text: str) -> Spans:
        """Where the text holds a value that is no ordinary word: as a whole token, or encoded."""
        return self._distinctive.find(text)

    def ordinary_places_in(self, text: str) -> Spans:
        return self._ordinary.find(text)

    def places_in_their_rows(self, text: str, *, of_any_reach: bool) -> Spans:
        """Where a PIN or an ordinary word stands among the words that its saved line has.

        `of_any_reach` adds what is hidden only in its own capture, such as a remark in a vault.
        """
        needles, rows = self._rows

        def is_in_its_row(start: int, end: int) -> bool:
            value, words = text[start:end], _row(text, start, end)
            return any(
                words.issuperset(telling) and (of_any_reach or reach == "library")
                for word in words
                for reach, _, *telling in rows.get((value, word), ())
            )

        return [span for span in needles.find(text) if is_in_its_row(*span)]

    @once
    def _rows(self) -> tuple[Needles, dict[tuple[str, str], list[list[str]]]]:
        """A row is filed under its value and its rarest word, as many rows can share a value."""
        entries = [each.split(_IN_ROW)[1:] for each in self.all if each[:1] == _IN_ROW]
        uses = Counter(word for _, _, *words in entries for word in words)
        rows: dict[tuple[str, str], list[list[str]]] = {}
        for entry in entries:
            _, value, *words = entry
            rows.setdefault((value, min(words, key=uses.__getitem__)), []).append(entry)
        return Needles(Needle(value, bounded=True) for value in {value for value, _ in rows}), rows

    @once
    def _distinctive(self) -> Needles:
        return Needles(_needles(self.all))

    @once
    def _ordinary(self) -> Needles:
        return Needles(Needle(p, bounded=True) for p in _long_pieces(self.all) if is_ordinary(p))


class Repeats:
    """Finds a text's own secrets where it repeats them without their label."""

    def __init__(self, values: Iterable[tuple[str, Reach]]) -> None:
        words, others = [], []
        for value, reach in set(values):
            for piece in _pieces(value) if reach != "place" and len(value) >= 3 else ():
                if not piece.isdigit() and is_ordinary(piece):
                    words.append(Needle(piece, bounded=True))
                else:
                    by_chance = reach != "library" or len(piece) < SHORTEST or piece.isdigit()
                    others.append(Needle(piece, bounded=by_chance))
        self._words, self._others = Needles(words), Needles(others)

    def find(self, text: str) -> Spans:
        """An ordinary word that is all over the text is its topic, which blanks would give away."""
        words = self._words.find(text)
        uses = Counter(text[start:end].lower() for start, end in words)
        rare = [(start, end) for start, end in words if uses[text[start:end].lower()] <= _MOST_USES]
        return self._others.find(text) + rare


def with_its_row(text: str, start: int, end: int, reach: Reach) -> list[str]:
    """An entry for `Values`, unless this secret is known everywhere by its value alone."""
    value = text[start:end]
    if reach == "library" and len(value) >= SHORTEST and not is_ordinary(value):
        return []
    words = sorted(_row(text, start, end), key=lambda word: (-len(word), word))[:_ROW_WORDS]
    return [_IN_ROW.join(["", reach, value, *words])] if words else []


def _row(text: str, start: int, end: int) -> set[str]:
    """The other words of the line that has this span."""
    before = text[max(start - _LONGEST_ROW, 0) : start].rpartition("\n")[2]
    after = text[end : end + _LONGEST_ROW].partition("\n")[0]
    return {*_ROW_WORD.findall(f"{before} {after}")}


def is_ordinary(value: str) -> bool:
    """Whether a value could be an everyday word, a pair of them, or a round number."""
    if value.isdigit():
        return len(set(value)) <= 2 or value in "01234567890" or value.endswith("0000")
    pieces = re.split(r"[ ._/-]", value.rstrip(".,;:").replace("'", "").replace("’", ""))
    return len(pieces) <= 2 and all(map(_is_wordlike, pieces))


def _is_wordlike(word: str) -> bool:
    if not word.isalpha() or len(word) > _LONGEST_ORDINARY:
        return False
    if word not in (word.lower(), word.upper(), word.capitalize()):
        return False
    if is_coined(word.lower()):
        return False
    sounds = re.sub("ght|sch|tch|[cpstg]h|ng|ck", "c", word.lower())
    return not word.isascii() or not re.search("[^aeiouy]{5}|q[^u]..|j[^aeiou]..", sounds)


def _needles(values: frozenset[str]) -> Iterator[Needle]:
    pieces = _long_pieces(values)
    written = (piece for piece in pieces if not is_ordinary(piece))
    chosen = (_chosen(value[1:]) for value in values if value.startswith(CHOSEN))
    return chain.from_iterable(chain(map(_spellings, written), map(_encodings, pieces), chosen))


def _long_pieces(values: frozenset[str]) -> set[str]:
    plain = (value.removeprefix(CHOSEN) for value in values if value[:1] != _IN_ROW)
    pieces = (piece for value in plain for piece in _pieces(value))
    return {piece for piece in pieces if len(piece) >= SHORTEST}


def _pieces(value: str) -> Iterator[str]:
    """A key of many lines is known by each line, as other tools number or rewrap them."""
    lines = [line.strip() for line in value.splitlines()]
    if len(lines) > 1:
        yield from (line for line in lines if len(line) >= 12 and "-----" not in line)
    if len(value) <= 400 or len(lines) == 1:
        yield value[:4000]
    if len(value) <= 400 and not value.isalnum():
        # As CSV, JSON or XML saved it, a value may be escaped.
        yield from (unescape(value), value.replace('""', '"'), re.sub(r"\\(\W)", r"\1", value))
    digits = value.replace(" ", "").replace("-", "")
    if digits.isdigit() and len(digits) >= 9:
        cuts = {9: (3, 5), 14: (4, 10), 15: (4, 10)}.get(len(digits), range(4, len(digits), 4))
        groups = [digits[a:b] for a, b in zip((0, *cuts), (*cuts, None), strict=True)]
        yield from (separator.join(groups) for separator in ("", " ", "-", "."))


def _spellings(value: str) -> Iterator[Needle]:
    escaped = (quote(value, safe="", errors="replace"), escape(value), value.replace(" ", "+"))
    for spelling in {value, value[::-1], *escaped}:
        yield Needle(spelling, bounded=value.isdigit() or len(value) < _NEVER_BY_CHANCE)


def _chosen(value: str) -> Iterator[Needle]:
    """Backwards, a short value would be another word or number too often."""
    for piece in _pieces(value):
        is_distinct = len(piece) >= _CHOSEN_INSIDE_WORDS and not is_ordinary(piece)
        for spelling in {normalize("NFC", piece), normalize("NFD", piece), piece.upper()}:
            yield Needle(spelling, bounded=piece.isdigit() or not is_distinct)
        yield from _spellings(piece) if len(piece) >= SHORTEST else ()


def _encodings(value: str) -> Iterator[Needle]:
    data = value.encode("utf-8", "surrogatepass")
    yield from (Needle(data.hex()), Needle(data.hex(" ")), Needle(data.hex(":")))
    for shift in range(3):
        # Keep only the characters that no neighbouring byte has a part in.
        encoded = binascii.b2a_base64(bytes(shift) + data).decode()
        core = encoded[(shift * 4 + 2) // 3 : (shift + len(data)) * 4 // 3]
        yield Needle(core, padded=True)
        if "+" in core or "/" in core:
            yield Needle(core.translate(_URL_SAFE), padded=True)
