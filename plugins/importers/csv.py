"""Tables in CSV or TSV. Each is stored with commas and one row a line, whatever wrote it."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from types import SimpleNamespace

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile

_DELIMITERS = "\t;,|"
_SAMPLE_ROWS = 200
# Each of these would end a line once the host has tidied the text.
_LINE_BREAKS = "\v\f\x85\u2028\u2029\0"


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "csv", (".csv", ".tsv"), _read, priority=0, version=2, max_megabytes=50, isolate=False
    )


def _read(file: SourceFile) -> Document:
    text = file.text().rstrip("\x1a")
    for character in _LINE_BREAKS:
        text = text.replace(character, " ")
    lines, delimiters = text.split("\n"), _DELIMITERS
    hint = lines[0].strip('"').lower()
    if hint.startswith("sep=") and len(hint) > 4 and hint[4] in _DELIMITERS:
        lines[0], delimiters = "", hint[4]
    fits = {delimiter: _fit(lines, delimiter) for delimiter in delimiters}
    if not any(fits.values()):
        return Document(text, lines=[(0, 1)])
    return _table(list(_rows(lines, max(fits, key=fits.__getitem__))))


def _table(rows: list[tuple[int, list[str]]]) -> Document:
    import csv

    width = max(_filled(cells) for _, cells in rows)
    written: list[str] = []
    writer = csv.writer(SimpleNamespace(write=written.append), lineterminator="\n")
    writer.writerows(cells[:width] for _, cells in rows)
    anchors, offset, expected = [], 0, 0
    for (number, _), line in zip(rows, written, strict=True):
        if number != expected:
            anchors.append((offset, number))
        offset, expected = offset + len(line), number + 1
    return Document("".join(written), lines=anchors)


def _rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold anything, each with the number of its first line."""
    import csv

    done = 0
    while done < len(lines):
        start = done
        rest = (lines[at].rstrip(" ") + "\n" for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                if any(cells := [cell.strip().replace("\n", " ") for cell in row]):
                    yield done + 1, cells
                done = start + reader.line_num
        except csv.Error:
            # A stray quote would swallow the rows after it, so it costs only its own line.
            if any(cells := _loosely(lines[done], delimiter)):
                yield done + 1, cells
            done += 1


def _loosely(line: str, delimiter: str) -> list[str]:
    """Cut a line that breaks the rules. Only a cell that is quoted as a whole holds a delimiter."""
    mark = re.escape(delimiter)
    cell = rf'{mark} *+(?:"((?:[^"]++|""|"(?! *+(?:{mark}|$)))*+)" *+|([^{mark}]*+))'
    found = re.findall(cell, delimiter + line)
    return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in found]


def _filled(row: list[str]) -> int:
    return len(row) if row[-1] else max(place for place, cell in enumerate(row, 1) if cell)


def _fit(lines: list[str], delimiter: str) -> int:
    """How many of the first rows the delimiter cuts into one and the same number of cells."""
    rows = itertools.islice(_rows(lines, delimiter), _SAMPLE_ROWS)
    return max(Counter(len(cells) for _, cells in rows if len(cells) > 1).values(), default=0)
