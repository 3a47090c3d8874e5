"""Turns text into unit vectors with ONNX Runtime."""

from __future__ import annotations

import zlib

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from cortive_kit import Encoder
from cortive_kit.text import is_filler, language, words

from ._files import ModelFiles

Vector = NDArray[np.float32]


class Model(Encoder):
    """Texts are embedded one at a time, and threads share the session.

    That needs no padding, and a quantised model's answer then never depends on the rest of a batch.
    """

    def __init__(self, files: ModelFiles) -> None:
        self._options = files.options
        self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._options["max_tokens"])
        onnxruntime.disable_telemetry_events()
        setup = onnxruntime.SessionOptions()
        setup.intra_op_num_threads, setup.log_severity_level = 1, 4
        self._session = onnxruntime.InferenceSession(
            str(files.weights), setup, providers=["CPUExecutionProvider"]
        )
        self._inputs = [each.name for each in self._session.get_inputs()]
        shaping = [self._options[key] for key in ("pooling", "query_prefix", "passage_prefix")]
        self.checksum = (
            f"{zlib.crc32(files.weights.read_bytes(), zlib.crc32(repr(shaping).encode())):08x}"
        )

    def query(self, text: str) -> Vector:
        return self._embed(self._options["query_prefix"] + text)

    def passage(self, text: str) -> Vector:
        return self._embed(self._options["passage_prefix"] + text)

    def _embed(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        feed = {name: given.get(name, np.zeros_like(ids)) for name in self._inputs}
        states = self._session.run(None, feed)[0][0]
        if states.ndim == 2:
            states = states[0] if self._options["pooling"] == "cls" else states.mean(axis=0)
        unit: Vector = (states / max(float(np.linalg.norm(states)), 1e-9)).astype(np.float32)
        return unit

    def understands(self, text: str) -> bool:
        """An English model's guesses at other languages are worse than words alone."""
        known = self._options["languages"]
        if "*" in known:
            return True
        typed = [word for word in words(text) if not word.isdigit()]
        if (code := language(typed)) != "en" or "en" not in known:
            return code in known
        letters = ["".join(filter(str.isalpha, chunk)) for chunk in text.split()]
        if 3 * sum(not word.isascii() for word in letters) > len(letters):
            return False
        if len(typed) < 4 or sum(map(is_filler, typed)) >= 2:
            return True
        # The tokenizer has whole words for its own language, and pieces for others.
        return 2 * sum(self._tokenizer.token_to_id(word) is not None for word in typed) > len(typed)
