"""JSON web tokens, signed or encrypted."""

from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

from ._patterns import rule
from ._scan import Place, scan

# eyJ is how base64 spells the {" that opens the header. An unsigned token ends with its full stop.
_TOKEN = rule(
    r"(?a)eyJ[\w-]{7,}+={0,2}(?:(?:\.[\w-]*+){2}(?:\.[\w-]{8,}+){2}"
    r"|\.[\w-]{3,}+={0,2}\.(?!\.)[\w-]*+|\.eyJ[\w-]{16,}+(?!\.\.|…))"
)


def find(text: str) -> Iterator[Place]:
    position = 0
    while (start := text.find("eyJ", position)) >= 0:
        if token := _TOKEN.match(text, start):
            position = token.end()
            yield token.span()
        elif (position := scan(text).runs.find(b" ", start)) < 0:
            return


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("jwt", find, evidence="shape")
