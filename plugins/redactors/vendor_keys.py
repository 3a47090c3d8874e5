"""Keys that a vendor's prefix gives away."""

import re
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

_RULE = r"""\b((?:sk-(?:ant-|proj-)?|sk_live_|gh[pousr]_|glpat-|hf_|npm_|xox[bp]-|AIza)(?=[\w-]{0,40}\d)[\w-]{20,}|AKIA[A-Z0-9]{16})"""


def find(text: str) -> Iterator[tuple[int, int]]:
    return (match.span(1) for match in re.finditer(_RULE, text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("vendor_keys", find, version="0")
