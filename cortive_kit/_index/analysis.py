"""Turns a masked capture into the words that the index keeps of it.

A capture is kept in parts: runs of passages, of a few thousand characters. A part's `words` are
those of its passages in order, so phrases and positions are exact. Three signs that no word can
begin with stand among them: `|` ends a passage, `+` marks a second spelling of the words before
it (wi fi +wifi), and `^` marks a word of the headings above the passage.
"""

from __future__ import annotations

import os
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import NamedTuple

from .._corpus.passages import Body, Span
from ..text import HIDDEN, is_filler
from ..text._words import Token, tokens

PART = 4000
END, EXTRA, HEADING = "|", "+", "^"
# Field weights in halves: the title counts 3 times, tags 1.5 times, the address half.
_LABEL_HALVES, TEXT_HALVES = (6, 3, 1), 2
_MOST_HEADING_WORDS, _MOST_TITLE_WORDS = 16, 30
_OPENING, _CLOSING = "\"'([{<*“‘", "\"')]}>*”’.,;:!?"
# No word holds one of these. Cutting at them gives pieces that recur, in code and addresses too.
_SEPARATORS = b'!"$%()*/:;<=>?[\\]^`{|}~'
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_THOUSANDS_SPACES = "\xa0\u2009\u202f"
_VERSION_MARK = re.compile(r"(?<![\w.])[vV](?=\d+\.\d)")
_LONGEST_KEPT = 60


class Part(NamedTuple):
    """`spans` holds the start and the end of each passage, in turn."""

    ordinal: int
    first_passage: int
    first_word: int
    spans: bytes
    words: str

    @property
    def passages(self) -> list[Span]:
        spans = memoryview(self.spans).cast("I")
        return [*zip(spans[::2], spans[1::2], strict=True)]


class Position(NamedTuple):
    """Where the next part begins."""

    offset: int = 0
    passage: int = 0
    word: int = 0


def part_count(size: int) -> int:
    return 1 if size <= 2 * PART else min(size // PART, 60_000)


def searchable(text: str) -> str:
    """Blank the marker, and keep a typeset 8 900 in one piece. Every offset stays as it is."""
    if not text.isascii() and any(space in text for space in _THOUSANDS_SPACES):
        text = re.sub(rf"[{_THOUSANDS_SPACES}](?<=\d.)(?=\d{{3}}\b)", ",", text)
    return text.replace(HIDDEN, " " * len(HIDDEN))


def search_tokens(text: str) -> Iterator[Token]:
    """The tokens of a query or a capture, in which v2.7.1 is 2.7.1."""
    return tokens(_VERSION_MARK.sub("", text) if "." in text else text)


def is_acronym(text: str) -> bool:
    """WHO and IT are indexed in capitals as well, which tells them from the filler words."""
    return 1 < len(text) < 5 and text.isupper() and is_filler(text.lower())


def uses(words: str) -> Counter[str]:
    """How often a part has each word, not counting those of the headings above."""
    counts = Counter(words.replace(f" {EXTRA}", " ").split())
    del counts[END]
    if HEADING in words:
        for word in [word for word in counts if word[0] == HEADING]:
            del counts[word]
    return counts


def heading_words(words: str) -> list[str]:
    return re.findall(rf"\{HEADING}(\S+)", words) if HEADING in words else []


class Counts(NamedTuple):
    """The uses of words in a text, and the halves that words get from titles and the like."""

    in_text: Counter[str]
    elsewhere: dict[str, int]

    def halves(self, word: str) -> int:
        return min(self.in_text.get(word, 0) * TEXT_HALVES + self.elsewhere.get(word, 0), 255)


def of_capture(labels: str, parts: Iterable[Part]) -> Counts:
    halves: dict[str, int] = {}
    for line, weight in zip(labels.split("\n"), _LABEL_HALVES, strict=True):
        for word in line.split():
            halves[word] = halves.get(word, 0) + weight
    return Counts(uses(" ".join([part.words for part in parts])), halves)


def of_part(labels: str, part: Part) -> Counts:
    """A part is found by the title and the headings above it too."""
    title = labels.partition("\n")[0].split()[:_MOST_TITLE_WORDS]
    return Counts(uses(part.words), dict.fromkeys(title + heading_words(part.words), TEXT_HALVES))


class Analyser(dict[bytes, str]):
    """Remembers the words of each stretch between spaces, since most stretches recur."""

    def __init__(self, kept: int = 30_000) -> None:
        self._kept = kept

    def __missing__(self, stretch: bytes) -> str:
        if stretch.isalpha() and stretch[1:].islower() and len(stretch) < 40:
            words = stretch.decode().lower()
        else:
            text = stretch.decode(errors="replace")
            core = text.lstrip(_OPENING).rstrip(_CLOSING)
            words = self[core.encode()] if core != text else " ".join(_spellings(text))
        # A line of Chinese is one stretch of many words, which seldom recurs.
        if len(stretch) < _LONGEST_KEPT:
            if len(self) > self._kept:
                self.clear()
            self[stretch] = words
        return words

    def words(self, text: str) -> str:
        stretches = searchable(text).encode(errors="replace").translate(_TO_SPACES).split()
        return " ".join(filter(None, map(self.__getitem__, stretches)))

    def plain_words(self, text: str) -> str:
        return self.words(text).replace(f" {EXTRA}", " ")

    def labels(self, body: Body) -> str:
        capture = body.capture
        texts = (capture.title, " ".join(capture.tags), _address(body))
        return "\n".join(map(self.plain_words, texts))

    def parts(self, body: Body, count: int, start: Position) -> Iterator[tuple[Part, Position]]:
        """Each part that has passages, and the position after it."""
        width = len(body.text) // count + 1
        _, passage, word = start
        for ordinal, group in groupby(body.passages(start.offset), lambda span: span[0] // width):
            spans = [*group]
            words = f" {END} ".join([*self._of_passages(body, spans), ""]).rstrip()
            part = Part(ordinal, passage, word, array("I", chain(*spans)).tobytes(), words)
            passage, word = passage + len(spans), word + words.count(" ") + 1
            yield part, Position(spans[-1][1], passage, word)

    def _of_passages(self, body: Body, spans: Iterable[Span]) -> Iterator[str]:
        text, has_headings = body.text, bool(body.outline.headings)
        for start, end in spans:
            words = self.words(text[start:end])
            if has_headings and (above := body.headings_above(start)):
                more = dict.fromkeys(self.plain_words(" ".join(above[:-3:-1])).split())
                words = f" {HEADING}".join([words, *[*more][:_MOST_HEADING_WORDS]])
            yield words


def _spellings(stretch: str) -> Iterator[str]:
    for text, parts, joined in search_tokens(stretch):
        yield from parts
        if extra := joined or (text if is_acronym(text) else ""):
            yield EXTRA + extra


def _address(body: Body) -> str:
    """A file counts by its name and the folders that were added. The rest is the same for all."""
    capture = body.capture
    *folders, name = capture.path.split(os.sep)
    added = folders[max(len(folders) - body.outline.folders, 0) :]
    url: str = "" if capture.url.startswith("file:") else capture.url
    if "%" in url:
        from urllib.parse import unquote

        url = unquote(url)
    stem = name.rpartition(".")[0] or name
    return " ".join([url.partition("://")[2] or url, capture.domain, *added, stem])
