"""The index takes short cuts through a text, and must still find the words that a query does."""

import random
import string

from cortive_kit._index.analysis import Analyser, search_tokens
from cortive_kit.text import words

PIECES = [*string.punctuation, *"   \n", "net", "Ferry", "c", "s", "42", "900", "Łódź", "東京"]


def test_a_capture_has_the_words_of_its_text():
    rng, analyser = random.Random(1), Analyser()
    for _ in range(2000):
        text = "".join(rng.choices(PIECES, k=12))
        found = analyser.words(text).decode().split()
        parts = [part for token in search_tokens(text) for part in token.parts]
        assert (found[: len(parts)], set(found)) == (parts, set(words(text))), text


def test_lines_without_spaces_are_not_kept_in_memory():
    analyser = Analyser()
    assert "渡轮" in analyser.words("ferry\n" + "最后一班渡轮九点从里斯本出发" * 2).decode().split()
    assert list(analyser) == [b"ferry"]
