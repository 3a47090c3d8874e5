"""What kind of message it is, whatever the library holds: a wish for knowledge, or something else.

Two logistic models read an English message's words, and its embedding if that comes from the model
that they were fitted for. Each gives the logarithm of the odds that the message asks for something
saved: against an everyday prompt, and against an order, a report or a reaction at work.
"""

from __future__ import annotations

import math
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cortive_kit import Gating
from cortive_kit.text import is_common, is_filler, language, words

from . import _fitted

WEIGHTS = Path(__file__).with_name("form.tsv")
BIAS = "(bias)"
_MOST_TOKENS = 60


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


def with_meaning(form: Form, gating: Gating) -> Form | None:
    """None unless the message was embedded by the model that the weights are for."""
    if gating.vector is None or gating.model != _fitted.MODEL:
        return None
    inputs = [*map(float, gating.vector), 1.0]
    readings = zip(form, _fitted.FORM_WITH_MEANING, strict=True)
    return Form(*(sum(map(float.__mul__, [odds, *inputs], weights)) for odds, weights in readings))


@cache
def _table() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in WEIGHTS.read_text("utf-8").splitlines()[1:])
