"""Credentials in addresses and connection strings: after the user's name, or in the query."""

from collections.abc import Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._patterns import load
from ._scan import findings, scan


def find(text: str) -> Iterator[Finding]:
    if "@" in text or "=" in text or "://" in text or "WIFI:" in text:
        yield from findings(text, load("_addresses").secrets_in_addresses(scan(text).text))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("urls", find)
