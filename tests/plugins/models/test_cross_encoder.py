"""The built-in reranker, with the real model as a user's machine builds it."""

import itertools
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from cortive_kit import Query, Reranking, Snippet, UsageError
from cortive_plugins.rerankers import cross_encoder
from cortive_plugins.rerankers.cross_encoder import _model
from support.envs import install_models

pytestmark = pytest.mark.slow
QUESTION = "How many people live in Berlin?"
ANSWER = (
    "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square "
    "kilometers."
)
OTHER = "Berlin is well known for its museums."


def reranking(text, *passages, context="", title="", seconds_left=60):
    query = Query(text=text, terms=(), now=datetime.now(UTC), context=context)
    snippets = [Snippet("id", 0, title, "", passage) for passage in passages]
    return Reranking(query, snippets, seconds_left=seconds_left)


@pytest.fixture
def reranker(kit):
    return next(cross_encoder.cortive_rerankers(kit.settings))


@pytest.fixture
def rerank(reranker, home):
    install_models(home)
    return lambda *given, **options: reranker.rerank(reranking(*given, **options))


def test_it_gives_the_scores_of_the_model_card(rerank):
    assert rerank(QUESTION, ANSWER, OTHER) == pytest.approx([8.607138, -4.320078], abs=0.3)


def test_a_score_does_not_depend_on_the_other_passages(rerank):
    assert rerank(QUESTION, OTHER * 50, ANSWER, "")[1] == rerank(QUESTION, ANSWER)[0]


def test_it_reads_the_context_and_the_title(rerank):
    plain = rerank("how many people live there?", ANSWER)
    assert rerank("how many people live there?", ANSWER, context="Tell me of Berlin.") > plain
    text = "It has 3.5 million inhabitants."
    assert rerank(QUESTION, text, title="Berlin") > rerank(QUESTION, text, title="Madrid")


@pytest.mark.parametrize("repeats", [10, 2000])
def test_it_reads_the_two_ends_of_a_long_message(rerank, repeats):
    talk = "I have been busy all week with this and that. " * repeats
    start, middle, end, nowhere = (
        rerank(f"{first} {talk} {second} {talk} {third}", ANSWER)
        for first, second, third in [
            (QUESTION, "", ""),
            ("", QUESTION, ""),
            ("", "", QUESTION),
            ("", "", ""),
        ]
    )
    assert min(start, end) > middle == nowhere


def test_it_gives_the_passages_that_it_had_time_for(rerank, monkeypatch):
    passages = [ANSWER, OTHER] * 5
    whole = rerank(QUESTION, *passages)
    assert rerank(QUESTION, *passages, seconds_left=0) == []
    clock = SimpleNamespace(monotonic=itertools.count().__next__)
    monkeypatch.setattr(cross_encoder, "time", clock)
    monkeypatch.setattr(_model, "time", clock)
    monkeypatch.setattr(_model, "_THREADS", 1)
    assert rerank(QUESTION, *passages, seconds_left=3.5) == whole[:3]


def test_a_passage_in_another_language_gets_no_score(rerank):
    scores = rerank(QUESTION, "Berlin hat über drei Millionen Einwohner.", "柏林有三百万人", OTHER)
    assert [score is None for score in scores] == [True, True, False]


@pytest.mark.parametrize(
    "message", ["Wie viele Menschen leben in Berlin?", "Combien d'habitants a Berlin ?", "柏林人口"]
)
def test_it_loads_nothing_for_another_language(rerank, monkeypatch, message):
    monkeypatch.delattr(_model, "CrossEncoder")
    assert rerank(message, ANSWER) is None


def test_it_takes_no_part_until_its_model_is_there(reranker, home, library, kit):
    library.add(ANSWER)
    found = kit.search(QUESTION)
    assert (found.count, found.warnings) == (1, ())
    assert reranker.rerank(reranking(QUESTION, ANSWER)) is None
    install_models(home)
    assert reranker.rerank(reranking(QUESTION, ANSWER))[0] > 0


def test_a_depth_too_small_is_refused(open_kit):
    settings = open_kit(rerankers={"cross_encoder": {"depth": 1}}).settings
    with pytest.raises(UsageError, match="depth must be 2 or more"):
        next(cross_encoder.cortive_rerankers(settings))
