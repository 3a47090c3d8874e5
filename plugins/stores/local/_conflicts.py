"""Finds the older memories that a new one may contradict. Both stay, and an agent is told.

A wrong guess here costs a line in a reply, so these rules are bolder than those that supersede.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from sqlite3 import Connection

from cortive_kit.memory import Aids, Entry, Lookup

from . import _rows as rows
from ._areas import areas
from ._evidence import Evidence
from ._search import Search
from ._topics import topics
from ._words import searchable_words

_MOST_NAMED, _CONSIDERED, _LONGEST = 3, 8, 300
_ADDS = r"\b(?:too|also|as well|another|second|in addition|besides|both|on top of)\b"
_CHANGES = (
    r"\b(?:now|nowadays|these days|any ?more|no (?:longer|more)|instead(?! of)|again|back (?:to"
    r"|in|on|at)"
    r"|for good|from now|actually|correction|used to|last (?:week|month|year)|this (?:week|month"
    r"|year)|recently|finally|just (?:got|had)|since|(?:a|my|our) new|(?<!'ve )(?<!have )got"
    r"|gave|given"
    r"|giving up|gone|went|(?:i|we|i've|we've|has|have) left|did"
    r"|sold|bought|quit|cut|took|taken|had|became|broke|split|lost|rewrote|threw|began|won|is over"
    r"|turns out)\b"
    # Something happened, as opposed to "is stored in".
    r"|(?:^|\b(?:i|we|i've|we've|has|have|was|been|just|and) |, |^(?:my |our |the )?\w+ )"
    r"(?<!is )(?<!are )(?<!'m )(?<!am )(?!\w*eed\b)\w{2,}ed\b"
)
_NEGATION = r"\b(?:not|no|never)\b|n't\b"
# A second of these stands beside the first.
_ONE_OF_MANY = (
    r"\b(?:allerg\w+|intoleran\w+|(?:dis)?likes?|loves?|hates?|enjoys?|avoids?|speaks?|plays?"
    r"|knows?"
    r"|owns?|have|has|prefer not|aversion|stand|always|never|(?:sons?|daughters?|child|kids?) "
    r"(?:is )?called)\b"
)
# Whoever names one of these mostly has just the one.
_ONE_AT_A_TIME = frozenset(
    "phone|computer|shell|editor|packages|ci|hosting|database|tickets|containers|manager"
    "|whereabouts|tests|code style|job|getting about".split("|")
)
_SHORTEST_FRAME, _SHORT = 2, 7


def doubted(entry: Entry, search: Search, aids: Aids) -> list[Entry]:
    said = _plain(entry)
    if len(said) > _LONGEST or entry.origin or re.search(_ADDS, said):
        return []
    is_change = bool(re.search(_CHANGES, said))
    related = search.related(Lookup(said, _CONSIDERED + 1, entry.scope, aids=aids))
    others = [(old, shown) for old, shown in related if _plain(old) != said and not old.untrusted]
    best = max((shown.score for _, shown in others), default=0)
    return [
        old
        for old, shown in others
        if _says_otherwise(said, _plain(old), shown)
        or (is_change and _is_close(_plain(old), shown) and shown.score >= best * 0.7)
    ][:_MOST_NAMED]


def _plain(entry: Entry) -> str:
    return topics(entry).gist


def _is_close(old: str, shown: Evidence) -> bool:
    if re.search("allerg|intoleran", old):
        return shown.has_telling_word  # To replace one of these by mistake could do harm.
    return bool(shown.words) or shown.is_a_guess


def _says_otherwise(new: str, old: str, shown: Evidence) -> bool:
    """With no word of change: it denies the other, or gives another value for the same thing."""
    ours, theirs = searchable_words(new), searchable_words(old)
    frame = sum(takewhile(bool, map(eq, ours, theirs)))
    if bool(re.search(_NEGATION, new)) != bool(re.search(_NEGATION, old)):
        return shown.has_telling_word and max(len(ours), len(theirs)) <= _SHORT
    if re.search(_ONE_OF_MANY, new):
        return False
    if max(len(ours), len(theirs)) > 2 * _SHORT:
        return False
    if frame and _ONE_AT_A_TIME & areas(ours[frame:]) & areas(theirs[frame:]):
        return True
    is_same_frame = frame >= _SHORTEST_FRAME and 2 * frame >= min(len(ours), len(theirs))
    return is_same_frame and (frame > _SHORTEST_FRAME or shown.has_telling_word or shown.is_a_guess)


def record(connection: Connection, new: Entry, older: Sequence[Entry]) -> None:
    pairs = ((new.id, old.id) for old in older)
    connection.executemany("INSERT OR IGNORE INTO conflicts VALUES (?, ?)", pairs)


def among(connection: Connection, ids: Sequence[str], scope: str) -> list[tuple[Entry, Entry]]:
    """The pairs that are still open, as both are current, in the order of the ids."""
    sql = "SELECT newer, older FROM conflicts WHERE newer = ? OR older = ?"
    pairs = dict.fromkeys(pair for id in ids for pair in connection.execute(sql, (id, id)))
    visible, scopes = rows.visible(scope)
    where = f"id = ? AND state = 'current' AND {visible}"
    both = (
        [e for id in pair for e in rows.select(connection, where, id, *scopes)] for pair in pairs
    )
    return [(pair[0], pair[1]) for pair in both if len(pair) == 2]


def latest(connection: Connection, limit: int) -> list[tuple[Entry, Entry]]:
    """The newest of all pairs that are still open."""
    sql = (
        "SELECT newer FROM conflicts CROSS JOIN memories a ON a.id = newer "
        "CROSS JOIN memories b ON b.id = older "
        "WHERE a.state = 'current' AND b.state = 'current' ORDER BY a.time DESC LIMIT ?"
    )
    ids = [id for (id,) in connection.execute(sql, (limit,))]
    pairs = [pair for pair in among(connection, ids, "*") if pair[0].id in ids]
    return sorted(pairs, key=lambda pair: pair[0].time, reverse=True)[:limit]


def newest_first(found: Sequence[Entry], pairs: Sequence[tuple[Entry, Entry]]) -> list[Entry]:
    ordered = list(found)
    for new, old in sorted(pairs, key=lambda pair: pair[0].time):
        if new in ordered and old in ordered and ordered.index(old) < ordered.index(new):
            ordered.remove(new)
            ordered.insert(ordered.index(old), new)
    return ordered
