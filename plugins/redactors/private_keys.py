"""Private key blocks."""

import re
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

_RULE = r"""(-----BEGIN [A-Z ]*PRIVATE KEY-----[^-]+-----END [A-Z ]+-----)"""


def find(text: str) -> Iterator[tuple[int, int]]:
    return (match.span(1) for match in re.finditer(_RULE, text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("private_keys", find, version="0")
