"""Knows private text by what it says, however a tool has wrapped, numbered or quoted it.

A text is read as one stream of its letters. Each word gives two fingerprints: the hashes of the 24
and of the 40 letters that begin with it. A shorter line is hashed whole, with its digits, and so is
the name of a file or a folder.
"""

from __future__ import annotations

import os
import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Set
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ...text import HIDDEN, PRIVATE, fold, is_filler, is_unspaced
from .spans import Spans, merge

Known = Callable[[Collection[int]], Set[int]]
"""Gives those of some fingerprints that belong to private text."""

_SHORT, _LONG = 24, 40
# Anything shorter is often shared by chance, and counts only as a whole sentence or line.
_RUN_WORDS, _RUN_LETTERS = 8, 60
_SENTENCE_WORDS, _SENTENCE_LETTERS = 6, 30
_SCRAP_WORDS, _LONGEST_CUT_WORD = 4, 10
_LONGEST_LINE, _MOST_PREFIXES = 120, 16
_PRIME = 2**63 - 25
_WORD = re.compile(r"[^\W\d_]+(?:[\u0300-\u036f]+[^\W\d_]*)*")
_TOKEN = re.compile(r"[^\W_]+")
# Many notes share a link's address, and the markers are not the user's words.
_ADDRESS = r'\{%[^%\n]{0,300}%\}|(?:https?://|\]\((?!\{%))[^\s"\\<>)]+'
_SKIPPED = re.compile(f"{_ADDRESS}|{re.escape(HIDDEN)}|{re.escape(PRIVATE)}")
# A quotation mark ends a line too, since a line may be a string of JSON.
_LINE = re.compile(r'[^\n"]+')
# What tools put before a line ends like this: `12<tab>`, `notes.md:3:`, `(Ann 2030-01-02 3)`.
_PREFIX_END = re.compile(r"[:\t|→]|\d[-)]|^ *\d+ ", re.M)
_WRAPPED = re.compile(r"\n(?<=[^\n]{50}[a-z,]\n) *(?=[a-z])")
_SENTENCE_START = re.compile(r"(?:^|[\n.!?:\"“])\W*\Z")
_SENTENCE_END = re.compile(r'[\W\d]{0,20}?(?:[\n.!?"。]|\Z)')
# An amount or a date at the end of a run is part of it.
_FIGURES = re.compile(r'(?:[^\w\n"]{0,3}\d+)*')

_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}\b")
_SUFFIX_OR_SLASH = re.compile(rf"{_SUFFIX.pattern}|/")
_NAME_START = re.compile(r"""(?<![^\s/\\"'`(\[=:─])[^\s/\\─]""")
_LONGEST_NAME = 160
_EVERYDAY_NAME = re.compile(
    r"(?i)(?:readme|index|_index|licen[cs]e|changelog|contributing|todo|notes?|requirements"
    r"|__init__|package|setup|main|config|data|test|agents|claude)\.\w+"
    r"|docs?|src|lib|tests?|images|assets|notes|data"
)
# After a name come the line that grep found in that file, or all that a diff shows of it.
_FOUND_LINE = re.compile(r"(?::|-\d+-)[^\n]*")
_REST_OF_PATH = re.compile(r'[^\n":]*')
_DIFF_HEADER = re.compile(r"^(?:diff -|\+\+\+ |--- )[^\n]*\Z", re.M)
_DIFF = re.compile(r"[^\n]*(?:\n(?:[-+ @\\]|index |\w+ (?:file|mode|index|from|to) )[^\n]*)*")


class Match(NamedTuple):
    """A run of private text, or else one of its short lines."""

    start: int
    end: int
    is_run: bool
    fingerprints: list[int]


def of_file(path: str, text: str) -> set[int]:
    """With the suffixes of private files known, most words with a full stop cost no search."""
    name = os.path.basename(path)
    return of_text(text) | ({*of_name(name), _of_suffix(name)} if name else set())


def of_text(text: str) -> set[int]:
    stream = _Stream(text)
    found = {*stream.windows, *(stream.window(at, _LONG) for at in stream.starts)} - {-1}
    for number, (_, end) in enumerate(stream.places):
        if stream.starts[number + 1] >= _SHORT and _SENTENCE_END.match(stream.text, end):
            found.add(stream.window(stream.starts[number + 1] - _SHORT))
    # The tail of a wrapped sentence is no line of its own.
    unwrapped = _WRAPPED.sub(" ", stream.text)
    lines = [tokens for line in _LINE.findall(unwrapped) if (tokens := _tokens(line))]
    # The one line of a short note needs to say less than a line among many.
    least_words, least_letters = (2, 8) if len(lines) == 1 else (3, 11)
    for tokens in lines:
        letters = sum(len(_letters(token)) for token in tokens if not token.isdigit())
        if letters >= _LONG or len(line := b"".join(map(_letters, tokens))) < least_letters:
            continue
        has_words = len({*tokens}) >= least_words or any(map(is_unspaced, tokens))
        if has_words and not all(map(_is_formula, tokens)):
            found.add(_line_hash(line))
    return found


def of_name(name: str, *, is_folder: bool = False) -> set[int]:
    """Nothing for a name that any project may have."""
    if _EVERYDAY_NAME.fullmatch(name):
        return set()
    return {_name_hash(f"{name}/" if is_folder else name)}


def _of_suffix(name: str) -> int:
    return _name_hash("." + name.rpartition(".")[2])


def matches(text: str, known: Known, *, scraps: bool = False) -> list[Match]:
    """With `scraps`, a few words count too if they are all of a line, as `grep -o` prints them."""
    stream = _Stream(text)
    return [*_runs(stream, known, scraps), *_whole_lines(stream.text, known)]


def name_places(text: str, known: Known, *, folders: bool) -> Spans:
    """The names of private files, with what grep or a diff shows of those files.

    That may be a scrap too short to know, or text that the file no longer has.
    """
    endings = [*(_SUFFIX_OR_SLASH if folders else _SUFFIX).finditer(text)]
    suffixes = known({_of_suffix(each) for each in {ending[0] for ending in endings}})
    names: dict[int, Spans] = {}
    for ending in endings:
        if ending[0] == "/" or _of_suffix(ending[0]) in suffixes:
            low = max(ending.start() - _LONGEST_NAME, 0)
            low = max(low, *(text.rfind(sign, low, ending.start()) for sign in "/\n"))
            for first in _NAME_START.finditer(text, low, ending.start()):
                place = first.start(), ending.end()
                names.setdefault(_name_hash(text[slice(*place)]), []).append(place)
    spans: Spans = []
    for start, end in sorted(place for each in known(names) for place in names[each]):
        if spans and end <= spans[-1][1]:
            continue
        if text[end - 1] == "/":
            end = _end_of(_REST_OF_PATH, text, end)
        is_diff = _DIFF_HEADER.search(text, max(start - 2 * _LONGEST_NAME, 0), start)
        spans.append((start, _end_of(_DIFF if is_diff else _FOUND_LINE, text, end)))
    return spans


class _Stream:
    """A text's letters, and the offset among them at which each word starts."""

    def __init__(self, text: str) -> None:
        self.text = _SKIPPED.sub(lambda found: " " * len(found[0]), text)
        self.words: list[str] = _WORD.findall(self.text)
        if not self.text.isascii() and any(map(is_unspaced, self.words)):
            self.words = [self.text[start:end] for start, end in self.places]
        spelt = [*map(_letters, self.words)]
        self._letters = letters = b"".join(spelt)
        self.starts = [0, *accumulate(map(len, spelt))]
        whole = self.starts[: bisect_left(self.starts, len(letters) - _SHORT + 1)]
        self.windows = [int.from_bytes(letters[at : at + _SHORT]) % _PRIME for at in whole]

    @cached_property
    def places(self) -> Spans:
        """Where each word is in the text. In a script without spaces, each character is a word."""
        places: Spans = []
        for word in _WORD.finditer(self.text):
            if is_unspaced(word[0]):
                places += [(at, at + 1) for at in range(*word.span())]
            else:
                places.append(word.span())
        return places

    def window(self, offset: int, size: int = _SHORT) -> int:
        """One that runs past the end is in no other text."""
        letters = self._letters[offset : offset + size]
        return _hash(letters) if len(letters) == size else -1


def _runs(stream: _Stream, known: Known, scraps: bool) -> Iterator[Match]:
    """Short windows give a run's extent. Long ones show that it is no patchwork of phrases."""
    if not (hits := known(stream.windows)):
        return
    starts, text = stream.starts, stream.text
    numbers = [number for number, window in enumerate(stream.windows) if window in hits]
    long = {number: stream.window(starts[number], _LONG) for number in numbers}
    stretches = _words_under(starts, numbers, _SHORT)
    # The last window stops short of a run's last words. The one that ends its sentence has them.
    endings = {n: stream.window(starts[n] - _SHORT) for _, a in stretches for n in _next(starts, a)}
    hits = {*hits, *known([*long.values(), *endings.values()])}
    for first, after in stretches:
        inner = [number for number in range(first, after) if long.get(number) in hits]
        ends = [number for number in _next(starts, after) if endings[number] in hits]
        after = max([after, *ends])
        start, end = stream.places[first][0], stream.places[after - 1][1]
        is_run = any(
            high - low >= _RUN_WORDS or starts[high] - starts[low] >= _RUN_LETTERS
            for low, high in _words_under(starts, inner, _LONG)
        )
        is_unbroken = inner or _SENTENCE_LETTERS <= starts[after] - starts[first] < _LONG
        if ends and is_unbroken and after - first >= _SENTENCE_WORDS:
            is_run |= _is_a_sentence(text, start, end)
        is_whole = inner or (scraps and after - first >= _SCRAP_WORDS)
        if is_run or (is_whole and _fills_a_line(text, start, end)):
            windows = [*stream.windows[first:after], *(long[number] for number in inner)]
            shown_by = [window for window in windows if window in hits]
            yield Match(start, _end_of(_FIGURES, text, end), is_run, shown_by)


def _words_under(starts: list[int], numbers: list[int], letters: int) -> Spans:
    """The ranges of words that windows of this size, at these words, cover."""
    covered = merge((starts[number], starts[number] + letters) for number in numbers)
    return [(bisect_left(starts, low), bisect_left(starts, high)) for low, high in covered]


def _next(starts: list[int], word: int) -> range:
    return range(word, bisect_left(starts, starts[word] + _SHORT, word))


def _is_a_sentence(text: str, start: int, end: int) -> bool:
    begins = _SENTENCE_START.search(text, max(start - 4, 0), start)
    return bool(begins and _SENTENCE_END.match(text, end))


def _fills_a_line(text: str, start: int, end: int) -> bool:
    """A cut word at either end does not count."""
    before = re.split(r'[\n":\t|→]', text[max(start - _LONGEST_LINE, 0) : start])[-1]
    after = re.split(r'[\n"]', text[end : end + _LONGEST_LINE])[0]
    return all(len("".join(_WORD.findall(rest))) <= _LONGEST_CUT_WORD for rest in (before, after))


def _whole_lines(text: str, known: Known) -> Iterator[Match]:
    lines: dict[int, Spans] = {}
    for line in _LINE.finditer(text):
        start, end = line.span()
        low = max(start, end - _LONGEST_LINE)
        prefixes = [prefix.end() for prefix in _PREFIX_END.finditer(text, low, end)]
        for at in [start] * (low == start) + prefixes[:_MOST_PREFIXES]:
            spelt = b"".join(map(_letters, _tokens(text[at:end])))
            lines.setdefault(_line_hash(spelt), []).append((at, end))
    for each in known(lines):
        for start, end in lines[each]:
            words = _TOKEN.search(text, start, end)
            yield Match(words.start() if words else start, end, False, [each])


def _is_formula(word: str) -> bool:
    return is_filler(word) or word in ("see", "more", "details", "information", "thanks", "regards")


def _tokens(line: str) -> list[str]:
    return _TOKEN.findall(fold(line))


@lru_cache(maxsize=50_000)
def _letters(word: str) -> bytes:
    """One byte for each letter, and three for a character that is a syllable or a word."""
    if word.isascii():
        return word.lower().encode()
    spelt = (ord(c).to_bytes(3) if is_unspaced(c) else bytes([ord(c) % 251]) for c in fold(word))
    return b"".join(spelt)


def _hash(spelt: bytes) -> int:
    return int.from_bytes(spelt) % _PRIME


def _line_hash(spelt: bytes) -> int:
    """It differs from that of a window with the same letters."""
    return _hash(b"\n" + spelt)


def _name_hash(name: str) -> int:
    return _hash(b"/" + fold(name).encode(errors="replace"))


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at
