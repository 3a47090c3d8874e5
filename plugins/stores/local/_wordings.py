"""Reduces the wordings of one statement to one form.

Only grammar is rewritten, and the order of the remaining words counts: "milk chocolate" is not
"chocolate milk".
"""

from __future__ import annotations

import re

_PREFER = r"(?:prefer|like|love|enjoy|want)s?"
_REPLIES = r"(?:answers|replies|responses)"
# They are applied in order, to text in small letters.
_REWRITES = (
    (r",? (?:btw|by the way|fyi|lol|tbh|just so you know|for the record)$", ""),
    (r"^(we .+) here$", r"\1"),
    (r"^im ", "i'm "),
    (r"\b(do|does|ca)nt\b", r"\1n't"),
    (r"\b(?:the )?user's\b", "my"),
    (r"\b(?:the user|^user)\b", "i"),
    (r"\bcan't\b|\bcannot\b", "can not"),
    (r"n't\b", " not"),
    (r"(?<=\bi)'m\b|(?<=\bwe)'re\b", " is"),
    (r"'ve got\b|'ve\b|\bha(?:ve|s) got\b|\bhas\b", " have"),
    (r"\b(?:am|are)\b", "is"),
    (r"'s (?=(?:an?|the|at|in|on|due|called|allergic) )", " is "),
    (r"\b(?:an?|the|really|very|strongly|generally|currently|please|do|does) ", ""),
    (r" +", " "),
    (r"^(.+) is (?:what|where|who) ((?:i|we) .+)$", r"\2 \1"),
    (r"^(.+) is preferred(?: by (?:i|me))?$", r"i prefer \1"),
    (rf"^what (i|we) ({_PREFER}|use|uses) is (.+)$", r"\1 \2 \3"),
    (r"^(?!my |our )(.+) is ((?:my|our) [\w ]+)$", r"\2 is \1"),
    (r"^(?:my preference is(?: for)?|i have preference for|i is (?:big )?fan of) ", "i prefer "),
    (r"^i (?:prefers?|likes?|loves?|enjoys?) ", "i prefer "),
    (rf"^(?:i wants?|(?:always )?give me) (?=.*\b{_REPLIES}\b)", "i prefer "),
    (rf"^(?:always )?keep (?:your )?({_REPLIES}) (\w+)$", r"i prefer \2 \1"),
    (r"^i prefer (?:my |their |your )?(\w+) (?:(?:that|which) is|to be|kept) (\w+)$",
     r"i prefer \2 \1"),
    (r"^i prefer (?:my|their) (coffee|tea|answers|replies) (\w+)$", r"i prefer \2 \1"),
    (r"^i prefer (?:using|to use) ", "i prefer "),
    (r"^(i prefer .+) (?:rather than|instead of) ", r"\1 over "),
    (r"^(.+) have (\w+) allergy$", r"\1 is allergic to \2"),
    (r"^(.+) have allergy to ", r"\1 is allergic to "),
    (r"^(i|we) (?:is (?:based|living)|resides?) in ", r"\1 live in "),
    (r"^(?:i (?:works?|is working) (?:at|for)|my employer is) ", "i work at "),
    (rf"\b{_REPLIES}\b", "answers"),
    (r"\b(?:brief|concise|terse) answers", "short answers"),
    (r"(?<=[a-z]{2}[^s\W])s\b", ""),
)  # fmt: skip


def plain_wording(said: str) -> str:
    """The form that a statement, given without its lead-in, shares with its rewordings."""
    text = " ".join(said.casefold().split())
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return text
