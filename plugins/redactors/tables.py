"""Password columns."""

import re
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

_RULE = r"""(?i)\| password \|\n[-| ]+\n\|[^|\n]+\| (\S+) \|"""


def find(text: str) -> Iterator[tuple[int, int]]:
    return (match.span(1) for match in re.finditer(_RULE, text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("tables", find, version="0")
