"""Reads lines, JSON records and tables, however they were saved. An error names file and line."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cortive_kit import KitError
from cortive_kit.files import decode

MAX_BYTES = 512 * 2**20
_DELIMITERS = "\t;,|"
_ROWS_ABOVE_HEADER = 10
_BLANK = re.compile(r"[\s\ufeff\x1a]*")
_BETWEEN_RECORDS = re.compile(r"(?:[\s\ufeff\x1a,\[\]]|(?:#|//|```).*)*+")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class Place(NamedTuple):
    file: Path
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"

    def error(self, problem: str) -> KitError:
        return KitError(f"{self}: {problem}.")


class Record(NamedTuple):
    """One JSON object or table row. `values` is keyed by `_key` of the field's name."""

    place: Place
    values: Mapping[str, Any]

    def find(self, names: Sequence[str]) -> Any:
        found = (self.values.get(_key(name)) for name in names)
        return next((value for value in found if value is not None), None)

    def text(self, names: Sequence[str], *, required: bool = True) -> str:
        """The first of these fields that is there. A number counts as text, as ids often are."""
        value = self.find(names)
        text = "" if value is None else self.as_text(value, names[0]).strip()
        if required and not text:
            raise self.place.error(f'"{names[0]}" is missing or empty')
        return text

    def texts(self, names: Sequence[str]) -> tuple[str, ...]:
        """A field that holds one text or a list of them, without the blank ones."""
        found = self.find(names)
        values = found if isinstance(found, list) else [] if found is None else [found]
        return tuple(filter(None, (self.as_text(value, names[0]).strip() for value in values)))

    def as_text(self, value: object, name: str) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise self.place.error(f'"{name}" must be text')
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return _SURROGATE.sub("\ufffd", str(value))


class DataFile:
    """A file's text, with every kind of line ending as a line feed."""

    def __init__(self, path: Path, notes: list[str]) -> None:
        self.path = path
        self._text = _decode(path, _read(path), notes)

    @property
    def is_json(self) -> bool:
        named = self.path.suffix.lower() in (".json", ".jsonl", ".ndjson")
        return named or bool(re.match(r'[\s\[]*\{\s*"', self._text))

    def lines(self) -> Iterator[tuple[Place, str]]:
        """The lines that are not blank."""
        for number, line in enumerate(self._text.split("\n"), 1):
            if not _BLANK.fullmatch(line):
                yield Place(self.path, number), line.strip()

    def objects(self, *, exact_keys: bool = False) -> Iterator[Record]:
        """JSON objects: one a line, or spread over lines, or in one list."""
        decode, text = json.JSONDecoder().raw_decode, self._text
        start, end, line = 0, 0, 1
        while (gap := _BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
            line += text.count("\n", start, gap.end())
            start, place = gap.end(), Place(self.path, line)
            try:
                value, end = decode(text, start)
            except json.JSONDecodeError as error:
                raise place.error(f"not valid JSON ({error.msg.removesuffix(' at')})") from None
            except (RecursionError, ValueError):
                raise place.error("the JSON is nested too deeply or holds a huge number") from None
            if not isinstance(value, dict):
                raise place.error('expected a JSON object, such as {"_id": "1", "text": "..."}')
            keyed = {_key(name): field for name, field in value.items()}
            yield Record(place, value if exact_keys else keyed)

    def table(
        self, *columns: Sequence[str], optional: Sequence[Sequence[str]] = ()
    ) -> Iterator[tuple[Place, list[str]]]:
        """The rows of a table. With a header, the cells come in the order of `columns`.

        Each column is given by the names that a header may use for it. The last may be absent, or
        repeated. The cells of the `optional` columns come first, empty unless a header names them.
        """
        rows = [row for row in self._rows() if not _is_comment(row[1])]
        for at, (_, cells) in enumerate(rows[:_ROWS_ABOVE_HEADER]):
            if order := _order(cells, columns, optional):
                for place, row in rows[at + 1 :]:
                    if len(row) > len(cells):
                        raise place.error("the row has more cells than the header")
                    if row != cells:
                        yield place, [row[i] if 0 <= i < len(row) else "" for i in order]
                return
        yield from ((place, [""] * len(optional) + row) for place, row in rows)

    def _rows(self) -> list[tuple[Place, list[str]]]:
        readings = (self._split(mark) for mark in _DELIMITERS if mark in self._text)
        best = max(readings, key=lambda rows: sum(len(row) > 1 for _, row in rows), default=[])
        if 2 * sum(len(row) > 1 for _, row in best) >= len(best) > 0:
            return best
        return [(place, line.split()) for place, line in self.lines()]

    def _split(self, mark: str, *, quoted: bool = True) -> list[tuple[Place, list[str]]]:
        reader = csv.reader(
            io.StringIO(self._text),
            delimiter=mark,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            strict=True,
            skipinitialspace=True,
        )
        rows, line = [], 1
        try:
            for row in reader:
                cells = [cell.strip().strip("\ufeff\x1a") for cell in row]
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    rows.append((Place(self.path, line), cells))
                line = reader.line_num + 1
        except csv.Error as error:
            if quoted:  # Whoever types a table uses quotation marks as plain text.
                return self._split(mark, quoted=False)
            raise Place(self.path, line).error(str(error)) from None
        return rows


def _read(path: Path) -> bytes:
    try:
        too_large = path.stat().st_size > MAX_BYTES
        with path.open("rb") as stream:
            data = b"" if too_large else stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise KitError(f"Cannot read {path}: {error.strerror}.") from None
    if too_large or len(data) > MAX_BYTES:
        raise KitError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB. Use a sample of it.")
    return data


def _decode(path: Path, data: bytes, notes: list[str]) -> str:
    try:
        text = decode(data)
    except KitError:
        text = "\0"
    if "\0" in text:
        place = Place(path, data.count(b"\n", 0, max(data.find(0), 0)) + 1)
        raise place.error("this is not text; save it as UTF-8")
    if not text.isascii() and 0 not in data and data.decode(errors="ignore").encode() != data:
        notes.append(f"{path} is not UTF-8, so its encoding was guessed.")
    return text


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _is_comment(cells: list[str]) -> bool:
    return cells[0] == "#" or cells[0].startswith(("# ", "```"))


def _order(
    header: list[str], columns: Sequence[Sequence[str]], optional: Sequence[Sequence[str]]
) -> list[int]:
    """Where each column stands, with -1 for an absent one; or nothing if this row is no header."""
    keys = [_key(cell) for cell in header]
    *first, last = ({_key(name) for name in names} for names in (*optional, *columns))
    places = [next((i for i, key in enumerate(keys) if key in names), -1) for names in first]
    places += [i for i, key in enumerate(keys) if key.rstrip("0123456789") in last]
    is_header = sum(place >= 0 for place in places) > 1 and -1 not in places[len(optional) :]
    return places if is_header else []
