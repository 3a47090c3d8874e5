"""Secrets that no label names, known by their own look and by what stands around them."""

from collections.abc import Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._scan import scan


def find(text: str) -> Iterator[Finding]:
    from ._score import likely_secrets

    return likely_secrets(scan(text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("context", find)
