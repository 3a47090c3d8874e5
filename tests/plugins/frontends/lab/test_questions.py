"""`eval` on the user's own library."""

import pytest

FORMS = {
    "q.jsonl": '{"question": "ferry, hourly", "expected": "c1"}\n'
    '{"text": "flour", "expected": ["c1", "c2"]}',
    "q.tsv": "ferry, hourly\tc1\nflour\tc1\tc2\n",
    "titles.csv": 'Question,Expected 1,Expected 2\n"ferry, hourly",lisbon FERRY,\nflour,c1,Bread\n',
    "files.csv": "Expected;Remark;Question;Expected\nc1;;ferry, hourly\nc1;x;flour;my bread.md\n",
}


@pytest.fixture(autouse=True)
def captures(library):
    library.add("The ferry leaves hourly.", title="Lisbon ferry")
    library.add("Flour, water and salt.", title="Bread", url="file:///notes/my%20bread.md")
    library.add("Rain all day.", title="Diary")
    library.add("Sun at last.", title="Diary")


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_figures(evaluate, library, tmp_path, name):
    (tmp_path / name).write_text(FORMS[name])
    before = library.path.read_bytes()
    (block,) = evaluate(tmp_path / name, "--library", library.path, "--ranker", "bm25")["sets"]
    assert (block["documents"], block["questions"]) == (4, 2)
    assert (block["rankers"][0]["recall@3"], block["rankers"][0]["mrr"]) == (0.75, 1)
    assert library.path.read_bytes() == before


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("rain\tc99", "no capture has"),
        ("rain\tDiary", "several captures have that name; use an id: c"),
        ("rain", "expected a question, and then the capture"),
    ],
)
def test_a_line_that_names_no_one_capture_is_an_error(cli, library, tmp_path, line, problem):
    (tmp_path / "q.tsv").write_text(f"ferry\tc1\n{line}\n")
    status, _, error = cli("eval", tmp_path / "q.tsv", "--library", library.path)
    assert status == 1
    assert f"q.tsv, line 2: {problem}" in error


def test_a_missing_library_is_not_blamed_on_the_questions(cli, tmp_path):
    (tmp_path / "q.tsv").write_text("ferry\tc1\n")
    status, _, error = cli("eval", tmp_path / "q.tsv", "--library", tmp_path / "gone.db")
    assert status == 1
    assert "gone.db" in error
    assert "line 1" not in error
