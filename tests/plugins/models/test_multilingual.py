"""One setting picks the multilingual embedder."""

import pytest

from cortive_plugins.embedders import onnx
from cortive_plugins.embedders.onnx._model import _sentencepiece
from support.envs import install_models, models
from support.replies import ids

pytestmark = pytest.mark.slow
NOTES = {
    "train": "Der Zug fährt um neun Uhr vom Hauptbahnhof ab, die Fahrkarten liegen im Flur.",
    "cake": "Den Apfelkuchen vierzig Minuten bei mittlerer Hitze im Ofen lassen.",
    "dog": "Le chien doit être vacciné chez le vétérinaire avant les vacances.",
    "tax": "The income tax return is due on 31 July.",
}


def test_an_english_question_finds_a_german_note(home, library, open_kit):
    install_models(home, multilingual=True)
    for id, text in NOTES.items():
        library.add(text, id=id)
    kit = open_kit(meaning={"model": "multilingual"})
    kit.index(meaning=True)
    asked = {
        "when does the train leave?": "train",
        "how long do I bake the apple pie?": "cake",
        "does the dog need a shot?": "dog",
        "Wann ist die Steuererklärung fällig?": "tax",
    }
    assert {question: ids(kit.search(question))[0] for question in asked} == asked


def test_the_other_options_still_apply(home, open_kit):
    install_models(home, multilingual=True)
    options = {"model": "multilingual", "languages": ["de"], "max_tokens": 16}
    model = next(onnx.cortive_embedders(open_kit(meaning=options).settings)).load()
    assert (model.understands(NOTES["cake"]), model.understands(NOTES["dog"])) == (True, False)
    assert model.passage(NOTES["train"] * 2) @ model.passage(NOTES["train"]) == pytest.approx(1)


def test_tokens_are_numbered_as_in_the_publishers_tokenizer_json():
    encode, _ = _sentencepiece(next(models(multilingual=True).glob("*/*.bpe.model")), 128)
    expected = [0, 1310, 96309, 213272, 6, 127599, 6, 245060, 6, 3, 10, 876, 2]
    assert encode("Der Zug fährt 火车 ☃ 𓀀  a\nb") == expected
