"""Keys and tokens that their vendor's prefix gives away."""

from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

from ._patterns import load, rule
from ._scan import Place, scan

# Most long runs are long words, names in code or ruled lines.
_NAME = rule(
    r"""(?x)
    (?: [_-]*+ (?: [a-z]{0,15}+(?:[A-Z][a-z]{2,30}+)++ | [a-z]{1,19}+(?!\d) | [a-z]{1,12}+
                 | [A-Z]{1,15}+ | (?=\d) ) \d{0,4}+ (?![A-Za-z\d]) )*+
    [_-]*+"""
)


def find(text: str) -> Iterator[Place]:
    views = scan(text)
    reached = 0
    for start, end in views.long_runs():
        if start < reached or _NAME.fullmatch(text, start, end):
            continue
        if place := load("_prefixed").key_at(views.text, start, end, reached):
            reached = place[1]
            yield place


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("vendor_keys", find, evidence="shape")
