"""The contracts of the plugins that index: embedders, and retrievers that follow the feed."""

from __future__ import annotations

import contextlib
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from .._contract.embedding import Embedder, Encoder
from .._contract.records import Retriever
from .._contract.stages import Hit, PassageHit, Retrieval
from ._builder import LibraryBuilder
from ._case import Case, noting
from ._sandbox import expect

_QUESTION, _ANSWER = "when does the ferry leave", "The ferry leaves the harbour at nine."
_OTHER = "Knead flour, water and salt, and bake for an hour."


def check_embedder(embedder: Embedder, case: Case) -> None:
    identity = embedder.identity()
    expect(isinstance(identity, str) and identity, "its model is not installed: it has no identity")
    expect(identity == embedder.identity(), "its identity varies")
    encoder = embedder.load()
    expect(isinstance(encoder, Encoder), "`load` must give an Encoder")
    with contextlib.closing(encoder), ThreadPoolExecutor(4) as threads:
        texts = ["", *case.queries, _ANSWER * 200]
        vectors = [[*map(float, encoder.passage(text))] for text in texts]
        asked = [[*map(float, encoder.query(text))] for text in texts]
        widths = {len(vector) for vector in vectors + asked}
        expect(len(widths) == 1 and 0 not in widths, "its vectors must all have one width")
        expect(math.isfinite(sum(map(sum, vectors + asked))), "a vector is not all finite numbers")
        for first, again in zip(vectors, threads.map(encoder.passage, texts), strict=True):
            is_same = math.dist(first, again) <= 1e-3 * math.hypot(*first)
            expect(is_same, "a text's vector varies, or does so between threads")
        expect(
            all(encoder.understands(t) in (True, False) for t in texts), "understands is no bool"
        )
        if encoder.understands(_QUESTION):
            question = encoder.query(_QUESTION)
            right, wrong = (_cosine(question, encoder.passage(t)) for t in (_ANSWER, _OTHER))
            expect(right > wrong, f"it puts {_QUESTION!r} no nearer to its answer than to a recipe")


def _cosine(one: list[float], other: list[float]) -> float:
    product = sum(a * b for a, b in zip(one, other, strict=True))
    return product / (math.hypot(*one) * math.hypot(*other) or 1)


def check_follower(retriever: Retriever, case: Case) -> None:
    """The host drops a hit on what is gone, so the hits are looked at before it does."""
    named: list[str | int] = []
    faults: list[Exception] = []

    def retrieve(retrieval: Retrieval) -> list[Hit | PassageHit]:
        hits = [*(retriever.retrieve(retrieval) or ())]
        named.extend(hit.id for hit in hits)
        return hits

    with case.kit(noting(replace(retriever, retrieve=retrieve), faults)) as kit:

        def found(query: str) -> list[str | int]:
            kit.index()
            named.clear()
            page = kit.search(query, explain=True)
            for fault in faults:
                raise fault
            expect(not page.warnings, " ".join(page.warnings).rstrip("."))
            if retriever.keyed:  # A key that was replaced is dead, and may stay in the engine.
                return [
                    each.id for each in page.results if retriever.name in each.explain["found_by"]
                ]
            return named

        library, found_at_first = LibraryBuilder(kit.settings["library"]), found("ferry")
        expect(found_at_first, "it finds nothing that it was fed")
        old, new = "The piano tuner comes in March.", "Repot the orchid after it flowers."
        id = library.add(old, id="followed")
        expect(id in found(old)[:3], "it does not find a capture that was added")
        library.edit(id, content=new)
        expect(id in found(new)[:3], "it does not find the new text of a capture that was edited")
        twin = library.add(old, id="twin")
        expect(
            found(old)[:1] == [twin] and named.count(id) < 2, "it keeps an edited capture's text"
        )
        library.delete(id)
        expect(id not in found(new), "it keeps a capture that was deleted")
