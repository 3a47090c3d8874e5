"""Values that a label gives away, in prose, configuration, code and HTTP headers."""

from collections.abc import Iterable, Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._scan import findings, scan


def find(text: str) -> Iterable[Finding]:
    views = scan(text)
    if not views.labels:
        return ()
    from ._labelled import labelled_values

    return findings(text, labelled_values(views))


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("labels", find)
