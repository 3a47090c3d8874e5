"""Turns masked text into the words that the index and the word engines keep of it."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator

from ..text import HIDDEN, PRIVATE, is_filler
from ..text._words import Token, tokens

_OPENING, _CLOSING = "\"'([{<*“‘", "\"')]}>*”’.,;:!?"
# No word holds one of these. Cutting at them gives pieces that recur, in code and addresses too.
_SEPARATORS = b'!"$%()*/:;<=>?[\\]^`{|}~'
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_THOUSANDS_SPACES = "\xa0\u2009\u202f"
_VERSION_MARK = re.compile(r"(?<![\w.])[vV](?=\d+\.\d)")
# It stands before a second spelling of the words before it, as in "wi fi wifi".
_SECOND_SPELLING = re.compile(rb"\0([^ ]+) ")
_PLAIN_WORD = re.compile(rb"[A-Za-z0-9][a-z0-9]{0,39}")
_LONGEST_KEPT, _MOST_KEPT = 60, 300_000


def searchable(text: str) -> str:
    """Blank the marker, and keep a typeset 8 900 in one piece. Every offset stays as it is."""
    if not text.isascii() and any(space in text for space in _THOUSANDS_SPACES):
        text = re.sub(rf"[{_THOUSANDS_SPACES}](?<=\d.)(?=\d{{3}}\b)", ",", text)
    if "[" in text:
        text = text.replace(HIDDEN, " " * len(HIDDEN)).replace(PRIVATE, " " * len(PRIVATE))
    return text


def search_tokens(text: str) -> Iterator[Token]:
    """The tokens of a query or a capture, in which v2.7.1 is 2.7.1."""
    return tokens(_VERSION_MARK.sub("", text) if "." in text else text)


def is_acronym(text: str) -> bool:
    """WHO and IT are indexed in capitals as well, which tells them from the filler words."""
    return 1 < len(text) < 5 and text.isupper() and is_filler(text.lower())


def long_hash(data: bytes) -> int:
    """A number of 62 bits, which is 0 only for no data."""
    return 1 + (zlib.crc32(data) << 30 ^ zlib.crc32(data[::-1])) if data else 0


class Analyser(dict[bytes, bytes]):
    """Remembers the words of each stretch between spaces, since most stretches recur."""

    def __missing__(self, stretch: bytes) -> bytes:
        if _PLAIN_WORD.fullmatch(stretch):
            words = stretch.lower() + b" "
        else:
            text = stretch.decode(errors="replace")
            core = text.lstrip(_OPENING).rstrip(_CLOSING)
            words = self[core.encode()] if core != text else "".join(_spellings(text)).encode()
        # A line of Chinese is one stretch of many words, which seldom recurs.
        if len(stretch) < _LONGEST_KEPT:
            if len(self) > _MOST_KEPT:
                self.clear()
            self[stretch] = words
        return words

    def words(self, text: str) -> bytes:
        """Each word and a space. Second spellings come last, to keep a phrase in one piece."""
        if not text:
            return b""
        stretches = searchable(text).encode(errors="replace").translate(_TO_SPACES).split()
        words = b"".join(map(self.__getitem__, stretches))
        if b"\0" not in words:
            return words
        pieces = _SECOND_SPELLING.split(words)
        return b"".join(pieces[::2]) + b" ".join(pieces[1::2]) + b" "

    def name_hash(self, text: str) -> int:
        """A hash that is the same for a title and for that title as people type it."""
        return long_hash(self.words(text.lower().replace("-", " ").replace("_", " ")))


def _spellings(stretch: str) -> Iterator[str]:
    for text, parts, joined in search_tokens(stretch):
        yield from (f"{part} " for part in parts)
        if second := joined or (text if is_acronym(text) else ""):
            yield f"\0{second} "
