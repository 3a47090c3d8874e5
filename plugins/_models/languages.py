"""Tells a text's language without a model, so that an English model can stay out of others."""

from __future__ import annotations

from cortive_kit.text import language, words


def language_of(text: str) -> str:
    """A code such as `de`, or "" for an unknown one. In doubt, plain letters are English."""
    if (code := language(word for word in words(text) if not word.isdigit())) != "en":
        return code
    letters = ["".join(filter(str.isalpha, chunk)) for chunk in text.split()]
    return "" if 3 * sum(not word.isascii() for word in letters) > len(letters) else "en"
