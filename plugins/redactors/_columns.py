"""Finds the columns that hold secrets. Once one is known, an odd row hides more, never less."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from cortive_kit import Finding

from ._exports import private_cells, private_columns
from ._looks import look_of
from ._passwords import reads_as_passphrase
from ._patterns import rule, word_set
from ._rows import DELIMITERS, RULER, Row, html_rows, read_row, sql_rows, text_rows
from ._scan import Place, Scan
from ._shapes import Shape, is_made_up, is_ordinary, shape_of
from ._values import WORD, read_value
from ._vocabulary import TOPICS, USER_WORDS, Kind, Label

Columns = dict[int, Label]
"""The label over each column of secrets, by its number."""

_ANYTHING = (Kind.PASSWORD, Kind.PASSWORDS, Kind.QUESTION)
_COLUMN_KINDS = (*_ANYTHING, Kind.KEY, Kind.SECRET, Kind.PIN, Kind.CODES, Kind.SSN, Kind.IDENTITY)
_LOGINS = ("log", "cred", "zugang")
_LOCKS = ("key", "lock ", "lock-", "lock_", "padlock", "alarm", "safe")
_LONGEST_HEADER = 4000
_SAMPLE_ROWS, _MOST_TRIES = 16, 50
_SHORT_GAP, _LONGEST_GAP = 4, 40
_ENDS_HEADING = rule(
    r"(?:[^\n.,;|│\t=(<]{0,30}?(?:\([^()\n]{1,40}\))?[*_`\"':]{0,3}) ?(?:[|│,;\t)\n<]|  |\Z)"
)
_HEADING = rule(r"""[*_`"'\[#]*(?:[\w/&'.-]+\s?){1,6}+(?:\([^()]*\))?[*_`"'\]:?]*""")
_PLAIN_NAME = rule(r"[*_`#]*(?:(?:[^\W\d][\w./#'-]*+ ?){1,5}(?:\([^()]*\))?\??|2FA)?[*_`]*")
_RULED = rule(r"\n\|? ?:?--")
_INSERT = rule(r"insert\s+into\s+[\w.`\"\[\]]+\s*\(([^()]*)\Z")
_VALUES = rule(r"([^()]{0,400})\)\s*values\s*(?=\()")
_AFTER_MAILBOX = rule(r'@[\w.-]{3,60}+"?( \| |[,;\t])')
_ACCOUNTS = word_set("""
    site website web service name title url uri host hostname device app system mail who
    dienst seite nom sitio nombre servicio sito nome сайт 账号
""")
_USERS = word_set("username benutzername utente gebruikersnaam").union(USER_WORDS)
_HEADINGS = (
    _ACCOUNTS
    | _USERS
    | word_set("""
    date day time amount price cost total phone role status notes description item quantity room
    city value type owner model serial number order version password address id
""")
)
_NO_VALUE = rule(
    r"(?i)(.)\1*|\W{0,3}(?:n/?a|none|null|yes|no|tb[cd]|(?:see|same|ask) [a-z ]+)?\W{0,2}"
    r"|\([a-z]+(?: [a-z]+)+\)"
)
_DATE = rule(r"\d{4}-\d\d-\d\d")


def secret_cells(scan: Scan) -> Iterator[Place | Finding]:
    lines: dict[int, list[Label]] = {}
    start = end = 0
    for label in scan.labels:
        if label.kind is Kind.LOCK and label.word.startswith(_LOCKS):
            label = label._replace(kind=Kind.PIN)
        wanted = label.kind in _COLUMN_KINDS or label.word.startswith(_LOGINS)
        if wanted and _ENDS_HEADING.match(scan.lower, label.end):
            if label.start >= end:
                start = scan.line_start(label.start, _LONGEST_HEADER)
                end = scan.line_end(label.end, _LONGEST_HEADER)
            lines.setdefault(start, []).append(label)
    read_to: dict[str, int] = {}
    in_vain: Counter[str] = Counter()
    for start, labels in lines.items():
        # Logs and programs repeat a line that passes for a header, and each try reads many rows.
        line = scan.text[start : scan.line_end(labels[-1].end, 200)]
        if in_vain[line] > _MOST_TRIES:
            continue
        for form, header, rows in _readings(scan, start, labels[0]):
            if labels[0].start >= read_to.get(form, 0) and (
                columns := _columns(scan, form, header, labels)
            ):
                places, read_to[form] = _read_table(scan, form, header, columns, rows)
                in_vain[line] += not places
                yield from places
                break
    yield from _without_header(scan, max(read_to.values(), default=0))


def _readings(scan: Scan, start: int, label: Label) -> Iterator[tuple[str, Row, Iterator[Row]]]:
    """Each way to read a label's line as a header: its form, its cells and the rows below."""
    text, lower, floor = scan.text, scan.lower, max(0, label.start - 400)
    if "</t" in lower[label.end : label.end + 60]:
        rows = html_rows(lower, max(0, lower.rfind("<tr", max(0, label.start - 4000), label.start)))
        yield "html", next(rows, []), rows
    insert = "insert" in lower[floor : label.start] and _INSERT.search(lower, floor, label.start)
    if insert and (values := _VALUES.match(lower, label.end)):
        names, _ = read_row(text[insert.start(1) : values.end(1)].replace("\n", " "), 0, ",")
        header = [(insert.start(1) + low, insert.start(1) + high) for low, high in names]
        yield "sql", header, sql_rows(text, values.end())
    line = text[start : scan.line_end(label.end, _LONGEST_HEADER)]
    if start and line.count('"') % 2 and line.partition('"')[2][:1] in ",;\t":
        start = scan.line_start(text.rfind('"', max(0, start - 200), start) + 1 or start, 600)
    for delimiter in DELIMITERS if len(line) < _LONGEST_HEADER else ():
        if delimiter in line.strip(" "):
            header, end = read_row(text, start, delimiter)
            yield delimiter, header, text_rows(text, end + 1, delimiter, len(header))


def _columns(scan: Scan, form: str, header: Row, labels: list[Label]) -> Columns:
    text, columns = scan.text, Columns()
    for index, (start, end) in enumerate(header):
        inside = [label for label in labels[:32] if start <= label.start < end]
        if inside and end - start < 80 and _HEADING.fullmatch(text, start, end):
            label = min(inside, key=lambda label: label.kind)
            rest = WORD.findall(scan.lower[label.end : end].partition("(")[0])
            if TOPICS.isdisjoint(set(rest) - {"number", "url", "uri"}):
                columns[index] = label
    if not columns or sum(start < end for start, end in header) < 2:
        return {}
    names = [text[start:end] for start, end in header]
    if _is_loose(text, form, header):
        indented = text.endswith(("  ", "\t"), 0, header[0][0])
        plain = all(map(_PLAIN_NAME.fullmatch, names)) and names[-1][-1:] not in "."
        return columns if plain and not (indented and form != "  ") else {}
    in_a_call = form in ",;" and any(name.count("(") != name.count(")") for name in names)
    return {} if in_a_call else columns


def _is_loose(text: str, form: str, header: Row) -> bool:
    """Whether the cells are set apart as the parts of prose and programs are, so more is asked."""
    spaced = sum(text.startswith(f"{form} ", end) for _, end in header)
    return form == "  " or (form in ",;" and spaced * 2 >= len(header) - 1)


def _read_table(
    scan: Scan, form: str, header: Row, columns: Columns, rows: Iterator[Row]
) -> tuple[list[Place | Finding], int]:
    """The secrets under a header, and where its table ends."""
    text, width = scan.text, len(header)
    rows = _to_the_end(scan, form, header, rows)
    sample = list(islice(rows, _SAMPLE_ROWS))
    secret = {index for index, label in columns.items() if label.kind is not Kind.LOGIN}
    names = [cell for index, cell in enumerate(header) if index not in secret]
    # A sentence or a command that mentions a user is no column of users.
    names = [cell for cell in names if form in ",;\t" or _HEADING.fullmatch(text, *cell)]
    words = WORD.findall(" ".join(scan.lower[start:end] for start, end in names))
    neighbours = {*words, "name"} if form == "sql" else {*words}
    headings = any(scan.lower[start:end].strip("*_") in _USERS for start, end in names)
    if not headings and _is_amid_rows(scan, form, header):
        neighbours = set()  # so only the cells can bear it out
    elif _is_loose(text, form, header) and not _USERS.isdisjoint(words):
        neighbours = {"name"}  # which is less sure than a user
    # In "Password | V" the label is for the cell beside it.
    sideways = any(is_made_up(text[slice(*header[i + 1])]) for i in columns if i + 1 < width)
    known: Columns = {}
    for index, label in columns.items():
        cells = [text[slice(*row[index])] for row in sample if len(row) > max(index, 1)]
        if _holds_secrets(label, cells, neighbours) and (len(words) > 1 or not sideways):
            known[index] = label
    places: list[Place | Finding] = []
    end, private = header[-1][1], private_columns(scan, form, header, known)
    for row in chain(sample, rows) if known else ():
        end = row[-1][1]
        for index, label in known.items():
            places += _in_row(text, row, index, width, label)
        places += private_cells(text, row, private) if row != header else ()
    return places, end


def _is_amid_rows(scan: Scan, form: str, header: Row) -> bool:
    """Whether a full row stands right above, as above pwd in a table of commands."""
    start = scan.line_start(header[0][0], _LONGEST_HEADER)
    if form not in DELIMITERS or not start:
        return False
    above, _ = read_row(scan.text, scan.line_start(start - 1, 600), form)
    upper, own = ([scan.text[a:b] for a, b in row if a < b] for row in (above, header))
    # A capture's title may repeat its first line.
    return len(upper) >= min(len(own), 4) and upper[:1] != own[:1]


def _to_the_end(scan: Scan, form: str, header: Row, rows: Iterator[Row]) -> Iterator[Row]:
    """The rows of a table. Only another header, or a long stretch without a row, ends it."""
    text, gap, begun, parted = scan.text, 0, False, False
    again = text[header[0][0] : header[-1][1]]  # as on each page
    loose = _is_loose(text, form, header)
    for row in filter(None, rows):
        start, end = row[0][0], row[-1][1]
        if RULER.match(text, start):
            continue
        prose = form == "," and text.count(", ", start, end) == text.count(",", start, end)
        # After an empty line, a bar may be a shell's and a comma a sentence's.
        apart = loose or (parted and not any(is_made_up(text[slice(*cell)]) for cell in row))
        odd = (apart and len(row) != len(header)) or (prose and not loose)
        parted = start == end or (parted and (odd or len(row) < 2))
        if len(row) < 2 or odd or (text[start:end] == again and row != header):
            if (gap := gap + 1) > (_LONGEST_GAP if begun and not loose else _SHORT_GAP):
                return
        elif _is_another_header(scan, row, after_gap=gap > 0):
            return
        else:
            gap, begun = 0, True
            yield row


def _is_another_header(scan: Scan, row: Row, *, after_gap: bool) -> bool:
    names = [scan.lower[start:end].strip("*_ ") for start, end in row if end - start < 40]
    ruled = after_gap and _RULED.match(scan.text, row[-1][1])
    if ruled or sum(name in _HEADINGS for name in names) >= (2 if after_gap else 3):
        return not any(is_made_up(scan.text[start:end]) for start, end in row)
    return False


def _holds_secrets(label: Label, cells: list[str], neighbours: set[str]) -> bool:
    """Whether a column's first cells, and the other headings, show it to be what its label says."""
    cells = [cell.strip("`*") for cell in cells if not _NO_VALUE.fullmatch(cell)]
    if cells and all(map(_DATE.fullmatch, cells)):  # The column says when a password was changed.
        return False
    if not _takes_anything(label):
        return sum(_fits(label, cell) for cell in cells) * 3 >= len(cells) > 0
    made_up = sum(map(is_made_up, cells))
    if not _USERS.isdisjoint(neighbours):
        return not cells or not all(map(is_ordinary, " ".join(cells).lower().split()))
    if _ACCOUNTS.isdisjoint(neighbours):
        return made_up * 2 >= len(cells) > 0
    words = sum(
        shape_of(cell) > Shape.NONE and (" " not in cell or reads_as_passphrase(cell.split()))
        for cell in cells
    )
    return made_up > 0 or words * 2 >= len(cells)


def _takes_anything(label: Label) -> bool:
    return label.kind in _ANYTHING or label.word == "pass"


def _fits(label: Label | None, cell: str) -> bool:
    """Whether a cell of a known column is a value of its kind. A password can be anything."""
    if not label or _takes_anything(label):
        return not _NO_VALUE.fullmatch(cell)
    shape, digits = shape_of(cell), sum(map(str.isdigit, cell))
    if label.kind in (Kind.SSN, Kind.IDENTITY):
        return digits >= 6 and digits * 2 >= len(cell) and shape > Shape.NONE
    if label.kind is Kind.PIN and shape is Shape.NUMBER:
        return digits >= (3 if label.word.startswith("cv") else 4)
    if label.kind is Kind.LOGIN:
        return "@" in cell and " " in cell and is_made_up(cell.split()[-1])
    if label.kind in (Kind.KEY, Kind.CODES) or label.word in ("totp", "otp"):
        return is_made_up(cell.strip("`"))
    return shape is Shape.RANDOM and label.kind is Kind.SECRET and not cell.startswith("0x")


def _in_row(text: str, row: Row, index: int, width: int, label: Label | None) -> list[Place]:
    def value(cell: Place) -> Place:
        if label and label.kind is Kind.LOGIN:
            return text.rfind(" ", *cell) + 1, cell[1]
        marked = text.startswith(("`", "**"), cell[0]) and read_value(text, cell[0])
        return marked.place if marked and marked.after == cell[1] else cell

    cells = row[index : index + 1]
    if len(row) != width and (not label or label.kind is Kind.PASSWORD):
        # A cell was merged, split or left out, so the password may have moved.
        if len(row) > width == index + 1 and row[-1][0] < row[-1][1] and text[row[-2][1]] in ",;":
            return [(row[index][0], row[-1][1])]
        if not (cells and is_made_up(text[slice(*cells[0])])):
            low, high = sorted((index, index + len(row) - width))
            cells = row[max(low, 0) : high + 1]
        cells += [cell for cell in row if is_made_up(text[slice(*cell)])]
        cells = [cell for cell in cells if "://" not in text[slice(*cell)]]
    return [value(cell) for cell in cells if _fits(label, text[slice(*cell)])]


def _without_header(scan: Scan, position: int) -> Iterator[Place]:
    """Rows such as site,e-mail,password. The first line that has an address decides."""
    text = scan.text
    if not (mailbox := _AFTER_MAILBOX.search(text, position)):
        return
    start, form = scan.line_start(mailbox.start(), 600), mailbox[1]
    first, _ = read_row(text, start, form)
    above, _ = read_row(text, scan.line_start(max(start - 1, 0), 600), form)
    index = sum(low <= mailbox.start() for low, _ in first)
    alone = {":", "="}.isdisjoint(text[slice(*first[index - 1])])  # unlike a setting or a call
    if alone and index < len(first) and (not start or len(above) < len(first)):
        rows = text_rows(text, start, form, len(first))
        looks = [
            look_of(text[slice(*row[index])])
            for row in islice(rows, _SAMPLE_ROWS)
            if len(row) == len(first)
        ]
        chosen = sum(bool(look and look[0] in ("generated", "chosen", "random")) for look in looks)
        if chosen * 2 >= len(looks):
            rows = text_rows(text, start, form, len(first))
            for row in _to_the_end(scan, form, first, rows):
                yield from _in_row(text, row, index, len(first), None)
