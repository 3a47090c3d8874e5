"""Pieces that the rules for English share."""

from __future__ import annotations

import re

PAST = (
    r"(?!need|feed|embed|exceed|proceed|speed|seed)\w+ed\b|(?:been|seen|heard|had|was|were|did|done"
    r"|got|gotten|said|saw|knew|known|thought|felt|found|made|meant|told|went|gone|took|taken|came"
    r"|gave|sent|left|met|ran|wrote|understood|bought|paid|would|could)\b"
)


def rule(*choices: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{choice})" for choice in choices), re.IGNORECASE)
