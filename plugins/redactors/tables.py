"""Password columns in tables of any kind, and the exports of browsers and password managers."""

from collections.abc import Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._patterns import load
from ._scan import findings, scan


def find(text: str) -> Iterator[Finding]:
    views = scan(text)
    if views.labels or "@" in text:
        yield from findings(text, load("_columns").secret_cells(views), "column")
    if '":' in text or (views.labels and "</" in text):
        yield from findings(text, load("_exports").exported_secrets(views), "export")


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("tables", find)
