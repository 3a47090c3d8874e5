"""Finds the tables in a capture, so that a row can be found alone and shown under its header.

Importers write a table as one row a line: with commas for CSV, and with bars for all else.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Span = tuple[int, int]
CSV = "csv_import"

# A table up to this size is read more easily as one passage of prose.
_SHORT_TABLE = 370
_LONGEST_HEADER = 900
_ROWS_THAT_MAY_BE_TITLES = 5
_BARRED_LINES = re.compile(r"(?m)^(?:(?:[ \t]*+\||[^\n|]*+(?<= )\|)[^\n]*+\n?){2,}+")
_RULE = re.compile(r"[ \t|:]*-[-| \t:]*")
_LINE = re.compile(r"[^\n]*[^\s]")
_QUOTED = re.compile(r'"[^"]*"')


class Table(NamedTuple):
    header: Span
    rows: list[Span]


def tables(
    content: str, source: str, code_blocks: Sequence[int], *, short_too: bool = False
) -> Iterator[Table]:
    if source == CSV and "," in content[:10_000]:
        runs, separator = [[line.span() for line in _LINE.finditer(content)]], ","
    else:
        runs, separator = _runs(content, code_blocks) if "|" in content else [], "|"
    for lines in runs:
        is_long = len(lines) > 2 and lines[-1][1] - lines[0][0] > _SHORT_TABLE
        if is_long or (short_too and len(lines) > 1):
            table = _table(content, lines, separator)
            if table.rows and table.header[1] - table.header[0] <= _LONGEST_HEADER:
                yield table


def with_cells_apart(rows: str) -> str:
    """The commas of CSV become spaces, or the cells 1990,123,456 would be read as one number."""
    pieces = rows.split('"')
    pieces[::2] = [piece.replace(",", " ") for piece in pieces[::2]]
    return " ".join(pieces)


def _runs(content: str, code_blocks: Sequence[int]) -> list[list[Span]]:
    """The lines of each table. One that only a page's end interrupts goes on."""
    runs: list[list[Span]] = []
    for found in _BARRED_LINES.finditer(content):
        if bisect_right(code_blocks, found.start()) % 2:
            continue
        lines = [line.span() for line in _LINE.finditer(content, *found.span())]
        if runs and _continues(content, runs[-1][-1], lines):
            runs[-1] += lines
        else:
            runs.append(lines)
    return runs


def _continues(content: str, last: Span, lines: Sequence[Span]) -> bool:
    """A row of data has a number somewhere, and a header seldom has."""
    first = content[slice(*lines[0])]
    return (
        not content[last[1] : lines[0][0]].strip()
        and first.count("|") == content.count("|", *last)
        and any(map(str.isdigit, first))
        and not _RULE.fullmatch(content, *lines[1])
    )


def _table(content: str, lines: list[Span], separator: str) -> Table:
    """The header is the first line that is about as full as the rows. Titles may stand above it."""
    if _RULE.fullmatch(content, *lines[1]):
        return Table((lines[0][0], lines[1][1]), lines[2:])
    opening = (_QUOTED.sub("_", content[slice(*line)]) for line in lines[:_ROWS_THAT_MAY_BE_TITLES])
    filled = [sum(bool(cell.strip()) for cell in line.split(separator)) for line in opening]
    at = next(at for at, count in enumerate(filled) if count * 2 > max(filled) or not max(filled))
    return Table(lines[at], lines[at + 1 :])
