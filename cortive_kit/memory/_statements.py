"""Picks the durable statements out of what a user typed."""

import re

_CUE = r"(?i)(remember that|from now on|always|never|(i|we) (prefer|use|deploy)|my \w+ is) .*[^?]"


def durable_statements(message: str) -> list[str]:
    sentences = re.split(r"(?<=[.!?])\s+|\n", message)
    return [sentence for sentence in sentences if re.fullmatch(_CUE, sentence)][:3]
