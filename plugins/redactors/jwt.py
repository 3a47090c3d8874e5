"""JSON web tokens."""

import re
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

_RULE = r"""\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})"""


def find(text: str) -> Iterator[tuple[int, int]]:
    return (match.span(1) for match in re.finditer(_RULE, text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("jwt", find, version="0")
