"""A file of questions, each with the captures that answer it and perhaps the answer itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from cortive_kit import Kit, KitError, Result, UsageError
from cortive_kit.text import fold

from ._answers import letters
from ._datasets import ANSWERS, EARLIER, ID, KIND, TEXT, DataSet, Document, Question, add, with_rule
from ._files import DataFile, Place, Record
from ._folders import Folder

_EXPECTED = ("expected", "expected capture", "expected captures", "expected id", "capture", "title")
_MOST_RESULTS = 20


def read_own_questions(path: Path, name: str, kit: Kit, notes: list[str]) -> DataSet:
    """Questions about the user's library. A capture is named by id, title, URL or file name."""
    questions = [
        _question(f"q{number}", record, partial(_capture_id, kit))
        for number, record in enumerate(_records(path, notes), 1)
    ]
    return DataSet(name, None, with_rule(name, questions, notes))


def read_corpus_questions(
    path: Path, name: str, documents: Mapping[str, Document], notes: list[str]
) -> DataSet:
    """Questions about a corpus. A document is named by id, and an answer may be a span of it."""

    def known(id: str, place: Place) -> str:
        if id not in documents:
            raise place.error("no document in corpus.jsonl has that id")
        return id

    questions: dict[str, Question] = {}
    for number, record in enumerate(_records(path, notes), 1):
        question = _question(record.text(ID, required=False) or f"q{number}", record, known)
        if record.find(("start", "end")) is not None:
            span = _span(record, documents[next(iter(question.grades))].text)
            question = question._replace(answers=(*question.answers, span))
        add(questions, question.id, question, record.place)
    return DataSet(name, documents, with_rule(name, list(questions.values()), notes))


def read_file_questions(path: Path, name: str, folder: Folder, notes: list[str]) -> DataSet:
    """Questions about a folder's files, which are named by their relative paths."""

    def known(file: str, place: Place) -> str:
        if not (folder.path / file).is_file():
            raise place.error(f"there is no such file in {folder.path}")
        return Path(file).as_posix()

    questions: dict[str, Question] = {}
    for number, record in enumerate(_records(path, notes), 1):
        question = _question(record.text(ID, required=False) or f"q{number}", record, known)
        answers = tuple(filter(letters, question.answers))
        add(questions, question.id, question._replace(answers=answers), record.place)
    return DataSet(name, None, list(questions.values()), folder)


def _records(path: Path, notes: list[str]) -> list[Record]:
    file = DataFile(path, notes)
    if records := list(file.objects() if file.is_json else _rows(file)):
        return records
    raise KitError(f"{path} holds no questions.")


def _rows(file: DataFile) -> Iterator[Record]:
    for place, cells in file.table(TEXT, _EXPECTED, optional=(ANSWERS, EARLIER)):
        answer, earlier, text, *expected = cells
        values = {"answer": answer, "earlier": earlier.split("\n"), "expected": expected}
        yield Record(place, {"text": text, **values})


def _question(id: str, record: Record, look_up: Callable[[str, Place], str]) -> Question:
    text, expected = (
        record.text(TEXT, required=False),
        record.texts((*_EXPECTED, "document", "path")),
    )
    if not text or not expected:
        raise record.place.error("expected a question, and then the capture that answers it")
    grades = {look_up(wanted, record.place): 1 for wanted in expected}
    kind = record.text(KIND, required=False)
    return Question(id, text, grades, record.texts(EARLIER), record.texts(ANSWERS), kind=kind)


def _span(record: Record, text: str) -> str:
    start, end = record.find(["start"]), record.find(["end"])
    if type(start) is not int or type(end) is not int or not 0 <= start < end <= len(text):
        raise record.place.error('"start" and "end" must be offsets in the text of the document')
    return text[start:end]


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
