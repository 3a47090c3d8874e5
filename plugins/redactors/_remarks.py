"""Tells what is said about a password (expired, inchangé) from what is chosen as one (marmalade).

People choose things and names. Remarks are adjectives and forms of verbs, which show in how a word
begins and ends. benchmarks/redaction_endings.py fits the weights.
"""

import functools

from cortive_kit.text import is_coined, is_concrete

from ._ordinary import DESCRIPTIONS, GLUE, NOUNS
from ._patterns import rule, weights

# The more firmly a label points to a word, the higher the bar for sparing it.
PERHAPS, SURELY, PLAINLY, INFLECTED = -5, 10, 17, 30
_PAIR = rule(r"[a-z]+-[a-z]+(?:ed|ble|ive|ing)")  # hard-coded
_COMPOUND = rule(r".{3,}['’]s|.+-(?:only|free|proof|specific|safe)|(?:ci|non)-.+")


def edges(word: str) -> set[str]:
    marked = f"<{word}>"
    return {marked, marked[:3], marked[:4], *(marked[-size:] for size in range(1, 7))}


@functools.lru_cache(maxsize=4096)
def is_remark(word: str, bar: int = SURELY) -> bool:
    """Whether the log odds for a lower-case word, in tenths, are above `bar`."""
    word = word.partition("-")[2] if _PAIR.fullmatch(word) else word
    if word in NOUNS or word in GLUE or is_concrete(word) or is_coined(word):
        return False
    if (word in DESCRIPTIONS and bar < INFLECTED) or _COMPOUND.fullmatch(word):
        return True
    tenths = (int(weights("endings.tsv").get(edge, 0)) for edge in edges(word))
    return word.isalpha() and sum(tenths) > bar
