"""The evidence that a capture answers a message, and that one of its passages is where it does."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from cortive_kit import Candidate, Passage, Ranking

_WORDS_A_PASSAGE, _WORDS_OF_A_JOTTING = 50, 40
_LONGEST_GAP = 200
_HALF_LIFE_SECONDS = 30 * 86_400
_PARTIAL_MATCH = 0.3
_ASKS_FOR_A_NUMBER = re.compile(
    r"(?i)\b(?:how (?:much|many|long|often|far|old|big|hot)|when|wh(?:at|ich) (?:time|year|da)"
    r"|number|price|cost|temp|wie ?(?:viel|lang|oft)|wann|combien|quand|cu[aá]n[td]o)"
)
_DIGIT = re.compile(r"\d")
_ADDRESS = re.compile(r"\]\([^)\s]*\)|https?://\S+")
_FIELD_OF_FRONT_MATTER = re.compile(r"[a-z]\w*: ")


class OfCapture(NamedTuple):
    """What is known of a capture before its passages are read."""

    bm25: float
    coverage: float
    title: float
    address: float
    size: float
    brevity: float
    period: float
    newest: float


class OfBestPassages(NamedTuple):
    """The highest value of each among a capture's passages."""

    passage: float
    passage_share: float
    pairs: float
    meaning: float


class OfPassage(NamedTuple):
    """It begins with the signals of `OfBestPassages`."""

    passage: float
    passage_share: float
    pairs: float
    meaning: float
    passage_within: float
    passage_before: float
    passage_after: float
    passage_nearby: float
    row: float
    number: float
    code: float
    code_block: float
    addresses: float
    front_matter: float


def of_best(passages: Sequence[OfPassage]) -> OfBestPassages:
    columns = [*zip(*passages, strict=True)] or [(0.0,)] * len(OfPassage._fields)
    return OfBestPassages._make(map(max, columns[: len(OfBestPassages._fields)]))


class Signals:
    """Words are scaled by the query's weight in all, so that a long query is not far surer."""

    def __init__(
        self, ranking: Ranking, candidates: Sequence[Candidate], options: Mapping[str, Any]
    ) -> None:
        self._query, self._options = ranking.query, options
        known = zip(ranking.weights, ranking.frequencies, strict=True)
        self._scale = math.sqrt(sum(weight for weight, count in known if count) or 1)
        self._weights = [weight / self._scale for weight in ranking.weights]
        # A word that is common in the library can still be the one that points to the passage.
        self._roots = [*map(math.sqrt, ranking.weights)]
        self._all_roots = sum(self._roots) or 1
        self._newest = max((each.saved_at for each in candidates if any(each.matches)), default=0)
        self._asks_for_a_number = bool(_ASKS_FOR_A_NUMBER.search(ranking.query.text))

    def of_capture(self, candidate: Candidate) -> OfCapture:
        query, saved_at = self._query, candidate.saved_at
        pairs = zip(self._weights, candidate.matches, strict=True)
        matches = [(weight, match) for weight, match in pairs if match]
        in_title = sum(match.in_title for _, match in matches)
        start, end = (each.timestamp() for each in query.period) if query.period else (0, 0)
        age = max(self._newest - saved_at, 0)
        return OfCapture(
            bm25=candidate.bm25 / self._scale,
            coverage=sum(w * (1 if match.whole else _PARTIAL_MATCH) for w, match in matches),
            title=min(in_title / (candidate.title_length + 0.5), 1),
            address=sum(weight for weight, match in matches if match.in_address),
            size=math.log(candidate.length),
            brevity=_WORDS_OF_A_JOTTING / (_WORDS_OF_A_JOTTING + candidate.length),
            period=start <= saved_at < end,
            newest=query.prefers_newest * 0.5 ** (age / _HALF_LIFE_SECONDS),
        )

    def of_passages(self, candidate: Candidate, usual_cosine: float = 0.0) -> list[OfPassage]:
        """`usual_cosine` is for one that is not embedded yet, so it neither gains nor loses."""
        passages, within = candidate.passages, self._within(candidate)
        # The title, the tags and the address belong to every passage.
        labels = {
            term: 1.0
            for term, match in enumerate(candidate.matches)
            if match and (match.in_title or match.in_tags or match.in_address)
        }
        joins = (b.offset - a.end <= _LONGEST_GAP and not b.is_row for a, b in pairwise(passages))
        touches, rows = [False, *joins, False], list[OfPassage]()
        for at, passage in enumerate(passages):
            neighbours = passages[at - touches[at] : at + 1 + touches[at + 1]]
            held, text = {**passage.frequencies, **labels}, passage.text
            share = sum([self._roots[term] * min(uses, 1) for term, uses in held.items()])
            prose = _ADDRESS.sub("", text) if "/" in text else text
            rows.append(
                OfPassage(
                    passage=passage.bm25 / self._scale,
                    passage_share=share / self._all_roots,
                    pairs=self._pairs(passage) if len(passage.frequencies) > 1 else 0.0,
                    meaning=passage.similarity or usual_cosine,
                    passage_within=within[at],
                    passage_before=within[at - 1] if touches[at] else 0.0,
                    passage_after=within[at + 1] if touches[at + 1] else 0.0,
                    passage_nearby=self._nearby(held, neighbours),
                    row=passage.is_row,
                    number=self._asks_for_a_number and bool(_DIGIT.search(prose)),
                    code="`" in text,
                    code_block="```" in text,
                    addresses=1 - len(prose) / (len(text) or 1),
                    front_matter=bool(_FIELD_OF_FRONT_MATTER.match(text)),
                )
            )
        return rows

    def _within(self, candidate: Candidate) -> list[float]:
        """The words that tell passages apart are those that are rare within their capture."""
        count = max(candidate.length / _WORDS_A_PASSAGE, len(candidate.passages))
        rarity = {
            term: self._roots[term] * math.log(1 + (count - n + 0.5) / (n + 0.5)) / self._scale
            for term, match in enumerate(candidate.matches)
            if match and (n := min(match.frequency, count))
        }
        return [
            sum([rarity[term] * uses / (uses + 0.5) for term, uses in each.frequencies.items()])
            for each in candidate.passages
        ]

    def _nearby(self, held: Mapping[int, float], neighbours: Sequence[Passage]) -> float:
        """The weight of the terms that the passage lacks, but that stand just outside it."""
        window = self._options["window"]
        found = {
            term: self._weights[term] * min(uses, 1) * min(window / (each.length + 1), 1)
            for each in neighbours
            for term, uses in each.frequencies.items()
            if term not in held
        }
        return sum(found.values())

    def _pairs(self, passage: Passage) -> float:
        """The weight of the terms that are neighbours in the query, and near each other here."""
        terms, weights, near = self._query.terms, self._weights, self._options["near"]
        words = [pair for pair in passage.positions if not terms[pair[1]].supporting]
        firsts = {
            min(one, other)
            for (first, one), (second, other) in pairwise(words)
            if abs(one - other) == 1 and 0 < second - first <= near
        }
        return sum(min(weights[at], weights[at + 1]) for at in firsts)


def median_cosine(candidates: Sequence[Candidate]) -> float:
    cosines = sorted(p.similarity for each in candidates for p in each.passages if p.similarity)
    return cosines[len(cosines) // 2] if cosines else 0.0
