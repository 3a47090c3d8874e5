"""US social security numbers."""

import re
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

_RULE = r"""SSN:? (\d{3}-\d\d-\d{4})\b"""


def find(text: str) -> Iterator[tuple[int, int]]:
    return (match.span(1) for match in re.finditer(_RULE, text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("ssn", find, version="0")
