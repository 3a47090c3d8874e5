"""Labelled data: folders in BEIR layout, and lists of everyday prompts."""

from __future__ import annotations

import contextlib
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from cortive_kit import KitError

from ._answers import SHARE_OF_TRIPLES, are_long, words
from ._files import DataFile, Place
from ._folders import Folder

TEXT = ("text", "question", "query", "prompt")
ID = ("_id", "id")
EARLIER = ("earlier",)
KIND = ("kind",)
ANSWERS = ("any_of", "answer", "answers")
_LABEL_COLUMNS = (
    ("query-id", "qid", "query"),
    ("corpus-id", "doc-id", "document-id", "docno", "pid"),
    ("score", "relevance", "rel", "grade", "label"),
)
_HIGHEST_GRADE = 1_000_000
_Entry = TypeVar("_Entry")


class Document(NamedTuple):
    title: str
    text: str


class Question(NamedTuple):
    """`grades` maps document ids to relevance. A document is right from grade 1.

    Any one of `answers` will do. `set_name` is the set that it came from, once sets are merged.
    """

    id: str
    text: str
    grades: Mapping[str, int]
    earlier: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()
    by_triples: bool = False
    set_name: str | None = None
    kind: str = ""


@dataclass(frozen=True)
class DataSet:
    """Questions with the documents to search.

    `documents` is None for the user's own library, and where they are the files of a `folder`.
    """

    name: str
    documents: Mapping[str, Document] | None
    questions: Sequence[Question]
    folder: Folder | None = None


def read_beir(folder: Path, name: str, split: str, notes: list[str]) -> DataSet:
    """A query without labels is left out, as BEIR keeps the queries of all splits in one file."""
    documents = read_corpus(folder, notes)
    queries: dict[str, Question] = {}
    for record in DataFile(folder / "queries.jsonl", notes).objects():
        question = Question(record.text(ID), record.text(TEXT), {}, record.texts(EARLIER))
        add(queries, question.id, question, record.place)
    if not queries:
        raise KitError(f"{folder / 'queries.jsonl'} holds no queries.")
    file = _labels_file(folder, split)
    grades: dict[str, dict[str, int]] = {}
    strays: dict[str, list[Place]] = {}
    for place, query, document, grade in _read_labels(DataFile(file, notes)):
        if query not in queries:
            strays.setdefault("query that is not in queries.jsonl; left out", []).append(place)
            continue
        if document not in documents:
            strays.setdefault("document that is not in corpus.jsonl; never found", []).append(place)
        add(grades.setdefault(query, {}), document, grade, place)
    if not any(document in documents for labels in grades.values() for document in labels):
        first = min((places[0] for places in strays.values()), default=Place(file, 1))
        raise first.error("no label names both a query and a document of this data set")
    notes += [f"{at[0]} ({len(at)} in all): a label for a {what}." for what, at in strays.items()]
    answers = _read_answers(folder / "answers.jsonl", queries, notes)
    questions = [
        question._replace(grades=grades[id], answers=answers.get(id, ()))
        for id, question in queries.items()
        if id in grades
    ]
    return DataSet(name, documents, with_rule(name, questions, notes))


def with_rule(name: str, questions: Sequence[Question], notes: list[str]) -> list[Question]:
    """Settle how a set's answers are matched, before it is halved or merged."""
    by_triples = are_long(answer for question in questions for answer in question.answers)
    if by_triples:
        share = f"{SHARE_OF_TRIPLES:.0%} of its word triples"
        notes.append(f"{name}: the answers are long, so one counts when the block has {share}.")
    ruled = [
        question._replace(answers=tuple(filter(words, question.answers)), by_triples=by_triples)
        for question in questions
    ]
    without = sum(not question.answers for question in ruled)
    if without and any(question.answers for question in questions):
        notes.append(f"{name}: the answers' share leaves out {without} with no answer in words.")
    return ruled


def read_corpus(folder: Path, notes: list[str]) -> dict[str, Document]:
    file = DataFile(folder / "corpus.jsonl", notes)
    documents: dict[str, Document] = {}
    for record in file.objects():
        if not {"title", "text"} & record.values.keys():
            raise record.place.error('"text" is missing')
        title, found = record.text(["title"], required=False), record.find(["text"])
        text = "" if found is None else record.as_text(found, "text")  # Offsets count its spaces.
        add(documents, record.text(ID), Document(title, text), record.place)
    if not documents:
        raise KitError(f"{file.path} holds no documents.")
    return documents


def read_prompts(path: Path, notes: list[str]) -> list[Question]:
    """Prompts as JSON lines, or as plain text with one a line."""
    file = DataFile(path, notes)
    if file.is_json:
        prompts = [
            (record.text(TEXT), record.texts(EARLIER), record.text(KIND, required=False))
            for record in file.objects()
        ]
    else:
        prompts = [(line, (), "") for _, line in file.lines()]
    if not prompts:
        raise KitError(f"{path} holds no prompts.")
    return [Question(text, text, {}, earlier, kind=kind) for text, earlier, kind in prompts]


def half_of(questions: Sequence[Question], half: int | None) -> list[Question]:
    """Split by a hash of the ids, so that neither file order nor the other sets change a half."""
    if half is None:
        return list(questions)
    order = sorted(questions, key=lambda question: hashlib.sha256(question.id.encode()).digest())
    if len(order) < 2:
        raise KitError("--half needs at least two questions in each set, and two prompts.")
    return order[half - 1 :: 2]


def join_by_title(data: DataSet) -> DataSet:
    """Documents with one title become one, in their order, under the first one's id."""
    documents = data.documents or {}
    first_ids: dict[str, str] = {}
    new_ids: dict[str, str] = {}
    paragraphs: dict[str, list[str]] = {}
    for id, (title, text) in documents.items():
        new_ids[id] = first_ids.setdefault(title, id) if title else id
        paragraphs.setdefault(new_ids[id], []).append(text.strip())
    questions = []
    for question in data.questions:
        lowest_first = sorted(question.grades.items(), key=lambda label: label[1])
        grades = {new_ids.get(id, id): grade for id, grade in lowest_first}
        questions.append(question._replace(grades=grades))
    joined = {id: Document(documents[id].title, "\n\n".join(p)) for id, p in paragraphs.items()}
    return DataSet(data.name, joined, questions)


def mix(sets: Sequence[DataSet]) -> DataSet:
    """One library of all the sets. Each id gets its set's name in front."""
    questions = [
        question._replace(
            id=f"{data.name}/{question.id}",
            grades=prefixed(data.name, question.grades),
            set_name=data.name,
        )
        for data in sets
        for question in data.questions
    ]
    mixed = DataSet("mixed", {}, questions)
    for data in sets:
        mixed = with_documents(mixed, prefixed(data.name, data.documents or {}))
    return mixed


def with_documents(data: DataSet, more: Mapping[str, Document]) -> DataSet:
    return replace(data, documents={**more, **(data.documents or {})})


def prefixed(name: str, entries: Mapping[str, _Entry]) -> dict[str, _Entry]:
    return {f"{name}/{id}": entry for id, entry in entries.items()}


def add(entries: dict[str, _Entry], id: str, entry: _Entry, place: Place) -> None:
    if entries.setdefault(id, entry) != entry:
        raise place.error("an earlier line has the same id with another value")


def _read_answers(
    path: Path, queries: Mapping[str, Question], notes: list[str]
) -> dict[str, tuple[str, ...]]:
    answers: dict[str, tuple[str, ...]] = {}
    for record in DataFile(path, notes).objects() if path.exists() else ():
        if record.find(ANSWERS) is None:
            raise record.place.error('"any_of" is missing')
        add(answers, record.text(ID), record.texts(ANSWERS), record.place)
    if strays := answers.keys() - queries.keys():
        notes.append(f"{path} ({len(strays)} in all): an answer for an unknown query; left out.")
    return answers


def _labels_file(folder: Path, split: str) -> Path:
    file = folder / "qrels" / f"{split}.tsv"
    others = sorted(other.stem for other in file.parent.glob("*.tsv"))
    if others and not file.exists():
        raise KitError(f"There is no {file}. Valid choices for --split: {', '.join(others)}.")
    return file


def _read_labels(file: DataFile) -> list[tuple[Place, str, str, int]]:
    labels = []
    for at, (place, cells) in enumerate(file.table(*_LABEL_COLUMNS)):
        if len(cells) == 4 and cells[1] in ("0", "Q0"):  # TREC's layout has a column to spare.
            del cells[1]
        if at == 0 and len(cells) == 3 and not re.search(r"\d", "".join(cells)):
            continue  # A header in other words.
        if len(cells) != 3 or not all(cells):
            raise place.error("expected a query id, a document id and a score")
        labels.append((place, cells[0], cells[1], _grade(cells[2], place)))
    return labels


def _grade(cell: str, place: Place) -> int:
    with contextlib.suppress(ValueError):
        grade = float(cell.replace(",", "."))
        if grade.is_integer() and abs(grade) <= _HIGHEST_GRADE:
            return int(grade)
    raise place.error(f"the score must be a whole number, up to {_HIGHEST_GRADE:,}")
