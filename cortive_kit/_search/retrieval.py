"""Runs the retrievers side by side, and admits their hits as candidates."""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from .._contract.calls import Task
from .._contract.embedding import Encoder
from .._contract.errors import KitError
from .._contract.records import Ranker, Retriever
from .._contract.stages import Hit, PassageHit, Query
from .._index.database import AMONG, listed
from .._index.model import ModelError
from .._index.snapshot import Predicate, Row
from .matching import Candidate, Matcher
from .request import during
from .stages import Stages

AnyHit = Hit | PassageHit
Admitted = tuple[Row, AnyHit]

_MOST_HITS, _MOST_FOR_THE_NEWEST = 1000, 5000
_FEW_CAPTURES, _MOST_OF_ONE_CAPTURE, _MOST_COPIES = 500, 8, 2
_LONGEST_WAIT, _KEPT_FOR_RANKING, _KEPT_AFTER_LOADING = 3.1, 0.2, 0.35
_LONGEST_NAME, _SEARCHED_WITHIN = 300, 6


@dataclass
class Retrieval:
    """The host's `Retrieval`. `engine` gathers what the retrievers say of themselves."""

    stages: Stages
    matcher: Matcher
    query: Query
    predicate: Predicate
    limit: int
    spare_seconds: float
    engine: set[str] = field(default_factory=set)
    wants_passages: bool = True
    folder: Path = Path()

    @property
    def seconds_left(self) -> float:
        return self.matcher.snapshot.call.seconds_left() - self.spare_seconds

    @property
    def frequencies(self) -> Sequence[int]:
        return self.matcher.frequencies

    @property
    def weights(self) -> Sequence[float]:
        return self.matcher.weights

    @cached_property
    def only(self) -> Sequence[int] | None:
        snapshot, (sql, values) = self.matcher.snapshot, self.predicate
        if self.predicate == snapshot.servable:
            return None
        keys = snapshot.db.numbers(
            f"SELECT key FROM captures WHERE {sql} LIMIT {_FEW_CAPTURES}", values
        )
        return keys if len(keys) < _FEW_CAPTURES else None

    def encoder(self) -> Encoder | None:
        try:
            return self.stages.model.model(self.seconds_left - _KEPT_AFTER_LOADING)
        except KitError as error:
            self.matcher.snapshot.call.warn(f"Only words were searched. {error}")
            return None

    def used_meaning(self) -> None:
        self.engine.add("meaning")


class Nominations:
    """`hits` has what was admitted of each retriever, or None for one that took no part."""

    def __init__(
        self,
        stages: Stages,
        matcher: Matcher,
        query: Query,
        predicate: Predicate,
        ranker: Ranker,
        limit: int,
    ) -> None:
        self._stages, self._snapshot, self._ranker = stages, matcher.snapshot, ranker
        call = self._snapshot.call
        spare = max(call.seconds_left() - _LONGEST_WAIT, _KEPT_FOR_RANKING)
        self._retrieval = retrieval = Retrieval(stages, matcher, query, predicate, limit, spare)
        stages.every(call, "retriever")
        self._given = {
            each: given
            for each in stages.retrievers()
            if (ranker.meaning or not each.compare) and (given := self._prepared(each))
        }
        tasks = {each: Task(partial(self._nominate, each)) for each in self._given}
        self.hits: dict[Retriever, list[Admitted] | None] = dict.fromkeys(tasks)
        for each, task in tasks.items():
            plugin = f"retriever.{each.name}"
            if not task.wait(max(retrieval.seconds_left, 0.01)):
                call.give_up_on(plugin, task)
            elif answer := call.attempt(plugin, task.result):
                self.hits[each] = answer[0]
            elif each.keyed:
                stages.follower(each).reset(self._given[each].folder.name)
                self._snapshot.retry_for.add(plugin)

    @property
    def used_meaning(self) -> bool:
        return "meaning" in self._retrieval.engine

    def _prepared(self, retriever: Retriever) -> Retrieval | None:
        """An index that names captures by id and is behind could match what is now a secret."""
        stages, db, call = self._stages, self._snapshot.db, self._snapshot.call
        plugin, retrieval = f"retriever.{retriever.name}", self._retrieval
        seconds = retrieval.seconds_left / 2
        if not (
            call.is_usable(plugin) and stages.warming.is_ready(call, plugin, retriever, seconds)
        ):
            return None
        if not retriever.follow:
            return retrieval
        follower = stages.follower(retriever)
        folder = follower.checkpoint(db).folder
        if retriever.keyed and folder:
            return replace(retrieval, folder=follower.home / folder)
        if not (retriever.keyed or follower.is_behind(db)):
            return replace(retrieval, folder=follower.home)
        if not retriever.keyed and not any(plugin in warning for warning in call.warnings):
            call.warn(f"The plugin {plugin} is still indexing and was skipped.")
        return None

    def _nominate(self, retriever: Retriever) -> tuple[list[Admitted] | None]:
        """A date in the message is evidence, so the best of that time are nominated too."""
        retrieval = self._given[retriever]
        try:
            found = self._best(retriever, retrieval)
        except ModelError as error:
            self._snapshot.call.warn(f"Only words were searched. {error}")
            retrieval.engine.discard("meaning")
            return (None,)
        if found and retriever.keyed and (period := retrieval.query.period):
            of_the_time = during(retrieval.predicate, period[0].timestamp(), period[1].timestamp())
            found += self._best(retriever, replace(retrieval, predicate=of_the_time)) or ()
        return (found,)

    def _best(self, retriever: Retriever, retrieval: Retrieval) -> list[Admitted] | None:
        ranker, query, found = self._ranker, retrieval.query, list[Admitted]()
        if ranker.passages or retriever.compare or not retriever.keyed:
            if (hits := retriever.retrieve(retrieval)) is None:
                return None
            if not retriever.keyed:
                hits = islice(hits, max(_MOST_HITS, 4 * ranker.depth))
            if not retriever.follow:
                return [*self._admitted(hits, retrieval.predicate)]
            found, is_crowded = _best_passages(
                self._admitted(hits, retrieval.predicate), ranker.depth
            )
            wants_more = is_crowded or query.prefers_newest or ranker.newest
            if retriever.compare or not (retriever.keyed and wants_more):
                return found
        if (hits := retriever.retrieve(replace(retrieval, wants_passages=False))) is None:
            return found or None
        admitted = self._admitted(hits, retrieval.predicate)
        if ranker.newest or query.prefers_newest:
            every = [*islice(admitted, None if ranker.newest else _MOST_FOR_THE_NEWEST)]
            newest = sorted(every, key=lambda each: -each[0].saved_at)
            found += _best_passages(newest, ranker.depth)[0]
            admitted = iter(every)
        return found + _best_captures(admitted, ranker.depth, max(retrieval.limit, 5))

    def _admitted(self, hits: Iterable[AnyHit], predicate: Predicate) -> Iterator[Admitted]:
        """Those that pass the predicate, read in ever larger portions."""
        remaining, size = iter(hits), 16
        while some := [*islice(remaining, size := min(size * 3, 4096))]:
            names = [_checked_name(hit) for hit in some]
            column = "key" if isinstance(names[0], int) else "id"
            rows = self._snapshot.rows(predicate.narrowed(f"{column} {AMONG}", listed({*names})))
            by_name = {getattr(row, column): row for row in rows}
            yield from ((by_name[hit.id], hit) for hit in some if hit.id in by_name)

    def candidates(self) -> list[Candidate]:
        """A retriever that saw raw text may have matched a secret. So its hit on a capture that
        holds one counts only if the masked text matches too, as any hit of a word engine does."""
        answers = {retriever: hits for retriever, hits in self.hits.items() if hits is not None}
        named = self._named() if answers else []
        rows = {row.key: row for hits in answers.values() for row, _ in hits}
        rows |= {row.key: row for row in named}
        known = {c.row.key: c for c in self._retrieval.matcher.candidates([*rows.values()])}
        leads = 0
        for retriever, hits in answers.items():
            is_trusted = retriever.masked or retriever.follow
            for row, hit in hits:
                is_engines = retriever.keyed and hit.meaning is None
                needs_words = is_engines or (row.holds_secret and not is_trusted)
                if not needs_words or known[row.key].has_words:
                    _note(candidate := known[row.key], retriever, hit, is_engines)
                    if retriever.leads and candidate.lead is None:
                        candidate.lead, leads = leads, leads + 1
        for row in named:
            known[row.key].is_named = True
        found = [each for each in known.values() if each.hits or each.is_named]
        for each in heapq.nlargest(_SEARCHED_WITHIN, found, key=lambda each: each.bm25):
            each.is_likely = True
        for retriever in answers:
            if retriever.compare and self.used_meaning:
                compare = partial(self._compare, retriever, found)
                self._snapshot.call.attempt(f"retriever.{retriever.name}", compare)
        return found

    def _named(self) -> list[Row]:
        snapshot, text = self._snapshot, self._retrieval.query.text
        if len(text) > _LONGEST_NAME or not (name := snapshot.session.analyser.name_hash(text)):
            return []
        keys = "SELECT key FROM captures WHERE title_hash = ? OR name_hash = ?"
        predicate = self._retrieval.predicate.narrowed(f"key IN ({keys})", name, name)
        return snapshot.rows(predicate, f"ORDER BY +saved_at DESC LIMIT {self._ranker.depth}")

    def _compare(self, retriever: Retriever, candidates: Sequence[Candidate]) -> None:
        assert retriever.compare
        passages = [passage for candidate in candidates for passage in candidate.passages]
        snippets = [passage.snippet() for passage in passages]
        cosines = retriever.compare(self._given[retriever], snippets)
        for passage, cosine in zip(passages, cosines, strict=True):
            passage.similarity = cosine if cosine is not None and math.isfinite(cosine) else None


def _checked_name(hit: AnyHit) -> str | int:
    if not isinstance(hit.id, str | int) or not math.isfinite(hit.meaning or 0):
        raise TypeError
    if math.isnan(hit.score) or (isinstance(hit, PassageHit) and int(hit.offset) < 0):
        raise ValueError
    return hit.id


def _note(candidate: Candidate, retriever: Retriever, hit: AnyHit, is_engines: bool) -> None:
    candidate.hits.setdefault(retriever.name, hit._replace(id=candidate.id))
    if isinstance(hit, PassageHit):
        offsets = candidate.engine_offsets if is_engines else candidate.named_offsets
        offsets.append(int(hit.offset))
    if hit.meaning and not (retriever.leads or retriever.compare):
        candidate.reported_similarity = min(max(candidate.reported_similarity, hit.meaning), 1.0)


def _best_passages(admitted: Iterable[Admitted], depth: int) -> tuple[list[Admitted], bool]:
    """The first hits of `depth` captures, and whether a few captures crowded out the rest."""
    kept, taken, copies, seen = list[Admitted](), Counter[int](), Counter[int](), 0
    for seen, (row, hit) in enumerate(admitted, 1):
        copies[row.original] += row.key not in taken
        if len(copies) > depth or seen > _MOST_HITS:
            break
        is_copy = row.key not in taken and copies[row.original] > _MOST_COPIES
        if not is_copy and taken[row.key] < _MOST_OF_ONE_CAPTURE:
            taken[row.key] += 1
            kept.append((row, hit))
    return kept, seen > _MOST_HITS


def _best_captures(admitted: Iterable[Admitted], depth: int, wanted: int) -> list[Admitted]:
    """The first `depth` captures, and those that could still be among the first `wanted`.

    One can, if fewer than that many beat it: by more words, or with as many by being both more
    relevant and newer. So a ranker may give age any weight.
    """
    kept, copies = list[Admitted](), Counter[int]()
    tier, newest = math.inf, list[float]()
    for row, hit in admitted:
        if hit.score < tier:
            tier, newest = math.floor(hit.score), [-1.0] * max(wanted - len(copies), 0)
        is_recent = bool(newest) and row.saved_at > newest[0]
        if len(copies) >= depth and not newest:
            break
        if is_recent and row.original not in copies:
            heapq.heapreplace(newest, row.saved_at)
        if is_recent or (len(copies) < depth and copies[row.original] < _MOST_COPIES):
            copies[row.original] += 1
            kept.append((row, hit))
    return kept
