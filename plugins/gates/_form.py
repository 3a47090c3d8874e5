"""What kind of message it is, whatever the library holds: a wish for knowledge, or something else.

Two logistic models read an English message's words. Each gives the log odds that the message asks
for something saved: against an everyday prompt, and against an order, a report or a reaction.
"""

from __future__ import annotations

import math
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cortive_kit.text import is_common, is_filler, language, words

WEIGHTS = Path(__file__).with_name("form.tsv")
BIAS = "(bias)"
_MOST_TOKENS, _MOST_KEYWORDS = 60, 5
# In log odds. A message's form cannot stand in for a match, so it earns few points.
_MOST_FOR_ASKING, _SURELY_NOT, _SURELY_NO_WORK = 3.0, -5.0, 4.0
_QUESTION_WORDS = frozenset(
    """what when where which who whose why how was wann wo wohin woher welche welcher welches
    welchen welchem wer wem wen warum wie wieviel quand quel quelle quels quelles qui quoi combien
    comment pourquoi cuando cual cuanto cuantos cuanta cuantas donde quien como quando quale quanto
    quanti dove chi qual quantos onde quem wanneer waar welke hoe hoeveel""".split()
)


class Form(NamedTuple):
    against_everyday: float
    against_work: float


def features(message: str) -> set[str]:
    """A message that is not English has none."""
    typed = words(message[:2000])
    if language(typed) != "en" or 3 * sum(not word.isascii() for word in typed) > len(typed):
        return set()
    found = re.findall(r"[a-z]+(?:'[a-z]+)?|\d+|[?,:!.`]", message.lower().replace("’", "'"))
    tokens = found[:_MOST_TOKENS] or ["."]
    shapes = ["START", *map(_shape, tokens), "END"]
    length = f"LENGTH {min(int(math.log2(len(tokens))), 5)}"
    return {BIAS, length, f"FIRST {tokens[0]}", *tokens, *map(" ".join, pairwise(shapes))}


def _shape(token: str) -> str:
    """Filler and punctuation stand for themselves, so that pairs show the build of a sentence."""
    if token.isdigit():
        return "NUMBER"
    if not token[0].isalpha() or is_filler(token.partition("'")[0]):
        return token
    return "COMMON" if is_common(token) else "RARE"


def of_words(message: str) -> Form | None:
    if not (found := features(message)):
        return None
    table = _table()
    rows = [table[feature].split("\t") for feature in sorted(found) if feature in table]
    return Form(*(sum(map(float, column)) for column in zip(*rows, strict=True)))


def signals(message: str, form: Form | None) -> dict[str, float]:
    """A question and a few bare keywords can be told in any language."""
    typed, form = words(message[:2000]), form or Form(0, 0)
    code = language(typed)
    is_question = "?" in message or "？" in message or not _QUESTION_WORDS.isdisjoint(typed[:2])
    # Keywords may follow "the" or "my", but a report such as "the tests failed" starts so too.
    spoken = typed if form.against_work < 0 else typed[1:]
    is_bare = not any(is_filler(word, code) for word in spoken if word.isalpha() and len(word) > 1)
    return {
        "asking": min(max(form.against_everyday, _SURELY_NOT), _MOST_FOR_ASKING),
        "work": _SURELY_NO_WORK - min(max(form.against_work, _SURELY_NOT), _SURELY_NO_WORK),
        "question": float(is_question),
        "keywords": float(is_bare and len(message.split()) <= _MOST_KEYWORDS),
    }


@cache
def _table() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in WEIGHTS.read_text("utf-8").splitlines()[1:])
