"""Finds what in an English sentence could be kept: all of it, or a clause beside a request."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ._sentences import is_statement
from ._tokens import tokens

_JOINT = re.compile(
    r"(?:[,;]| [-–—]) (?:(?:so|and|but|because|since|as) )?"
    r"| (?:so|because|since|given(?: that|(?= (?:i|we|my|our)\b))) "
    r"| and (?=i need\b)"
    r"| (?=(?:can|could) (?:you|u)\b|(?:what|how) (?:should|can|do)\b|any (?:ideas|tips)\b)",
    re.IGNORECASE,
)
_MOST_JOINTS = 4
_LONGEST_SENTENCE = 500
_ASKING = frozenset(("ORDER", "ASK", "BE", "DO", "CAN", "WOULD", "MUST"))
_POLITE = re.compile(r"(?:\w+,? )?(?:can|could|would|will) (?:you|u) .{1,400}$", re.IGNORECASE)
_REMEMBER = re.compile(
    r"(?:(?:ok|okay|oh|also|and|but|btw|please|i (?:want|need) you to),? )*"
    r"(?:remember|(?:keep|bear) in mind|(?:don['’]?t|do not|never) forget|make a note)"
    # "Remember that bug we fixed" recalls something, and asks for nothing.
    r"(?:(?: this)?:| that(?! (?:time|day|one|thing|(?!if|when|\w+ly)\w+ (?:we|i|you))\b)) \S+ \S",
    re.IGNORECASE,
)
_LIMITED = re.compile(
    r"\b(?:(?<!from )(?<!as of )to(?:day|night|morrow)|(?:for|right) now|at the moment|temporarily"
    r"|for the (?:time being|moment|next|rest of (?!my life))"
    r"|for (?:a few|a couple of|\w+) (?:days|weeks)(?! (?:a|each|every|per)\b)"
    r"|(?:until|till) (?:i (?:say|tell you)(?: to)? stop|we(?:['’]re| are) (?:done|finished))"
    r"|this (?:once|time|morning|afternoon|evening|week|weekend|month"
    r"|chat|conversation|session))\b",
    re.IGNORECASE,
)
# People leave out the question mark.
_QUESTION = re.compile(
    r"(?:(?:am|is|are|was|were|do|does|did|should|can|could) (?:i|we|my|our|it|this|there)"
    r"|(?:what|when|where|which|who|why|how)(?:['’]?s| is| are| do| does| did| should| can))\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(?:if|when\w*|unless|before|after|once|based on)\b", re.IGNORECASE)


def asks_to_remember(sentence: str) -> bool:
    """Whether it is a plain "remember that", with no limit in time."""
    is_request = bool(_REMEMBER.match(sentence)) and not _LIMITED.search(sentence)
    return is_request and is_statement(sentence) and len(sentence.split()) <= 60


def can_last(text: str) -> bool:
    """Nothing with a limit in time can. Of questions, only "could you always…?" and its like."""
    is_told = is_statement(text) and not _QUESTION.match(text)
    return (is_told or bool(_POLITE.match(text))) and not _LIMITED.search(text)


def beside_requests(sentence: str) -> Iterator[tuple[str, str]]:
    """Each clause with the request beside it, as in "I'm vegan" and "what can I cook?"."""
    if len(sentence) > _LONGEST_SENTENCE:
        return
    for joint in islice(_JOINT.finditer(sentence), _MOST_JOINTS):
        first, second = sentence[: joint.start()], sentence[joint.end() :]
        if _is_request(first) != _is_request(second):
            clause, request = (second.rstrip("?"), first) if _is_request(first) else (first, second)
            if can_last(clause) and " " in clause and not _CONDITION.match(clause):
                yield clause, request


def _is_request(clause: str) -> bool:
    opening = tokens(clause[:60])[:2]
    if [token.word for token in opening] == ["i", "need"]:
        return True
    if [token.kind for token in opening[1:]] == ["NOT"]:
        return False
    return any(token.kind in _ASKING or token.word == "any" for token in opening[:1])
