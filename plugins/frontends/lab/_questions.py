"""A user's questions about their own library, each with the captures that answer it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from cortive_kit import Kit, KitError, Result, UsageError
from cortive_kit.text import fold

from ._datasets import TEXT, DataSet, Question
from ._files import DataFile, Place

_EXPECTED = ("expected", "expected capture", "expected captures", "expected id", "capture", "title")
_MOST_RESULTS = 20


def read_questions(path: Path, name: str, kit: Kit, notes: list[str]) -> DataSet:
    """A capture is named by id, title, URL or file name."""
    questions: list[Question] = []
    for place, text, expected in _entries(DataFile(path, notes)):
        if not text or not expected:
            raise place.error("expected a question, and then the capture that answers it")
        grades = {_capture_id(kit, wanted, place): 1 for wanted in expected}
        questions.append(Question(f"q{len(questions) + 1}", text, grades))
    if not questions:
        raise KitError(f"{path} holds no questions.")
    return DataSet(name, None, questions)


def _entries(file: DataFile) -> Iterator[tuple[Place, str, list[str]]]:
    if not file.is_json:
        for place, (text, *expected) in file.table(TEXT, _EXPECTED):
            yield place, text, [cell for cell in expected if cell]
        return
    for record in file.objects():
        found = record.find(_EXPECTED) or []
        values = found if isinstance(found, list) else [found]
        yield record.place, record.text(TEXT), [record.as_text(v, "expected") for v in values]


def _capture_id(kit: Kit, wanted: str, place: Place) -> str:
    try:
        return kit.get(wanted).id
    except KitError as error:
        if type(error) not in (KitError, UsageError):  # The library is at fault, not the line.
            raise
    name = _plain(wanted)
    results = kit.search(wanted, limit=_MOST_RESULTS) if name else ()
    ids = [result.id for result in results if name in _names(result)]
    if not ids:
        raise place.error(
            "no capture has the expected id, title or file name; `cortive-kit search` shows ids"
        )
    if len(ids) > 1:
        raise place.error(f"several captures have that name; use an id: {', '.join(ids)}")
    return ids[0]


def _names(result: Result) -> set[str]:
    return {_plain(name) for name in (result.title, result.url, unquote(Path(result.url).name))}


def _plain(name: str) -> str:
    return " ".join(fold(name).split())
