"""Cortive's own rule: trust the app's results; without it, wait for a cue and a close match."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from cortive_kit import Gate, Gating, Score, Settings, Term, Verdict, hookimpl

from ._cues import cue


def decide(share: float, gating: Gating) -> Verdict:
    if gating.led:
        led = [score for score in gating.scores if score.candidate.lead is not None]
        return Verdict(led, f"The Cortive app found {'these' if led else 'nothing'} relevant.")
    if not (words := cue(gating.query.text)):
        return Verdict(
            (), "The message does not refer to saved material, and the app is not running."
        )
    terms = gating.query.terms
    needed = min(2, len({term.text for term in terms if _is_typed(term)}))
    close = [score for score in gating.scores if _words_matched(score, terms) >= max(needed, 1)]
    if not close:
        return Verdict(
            (), f"{words!r} is a cue, but no capture matches two words, or the only one."
        )
    bar = share * close[0].value
    return Verdict(
        [score for score in close if score is close[0] or score.value >= bar],
        f"{words!r} is a cue; these match enough words, and score within {share:.0%} of the best.",
    )


def _words_matched(score: Score, terms: Sequence[Term]) -> int:
    """Wi-Fi is several terms, but one typed word."""
    pairs = zip(terms, score.candidate.matches, strict=True)
    return len({term.text for term, match in pairs if match and _is_typed(term)})


def _is_typed(term: Term) -> bool:
    return not (term.supporting or term.borrowed or (term.exact and " " in term.word))


@hookimpl
def cortive_gates(settings: Settings) -> Iterator[Gate]:
    share = settings.options("gates.documented", share=0.6)["share"]
    yield Gate("documented", partial(decide, share))
