"""Superscripts and subscripts in plain text, so that ten to the third never reads "103".

A reader puts these marks around such text as it goes, and then has `settle` write them out.
"""

from __future__ import annotations

import re

# Noncharacters, which Unicode sets aside for a program's own use.
RAISE, END_RAISE, LOWER, END_LOWER = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_RAISED = re.compile(f"{RAISE}([^{RAISE}{END_RAISE}]*){END_RAISE}")
_LOWERED_AFTER_DIGIT = re.compile(rf"{LOWER}(?<=\d{LOWER})(?=\d)")
_MARKS = re.compile(f"[{RAISE}-{END_LOWER}]")
# Ordinals, signs such as ®, and references in brackets read well as they are.
_PLAIN = re.compile(r"st|nd|rd|th|[eè]re?|è?me|e|o|a|TM|\W*|\[.*\]")
_TERM = re.compile(r"[-−+]?[\w.,]+|\([^()]*\)")


def raised(text: str) -> str:
    return f"{RAISE}{text}{END_RAISE}"


def lowered(text: str) -> str:
    return f"{LOWER}{text}{END_LOWER}"


def settle(text: str) -> str:
    """Write 10^3 and x^(n+1). A subscript just joins its word, as in H2O, unless in 101_2."""
    if RAISE not in text and LOWER not in text and END_RAISE not in text and END_LOWER not in text:
        return text
    text = text.replace(END_RAISE + RAISE, "").replace(END_LOWER + LOWER, "")
    return _MARKS.sub("", _LOWERED_AFTER_DIGIT.sub("_", _RAISED.sub(_power, text)))


def grouped(term: str) -> str:
    """The term in brackets, unless it is a single number or name."""
    return term if _TERM.fullmatch(term) else f"({term})"


def _power(found: re.Match[str]) -> str:
    term = found[1].strip()
    if _PLAIN.fullmatch(term):
        return found[1]
    following = found.string[found.end() : found.end() + 1]
    return f"^{grouped(term)}" + (" " if found[1][-1].isspace() or following.isalnum() else "")
