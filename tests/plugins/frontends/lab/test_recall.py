"""Recall in `eval`: answers, earlier messages, groups, files of prompts and the gate."""

import pytest

from cortive_kit import Kit
from cortive_plugins.frontends.lab._datasets import join_by_title, read_beir, read_corpus
from cortive_plugins.frontends.lab._questions import read_corpus_questions

TURN = "We adopted a grey kitten from the shelter last spring and she sleeps all day"
BEST = ("--ranker", "bm25", "--gate", "best")
pytestmark = pytest.mark.usefixtures("best_gate")


def recall(reply, at=0):
    return reply["sets"][at]["rankers"][0]["recall"]


@pytest.fixture
def trips(make_set, write_lines):
    """With the gate `best`, one answer is shown, one is not, and one question meets silence."""
    folder = make_set(labels=[("1", "a/1", 1), ("2", "b 2", 1), ("3", "4", 1)])
    answers = {"1": ["daily", "Every hour"], "2": ["water and salt make a rye"], "3": ["frost"]}
    write_lines("trips/answers.jsonl", *({"_id": i, "any_of": a} for i, a in answers.items()))
    return folder


@pytest.fixture
def chats(make_set, write_lines):
    folder = make_set("chats", {"s": ("Ann", TURN)}, {"1": "kitten"}, [("1", "s", 1)])
    write_lines("chats/answers.jsonl", {"_id": "1", "any_of": [f"{TURN} long"]})
    return folder


@pytest.fixture
def notes(write_lines):
    documents = {"git": "\n  Undo it with\ngit reset <file>", "vim": "Quit vim with ZZ"}
    write_lines("notes/corpus.jsonl", *({"_id": i, "text": t} for i, t in documents.items()))
    return write_lines(
        "notes/questions.jsonl",
        {"_id": "a", "text": "undo", "document": "git", "start": 11, "end": 32, "earlier": []},
        {"_id": "b", "text": "zzyzx?", "document": "vim", "answer": "ZZ", "earlier": ["hm", "oh"]},
    ).parent


@pytest.fixture
def asked(monkeypatch):
    """The messages that recall got, each with its earlier ones."""
    calls, real = [], Kit.recall

    def spy(kit, message, earlier=(), **rest):
        calls.append((message, list(earlier)))
        return real(kit, message, earlier=earlier, **rest)

    monkeypatch.setattr(Kit, "recall", spy)
    return calls


def test_answers_alone_have_recall_scored_in_one_pass(trips, evaluate, asked):
    figures = recall(evaluate(trips, "--ranker", "bm25"))
    assert (figures["gate"], figures["everyday_attached"]) == ("evidence", None)
    assert "answer_in_block" in figures
    assert len(asked) == 3


def test_a_gate_alone_has_recall_scored(make_set, evaluate):
    folder = make_set()
    assert recall(evaluate(folder, "--ranker", "bm25")) is None
    assert recall(evaluate(folder, *BEST))["right_attached"] == 2 / 4


def test_merged_sets_keep_their_own_rule_and_share(trips, chats, evaluate):
    reply = evaluate(trips, chats, "--mix", *BEST)
    assert (recall(reply)["right_attached"], recall(reply)["answer_in_block"]) == (3 / 4, 2 / 4)
    assert [tuple(group.values())[:5] for group in recall(reply)["groups"]] == [
        ("trips", None, 3, 2 / 3, 1 / 3),
        ("chats", None, 1, 1, 1),
    ]
    (note,) = reply["notes"]
    assert note.startswith("chats: the answers are long")


def test_the_mean_of_answers_is_over_the_sets_that_have_them(trips, chats, make_set, evaluate):
    mean = evaluate(trips, chats, make_set("plain"), *BEST)["mean"]["rankers"][0]["recall"]
    assert mean["answer_in_block"] == (1 / 3 + 1) / 2


def test_questions_without_an_answer_in_words_are_left_out_of_its_share(
    trips, write_lines, evaluate
):
    answers = {"1": ["hour"], "2": ["$?"], "gone": ["x"]}
    write_lines("trips/answers.jsonl", *({"_id": i, "any_of": a} for i, a in answers.items()))
    reply = evaluate(trips, *BEST)
    assert recall(reply)["answer_in_block"] == 1
    assert ["unknown query" in reply["notes"][0], "leaves out 2" in reply["notes"][1]] == [True] * 2


def test_follow_ups_are_counted_apart_and_together(notes, evaluate, asked):
    figures = recall(evaluate(notes, *BEST))
    assert asked == [("undo", []), ("zzyzx?", ["hm", "oh"])]
    assert (figures["right_attached"], figures["answer_in_block"]) == (0.5, 0.5)
    assert [tuple(group.values())[:5] for group in figures["groups"]] == [
        (None, False, 1, 1, 1),
        (None, True, 1, 0, 0),
    ]


def test_earlier_messages_of_queries_and_prompts_are_passed(make_set, write_lines, evaluate, asked):
    folder = make_set(labels=[("1", "4", 1)])
    write_lines("trips/queries.jsonl", {"_id": "1", "text": "when?", "earlier": ["roses"]})
    prompts = write_lines("work.jsonl", {"text": "push it", "earlier": "commit"})
    evaluate(folder, *BEST, "--everyday", prompts)
    assert asked == [("when?", ["roses"]), ("push it", ["commit"])]


def test_a_span_counts_the_spaces_that_begin_its_document(notes):
    (notes / "one.jsonl").write_text('{"text": "?", "document": "git", "start": 3, "end": 7}')
    data = read_corpus_questions(notes / "one.jsonl", "notes", read_corpus(notes, []), [])
    assert data.questions[0].answers == ("Undo",)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"document": "emacs"}, "no document in corpus.jsonl has that id"),
        ({"start": 0}, '"start" and "end" must be offsets'),
        ({"start": 0, "end": 99}, '"start" and "end" must be offsets'),
        ({"start": 3, "end": 3}, '"start" and "end" must be offsets'),
        ({"earlier": [{"role": "user"}]}, '"earlier" must be text'),
    ],
)
def test_a_malformed_question_is_named(notes, write_lines, cli, fields, problem):
    file = write_lines("other.jsonl", {"text": "quit", "document": "vim", **fields})
    status, _, error = cli("eval", notes, "--questions", file)
    assert status == 1
    assert f"other.jsonl, line 1: {problem}" in error


def test_other_questions_against_a_corpus(trips, tmp_path, evaluate):
    (tmp_path / "q.csv").write_text("question,expected,answer\nprune,4,frost\nloaf,4,frost\n")
    reply = evaluate(trips, "--questions", tmp_path / "q.csv", *BEST)
    assert (reply["sets"][0]["questions"], recall(reply)["answer_in_block"]) == (2, 0.5)


@pytest.mark.parametrize(
    "text",
    [
        "Answer,Question,Expected,Earlier\nhourly,ferry,c1\nat noon,leaves,c1,hello\n",
        '{"question": "ferry", "expected": "c1", "answer": ["often", "hourly"]}\n'
        '{"question": "leaves", "expected": "c1", "answer": "at noon", "earlier": ["hello"]}',
    ],
)
def test_answers_about_your_own_library(library, tmp_path, evaluate, asked, text):
    library.add("The ferry leaves hourly.")
    (tmp_path / "q").write_text(text)
    figures = recall(evaluate(tmp_path / "q", "--library", library.path, *BEST))
    assert (figures["right_attached"], figures["answer_in_block"]) == (1, 0.5)
    assert asked == [("ferry", []), ("leaves", ["hello"])]


def test_auto_is_the_kits_own_choice_on_your_library(library, trips, tmp_path, evaluate):
    library.add("The ferry leaves hourly.")
    (tmp_path / "q.csv").write_text("ferry,c1\n")
    reply = evaluate(tmp_path / "q.csv", trips, "--library", library.path, "--ranker", "bm25")
    assert [recall(reply, at)["gate"] for at in (0, 1)] == ["documented", "evidence"]
    assert reply["mean"]["rankers"][0]["recall"] is None


def test_each_file_of_prompts_has_its_share(make_set, tmp_path, evaluate):
    (tmp_path / "home.txt").write_text("prune roses\nzzyzx\nqwxz\n")
    (tmp_path / "work.txt").write_text("sourdough\n")
    files = ["--everyday", tmp_path / "home.txt", "--everyday", tmp_path / "work.txt"]
    reply = evaluate(make_set(), *BEST, *files)
    assert (reply["everyday_prompts"], recall(reply)["everyday_attached"]) == (4, 2 / 4)
    assert recall(reply)["prompt_files"] == [
        {"name": "home", "prompts": 3, "attached": 1 / 3},
        {"name": "work", "prompts": 1, "attached": 1},
    ]


def test_the_terminal_and_the_report_show_the_groups(trips, notes, tmp_path, cli, asked):
    status, out, _ = cli("eval", trips, notes, "--mix", *BEST, "--report", tmp_path / "r.html")
    assert status == 0
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert "bm25 - 60.0% 40.0% 40.0% 2 0 1" in lines
    assert "bm25 - trips 3 66.7% 33.3% 33.3% 1 0 1" in lines
    assert "bm25 - notes, with earlier 1 0.0% 0.0% 0.0% 1 0 0" in lines
    assert "notes, with earlier" in (tmp_path / "r.html").read_text("utf-8")


def test_joining_by_title_moves_the_labels(make_set, evaluate):
    documents = {"a": ("T", "One."), "x": ("", "Lone."), "b": ("T", "Two."), "y": ("", "Apart.")}
    folder = make_set(documents=documents, labels=[("1", "b", 2), ("1", "a", 1), ("2", "y", 1)])
    data = join_by_title(read_beir(folder, "set", "test", []))
    assert data.documents == {"a": ("T", "One.\n\nTwo."), "x": ("", "Lone."), "y": ("", "Apart.")}
    assert [question.grades for question in data.questions] == [{"a": 2}, {"y": 1}]
    others = make_set("others", documents)
    (block,) = evaluate(folder, "--join", "--distractors", others, "--ranker", "bm25")["sets"]
    assert block["documents"] == 6
