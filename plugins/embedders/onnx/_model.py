"""Turns text into unit vectors with ONNX Runtime."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cortive_kit import Encoder
from cortive_kit.text import is_filler, language_of, words

from ..._models.runtime import Graph
from ._choice import Choice

Vector = NDArray[np.float32]


class Model(Encoder):
    def __init__(self, choice: Choice) -> None:
        self._options, files = choice
        reader = _tokenizer if files.tokenizer.suffix == ".json" else _sentencepiece
        self._encode, self._has_token = reader(files.tokenizer, self._options["max_tokens"])
        self._graph = Graph(files.graph)
        shaping = [self._options[key] for key in ("pooling", "query_prefix", "passage_prefix")]
        checksum = zlib.crc32(files.graph.read_bytes(), zlib.crc32(repr(shaping).encode()))
        self.checksum = f"{checksum:08x}"

    def query(self, text: str) -> Vector:
        return self._embed(self._options["query_prefix"] + text)

    def passage(self, text: str) -> Vector:
        return self._embed(self._options["passage_prefix"] + text)

    def _embed(self, text: str) -> Vector:
        states = self._graph.run(self._encode(text))
        if states.ndim == 2:
            states = states[0] if self._options["pooling"] == "cls" else states.mean(axis=0)
        unit: Vector = (states / max(float(np.linalg.norm(states)), 1e-9)).astype(np.float32)
        return unit

    def understands(self, text: str) -> bool:
        """An English model's guesses at other languages are worse than words alone."""
        known = self._options["languages"]
        if "*" in known:
            return True
        if (code := language_of(text)) != "en" or "en" not in known:
            return code in known
        typed = [word for word in words(text) if not word.isdigit()]
        if len(typed) < 4 or sum(map(is_filler, typed)) >= 2:
            return True
        # The tokenizer has whole words for its own language, and pieces for others.
        return 2 * sum(map(self._has_token, typed)) > len(typed)


#: One function gives a text's token ids, and the other says whether a word is one token.
_Tokenizer = tuple[Callable[[str], list[int]], Callable[[str], bool]]


def _tokenizer(file: Path, max_tokens: int) -> _Tokenizer:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(file))
    tokenizer.no_padding()
    tokenizer.enable_truncation(max_tokens)
    return (
        lambda text: tokenizer.encode(text).ids,
        lambda word: tokenizer.token_to_id(word) is not None,
    )


def _sentencepiece(file: Path, max_tokens: int) -> _Tokenizer:
    """XLM-RoBERTa's numbering: its four special tokens come first, and shift the others by one."""
    from sentencepiece import SentencePieceProcessor

    pieces = SentencePieceProcessor(model_file=str(file))
    start, end, unknown = 0, 2, 3

    def encode(text: str) -> list[int]:
        ids = pieces.encode(text)[: max_tokens - 2]
        return [start, *(id + 1 if id else unknown for id in ids), end]

    return encode, lambda word: len(pieces.encode(word)) == 1
