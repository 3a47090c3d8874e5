"""Finds hundreds of words in a text at a few nanoseconds a character.

One alternation of all the words is slow to compile, and is tried at every position. A pattern that
starts with a fixed character is skipped to in a tight C loop. So each word is filed under a short
fragment around one of its letters, and there is one small pattern for each such letter.
"""

import re
from collections.abc import Iterable

from ._patterns import rule
from ._views import beyond_ascii

# Rare letters first, in an order that lets few serve many words. Other scripts rank before all.
_PREFERENCE = (
    "pkwcgsbhzvjxfmlduyqrnoiate" + "пкючжшщцхфйгбязыьудмлврстниаео" + "يلاéá./ _-'0123456789"
)
_RANK = {letter: rank for rank, letter in enumerate(_PREFERENCE, 1)}
_CHEAP = frozenset(_PREFERENCE[:8])
_FRAGMENT = 5
_FREQUENT = frozenset("code your first were number account national verification identity".split())


class WordSearch:
    """Looks for lower-case words anywhere in lower-case text, even inside longer words."""

    def __init__(self, words: Iterable[str]) -> None:
        self._filed: dict[str, list[tuple[str, int]]] = {}
        branches: dict[str, set[tuple[str, str]]] = {}
        for word in words:
            offset, lead, fragment = _fragment(word)
            self._filed.setdefault(fragment, []).append((word, offset))
            branches.setdefault(fragment[0], set()).add((fragment, lead))
        # The longest fragment wins in a pattern, so it answers for its beginnings too.
        for fragment in sorted(self._filed, key=len, reverse=True):
            for length in range(1, len(fragment)):
                self._filed[fragment] += self._filed.get(fragment[:length], ())
        self._rules = [(letter, _rule(letter, each)) for letter, each in branches.items()]

    def find(self, text: str, letters: str) -> list[tuple[int, str]]:
        """Each start and word, in no order. Only words filed under one of `letters` are sought."""
        found = []
        for letter, fragments in self._rules:
            if letter in letters:
                for match in fragments.finditer(text):
                    position = match.start()
                    for word, offset in self._filed[match[0]]:
                        if position >= offset and text.startswith(word, position - offset):
                            found.append((position - offset, word))
        return found


def _fragment(word: str) -> tuple[int, str, str]:
    """Where the word's fragment starts, the letters before it if it is short, and the fragment."""
    parts = word.replace("_", " ").replace("-", " ").split()
    if word.isascii():
        telling = [part for part in parts if len(part) > 3 and part not in _FREQUENT]
        part = telling[0] if telling else word
        letters = part[:-1] if not _CHEAP.isdisjoint(part[:-1]) else part
    else:
        part = max((part for part in parts if not part.isascii()), key=len)
        letters = beyond_ascii(part)
    index = part.index(min(letters, key=lambda letter: _RANK.get(letter, 0)))
    fragment = part[index : index + _FRAGMENT]
    lead = part[max(0, index + len(fragment) - _FRAGMENT) : index]
    return word.index(part) + index, lead, fragment


def _rule(letter: str, branches: set[tuple[str, str]]) -> re.Pattern[str]:
    endings = [
        re.escape(fragment[1:]) + (f"(?<={re.escape(lead + fragment)})" if lead else "")
        for fragment, lead in sorted(branches, key=lambda branch: (-len(branch[0]), branch))
    ]
    return rule(f"{re.escape(letter)}(?:{'|'.join(endings)})")
