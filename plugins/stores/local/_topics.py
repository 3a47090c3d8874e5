"""Works out what a memory gives a value for, so that a later value can supersede it.

When in doubt there is no topic: two values side by side do less harm than a wrongly hidden one.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from cortive_kit.memory import Entry
from cortive_kit.text import fold, gist

from ._places import CITIES, COUNTRIES
from ._values import ONE_OF_TWO, PLAIN, form_of, has_several, is_often_one_of_two, value_kind
from ._wordings import plain_wording

_NEXT_CLAUSE = re.compile(
    r"(?<!\bDr)(?<!\bMr)(?<!\bMs)(?<!\bMrs)(?<!\bSt)(?<!\b[A-Z])[.!;]\s+|\n"
    r"|(?:,\s+(?:and\s+|but\s+)?|\s(?:and|but)\s+)(?=(?i:my|our|i|we|he|she|they)\b)"
)
_TAIL = re.compile(r",? (?:now|these days|nowadays|any ?more|from now on|instead|again)$", re.I)
_ME = r"(?:i|we|(?:the )?user)(?:'m|'re|'ve| am| are| is| have| has)?(?: now| currently)?"
_OWNER = r"(?P<owner>my|our|the|(?:the )?[\w-]+'s)"
_NOUN = r"(?P<noun>[\w'/-]+(?: [\w'/-]+){0,4}?)"
_ATTRIBUTES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_OWNER} {_NOUN}(?: is| are|:| (?:has )?changed to) (?:now |actually )?(?P<value>.+)",
        rf"{_ME} (?:changed|switched) {_OWNER} {_NOUN} (?:from .+ )?to (?P<value>.+)",
        rf"{_ME} (?:uses?|using|switched to) (?P<value>.+) as {_OWNER} {_NOUN}",
        rf"(?P<value>(?!it |this |that |s?he )\S+(?: \S+)?) is (?:now )?(?P<owner>my|our) {_NOUN}",
    )
)
_LANGUAGES = (
    "english|german|french|spanish|portuguese|italian|dutch|polish|swedish|danish|norwegian|czech"
    "|finnish|russian|ukrainian|turkish|greek|arabic|hebrew|hindi|chinese|japanese|korean"
    "|vietnamese"
)
_PLACE = r"(?-i:[A-Z])[\w.'-]*(?:,? (?-i:[A-Z])[\w.'-]*)*"
_PHRASES = tuple(
    (re.compile(pattern, re.IGNORECASE), topic)
    for pattern, topic in (
        (rf"{_ME} (?:works?|working) (?:at|for) {_PLACE}", "my employer"),
        (rf"(?:always )?call me {_PLACE}|{_ME} go(?:es)? by {_PLACE}", "my preferred name"),
        (rf"{_ME} \d+ years old", "my age"),
        (r"we (?:now |always )?deploy from (?:the )?\S+(?: branch)?", "our deploy branch"),
        (
            r"(?:always )?(?:answer|reply|respond|(?:i prefer|i want) (?:answers|replies))"
            rf"(?: to me| me)? in (?:\w+ )?(?:{_LANGUAGES})",
            "my reply language",
        ),
    )
)
_RECENTLY = r"(?:,? (?:last|this) (?:week|month|year|spring|summer|autumn|winter)| recently)?"
_HOME = re.compile(
    rf"{_ME} (?:(?:lives?|living|based) in|(?:just |recently )?(?P<moved>moved|relocated)"
    rf"(?: from {_PLACE})? to) (?:the )?(?P<place>{_PLACE}){_RECENTLY}",
    re.IGNORECASE,
)
_SOMEONE = re.compile(
    rf"(?!(?:I|We|He|She|They|It|User|The|My|Our)\b)(?P<name>[A-Z]\w+(?: [A-Z]\w+)?) (?:now )?"
    rf"(?:(?P<home>lives in)|works (?:at|for)) {_PLACE}"
)
_CHOICE = re.compile(rf"{_ME} prefers? (.+?) (?:over|to|rather than|instead of) (.+)", re.I)
_PREFERENCE = re.compile(rf"{_ME} prefers? (?:an? |the |very )?(\w+) (.+)", re.IGNORECASE)
# "Short answers" and "long answers" exclude each other, while "polite answers" goes with both.
_SCALES = {
    word: scale.split()[0]
    for scale in (
        "short shorter brief concise terse long longer detailed thorough verbose",
        "dark light",
        "formal informal casual",
        "small smaller large larger big",
        "metric imperial",
        "aisle window",
        "morning afternoon evening",
        "single double",
        "british american",
    )
    for word in scale.split()
}
# A statement and its opposite share a topic.
_STANCES = tuple(
    (re.compile(pattern, re.IGNORECASE), topic)
    for pattern, topic in (
        (
            rf"{_ME} (?:really |absolutely |no longer |do(?:es)?(?:n't| not) )*"
            r"(?:like|love|hate|dislike|prefer|adore|detest|enjoy|loathe|despise"
            r"|can't stand)s? (.+)",
            "liking",
        ),
        (rf"{_ME} (?:no longer |do(?:es)?(?:n't| not) |always |never )?(.+)", "doing"),
        (r"(?:always|never|don't|do not) (.+)", "rule"),
    )
)
_CHANGE = re.compile(r"\b(?:now|new|changed|switched|instead|actually|correction|update)\b", re.I)
_MOVED, _COUNTRY = "my move", "my country"
_SPELLINGS = {
    "user": "my", "me": "my", "i": "my", "we": "our", "favorite": "favourite", "color": "colour",
    "time zone": "timezone", "operating system": "os", "e mail": "email", "text editor": "editor",
    "code editor": "editor", "email address": "email", "lives in": "home", "works at": "employer",
}  # fmt: skip
_SPELLING = re.compile(rf"\b(?:{'|'.join(_SPELLINGS)})\b")
_IDLE = re.compile(r"'s\b|\b(?:the|is|are|has|current|(?<=my )new|main|preferred(?! name))\b")


class Topics(NamedTuple):
    """What a memory is about. It supersedes the memories that hold a topic it claims.

    Repeats have the same `gist`: the text without case, spacing, lead-in or full stop.
    Rewordings have the same `wording`, which is a topic too.
    """

    gist: str
    wording: str
    claimed: frozenset[str]
    held: frozenset[str]


def topics(entry: Entry) -> Topics:
    return _topics(entry.text, entry.subject, entry.predicate, entry.object)


@lru_cache(maxsize=64)
def _topics(text: str, subject: str, predicate: str, value: str) -> Topics:
    clauses = [] if len(text) > 500 or "?" in text else _NEXT_CLAUSE.split(gist(text))
    said = frozenset(filter(None, (_topic(_TAIL.sub("", gist(one))) for one in clauses)))
    name = _name(subject, predicate)
    # Where there can be several values, only the same value again is a rival.
    is_one_of_many = has_several(fold(subject), fold(predicate))
    name += _kind(fold(subject), fold(predicate), value)
    given = frozenset([f"{name}: {fold(value)}" if is_one_of_many else name] if subject else [])
    # A memory that says two things is not superseded by a new value for one of them.
    held = said | given if len(clauses) == 1 else given
    claimed = said | given | {topic + PLAIN for topic in said | given}
    if _MOVED in said:
        claimed |= {"my home", _COUNTRY}
    held = frozenset("my home" if topic == _MOVED else topic for topic in held)
    if not _CHANGE.search(text):
        claimed = frozenset(topic for topic in claimed if ONE_OF_TWO not in topic)
    # A fact's fields would be lost if a bare rewording took its place.
    wording = f"wording: {plain_wording(gist(text))}" if clauses and text else ""
    claimed, held = claimed | {wording} - {""}, held | {"" if subject else wording} - {""}
    return Topics(" ".join(gist(text).casefold().split()), wording, claimed, held)


def _kind(owner: str, noun: str, value: str) -> str:
    return form_of(value) + ONE_OF_TWO * is_often_one_of_two(owner, noun, value)


def _whereabouts(clause: str) -> str | None:
    if found := _SOMEONE.fullmatch(clause):
        return _name(found["name"], "home" if found["home"] else "employer")
    if not (found := _HOME.fullmatch(clause)):
        return None
    place = fold(found["place"]).partition(",")[0]
    if found["moved"]:
        return _MOVED if place in CITIES | COUNTRIES else None
    # Someone in Porto also lives in Portugal.
    return _COUNTRY if place in COUNTRIES else "my home"


def _topic(clause: str) -> str | None:
    if topic := _whereabouts(clause):
        return topic
    for pattern, topic in _PHRASES:
        if pattern.fullmatch(clause):
            return topic
    for pattern in _ATTRIBUTES:
        if found := pattern.fullmatch(clause):
            name = _name(found["owner"], found["noun"])
            said = (fold(found["owner"]), fold(found["noun"]), found["value"])
            if (kind := value_kind(*said)) is not None:
                return name + kind + _kind(*said)
    if found := _CHOICE.fullmatch(clause):
        return "choice: " + " | ".join(sorted(map(fold, found.groups())))
    if (found := _PREFERENCE.fullmatch(clause)) and (scale := _SCALES.get(found[1].lower())):
        return f"choice: {scale} {fold(found[2])}"
    for pattern, topic in _STANCES:
        if found := pattern.fullmatch(clause):
            ours = clause.lower().startswith(("we ", "we'"))
            return f"{'our' if ours else 'my'} {topic}: {fold(found[1])}"
    return None


def _name(subject: str, predicate: str) -> str:
    text = " ".join(re.split(r"[\s_-]+", fold(f"{subject} {predicate}").replace("’", "'")))
    text = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], text)
    return " ".join(_IDLE.sub("", text).split())
