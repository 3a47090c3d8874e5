"""Password columns in Markdown, CSV, HTML and aligned tables, and in SQL inserts."""

from collections.abc import Iterable, Iterator

from cortive_kit import Redactor, hookimpl

from ._scan import Place, scan


def find(text: str) -> Iterable[Place]:
    views = scan(text)
    if not views.labels:
        return ()
    from ._columns import secret_cells

    return secret_cells(views)


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("tables", find)
