"""Run `cortive-kit fetch-reranker` first."""

import cortive_cross_encoder as plugin
import pytest

from cortive_kit.testing import LibraryBuilder, check_plugin, temporary_kit

QUESTION = "how much does the ferry cost?"


@pytest.fixture
def library(tmp_path):
    library = LibraryBuilder(tmp_path / "library.db")
    library.add("Missing the ferry cost us much of the afternoon.", id="words")
    library.add("A ticket for the ferry is 2 euros.", id="answer")
    return library


def test_keeps_the_contract():
    check_plugin(plugin)


def test_the_answer_overtakes_the_closer_words(library):
    with temporary_kit(library=library.path) as kit:
        assert kit.search(QUESTION)[0].id == "words"
    with temporary_kit(plugin, library=library.path) as kit:
        kit.warm()
        assert kit.search(QUESTION)[0].id == "answer"


def test_without_its_model_it_is_skipped(library, tmp_path):
    options = {"cross_encoder": {"model": str(tmp_path / "absent")}}
    with temporary_kit(plugin, library=library.path, rerankers=options) as kit:
        kit.warm()
        found = kit.search(QUESTION)
    assert found[0].id == "words"
    assert "reranker.cross_encoder failed" in found.warnings[0]
