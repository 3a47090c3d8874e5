"""Each contract check catches the fault that it is there for."""

import itertools
import math
import re
import time
from types import SimpleNamespace

import pytest

from cortive_kit import (
    Command,
    Embedder,
    Frontend,
    Gate,
    Hit,
    Ranker,
    Redactor,
    Renderer,
    Reranker,
    Retriever,
    Rewriter,
    Score,
    Verdict,
)
from cortive_kit.files import Document, Importer
from cortive_kit.memory import Backend, Found, Receipt, Store
from cortive_kit.testing import check_plugin
from support.vectors import Nearest, Topics

SAMPLE = "The door code is KEY-1234 today"
TICKS = itertools.count()


def spans(pattern, prepare=lambda text: text):
    return Redactor("x", lambda text: [m.span() for m in re.finditer(pattern, prepare(text))])


def ranker(score):
    return Ranker("x", lambda r: [Score(c, score(at, c)) for at, c in enumerate(r.candidates)])


def frontend(name="x", **options):
    return Frontend("x", commands=[Command(name, "Does it.", print, **options)])


class Forgetful(Backend):
    location = "memory"

    def __init__(self):
        self.entries = []

    def save(self, entry, replaces=""):
        self.entries.append(entry)
        return Receipt("store")

    def search(self, lookup):
        return Found(self.entries[: lookup.limit])


def embedder(vector):
    return Embedder("x", type("Odd", (Topics,), {"passage": lambda self, text: vector(text)}))


class Hoarding(Nearest):
    def follow(self, feed):
        self.held |= {change.id: change for change in feed.changes({})}


class Stale(Nearest):
    def follow(self, feed):
        self.held = {change.id: change for change in feed.changes({})} | self.held


FAULTS = [
    (SimpleNamespace(), "yields nothing"),
    (Redactor("a b", lambda text: []), "a name has"),
    (spans("LOCK"), "finds nothing"),
    (spans(r"KEY|ferry"), "ordinary text"),
    (Redactor("x", lambda text: [(0, len(text) + 1)]), "outside"),
    (spans(r"KEY", str.upper), "slip"),
    (spans(r"[A-Z]+-[0-9]+"), "grows faster"),
    (spans(r"KEY-([0-9]+)+ "), "grows faster"),
    (Rewriter("x", lambda query, words: query.text), "must return a Query"),
    (Retriever("x", lambda retrieval: ["c1"]), "must give Hits"),
    (Retriever("x", lambda retrieval: [Hit("c1"), Hit("c1")]), "twice"),
    (Hoarding().record(), "keeps a capture that was deleted"),
    (Stale().record(), "the new text"),
    (Nearest().record(follow=lambda feed: None), "finds nothing that it was fed"),
    (Nearest().record(follow=lambda feed: feed.everything), "AttributeError"),
    (Reranker("x", lambda asked: [1]), "a number for each"),
    (Reranker("x", lambda asked: [next(TICKS) for _ in asked.passages]), "scores vary"),
    (Reranker("x", lambda asked: None, warm=lambda: {}["model"]), "KeyError"),
    (Reranker("x", lambda asked: None, close=lambda: [][0]), "IndexError"),
    (Embedder("x", Topics, identity=str), "not installed"),
    (embedder(lambda text: [1] * len(text)), "one width"),
    (embedder(lambda text: [next(TICKS)]), "varies"),
    (embedder(lambda text: [1, 0]), "no nearer"),
    (ranker(lambda at, c: math.nan), "finite"),
    (ranker(lambda at, c: at), "depend on the order"),
    (ranker(lambda at, c: next(TICKS)), "vary"),
    (ranker(lambda at, c: 1 / len(c.capture.title)), "ZeroDivisionError"),
    (Ranker("x", lambda r: [Score(c, 1) for c in [*r.candidates] * 2]), "twice"),
    (Gate("x", lambda gating: Verdict([], "")), "needs a reason"),
    (Gate("x", lambda gating: Verdict([gating.scores[0]], "The best.")), "IndexError"),
    (Renderer("x", lambda kind, reply: str(reply["results"])), "KeyError"),
    (Renderer("x", lambda kind, reply: str(reply.pop("success"))), "changes the"),
    (Importer("x", ".txt", lambda file: Document("")), "suffixes"),
    (Importer("x", [".txt"], lambda file: Document("")), "must name a file"),
    (Store("x", lambda variables: Forgetful()), "after reopening"),
    (Store("x", print, configured=lambda variables: False), "not set up"),
    (frontend("search"), "'search' is taken"),
    (frontend(examples=["x --fast"]), "does not parse"),
    (frontend(configure=lambda parser: parser.add_argument("--json")), "conflicting option"),
]


@pytest.mark.parametrize(("plugin", "problem"), FAULTS, ids=[problem for _, problem in FAULTS])
@pytest.mark.thorough
def test_a_fault_is_caught(plugin, problem):
    with pytest.raises(AssertionError, match=problem):
        check_plugin(plugin, samples=[SAMPLE])


@pytest.mark.parametrize(
    ("read", "problem"),
    [
        (lambda file: file.text(), "must return a Document"),
        (lambda file: Document(file.data), "must be str"),
        (lambda file: Document(str(file.path.write_text("x"))), "changes the file"),
        (lambda file: Document(str(next(TICKS))), "varies"),
        (lambda file: Document(file.text()) if file.data else None, "by raising"),
    ],
)
def test_an_importers_fault_is_caught_on_a_copy_of_the_sample(tmp_path, read, problem):
    (tmp_path / "note.txt").write_text(SAMPLE)
    with pytest.raises(AssertionError, match=problem):
        check_plugin(Importer("x", [".txt"], read), samples=[tmp_path / "note.txt"])
    assert (tmp_path / "note.txt").read_text() == SAMPLE


def test_time_spent_waiting_for_the_processor_does_not_count():
    def find(text):
        if len(text) > 30_000 and text.startswith("aaa"):
            time.sleep(0.1)
        return spans("KEY-[0-9]{4}").find(text)

    check_plugin(Redactor("x", find), samples=SAMPLE)
