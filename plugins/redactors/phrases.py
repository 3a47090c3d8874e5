"""Secrets that come as lists: seed phrases, passwords and security answers."""

from collections.abc import Iterable, Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._patterns import load
from ._scan import findings, scan


def find(text: str) -> Iterable[Finding]:
    views = scan(text)
    return findings(text, load("_lists").listed_secrets(views)) if views.labels else ()


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("phrases", find)
