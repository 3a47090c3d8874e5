"""Takes a forgotten memory out of the records that quote the user's messages."""

from __future__ import annotations

from .._contract.settings import Settings
from ..text import gist, keywords, words
from .conversations import Conversations
from .privacy.log import Log

_FORGOTTEN = "[forgotten]"
_TELLING_WORDS = 3


def erase_mentions(settings: Settings, log: Log, statement: str) -> None:
    """An agent may have reworded the message, so a few keywords in common mark it."""
    said = words(gist(statement))
    telling = set(keywords(gist(statement)) or said)
    starts = [said[:size] for size in range(_TELLING_WORDS, len(said))]

    def without(message: str) -> str:
        found = words(message)
        enough = max(_TELLING_WORDS, min(len(telling), len(found)) // 2)
        is_alike = len(telling.intersection(found)) >= min(len(telling), enough) > 0
        # A record keeps only the start of a long message, which may end within a word.
        ends = (found, found[:-1])
        is_cut_off = any(end[-len(start) :] == start for start in starts for end in ends)
        return _FORGOTTEN if is_alike or is_cut_off or statement in message else message

    Conversations(settings).mask(without)
    log.mask(without)
