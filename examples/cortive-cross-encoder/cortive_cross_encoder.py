"""A reranker that has a cross-encoder read the question together with each passage."""

import os
import threading

from cortive_kit import Command, Frontend, KitError, Reranker, UsageError, hookimpl

LONGEST_QUESTION = 500


def options(settings):
    chosen = settings.options(
        "rerankers.cross_encoder", model="cross-encoder/ms-marco-MiniLM-L6-v2", depth=10
    )
    if chosen["depth"] < 2:
        raise UsageError("The setting rerankers.cross_encoder.depth must be 2 or more.")
    return chosen


def load(name, *, download=False):
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from sentence_transformers import CrossEncoder

    return CrossEncoder(name, max_length=256, device="cpu", local_files_only=not download)


class Judge:
    def __init__(self, name):
        self._name, self._model = name, None
        self._lock = threading.Lock()  # The model's tokenizer serves one thread at a time.

    def warm(self):
        self._model = load(self._name)
        self._model.predict([("warm", "up")], show_progress_bar=False)

    def rerank(self, reranking):
        query = reranking.query
        # A quoted phrase asks for those very words, which the ranker has put first.
        if len(reranking.passages) < 2 or any(term.quoted for term in query.terms):
            return None
        question = f"{query.context} {query.text[:LONGEST_QUESTION]}".strip()[-LONGEST_QUESTION:]
        pairs = [
            (question, ": ".join(filter(None, [each.title, each.section, each.text])))
            for each in reranking.passages
        ]
        with self._lock:
            return self._model.predict(pairs, batch_size=8, show_progress_bar=False)

    def close(self):
        self._model = None


def fetch(kit, args):
    name = options(kit.settings)["model"]
    try:
        load(name, download=True)
    except OSError as error:
        raise KitError(f"Cannot download {name}: {error}") from None
    print('{"success": true}' if args.json else f"{name} is ready.")


@hookimpl
def cortive_rerankers(settings):
    chosen = options(settings)
    judge = Judge(chosen["model"])
    yield Reranker(
        "cross_encoder", judge.rerank, depth=chosen["depth"], warm=judge.warm, close=judge.close
    )


@hookimpl
def cortive_frontends():
    command = Command("fetch-reranker", "Download the cross-encoder from Hugging Face", fetch)
    yield Frontend("cross_encoder", commands=[command])
