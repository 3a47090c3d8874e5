"""Secrets that come as lists: seed phrases, backup codes, passwords and security answers."""

from collections.abc import Iterable, Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._scan import findings, scan


def find(text: str) -> Iterable[Finding]:
    views = scan(text)
    if not views.labels:
        return ()
    from ._lists import listed_secrets

    return findings(text, listed_secrets(views))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("phrases", find)
