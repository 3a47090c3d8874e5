"""A data set of real files, with questions, quiet messages and dates."""

import json

import pytest

from support.distributions import install

FILES = {
    "Trips/ferry.md": "# Ferry\n\nThe **last** [ferry](https://x.example/a) leaves at 23:40.",
    "Kitchen/ferry.md": "# Canteen\n\nSoup is served in the canteen at noon.",
    "bread.txt": "The sourdough loaf takes ten grams of salt.",
    "prices.csv": "item,price\nkayak,450\npaddle,60\n",
}
QUESTIONS = [
    ("hit", "plain", "when does it leave?", "Trips/ferry.md", "last ferry leaves at 23:40"),
    ("row", "table", "kayak", "prices.csv", "450"),
    ("lost", "plain", "zzyzx", "bread.txt", "ten grams"),
    ("elsewhere", "plain", "soup", "Trips/ferry.md", "at noon"),
    ("silent", "plain", "hush sourdough", "bread.txt", "ten grams"),
    ("part", "plain", "sourdough", "bread.txt", "a cup of water"),
]


@pytest.fixture
def folder(tmp_path, write_lines, monkeypatch):
    code = """
        @hookimpl
        def cortive_gates():
            def decide(gating):
                return Verdict(() if "hush" in gating.query.text else gating.scores[:1], "So.")
            yield Gate("shy", decide)
    """
    install(tmp_path, monkeypatch, "gate.shy", code)
    for name, text in FILES.items():
        (tmp_path / "home/files" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "home/files" / name).write_text(text)
    keys = ("_id", "kind", "text", "path", "answer")
    write_lines("home/questions.jsonl", *(dict(zip(keys, q, strict=True)) for q in QUESTIONS))
    quiet = [("chat", "soup"), ("chat", "hello"), ("work", "rebase"), ("unanswerable", "paddle")]
    write_lines("home/quiet.jsonl", *({"kind": kind, "text": text} for kind, text in quiet))
    return tmp_path / "home"


@pytest.fixture
def recall(folder, evaluate):
    def run(*words):
        reply = evaluate(folder, "--ranker", "bm25", "--gate", "shy", *words)
        return reply["sets"][0]["rankers"][0]["recall"]

    return run


def test_each_miss_has_its_reason(recall):
    figures = recall()
    assert figures["misses"] == {
        "not found": ["lost", "elsewhere"],
        "gate silent": ["silent"],
        "wrong part": ["part"],
    }
    assert (figures["answer_in_block"], figures["answer_in_search"]) == (2 / 6, 3 / 6)
    assert {g["kind"]: g["answer_in_block"] for g in figures["groups"]} == {
        "plain": 1 / 5,
        "table": 1,
    }


def test_quiet_messages_count_by_kind_and_the_unanswerable_apart(recall):
    figures = recall()
    shares = {each["name"]: each["attached"] for each in figures["prompt_files"]}
    assert shares == {"chat": 1 / 2, "work": 0, "unanswerable": 1}
    assert figures["everyday_attached"] == 1 / 3


def test_dates_and_today_apply_to_a_copy(folder, recall, write_lines):
    for name in ("a.txt", "b.txt"):
        (folder / "files" / name).write_text(f"The dentist said to floss, and to use brush {name}.")
    dates = {"a.txt": "2021-03-04", "b.txt": "2021-03-09"}
    question = {"text": "dentist, saved yesterday", "path": "a.txt", "answer": "brush a"}
    write_lines("home/questions.jsonl", question)
    changed = (folder / "files/a.txt").stat().st_mtime_ns
    for today, share in (("2021-03-05", 1), ("2021-03-10", 0)):
        (folder / "dates.json").write_text(json.dumps({**dates, "today": today}))
        assert recall()["right_attached"] == share
    assert (folder / "files/a.txt").stat().st_mtime_ns == changed


def test_a_kept_library_is_not_reused_once_a_file_has_changed(folder, recall, tmp_path):
    assert recall("--keep", tmp_path / "kept")["misses"]["wrong part"] == ["part"]
    (folder / "files/bread.txt").write_text("The sourdough takes ten grams, and a cup of water.")
    assert recall("--keep", tmp_path / "kept")["misses"]["wrong part"] == []


@pytest.mark.parametrize(
    ("file", "text", "error"),
    [
        ("dates.json", '{"bread.txt": "soon"}', "'bread.txt' needs a date"),
        ("questions.jsonl", '{"text": "a", "path": "b.md"}', "line 1: there is no such file"),
    ],
)
def test_a_faulty_file_is_named(folder, cli, file, text, error):
    (folder / file).write_text(text)
    status, _, said = cli("eval", folder)
    assert (status, file in said, error in said) == (1, True, True)
