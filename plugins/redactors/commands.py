"""Passwords on command lines."""

import re
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

_RULE = r"""\bcurl -u \w+:(?!\[hidden)(\S+)"""


def find(text: str) -> Iterator[tuple[int, int]]:
    return (match.span(1) for match in re.finditer(_RULE, text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("commands", find, version="0")
