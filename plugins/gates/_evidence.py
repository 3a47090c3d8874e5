"""How strongly a capture answers a message, as points above or below the bar.

Each signal is scaled so as not to depend on the library's size, and the size is a signal of its
own: a large library matches anything by chance. benchmarks/fit.py makes the weights.
"""

from __future__ import annotations

import math
import re
from collections.abc import Mapping

from cortive_kit import Gating, Score, Term
from cortive_kit.text import is_common, is_unspaced

from . import _fitted, _form

_WORDS_A_PASSAGE = 130
_EVERYDAY, _PARTIAL = 0.5, 0.3
_MOST_UNKNOWN, _WORDS_OF_A_JOTTING = 2, 40
_CODE = re.compile(r"`|\w\(\)| --[a-z]|[a-z]_[a-z]\w*[ (]|^\s*\$ ", re.MULTILINE)
# A capture's lead is its share of all the odds. This stands in if a ranker gives no odds.
_USUAL_LEAD = 0.6


class Evidence:
    def __init__(self, gating: Gating) -> None:
        self._gating, captures = gating, gating.library_size
        terms, frequencies = gating.query.terms, gating.frequencies
        self._worth = [_worth(*pair, captures) for pair in zip(terms, frequencies, strict=True)]
        self._known_worth = sum(w for w, n in zip(self._worth, frequencies, strict=True) if n)
        self._possible = 3 + sum(w for w, n in zip(gating.weights, frequencies, strict=True) if n)
        unknown = [t for t, n in zip(terms, frequencies, strict=True) if not n and _is_telling(t)]
        passages = captures * max(gating.average_length / _WORDS_A_PASSAGE, 1)
        self._form = _form.of_words(gating.query.text)
        self._own = [at for at, term in enumerate(terms) if not (term.borrowed or term.supporting)]
        self._odds = sum(sum(score.passages.values()) for score in gating.scores)
        self._shared = {
            "base": 1.0,
            "unknown": min(len(unknown), _MOST_UNKNOWN),
            "size": math.log10(max(passages, 10)),
            "length": math.log1p(len(self._own)),
            "follow-up": float(any(term.borrowed for term in terms)),
            **_form.signals(gating.query.text, self._form),
        }

    def points(self, score: Score) -> dict[str, float]:
        """It goes by the weights that were fitted for the signals at hand."""
        found = self.signals(score)
        in_english = "meaning" if "meaning" in found else "words"
        points = _weighed(_fitted.POINTS[in_english if self._form else "any language"], found)
        if reported := score.candidate.reported_similarity:
            theirs = _weighed(_fitted.POINTS["meaning"], found | {"meaning": reported})
            return max(points, theirs, key=lambda each: sum(each.values()))
        return points

    def signals(self, score: Score) -> dict[str, float]:
        """An embedder that the gate was not fitted for counts for nothing."""
        candidate = score.candidate
        matches = enumerate(zip(self._worth, candidate.matches, strict=True))
        shares = {at: worth * (1 if m.whole else _PARTIAL) for at, (worth, m) in matches if m}
        # The title and the tags belong to every passage.
        named = {at for at, m in enumerate(candidate.matches) if m and (m.in_title or m.in_tags)}
        matching = [passage for passage in candidate.passages if passage.frequencies]
        met = [named.union(passage.frequencies) for passage in matching] or [named]
        sums = [sum(shares.get(at, 0) for at in each) for each in met]
        best = max(sums)
        # A row that alone fits best is a jotting of its own, however long its table is.
        is_row = bool(matching) and sums.count(best) == 1 and matching[sums.index(best)].is_row
        length = matching[sums.index(best)].length if is_row else candidate.length
        coverage, is_code = best / (sum(self._worth) or 1), _is_about_code(score)
        in_title = sum(match.in_title for match in candidate.matches if match)
        has_every_word = bool(self._own) and all(candidate.matches[at] for at in self._own)
        found = self._shared | {
            "passage": math.log1p(best),
            "title": min(in_title / (candidate.title_length + 0.5), 1),
            "row": float(is_row),
            "lead": sum(score.passages.values()) / self._odds if self._odds else _USUAL_LEAD,
            # It counts against: a message with few known words is easily matched in full.
            "coverage": best / (self._known_worth or 1),
            "keywords": self._shared["keywords"] * has_every_word,
            "brevity": coverage * _WORDS_OF_A_JOTTING / (_WORDS_OF_A_JOTTING + length),
            "code": float(is_code),
            "work on code": self._shared["work"] * is_code,
            "bm25": candidate.bm25 / self._possible,
        }
        if self._gating.model == _fitted.MODEL and candidate.similarity is not None:
            found["meaning"] = candidate.similarity
        return found


def _is_about_code(score: Score) -> bool:
    """Talk at work shares its words with notes on programs, and seldom with a person's papers."""
    return any(_CODE.search(passage.text) for passage in score.candidate.passages)


def _weighed(weights: Mapping[str, float], signals: Mapping[str, float]) -> dict[str, float]:
    return {name: weight * signals[name] for name, weight in weights.items()}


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
