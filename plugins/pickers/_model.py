"""Judges English sentences with three logistic models, whose weights are in `weights.tsv`.

One says whether a statement lasts. One says whether a sentence disowns the message around it, as
another's words, fiction, a supposition or a rule for a while. One hears a wish for privacy.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ._clauses import asks_to_remember, beside_requests, can_last
from ._features import features
from ._sentences import split
from ._tokens import is_english

WEIGHTS = Path(__file__).with_name("weights.tsv")
# The least chance that a statement both lasts and is the user's own.
SURE_ENOUGH = 0.5
_SURELY_PRIVATE = 0.8


class Chances(NamedTuple):
    lasting: float
    disowning: float
    private: float


def lasting(sentences: list[str]) -> Iterator[str]:
    """The statements to keep from one run of sentences."""
    judged = {sentence: chances(sentence) for sentence in sentences}
    own = _ownership(judged)
    if own < SURE_ENOUGH:
        return
    for sentence, whole in judged.items():
        if asks_to_remember(sentence):
            yield sentence
        elif clause := _lasting_clause(sentence, SURE_ENOUGH / own):
            yield clause
        elif can_last(sentence) and whole.lasting >= SURE_ENOUGH / own:
            yield sentence


def is_disowned(sentences: list[str]) -> bool:
    return _ownership({sentence: chances(sentence) for sentence in sentences}) < SURE_ENOUGH


def _ownership(judged: dict[str, Chances]) -> float:
    """The chance that the sentences are the user's own, and meant."""
    # "Remember that my character is called Vex" asks for it, and casts nothing in doubt.
    doubts = (judged[text].disowning for text in judged if not asks_to_remember(text))
    # Doubt counts twice, since to keep another's words is worse than to keep a passing remark.
    return (1 - max(doubts, default=0)) ** 2


def _lasting_clause(sentence: str, least: float) -> str:
    """A request that lasts as well is a rule, and stays with its reason."""
    for clause, request in beside_requests(sentence):
        if chances(clause).lasting >= least:
            is_rule = can_last(sentence) and chances(request).lasting >= least
            return sentence if is_rule else clause
    return ""


def sounds_private(message: str) -> bool:
    lines = (" ".join(line.split()) for line in message.splitlines())
    sentences = {sentence for line in lines for sentence in split(line)}
    others = (sentence for sentence in sentences if not asks_to_remember(sentence))
    return any(chances(sentence).private >= _SURELY_PRIVATE for sentence in others)


def chances(sentence: str) -> Chances:
    if not is_english(sentence):
        return Chances(0, 0, 0)
    table = _table()
    rows = [table[name].split("\t") for name in sorted(features(sentence)) if name in table]
    return Chances(*map(_chance, zip(*rows, strict=True)))


def _chance(weights: Iterable[str]) -> float:
    return (1 + math.tanh(sum(map(float, weights)) / 2)) / 2


@cache
def _table() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in WEIGHTS.read_text("utf-8").splitlines()[1:])
