import json
import random

import pytest

from cortive_kit import KitError
from cortive_plugins.frontends.lab import _files
from cortive_plugins.frontends.lab._datasets import Question, half_of, read_beir, read_prompts

CORPUS, QUERIES, LABELS = FILES = ("corpus.jsonl", "queries.jsonl", "qrels/test.tsv")
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \t\n\n")).encode(),
    "no last line feed": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "comment and fence": lambda text: f"# Made in March\n```\n{text}```\n".encode(),
    "written twice": lambda text: text.encode("utf-8-sig") * 2,
}
LABELS_AS = {
    "no header": lambda rows: ["\t".join(row) for row in rows[1:]],
    "commas": lambda rows: [",".join(row) for row in rows],
    "semicolons, quoted": lambda rows: [";".join(f'"{cell}"' for cell in row) for row in rows],
    "columns reversed": lambda rows: ["\t".join(row[::-1]) for row in rows],
    "title above": lambda rows: ["Labels, March", *("\t".join(row) for row in rows)],
    "other header": lambda rows: ["topic\tanswer\tmark", *("\t".join(row) for row in rows[1:])],
    "decimal scores": lambda rows: ["\t".join(row) + ".0" for row in rows[1:]],
    "exponents": lambda rows: ["\t".join(row) + ",00E+00" for row in rows[1:]],
    "TREC": lambda rows: ["\t".join([row[0], "0", *row[1:]]) for row in rows[1:]],
}


def read(folder, notes=None):
    return read_beir(folder, "set", "test", [] if notes is None else notes)


def test_a_clean_set(make_set):
    data = read(make_set())
    assert data.documents["b 2"] == ("Bread", "Flour, water and salt make a sourdough loaf.")
    assert data.questions[1] == Question("2", "sourdough loaf", {"b 2": 2})
    assert (len(data.documents), len(data.questions)) == (4, 4)


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_however_the_files_were_saved(make_set, save):
    folder = make_set()
    clean = read(folder)
    for file in FILES:
        (folder / file).write_bytes(save((folder / file).read_text("utf-8")))
    assert read(folder) == clean


@pytest.mark.parametrize("write", LABELS_AS.values(), ids=LABELS_AS)
def test_however_the_labels_were_laid_out(make_set, write):
    folder = make_set()
    clean = read(folder)
    rows = [line.split("\t") for line in (folder / LABELS).read_text("utf-8").splitlines()]
    (folder / LABELS).write_text("\n".join(write(rows)), "utf-8")
    assert read(folder) == clean


def test_a_json_list_numeric_ids_and_labels_between_spaces(make_set):
    folder = make_set()
    documents = [{"id": 7, "title": None, "text": "one\u2028line \ud83d"}]
    (folder / CORPUS).write_text(json.dumps(documents, indent=2))
    (folder / LABELS).write_text("1 0 7 1\n")
    data = read(folder)
    assert data.documents == {"7": ("", "one\u2028line \ufffd")}
    assert data.questions == [Question("1", "cacilhas ferry", {"7": 1})]


@pytest.mark.parametrize(
    ("file", "line", "problem"),
    [
        (CORPUS, b'{"_id": "x", "text": "private', "not valid JSON"),
        (CORPUS, b'"private"', "expected a JSON object"),
        (CORPUS, b'{"text": "private"}', '"_id" is missing'),
        (CORPUS, b'{"_id": "x", "body": "private"}', '"text" is missing'),
        (CORPUS, b'{"_id": "x", "text": ["private"]}', '"text" must be text'),
        (CORPUS, b'{"_id": "a/1", "text": "private"}', "same id"),
        (CORPUS, b'{"a":' * 100_000, "JSON"),
        (QUERIES, b'{"_id": "9", "text": " "}', '"text" is missing or empty'),
        (QUERIES, b"\0\0", "not text"),
        (LABELS, b"1\ta/1", "expected a query id, a document id and a score"),
        (LABELS, b"1\t4\tprivate", "whole number"),
        (LABELS, b"1\t4\t0.5", "whole number"),
        (LABELS, b"1\t4\t1\t1\t1", "more cells"),
        (LABELS, b"1\ta/1\t3", "same id"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_line_is_named_but_not_quoted(make_set, file, line, problem):
    folder = make_set()
    lines = (folder / file).read_bytes().splitlines()
    (folder / file).write_bytes(b"\r\n".join([*lines[:2], b"", line, *lines[2:]]))
    with pytest.raises(KitError, match=problem) as error:
        read(folder)
    assert str(error.value).startswith(f"{folder / file}, line 4: ")
    assert "private" not in str(error.value)


def test_stray_labels_are_noted_and_unlabelled_queries_left_out(make_set):
    notes = []
    data = read(make_set(labels=[("1", "a/1", 1), ("1", "gone", 1), ("99", "4", 1)]), notes)
    assert data.questions == [Question("1", "cacilhas ferry", {"a/1": 1, "gone": 1})]
    assert ["line 3" in notes[0], "line 4" in notes[1]] == [True, True]


def test_labels_of_another_set_are_an_error(make_set):
    with pytest.raises(KitError, match=r"test\.tsv, line 2: no label names both"):
        read(make_set(labels=[("1", "other", 1)]))


@pytest.mark.parametrize("file", FILES)
def test_an_empty_file_is_named(make_set, file):
    folder = make_set()
    (folder / file).write_text("\n")
    with pytest.raises(KitError) as error:
        read(folder)
    assert str(error.value).startswith(str(folder / file))


def test_a_missing_split_lists_the_others(make_set):
    with pytest.raises(KitError, match="--split: test"):
        read_beir(make_set(), "set", "dev", [])


def test_a_file_past_the_limit_is_refused(make_set, monkeypatch):
    monkeypatch.setattr(_files, "MAX_BYTES", 100)
    with pytest.raises(KitError, match=r"corpus\.jsonl is over the limit"):
        read(make_set())


@pytest.mark.thorough
def test_damaged_files_give_a_data_set_or_a_clear_error(make_set):
    folder, chance = make_set(), random.Random(1)
    errors = []
    for _ in range(400):
        file = folder / chance.choice(FILES)
        clean = file.read_bytes()
        damaged = bytearray(clean)
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(damaged))
            damaged[at : at + chance.randint(0, 3)] = chance.choices(b'\t\n"{}[],;:\\1a\xff', k=2)
        file.write_bytes(damaged)
        try:
            read(folder)
        except KitError as error:
            errors.append(str(error))
        file.write_bytes(clean)
    assert errors
    assert all(", line " in error for error in errors)


@pytest.mark.parametrize(
    "text", ['{"_id": "p", "text": "hi, you"}\n{"prompt": "a joke"}', "hi, you\r\n\r\na joke"]
)
def test_prompts_as_json_or_plain_lines(tmp_path, text):
    (tmp_path / "prompts").write_text(text)
    assert [p.text for p in read_prompts(tmp_path / "prompts", [])] == ["hi, you", "a joke"]


def test_the_halves_cover_everything_once_whatever_the_order():
    questions = [Question(str(n), "", {}) for n in range(11)]
    first, second = half_of(questions, 1), half_of(questions[::-1], 2)
    assert (len(first), len(second)) == (6, 5)
    assert {q.id for q in first + second} == {q.id for q in questions}
