"""Tells a greeting or a reaction from a few keywords. Both are too short to have a form."""

from __future__ import annotations

from cortive_kit.text import keywords

_MOST_WORDS = 4
_WORDS = frozenset(
    """absolutely afternoon agreed ah aha ahead alright amazing another appreciate appreciated
    awesome aww back bad beautiful bit brb briefer brilliant bye cancel cheers ciao continue cool
    correct course cya damn dang danke definitely disagree done enough evening exactly excellent
    fair fantastic finally fine first forget former funny genius go going good goodbye goodnight
    gosh got gotcha gracias great ha haha hahaha hang hehe hello helpful hey hi hilarious hiya hm
    hmm hold howdy huh idk indeed interesting job keep last later latter less lgtm lmao lol longer
    love lovely makes meh merci mind morning much nah nailed neat neither never nevermind nice
    nicely night nope now oh ok okay omg one oof oops option perfect perfecto phew please point
    proceed quite ready really right rofl same sec second see sense seriously shorter simpler sorry
    sounds spot stop stuff sup super superb sure sweet ta thank thanks third thx time totally true
    try ty ugh understood wait well whoa whoops wonderful work worked works worries wow wrong yay
    yeah yep yes yikes yo yup""".split()
)


def is_reaction(message: str) -> bool:
    """A question is none, since it may follow up: "and the second one?"."""
    if len(message.split()) > _MOST_WORDS or "?" in message:
        return False
    return _WORDS.issuperset(keywords(message))
