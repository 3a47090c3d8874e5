"""Cuts text into rows of cells, each known by its place."""

from collections.abc import Iterator

from ._patterns import rule
from ._scan import Place

Row = list[Place]
# The grammar of the csv module, which cannot tell places. A quote that never closes is plain text.
_CELL = r' *(?:"((?:[^"\f]++|"")*+)" *(?![^{0}\n])|([^{0}\n]*))'
_CELLS = {
    " | ": rule(r"((?:[^|\n]++|(?<=\S)\||\|(?=\S))*+)"),
    "|": rule(r"((?:\\\||[^|\n])*+)"),
    "│": rule(r"([^│\n]*+)"),
    "\t": rule(_CELL.format("\t")),
    ",": rule(_CELL.format(",")),
    ";": rule(_CELL.format(";")),
    "  ": rule(r" *((?:[^ \n]++| (?! ))*+)"),
}
DELIMITERS = tuple(_CELLS)
RULER = rule(r"[-=+|:─┼├┤ ]{3,}(?![^\n])")
_INNER_LINE = rule(r"\n(.+)")
_HTML_ROW = rule(r"<tr\b|</table|\f")
_HTML_CELL = rule(r"<t[hd]\b[^<>]*+>(?:\s*+<(?!/?t[hdr])[^<>]*+>)*+([^<]*+)")
_SQL_ROW = rule(r"\s*,?\s*\(")
_SQL_VALUE = rule(
    r"""\s*(?:N?'((?:[^'\n]|'')*+)'|"([^"\n]*)"|(\d+)|()[\w.:$?%@-]+(?:\([^()]*\))?)\s*([,)])"""
)


def read_row(text: str, start: int, delimiter: str) -> tuple[Row, int]:
    """The cells of the row at `start`, and where it ends: a quoted cell may hold line breaks."""
    row, read = [], _CELLS[delimiter].match
    while cell := read(text, start):
        row.append(_stripped(text, *cell.span(cell.lastindex or 0)))
        start = cell.end() + 1
        if text[start - 1 : start] in ("", "\n"):
            break
    return row, start - 1


def text_rows(text: str, start: int, delimiter: str, width: int) -> Iterator[Row]:
    """The rows up to the next form feed. A line of another kind is a row of one cell."""
    while start < len(text) and text[start] != "\f":
        row, end = read_row(text, start, delimiter)
        if len(row) != width and "|" in delimiter:
            other, _ = read_row(text, start, "|" if delimiter == " | " else " | ")
            row = other if len(other) == width else row
        yield row
        # Two stray quotes can pass for a pair, so the lines between them are tried as rows too.
        for line in _INNER_LINE.finditer(text, start, end):
            inner, _ = read_row(line[1], 0, delimiter)
            if len(inner) == width and ", " not in line[1]:
                yield [(line.start(1) + low, line.start(1) + high) for low, high in inner]
        start = end + 1


def html_rows(lower: str, start: int) -> Iterator[Row]:
    """The rows from the <tr> at `start` to the end of its table."""
    while lower.startswith("<tr", start):
        following = _HTML_ROW.search(lower, start + 3)
        end = following.start() if following else len(lower)
        yield [_stripped(lower, *cell.span(1)) for cell in _HTML_CELL.finditer(lower, start, end)]
        start = end


def sql_rows(text: str, position: int) -> Iterator[Row]:
    """The rows after VALUES. What is no literal is an empty cell."""
    while opening := _SQL_ROW.match(text, position):
        position, row = opening.end(), []
        while value := _SQL_VALUE.match(text, position):
            row.append(max(value.span(group) for group in (1, 2, 3, 4)))
            position = value.end()
            if value[5] == ")":
                break
        yield row


def _stripped(text: str, start: int, end: int) -> Place:
    cell = text[start:end].lstrip()
    return end - len(cell), end - len(cell) + len(cell.rstrip())
