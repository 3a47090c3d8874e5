"""Secrets that no label names, known by their own look and by what stands around them."""

from collections.abc import Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._patterns import load
from ._scan import scan


def find(text: str) -> list[Finding]:
    return list(load("_score").likely_secrets(scan(text)))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("context", find, evidence="guess")
