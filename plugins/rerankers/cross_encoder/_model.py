"""Gives a logit for each pair of a question and a passage."""

from __future__ import annotations

import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from tokenizers import Tokenizer

from ..._models.files import ModelFiles
from ..._models.runtime import Graph

_THREADS = 2
# The time grows with the tokens. A long message keeps its two ends, where the question tends to be.
_QUESTION_HEAD, _QUESTION_TAIL, _PASSAGE_TOKENS = 24, 40, 192
_MOST_CHARACTERS = 2000


class CrossEncoder:
    def __init__(self, files: ModelFiles) -> None:
        self._tokenizer = Tokenizer.from_file(str(files.tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._start, self._end = self._tokens("[CLS] [SEP]")
        self._graph = Graph(files.graph)

    def logits(
        self, question: str, passages: Sequence[str | None], deadline: float
    ) -> list[float | None]:
        """For the passages begun before the deadline, in order. A passage of None gets None."""
        asked = self._tokens(question[:_MOST_CHARACTERS])
        if len(question) > _MOST_CHARACTERS:
            asked += self._tokens(question[-_MOST_CHARACTERS:])
        del asked[_QUESTION_HEAD:-_QUESTION_TAIL]

        def judge(passage: str | None) -> float | None:
            if time.monotonic() >= deadline:
                raise TimeoutError
            if passage is None:
                return None
            read = self._tokens(passage[:_MOST_CHARACTERS])[:_PASSAGE_TOKENS]
            return self._graph.run([self._start, *asked, self._end], [*read, self._end]).item()

        logits: list[float | None] = []
        with ThreadPoolExecutor(_THREADS) as threads:
            try:
                for logit in threads.map(judge, passages):
                    logits.append(logit)
            except TimeoutError:
                pass
        return logits

    def _tokens(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False).ids
        return ids
