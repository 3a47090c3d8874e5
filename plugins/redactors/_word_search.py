"""Finds hundreds of words in a text at a few nanoseconds a character.

One alternation of all the words is slow to compile and is tried at every position. A pattern that
starts with a fixed character is skipped to in a tight C loop. So each word is filed under a short
fragment that starts at one of its rarer letters, and there is one small pattern for each such letter.
"""

import re
from collections.abc import Iterable

from ._scan import rule

# Rare letters, in an order that lets few of them serve many words. Other scripts rank before all.
_PREFERENCE = "kpwzvgcjxbfmlhduyqsrnoiate" + "фючжшщцхйгбязыьупдмклврстниаео" + "аيلاéá _-'"
_RANK = {letter: rank for rank, letter in enumerate(_PREFERENCE, 1)}
_FRAGMENT = 4
_ASCII = bytes(range(128))


class WordSearch:
    """Looks for lower-case words anywhere in lower-case text, even inside longer words."""

    def __init__(self, words: Iterable[str]) -> None:
        self._filed: dict[str, list[tuple[str, int]]] = {}
        for word in words:
            anchor = min(_anchors(word), key=lambda letter: _RANK.get(letter, 0))
            offset = word.index(anchor)
            self._filed.setdefault(word[offset : offset + _FRAGMENT], []).append((word, offset))
        endings: dict[str, list[str]] = {}
        for fragment in sorted(self._filed, key=len, reverse=True):
            endings.setdefault(fragment[0], []).append(re.escape(fragment[1:]))
            # The longest fragment wins in the pattern, so it answers for its beginnings too.
            for length in range(1, len(fragment)):
                self._filed[fragment] += self._filed.get(fragment[:length], ())
        self._rules = [(a, rule(f"{re.escape(a)}(?:{'|'.join(e)})")) for a, e in endings.items()]

    def find(self, text: str, letters: str) -> list[tuple[int, str]]:
        """Each start and word, in no order. Only words filed under one of `letters` are sought."""
        found = []
        for anchor, fragments in self._rules:
            if anchor in letters:
                for match in fragments.finditer(text):
                    position = match.start()
                    for word, offset in self._filed[match[0]]:
                        if position >= offset and text.startswith(word, position - offset):
                            found.append((position - offset, word))
        return found


def beyond_ascii(text: str) -> str:
    """The characters of `text` that are not ASCII: in most texts, a handful."""
    return text.encode(errors="ignore").translate(None, _ASCII).decode()


def _anchors(word: str) -> str:
    if word.isascii():
        return word[:-2] or word[0]
    return beyond_ascii(word[:-1]) or word[-1]
