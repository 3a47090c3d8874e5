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
    return _table(_rows(lines, max(fits, key=fits.__getitem__)))


def _table(rows: Iterator[tuple[int, list[str]]]) -> Document:
    import csv

    written: list[str] = []
    write = csv.writer(SimpleNamespace(write=written.append), lineterminator="\n").writerow
    jumps, lengths, width, expected = [], [], 0, 0
    for number, cells in rows:
        if number != expected:
            jumps.append((len(written), number))
        if len(cells) > width:
            width = max(width, _filled(cells))
        lengths.append(len(cells))
        expected = number + 1
        line = ",".join(cells)
        if '"' in line or line.count(",") >= len(cells):
            write(cells)
        else:
            written.append(line + "\n")  # As the writer would, but sooner.
    if max(lengths) > width:  # Spreadsheets write out columns that were only ever formatted.
        pairs = zip(written, lengths, strict=True)
        written = [line[: -1 - max(length - width, 0)] + "\n" for line, length in pairs]
    offsets = [0, *itertools.accumulate(map(len, written))]
    return Document("".join(written), lines=[(offsets[row], number) for row, number in jumps])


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
                first, done = done + 1, start + reader.line_num
                if done > first:
                    row = [cell.replace("\n", " ") for cell in row]
                if any(cells := [*map(str.strip, row)]):
                    yield first, cells
        except csv.Error:
            # A stray quote would swallow the rows after it, so it costs only its own line.
            if any(cells := _loosely(lines[done], delimiter)):
                yield done + 1, cells
            done += 1


def _loosely(line: str, delimiter: str) -> list[str]:
    """Cut a line that breaks the rules. Only a cell that is quoted as a whole holds a delimiter."""
    mark = re.escape(delimiter)
    cell = rf'{mark} *+(?:"((?:[^"]++|""|"(?! *+(?:{mark}|$))){{0,200}}+)" *+|([^{mark}]*+))'
    found = re.findall(cell, delimiter + line)
    return [(quoted.replace('""', '"') or bare).strip() for quoted, bare in found]


def _filled(row: list[str]) -> int:
    return len(row) if row[-1] else max(place for place, cell in enumerate(row, 1) if cell)


def _fit(lines: list[str], delimiter: str) -> int:
    """How many of the first rows the delimiter cuts into one and the same number of cells."""
    rows = itertools.islice(_rows(lines, delimiter), _SAMPLE_ROWS)
    return max(Counter(len(cells) for _, cells in rows if len(cells) > 1).values(), default=0)
