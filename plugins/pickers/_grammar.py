"""Pieces that the rules for English share."""

from __future__ import annotations

import re

PAST = (
    r"(?!need|feed|embed|exceed|proceed|speed|seed)\w+ed\b|(?:been|seen|heard|had|was|were|did|done"
    r"|got|gotten|said|saw|knew|known|thought|felt|found|made|meant|told|went|gone|took|taken|came"
    r"|gave|sent|left|met|ran|wrote|understood|bought|paid|would|could)\b"
)
#: A short stretch of time.
SPAN = (
    r"(?:a (?:while|bit|moment)|(?:an?|one|two|three|four|five|six|ten|\d+|a few|a couple of)"
    r" (?:more )?(?:days?|weeks?)|the (?:day|night|week|weekend|month))"
)
#: Limits what is said to the conversation or to the work in hand.
THIS_CHAT = (
    r"\b(?:for|during|over|in) (?:just |only )?the (?:next|following|coming) (?!version|release)\w"
    r"|\bfor the (?:rest|remainder|duration) of (?!my life)"
    r"|\b(?:for|in|during|throughout|within) (?:just |only )?(?:this|the current|today's) (?:one"
    r"|case|task|answer|reply|chat|conversation|session|thread|demo|exercise|ticket|pr|run|test|quiz"
    r"|game|round|question|message|call|meeting|interview|review|experiment|lesson|draft"
    r"|snippet|file|function|script|example|essay|e-?mail|letter|post|document|problem)\b"
    r"|\b(?:this (?:chat|conversation|session|time|once)|today) only\b"
    r"|\b(?:until|till) (?:i (?:say|tell you(?: to)?) stop|we(?:'re| are) (?:done|finished))"
)


def rule(*choices: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{choice})" for choice in choices), re.IGNORECASE)
