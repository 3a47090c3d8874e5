"""How strongly a capture answers a message, as points above or below the bar.

Each signal is scaled so as not to depend on the library's size, and the size is a signal of its
own: a large library matches anything by chance. benchmarks/fit.py makes the weights.
"""

from __future__ import annotations

import heapq
import math
import re
from collections.abc import Mapping

from cortive_kit import Gating, Score, Term
from cortive_kit.text import HIDDEN, is_common, is_unspaced, keywords, stem, words

from . import _fitted, _form

_WORDS_A_PASSAGE = 130
_EVERYDAY, _PARTIAL, _CORRECTED = 0.5, 0.3, 0.5
_MOST_UNKNOWN, _WORDS_OF_A_JOTTING = 2, 40
_CODE = re.compile(r"`|\w\(\)| --[a-z]|[a-z]_[a-z]\w*[ (]|^\s*\$ ", re.MULTILINE)
_MESSAGES_OF_A_THREAD, _PASSAGES_COMPARED, _EVERYDAY_IN_A_THREAD = 3, 2, 0.4
_LOWEST_RELEVANCE, _HIGHEST_RELEVANCE = -10.0, 6.0


class Evidence:
    def __init__(self, gating: Gating) -> None:
        self._gating, self._query, captures = gating, gating.query, gating.library_size
        terms, frequencies = gating.query.terms, gating.frequencies
        self._worth = [_worth(*pair, captures) for pair in zip(terms, frequencies, strict=True)]
        self._possible = 3 + sum(w for w, n in zip(gating.weights, frequencies, strict=True) if n)
        unknown = [t for t, n in zip(terms, frequencies, strict=True) if not n and _is_telling(t)]
        passages = captures * max(gating.average_length / _WORDS_A_PASSAGE, 1)
        self._form = _form.of_words(gating.query.text)
        self._shared = {
            "base": 1.0,
            "unknown": min(len(unknown), _MOST_UNKNOWN),
            "size": math.log10(max(passages, 10)),
            "follow-up": float(bool(gating.query.context)),
            **_form.signals(gating.query.text, self._form),
        }
        # A follow-up was searched for with the earlier words, so finding those proves nothing.
        earlier = () if self._query.context else self._query.earlier[-_MESSAGES_OF_A_THREAD:]
        self._earlier = [*map(_subject, earlier)]

    def points(self, score: Score) -> dict[str, float]:
        """It goes by the weights that were fitted for the signals at hand."""
        found = self.signals(score)
        models = " and ".join(name for name in ("meaning", "reranker") if name in found)
        points = _weighed(
            _fitted.POINTS[models or "words" if self._form else "any language"], found
        )
        if reported := score.candidate.reported_similarity:
            theirs = _weighed(_fitted.POINTS["meaning"], found | {"meaning": reported})
            return max(points, theirs, key=lambda each: sum(each.values()))
        return points

    def signals(self, score: Score) -> dict[str, float]:
        """An embedder that the gate was not fitted for counts for nothing."""
        candidate, corrected = score.candidate, set(self._query.corrections.values())
        matches = zip(self._worth, self._query.terms, candidate.matches, strict=True)
        shares = {
            at: worth * (1 if m.whole else _PARTIAL) * (_CORRECTED if term.word in corrected else 1)
            for at, (worth, term, m) in enumerate(matches)
            if m
        }
        # The title and the tags belong to every passage.
        named = {at for at, m in enumerate(candidate.matches) if m and (m.in_title or m.in_tags)}
        met = [named.union(p.frequencies) for p in candidate.passages if p.frequencies] or [named]
        best = max(sum(shares.get(at, 0) for at in each) for each in met)
        coverage, is_code = best / (sum(self._worth) or 1), _is_about_code(score)
        found = self._shared | {
            "passage": math.log1p(best),
            "keywords": self._shared["keywords"] * coverage**2,
            "brevity": coverage * _WORDS_OF_A_JOTTING / (_WORDS_OF_A_JOTTING + candidate.length),
            "title": math.log1p(sum(shares.get(at, 0) for at in named)),
            "work on code": self._shared["work"] * is_code,
            "code": float(is_code),
            "bm25": candidate.bm25 / self._possible,
            "thread": self._thread(score) if self._earlier else 0.0,
        }
        if self._gating.model == _fitted.MODEL and candidate.similarity is not None:
            found["meaning"] = candidate.similarity
        if relevance := self._gating.relevance:
            judged = (relevance[each] for each in candidate.passages if each in relevance)
            if (highest := max(judged, default=None)) is not None:
                found["reranker"] = min(max(highest, _LOWEST_RELEVANCE), _HIGHEST_RELEVANCE)
        return found

    def _thread(self, score: Score) -> float:
        """How much of an earlier message the best passages hold too, from 0 to 1."""
        candidate, named = score.candidate, score.passages
        best = heapq.nlargest(
            _PASSAGES_COMPARED, candidate.passages, key=lambda p: (named.get(p, 0), p.bm25)
        )
        text = " ".join([candidate.title, *(passage.text for passage in best)])
        held = set(map(stem, words(text.replace(HIDDEN, " "))))
        return max(
            sum(weight for word, weight in each.items() if word in held) / (1 + sum(each.values()))
            for each in self._earlier
        )


def _is_about_code(score: Score) -> bool:
    """Talk at work shares its words with notes on programs, and seldom with a person's papers."""
    return any(_CODE.search(passage.text) for passage in score.candidate.passages)


def _weighed(weights: Mapping[str, float], signals: Mapping[str, float]) -> dict[str, float]:
    return {name: weight * signals[name] for name, weight in weights.items()}


def _subject(message: str) -> dict[str, float]:
    found = keywords(message.replace(HIDDEN, " "))
    return {stem(word): _EVERYDAY_IN_A_THREAD if is_common(word) else 1 for word in found}


def _is_telling(term: Term) -> bool:
    """Whether it says something that the library lacks this word. A small one lacks most."""
    return not (term.supporting or term.borrowed or is_common(term.word) or is_unspaced(term.word))


def _worth(term: Term, frequency: int, captures: int) -> float:
    """From 0 to 1. Every word is rare in a tiny library, so 30 captures are added."""
    if term.supporting:
        return 0.0
    rarity = math.log((captures + 31) / (frequency + 0.5)) / math.log((captures + 31) / 0.5)
    if is_unspaced(term.word):
        # Half of these runs straddle two words, and that the library lacks one says nothing.
        return rarity * (1 if frequency else _PARTIAL)
    weight = min(term.weight, 1) if term.borrowed or not is_common(term.word) else 1
    return rarity * weight * (_EVERYDAY if is_common(term.word) else 1)
