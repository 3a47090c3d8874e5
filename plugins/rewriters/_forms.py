"""The other forms of a word, and the longer words that begin with it, that the library has."""

from __future__ import annotations

import heapq
import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from cortive_kit import Term, Vocabulary
from cortive_kit.text import irregular_forms, is_unspaced, stem

# A word that the library lacks was probably meant as the start of others.
_MOST_RELATIVES, _MOST_COMPLETIONS, _CHEAP_CAPTURES = 12, 50, 300
_SHORTEST_PREFIX = 3
# What a form can have from its stem's last letter on. Stemming every longer word would be slow.
_ENDINGS = re.compile(
    r"[a-z]{0,3}(?:[deils]|y|ing|ness|ful|less|ous|iv|i[sz]|at|ion|tion|al|it|abl|ibl|abil|ibil|[ae]n[ct]"
    r"|ment|ism|er|or|ic)*"
)


def is_plain_word(term: Term) -> bool:
    return " " not in term.word and not term.word.isupper() and not is_unspaced(term.word)


def with_forms(term: Term, vocabulary: Vocabulary, language: str) -> Term:
    word = term.word
    if len(word) < _SHORTEST_PREFIX and not irregular_forms(word):
        return term
    if not word.isascii() or language != "en" or not term.text.isascii():
        near, forms, cousins = _foreign(word, vocabulary)
    else:
        near, forms, cousins = _english(word, vocabulary)
    forms = {*forms, *term.forms} - {word}
    longer = {w for w in near if w.startswith(word)} if len(word) >= _SHORTEST_PREFIX else set()
    relatives = commonest((longer | cousins) - forms - {word}, near, word in near)
    return replace(
        term,
        forms=tuple(sorted(forms)),
        relatives=tuple(dict.fromkeys([*term.relatives, *relatives])),
    )


def commonest(words: set[str], counts: Mapping[str, int], is_known: bool) -> list[str]:
    is_costly = is_known and sum(counts[word] for word in words) > _CHEAP_CAPTURES
    most = _MOST_RELATIVES if is_costly else _MOST_COMPLETIONS
    return heapq.nlargest(most, sorted(words), key=counts.__getitem__)


def _english(word: str, vocabulary: Vocabulary) -> tuple[Mapping[str, int], set[str], set[str]]:
    base = stem(word)
    # A stem's last letter may be one that the forms swap: strategi, strategy.
    root = base[:-1] if base[-1] in "ie" and len(base) > 3 else base
    near = dict(vocabulary.starting_with(root)) if len(root) >= _SHORTEST_PREFIX else {}
    forms = {
        other
        for other in near
        if len(other) <= len(base) + 8
        and _ENDINGS.fullmatch(other, len(base) - 1)
        and stem(other) == base
    }
    if not word.startswith(root) and len(word) >= _SHORTEST_PREFIX:
        near.update(vocabulary.starting_with(word))
    extra = [
        *irregular_forms(word),
        *([f"{base[:-1]}y", f"{base[:-1]}ying"] if base[-1] == "i" else []),
    ]
    extra += [f"{base}ing"] if len(base) < _SHORTEST_PREFIX else []
    return near, forms | {other for other in extra if vocabulary.count(other)}, set()


def _foreign(word: str, vocabulary: Vocabulary) -> tuple[Mapping[str, int], set[str], set[str]]:
    """With no stemmer, words that differ only in a short ending count as forms of each other."""
    near = vocabulary.starting_with(word[: 3 if len(word) < 5 else 4 if len(word) < 8 else 5])
    forms, cousins = set(), set()
    for other in near:
        shared = sum(takewhile(bool, map(str.__eq__, word, other)))
        ending = max(len(word), len(other)) - shared
        if word.isalpha() and ending <= min(3, shared - 2) and (shared > 3 or not word.isascii()):
            forms.add(other)
        elif shared >= 5 and word.isalpha():
            cousins.add(other)
    return near, forms, cousins
