"""Tables in CSV or TSV. Each is stored with commas, whatever its spreadsheet wrote."""

from __future__ import annotations

import io
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 200


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer("csv", (".csv", ".tsv"), _read, priority=0, max_megabytes=50, isolate=False)


def _read(file: SourceFile) -> Document:
    import csv

    text = file.text().replace("\0", " ").rstrip("\x1a")
    first, _, rest = text.partition("\n")
    hint = first.strip('"').lower()
    if hint.startswith("sep=") and len(hint) > 4 and hint[4] in _DELIMITERS:
        text, delimiters = rest, hint[4]
    else:
        delimiters = _DELIMITERS
    table = io.StringIO()
    try:
        delimiter = max(delimiters, key=lambda each: _fit(text, each))
        if _fit(text, delimiter) < 1:
            return Document(text)
        rows = _rows(text, delimiter)
        width = max(map(_filled, rows), default=0)
        csv.writer(table, lineterminator="\n").writerows(r[:width] for r in _rows(text, delimiter))
    except csv.Error:
        # A stray quote would swallow the rows after it; as plain text they are all still there.
        return Document(text)
    return Document(table.getvalue())


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    import csv

    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
        if any(cells := [cell.strip() for cell in row]):
            yield cells


def _filled(row: list[str]) -> int:
    return len(row) if row[-1] else max(place for place, cell in enumerate(row, 1) if cell)


def _fit(text: str, delimiter: str) -> int:
    """How many of the first rows the delimiter cuts into one and the same number of cells."""
    import csv

    try:
        rows = itertools.islice(_rows(text, delimiter), _SAMPLE_ROWS)
        widths = Counter(len(row) for row in rows if len(row) > 1)
    except csv.Error:
        return -1
    return max(widths.values(), default=0)
