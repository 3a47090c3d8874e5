"""Has a small English cross-encoder read the message together with each passage."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from cortive_kit import Reranker, Reranking, Settings, Snippet, UsageError, hookimpl
from cortive_kit.text import language_of

from ..._models.files import ModelFiles, can_run
from ..._models.source import CONFIG, CONVERTED, SAFETENSORS, TOKENIZER, Source

if TYPE_CHECKING:
    from ._model import CrossEncoder

_SOURCE = Source(
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    CONVERTED,
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    checksums={
        SAFETENSORS: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
        CONFIG: "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
        TOKENIZER: "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
    },
)


class _Judge:
    """Loads the model when it is first needed, and takes no part while there is none."""

    def __init__(self, files: ModelFiles) -> None:
        self._files = files
        self._model: CrossEncoder | None = None
        self._lock = threading.Lock()

    def is_ready(self) -> bool:
        return self._model is not None or (self._files.is_present and can_run())

    def load(self) -> CrossEncoder | None:
        with self._lock:
            if self._model is None and self.is_ready():
                from ._model import CrossEncoder

                self._model = CrossEncoder(self._files)
            return self._model

    def fetch(self, announce: Callable[[str], None]) -> None:
        self._files.fetch(announce, self.load)

    def rerank(self, reranking: Reranking) -> list[float | None] | None:
        deadline = time.monotonic() + reranking.seconds_left
        query = reranking.query
        question = f"{query.context} {query.text}".strip()
        # A follow-up is often too short to show its language, and its context may be in another.
        is_english = language_of(query.text) == language_of(question) == "en"
        if not (is_english and (model := self.load())):
            return None
        return model.logits(question, [*map(_english_text, reranking.passages)], deadline)

    def close(self) -> None:
        self._model = None


def _english_text(passage: Snippet) -> str | None:
    parts = (passage.title, passage.section, passage.header, passage.text)
    text = "\n".join(dict.fromkeys(filter(None, parts)))
    return text if language_of(text) == "en" else None


@hookimpl
def cortive_rerankers(settings: Settings) -> Iterator[Reranker]:
    depth = settings.options("rerankers.cross_encoder", depth=20)["depth"]
    if depth < 2:
        raise UsageError("The setting rerankers.cross_encoder.depth must be 2 or more.")
    judge = _Judge(ModelFiles.of(_SOURCE, settings))
    yield Reranker(
        "cross_encoder",
        judge.rerank,
        depth=depth,
        weight=0.35,
        fetch=judge.fetch,
        is_ready=judge.is_ready,
        warm=judge.load,
        close=judge.close,
    )
