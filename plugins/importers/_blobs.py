"""Drops the pictures and other files that text holds in base64. No line is added or lost."""

from __future__ import annotations

import re

_DATA_ADDRESS = re.compile(r"(data:[\w.+/;=-]{0,100};base64,)[A-Za-z0-9+/=%_-]{100,}+")
# Longer than any key, which the redactors must see.
_SHORTEST_RUN = 8000
_RUN = re.compile(rf"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{{{_SHORTEST_RUN},}}+=*")
_PROBE = re.compile(r"[A-Za-z0-9+/]{200}")


def without_data_addresses(text: str) -> str:
    return _DATA_ADDRESS.sub(r"\1", text) if ";base64," in text else text


def without_long_runs(text: str) -> str:
    # Any such run covers one of these places, and most texts have none.
    places = range(0, len(text), _SHORTEST_RUN // 2)
    if len(places) < 2 or not any(_PROBE.match(text, at) for at in places):
        return text
    return _RUN.sub(lambda run: run[0] if run[0].isalpha() or run[0].isdigit() else "", text)


def without_blobs(text: str) -> str:
    return without_long_runs(without_data_addresses(text))
