"""The word engine of the extra `fast`: tantivy, fed with the kit's own words."""

from __future__ import annotations

import importlib.util
import math
import os
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from cortive_kit import Feed, Hit, PassageHit, Retrieval, Retriever, Term, hookimpl

if TYPE_CHECKING:
    import tantivy

_OFFSET_BITS = 26
_HEAP_BYTES = 30_000_000
_FIRST_PAGE = 64
# What a longer word counts, and below how many captures of a term its longer words are sought.
_RELATIVE, _FEW_CAPTURES = 0.25, 20
# It is far above any BM25, and still leaves a 32-bit score some digits for that.
_TIER = 256.0


class Engine:
    """It has one tantivy index of passages, and one of whole captures. Neither stores any text."""

    def __init__(self) -> None:
        self._opened: dict[str, tuple[object, tantivy.Index]] = {}

    def follow(self, feed: Feed) -> None:
        from tantivy import Document

        indexes = [_open(feed.folder / name) for name in ("captures", "passages")]
        changes = feed.additions()
        if not (first := next(changes, None)):
            return
        captures, passages = writers = [index.writer(_HEAP_BYTES, 1) for index in indexes]
        last_capture, last_passage = (_last_key(index, first.key) for index in indexes)

        def add(writer: tantivy.IndexWriter, place: int, words: str) -> None:
            document = Document()
            document.add_integer("place", place)
            document.add_text("words", words)
            writer.add_document(document)

        try:
            for change in chain([first], changes):
                base = change.key << _OFFSET_BITS
                if change.key > last_capture:
                    add(captures, base, change.words)
                for passage in change.passages if change.key > last_passage else ():
                    add(passages, base + passage.offset, passage.words)
            # A commit can start a merge, and two at once would take twice the memory.
            while writers:
                writers[-1].commit()
                _release_memory()
                writers.pop().wait_merging_threads()
        finally:
            for writer in writers:
                writer.wait_merging_threads()

    def retrieve(self, retrieval: Retrieval) -> Iterator[Hit | PassageHit]:
        from tantivy import Occur, Query

        index = self._index(
            retrieval.folder, "passages" if retrieval.wants_passages else "captures"
        )
        searcher = index.searcher()
        query = _Clauses(searcher).of(retrieval)
        if (only := retrieval.only) is not None:
            within = Query.boolean_query([(Occur.Should, _within(key)) for key in only])
            query = query.and_must_match(Query.const_score_query(within, 0))
        done, limit = 0, _FIRST_PAGE
        while hits := searcher.search(query, limit, count=False, offset=done).hits:
            places = searcher.fast_field_values("place", [address for _, address in hits])
            for (score, _), place in zip(hits, places, strict=True):
                key, offset = divmod(int(place or 0), 1 << _OFFSET_BITS)
                yield (
                    PassageHit(key, offset, score)
                    if retrieval.wants_passages
                    else Hit(key, score / _TIER)
                )
            if len(hits) < limit:
                return
            done, limit = done + limit, limit * 8

    def _index(self, folder: Path, name: str) -> tantivy.Index:
        """Any process may have written it, and each commit replaces meta.json."""
        status = os.stat(os.path.join(folder, name, "meta.json"))
        stamp = (folder, status.st_ino, status.st_mtime_ns, status.st_size)
        if name not in self._opened or self._opened[name][0] != stamp:
            self._opened[name] = (stamp, _open(folder / name))
        return self._opened[name][1]


class _Clauses:
    """Builds a query in which each term weighs what the kit says, for what this client may see."""

    def __init__(self, searcher: tantivy.Searcher) -> None:
        self._searcher, self._total = searcher, searcher.num_docs

    def of(self, retrieval: Retrieval) -> tantivy.Query:
        from tantivy import Occur, Query

        def any_of(queries: Sequence[Query]) -> Query:
            return Query.boolean_query([(Occur.Should, each) for each in queries])

        terms, clauses = retrieval.query.terms, list[Query]()
        counted = sum(not term.supporting for term in terms)
        scale = min(_TIER / 3 / (sum(retrieval.weights) or 1), 1)
        for term, weight, count in zip(
            terms, retrieval.weights, retrieval.frequencies, strict=True
        ):
            whole, longer = self._spellings(
                term, not retrieval.wants_passages or count < _FEW_CAPTURES
            )
            for found, strength in (
                (whole, 1),
                (longer if count < _FEW_CAPTURES else (), _RELATIVE),
            ):
                clauses += [
                    Query.boost_query(q, scale * weight * strength / idf) for q, idf in found
                ]
            if not (retrieval.wants_passages or term.supporting):
                # Among captures with as many terms, whole words beat the starts of longer ones.
                for found, tier in ((whole + longer, counted + 1), (whole, 1)):
                    holders = any_of([query for query, _ in found])
                    clauses.append(Query.const_score_query(holders, tier * _TIER))
        return any_of(clauses)

    def _spellings(
        self, term: Term, with_relatives: bool
    ) -> tuple[list[tuple[tantivy.Query, float]], list[tuple[tantivy.Query, float]]]:
        """The queries for its whole words and for its longer ones, each with tantivy's own IDF."""
        from tantivy import Query

        if " " in term.word:
            words: list[str | tuple[int, str]] = [*_analyser().analyze(term.word)]
            idf = sum(self._idf(str(word)) for word in words)
            return [(Query.phrase_query(_schema(), "words", words), idf)], []
        whole = {*_analyser().analyze(" ".join([term.word, *term.forms]))}
        longer = {*_analyser().analyze(" ".join(term.relatives))} - whole if with_relatives else ()
        found = [
            [
                (Query.term_query(_schema(), "words", stem, "freq"), self._idf(stem))
                for stem in sorted(stems)
            ]
            for stems in (whole, longer)
        ]
        return found[0], found[1]

    def _idf(self, stem: str) -> float:
        count = self._searcher.doc_freq("words", stem)
        return math.log(1 + (max(self._total - count, 0) + 0.5) / (count + 0.5))


def _within(key: int) -> tantivy.Query:
    from tantivy import FieldType, Query

    first, after = key << _OFFSET_BITS, key + 1 << _OFFSET_BITS
    return Query.range_query(_schema(), "place", FieldType.Integer, first, after - 1)


def _last_key(index: tantivy.Index, least: int) -> int:
    """The highest key that the index has, from `least` on, or 0. A crash can leave such keys."""
    from tantivy import FieldType, Query

    later = Query.range_query(_schema(), "place", FieldType.Integer, least << _OFFSET_BITS, 1 << 62)
    hits = index.searcher().search(later, 1, False, "place").hits
    return int(hits[0][0]) >> _OFFSET_BITS if hits else 0


def _release_memory() -> None:
    """glibc keeps what each of tantivy's threads has freed, which comes to 200 MB in a build."""
    if sys.platform == "linux":
        import ctypes

        if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
            trim(0)


def _open(folder: Path) -> tantivy.Index:
    import tantivy

    folder.mkdir(mode=0o700, exist_ok=True)
    index = tantivy.Index(_schema(), str(folder))
    index.register_tokenizer("stems", _analyser())
    index.config_reader("manual")
    return index


@cache
def _schema() -> tantivy.Schema:
    from tantivy import SchemaBuilder

    builder = SchemaBuilder()
    builder.add_integer_field("place", fast=True)
    builder.add_text_field("words", tokenizer_name="stems")
    return builder.build()


@cache
def _analyser() -> tantivy.TextAnalyzer:
    """The kit has cut and folded the words, so tantivy only stems them."""
    from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

    return TextAnalyzerBuilder(Tokenizer.whitespace()).filter(Filter.stemmer("english")).build()


@hookimpl
def cortive_retrievers() -> Iterator[Retriever]:
    if importlib.util.find_spec("tantivy"):
        engine = Engine()
        yield Retriever(
            "tantivy", engine.retrieve, follow=engine.follow, keyed=True, role="index", priority=1
        )
