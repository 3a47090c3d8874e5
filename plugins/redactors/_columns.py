"""Finds the column that a label heads, and reads it downwards."""

import re
from collections.abc import Iterator

from ._label_search import Label
from ._passwords import reads_as_passphrase
from ._scan import Place, Scan, rule
from ._shapes import Shape, is_made_up, shape_of
from ._values import read_value
from ._vocabulary import USER_WORDS, Kind

Row = list[Place]
_LONGEST_ROW = 4000
_HEADS_COLUMN = rule(
    r"""(?:[ _]?(?:code|number|\d)| ?\([^()\n]{1,20}\))?[*_`"'\]]{0,2}"""
    r"(?:(?P<html></t[hd]>|</\w+></t[hd]>)| *(?:[|│,;\t)\n]|\Z)|  )"
)
_QUOTED_OR = r' *(?:"((?:[^"\n]|"")*+)" *|([^{0}\n]*))(?:{0}|$)'
_CELLS = {
    "|": rule(r" *((?:\\\||[^|\n])*+)(?:\||$)"),
    "│": rule(r" *([^│\n]*+)(?:│|$)"),
    "\t": rule(_QUOTED_OR.format("\t")),
    ",": rule(_QUOTED_OR.format(",")),
    ";": rule(_QUOTED_OR.format(";")),
    "  ": rule(r"(\S+(?: \S+)*)"),
}
_RULER = rule(r"[-=+|:─┼├┤ ]{3,}")
_COLUMN_NAME = rule(r"""[*_`\ufeff#]*(?:[^\W\d][\w ./#'-]{0,40}(?:\([^()]*\))?\??|2FA)?[*_`]*""")
_HTML_CELL = rule(r"<t[hd]\b[^<>]*>\s*(?:<\w+>)?([^<]*)")
_INSERT = rule(r"(?is)insert\s+into\s+[\w.`\"\[\]]+\s*\(([^()]*)\Z")
_VALUES = rule(r"(?i)[^()]{0,400}\)\s*values\s*(?=\()")
_SQL_VALUE = rule(
    r"""\s*(?:N?'((?:[^'\n]|'')*+)'|"([^"\n]*)"|(\d+)|[\w.:$?%@-]+(?:\([^()]*\))?)\s*([,)])"""
)
_SQL_ROW = rule(r"\s*,?\s*\(")
_BESIDE_PASSWORDS = (
    *USER_WORDS,
    "site",
    "service",
    "name",
    "url",
    "host",
    "device",
    "app",
    "system",
)


def secret_cells(scan: Scan) -> Iterator[Place]:
    read_to: dict[str, int] = {}
    columns = line_end = 0
    for label in scan.labels:
        if label.kind > Kind.PIN and label.kind is not Kind.SSN:
            continue
        heading = _HEADS_COLUMN.match(scan.lower, label.end, label.end + 80)
        if not heading or label.start < read_to.get(label.word, 0):
            continue
        if label.start >= line_end:
            columns, line_end = 0, scan.line_end(label.end, _LONGEST_ROW)
        # No table has more columns of secrets than this, and each costs a pass over the rows.
        if (columns := columns + 1) > 8:
            continue
        for cell, sure in _column(scan, label, heading):
            read_to[label.word] = cell[1]
            if place := _secret(scan.text, label, cell, sure=sure):
                yield place


def _column(scan: Scan, label: Label, heading: re.Match[str]) -> Iterator[tuple[Place, bool]]:
    """The cells under a label, each with whether this is surely a table of credentials."""
    if heading["html"]:
        return ((cell, True) for cell in _html_column(scan, label))
    if "insert" in scan.lower[max(0, label.start - 400) : label.start]:
        insert = _INSERT.search(scan.text, max(0, label.start - 400), label.start)
        if insert:
            return ((cell, True) for cell in _sql_column(scan.text, label, insert[1].count(",")))
    return _text_column(scan, label)


def _text_column(scan: Scan, label: Label) -> Iterator[tuple[Place, bool]]:
    text = scan.text
    start, end = scan.line_start(label.start, 600), scan.line_end(label.end, 600)
    line = text[start:end]
    delimiter = next((mark for mark in _CELLS if mark in line.strip()), None)
    if not delimiter or "=" in line or (delimiter in ",;" and line[0] in " \t"):
        return
    header = _cells(text, start, end, delimiter)
    names = [text[a:b] for a, b in header]
    column = next((i for i, (a, b) in enumerate(header) if a <= label.start < b), None)
    if column is None or len(names[column].split()) > 4 or not _is_header(names):
        return
    if (
        start
        and delimiter in text[scan.line_start(start - 1, 600) : start]
        and _continues_table(scan, start, delimiter, len(header))
    ):
        return
    others = " ".join(names[:column] + names[column + 1 :]).lower()
    sure = any(word in others for word in _BESIDE_PASSWORDS) and ", " not in line
    while end < len(text):
        start, end = end + 1, scan.line_end(end + 1, _LONGEST_ROW)
        if _RULER.fullmatch(text, start, end):
            sure = sure or (
                delimiter != "  " and len(others.split()) == 1 and "descri" not in others
            )
            continue
        row = _cells(text, start, end, delimiter)
        if len(row) <= max(column, 1) or (delimiter == "  " and len(row) != len(header)):
            return
        yield row[column], sure and abs(len(row) - len(header)) <= 1


def _is_header(names: list[str]) -> bool:
    return sum(map(bool, names)) > 1 and all(
        _COLUMN_NAME.fullmatch(name) and len(name.split()) <= 5 and not is_made_up(name.strip("*`"))
        for name in names
    )


def _continues_table(scan: Scan, start: int, delimiter: str, width: int) -> bool:
    """Whether the line before is a row too, which makes this one a row and no header."""
    previous = scan.line_start(start - 1, 600)
    if _RULER.fullmatch(scan.text, previous, start - 1):
        return scan.text[previous] != "+"
    # "Accounts, old" over "user,password" is a title.
    spaced = scan.text.find(", ", previous, start) >= 0 and delimiter == ","
    return not spaced and len(_cells(scan.text, previous, start - 1, delimiter)) == width


def _cells(text: str, start: int, end: int, delimiter: str) -> Row:
    row = []
    for cell in _CELLS[delimiter].finditer(text, start, end):
        if cell.start() < end:
            group = cell.lastindex or 0
            row.append((cell.start(group), cell.start(group) + len(cell[group].rstrip())))
    return row


def _html_column(scan: Scan, label: Label) -> Iterator[Place]:
    lower = scan.lower
    start = lower.rfind("<tr", max(0, label.start - _LONGEST_ROW), label.start)
    end = lower.find("</tr>", label.end, label.end + _LONGEST_ROW)
    if start < 0 or end < 0:
        return
    header = list(_HTML_CELL.finditer(lower, start, end))
    column = sum(cell.end() < label.start for cell in header)
    if not _is_header([cell[1].strip() for cell in header]) or (column == 0 and len(header) == 2):
        return
    while (following := lower.find("</tr>", end + 5, end + _LONGEST_ROW)) >= 0:
        row = list(_HTML_CELL.finditer(lower, end, following))
        if len(row) != len(header) or column >= len(row) or "</table" in lower[end:following]:
            return
        yield row[column].start(1), row[column].start(1) + len(row[column][1].rstrip())
        end = following


def _sql_column(text: str, label: Label, column: int) -> Iterator[Place]:
    values = _VALUES.match(text, label.end)
    position = values.end() if values else len(text)
    while opening := _SQL_ROW.match(text, position):
        position, index = opening.end(), 0
        while value := _SQL_VALUE.match(text, position):
            if index == column:
                yield from (value.span(group) for group in (1, 2, 3) if value[group])
            position, index = value.end(), index + 1
            if value[4] == ")":
                break


def _secret(text: str, label: Label, cell: Place, *, sure: bool) -> Place | None:
    start, end = cell
    if text[start : start + 1] in ("`", "*") and (marked := read_value(text, start)):
        start, end = marked.place if marked.after <= end else cell
    value = text[start:end]
    shape = shape_of(value)
    if label.kind in (Kind.PIN, Kind.SSN):
        fewest = 9 if label.kind is Kind.SSN else 3 if label.word.startswith("cv") else 4
        found = shape is Shape.NUMBER and sum(map(str.isdigit, value)) >= fewest
    elif label.kind is Kind.PASSWORD and sure:
        spaced = " " in value and shape is not Shape.NUMBER
        found = shape > Shape.NONE and (not spaced or reads_as_passphrase(value.lower().split()))
    elif label.kind is Kind.PASSWORD or label.kind is Kind.KEY or (sure and label.word == "pass"):
        found = is_made_up(value)
    else:
        found = (
            shape is Shape.RANDOM
            and (sure or label.kind is Kind.SECRET)
            and not value.startswith("0x")
        )
    return (start, end) if found else None
