"""Values that follow a label."""

import re
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

_RULE = r"""(?i)(?:password|passphrase|\bpin|api.?key|secret|token)[\"']?(?: ?[:=][ \n]?|\n(?=\S*\d))[\"']?(?!\[hidden)([^\s\"']{3,}(?<![.,]))"""


def find(text: str) -> Iterator[tuple[int, int]]:
    return (match.span(1) for match in re.finditer(_RULE, text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("labels", find, version="0")
