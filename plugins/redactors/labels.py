"""Values that a label gives away, in prose, configuration, code and HTTP headers."""

from collections.abc import Iterable, Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._patterns import load
from ._scan import findings, scan


def find(text: str) -> Iterable[Finding]:
    views = scan(text)
    return findings(text, load("_labelled").labelled_values(views)) if views.labels else ()


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("labels", find)
