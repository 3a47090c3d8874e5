"""Gives a message the subject of the earlier ones, if it leans on them. The rules are English."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl
from cortive_kit.text import HIDDEN, is_common, keywords

_BORROWED_WEIGHT, _FADING, _EVERYDAY_WEIGHT = 0.7, 0.8, 0.8
_MOST_MESSAGES, _MOST_WORDS, _WORDS_OF_A_SUBJECT = 3, 14, 4
# A pointer that comes after this many words of substance points at one of those.
_MOST_BEFORE_A_POINTER, _MOST_RARE_BEFORE_A_POINTER = 7, 1
_MOST_RARE_WORDS = 4
# A short question names no subject if each of its words is in this many captures or more.
_WORDS_OF_A_SHORT_QUESTION, _CAPTURES_OF_A_VAGUE_WORD = 5, 4

_REACTION = r"(?:ok(?:ay)?|oh|oops|so|cool|thanks|nice|great|right|hm+|ugh|works|yes|no)"
_ONLY_A_REACTION = rf"[^\w?]*(?:(?:{_REACTION}|thank you|got it|perfect)\b[^\w?]*)*"
_NEW_SUBJECT = (
    rf"\W*(?:(?:{_REACTION}|and|now)\W+)*"
    r"(?:unrelated|separately|anyway|by the way|btw|never ?mind|forget (?:that|it)"
    r"|(?:on )?(?:an? )?(?:different|new|other|another|separate) (?:question|topic|thing|note))\b"
)
_CONTINUATION = (
    rf"\W*(?:{_REACTION}\W+)*"
    r"(?:and|but|or|then|now|since then|what about|how about|what if|what else|same|even"
    r"|(?:for|in|on|with|without|from) (?!wh|how)[^,.]{0,40}\?$)(?!\w)"
)
_PERSONS = ("he", "she", "him", "her", "his")
_POINTER = (
    rf"\b(?:it|its|that|these|those|they|them|their|{'|'.join(_PERSONS)}|instead|though|so far|both"
    r"|(?:this|each|ones?|the (?:same|rest|former|latter|first|second|last|next))"
    r"(?= *(?:[?.,]|$| (?:one|is|was|in|on|at|for|with|without|to|work|mean)\b))"
    r"|(?<!is )(?<!are )there(?!'s| (?:is|are|was|were)\b)|the others?|(?:too|also|again)\W*$)\b"
)
# These hold what looks like a pointer, and is none.
_NO_POINTER = (
    r"\b(?:(?<=is )it(?= (?:possible|ok|okay|safe|true))|it(?= (?:take|cost) to)|(?<=time is )it"
    r"|(?:so|such|now|something|anything|says?|warns?|think|know|sure) that"
    r"|(?:the|an?|some|any) (?:[\w-]+ ){1,2}that(?= \w))\b"
)


def leans(message: str) -> bool:
    """Whether the message cannot be understood alone."""
    text = " ".join(message.lower().replace("’", "'").split())
    if re.match(_NEW_SUBJECT, text) or re.fullmatch(_ONLY_A_REACTION, text):
        return False
    if re.match(_CONTINUATION, text) or not keywords(text):
        return True
    text = re.sub(_NO_POINTER, lambda found: found[0].rpartition(" ")[0], text)
    if not (pointer := re.search(_POINTER, text)) or _rare(text) > _MOST_RARE_WORDS:
        return False
    before = text[: pointer.start()]
    most_rare = 0 if pointer[0] in _PERSONS else _MOST_RARE_BEFORE_A_POINTER
    return len(keywords(before)) <= _MOST_BEFORE_A_POINTER and _rare(before) <= most_rare


def _rare(text: str) -> int:
    return sum(word.isalpha() and not is_common(word) for word in keywords(text))


def _is_vague(message: str, vocabulary: Vocabulary) -> bool:
    """Whether it is a short question that fits many captures, as "how much water?" does."""
    typed = message.lower().split()
    if len(typed) > _WORDS_OF_A_SHORT_QUESTION or not _is_question(message):
        return False
    # "My" and "our" give it a subject, and a word may be cut short, as in "oven temp?".
    counts = (sum(vocabulary.starting_with(word).values()) for word in keywords(message))
    is_new = re.match(_NEW_SUBJECT, message.lower()) or not {"my", "our"}.isdisjoint(typed)
    return not is_new and all(count >= _CAPTURES_OF_A_VAGUE_WORD for count in counts)


def _is_question(message: str) -> bool:
    return "?" in message or bool(re.match(r"(?i)\W*(?:wh|how\b)", message))


def add_subject(query: Query, vocabulary: Vocabulary) -> Query:
    lacks_one = query.earlier and (leans(query.text) or _is_vague(query.text, vocabulary))
    if not (lacks_one and (taken := _subject(query.earlier))):
        return query
    terms = {term.word: term for term in query.terms}
    for age, message in enumerate(reversed(taken)):
        for word in keywords(message)[:_MOST_WORDS]:
            weight = _BORROWED_WEIGHT * _FADING**age * (_EVERYDAY_WEIGHT if is_common(word) else 1)
            terms.setdefault(word, Term(word, word, weight=weight, borrowed=True))
    return replace(query, terms=tuple(terms.values()), context="\n".join(taken))


def _subject(earlier: Sequence[str]) -> list[str]:
    """The last messages, back to one that sets a subject: a question, or a longer remark."""
    taken: list[str] = []
    for message in filter(keywords, (each.replace(HIDDEN, "") for each in reversed(earlier))):
        taken.insert(0, message)
        sets_a_subject = _is_question(message) or len(keywords(message)) >= _WORDS_OF_A_SUBJECT
        if len(taken) == _MOST_MESSAGES or (sets_a_subject and not leans(message)):
            break
    return taken


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("follow_ups", add_subject, order=25)
