"""A statement without the words that only introduce it."""

from __future__ import annotations

import re

_LEAD_IN = (
    r"(?i)(?:(?:ok(?:ay)?|so|also|and|btw|by the way|fyi|please|hey|actually|oh|just|no|sorry|well"
    r"|correction|update|for the record|for future reference|from now on|going forward|now"
    r"|these days|(?:remember|note|keep in mind|(?:don't|do not) forget)(?: that)?)"
    r"(?:[,:;!]\s*|\s+-\s+|(?<!no)(?<!note)(?<!update)\s+))+"
)


def gist(statement: str) -> str:
    """The statement without its full stop, or a lead-in such as "by the way, remember that"."""
    text = statement.replace("’", "'").strip()
    lead_in = re.match(_LEAD_IN, text)
    return text[lead_in.end() if lead_in else 0 :].rstrip(".! ") or text
