"""Hides international bank account numbers (IBANs) whose check digits are right."""

import hashlib
import re
from collections.abc import Iterator

from cortive_kit import Redactor, Settings, Span, hookimpl

# A lookahead, so that a near miss does not swallow the start of a real number.
_CANDIDATE = re.compile(r"\b(?=([A-Z]{2}[0-9]{2}(?:[ \xa0]?[A-Z0-9]{1,4}+){3,8}+))", re.ASCII)
_GROUP = re.compile(r"[A-Z0-9]+")


def _compact(number: str) -> str:
    return "".join(number.split()).upper()


def _is_valid(number: str) -> bool:
    digits = "".join(str(int(character, 36)) for character in number[4:] + number[:4])
    return 15 <= len(number) <= 34 and int(digits) % 97 == 1


def _numbers(text: str) -> Iterator[Span]:
    for candidate in _CANDIDATE.finditer(text):
        start, end = candidate.span(1)
        # The last groups may be words that follow the number, such as "BIC" or "EUR 20".
        # One wrong reading in 97 passes by chance, which hides too much and never too little.
        for group in _GROUP.finditer(text, start, end):
            if _is_valid(_compact(text[start : group.end()])):
                yield Span(start, group.end())


@hookimpl
def cortive_redactors(settings: Settings) -> Iterator[Redactor]:
    kept = sorted(map(_compact, settings.options("redactors.iban", keep=())["keep"]))

    def find(text: str) -> list[Span]:
        return [span for span in _numbers(text) if _compact(text[slice(*span)]) not in kept]

    # The version follows the setting, so that a change of it rebuilds the index.
    yield Redactor("iban", find, version=hashlib.sha256(repr(kept).encode()).hexdigest())
