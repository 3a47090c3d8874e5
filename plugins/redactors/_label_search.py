"""Finds the labels in a text: whole words, or whole parts of a name such as dbPassword."""

import re
import unicodedata

from ._patterns import rule
from ._scan import LONG_RUN, Scan
from ._vocabulary import DISQUALIFIED, LABELS, LOCKS, NUMBER_WORDS, QUALIFIED, WIFI, Kind, Label
from ._word_search import WordSearch

# From Arabic and Hebrew on, words take prefixes, or are written without spaces.
_FIRST_UNSPACED = "\u0590"
_NEED_DIGITS = frozenset(("code", "código", "user", "username"))
_NO_LOCKS = frozenset(("2fa", "mfa", "authenticator"))
_NUMBER = re.compile(rb"0(?:0[0?A-D#]|0?[ -]0)")
_CROWD = 100
_NO_ROOM = 4
_LONGEST_ABBREVIATION = 5
# Matched against reversed text, so that it starts at the label.
_PREVIOUS_WORD = rule(r"[ _.-]?(\d*(?:[a-z]+[A-Z]?|[A-Z]+)\d*)")
_ISSUED = rule(r"(?:one[- ]time|(?:sign|log)[- ]in|\byour \w+) code\Z")
_PURPOSE = rule(r" (?:for|to get into|to|of|on) (?:the |my |our )?([\w-]+)(?: (\w+))?")


def find_labels(views: Scan) -> list[Label]:
    hits = sorted(_SEARCH.find(views.lower), key=lambda hit: (hit[0], -len(hit[1])))
    labels: list[Label] = []
    reached = 0
    crowded = len(hits) > _CROWD
    for start, word in hits:
        end = start + len(word)
        if end <= reached or (crowded and _is_repeat(views.lower, start, word)):
            continue
        if label := _label(views, start, word, _KINDS[word]):
            labels.append(label)
            reached = end
    return labels


def _spellings(word: str) -> list[str]:
    spellings = [word.replace("+", joint) for joint in " _-"] if "+" in word else [word]
    if not word.isascii():
        spellings += [unicodedata.normalize("NFD", spellings[0]), spellings[0].replace("'", "’")]
        spellings.append(word.replace("+", ""))
    return spellings


_KINDS = {
    spelling: kind
    for kind, words in LABELS.items()
    for word in words.split()
    for spelling in _spellings(word)
}
_SEARCH = WordSearch(_KINDS)
kind_of = _KINDS.get
"""What a lower-case word names, if it is a label."""


def _is_repeat(text: str, start: int, word: str) -> bool:
    """Whether a word is amid exact repeats of itself, too close together for a value between."""
    end = start + len(word)
    following = text.find(word, end, end + len(word) + _NO_ROOM)
    period = following - start
    return 0 < period <= start and text.startswith(text[start:following] * 4, start - period)


def _label(views: Scan, start: int, word: str, kind: Kind) -> Label | None:
    text, end = views.text, start + len(word)
    # Long words for password end compounds: PGPASSWORD, Routerkennwort.
    compounds = len(word) > _LONGEST_ABBREVIATION and (kind <= Kind.KEY or kind is Kind.LOCK)
    if _splits_word(text, end) or (not compounds and _splits_word(text, start)):
        return None
    if _leads_nowhere(views, start, word, kind):
        return None
    previous = _PREVIOUS_WORD.match(text[max(0, start - 20) : start][::-1])
    qualifier = previous[1][::-1].lower() if previous else ""
    if qualifier in DISQUALIFIED.get(word, ()):
        return None
    if word in QUALIFIED and (settled := _qualified_kind(views, word, qualifier, end)):
        return Label(start, end, settled, word, qualifier)
    if word in ("code", "código", "combination") and _has_number(views, end, end + 70):
        return Label(start, end, Kind.LOCK, word, qualifier)
    alone = _stands_alone(views, word, kind, end)
    return Label(start, end, kind, word, qualifier) if alone else None


def _leads_nowhere(views: Scan, start: int, word: str, kind: Kind) -> bool:
    """A quick way past the commonest words of prose and code."""
    text, end = views.text, start + len(word)
    if word in _NEED_DIGITS and views.digits.find(b"0", max(0, start - 40), end + 80) >= 0:
        return False
    if word in _NEED_DIGITS or (kind is Kind.LOCK and word not in _NO_LOCKS):
        return word.startswith("user") or not _has_number(views, max(0, start - 40), end + 120)
    if word == "pass":
        return text.startswith("  pass\n", start - 2)
    return word in ("key", "token") and text.startswith((".", "[", "s", ")\n", "):\n"), end)


def _has_number(views: Scan, start: int, end: int) -> bool:
    if _NUMBER.search(views.digits, start, end):
        return True
    words = views.lower[start:end].replace(",", " ").replace("-", " ").split()
    return sum(map(NUMBER_WORDS.__contains__, words)) > 2


def _stands_alone(views: Scan, word: str, kind: Kind, end: int) -> bool:
    """Whether a word is a label without a qualifier."""
    if kind is Kind.RANDOM:
        return word == "auth" or views.runs.find(LONG_RUN, end, end + 60) >= 0
    if word == "passwd":
        before = views.before(end, 11)
        return before == "user/passwd" or not before.endswith("/passwd")
    if word == "identified by":
        return views.text[end - 1] == "Y" or "user" in views.before(end)
    return word not in QUALIFIED or kind not in (Kind.PIN, Kind.CODES)


def _splits_word(text: str, position: int) -> bool:
    if not 0 < position < len(text):
        return False
    left, right = text[position - 1], text[position]
    if not (left.isalpha() and right.isalpha()) or max(left, right) >= _FIRST_UNSPACED:
        return False
    if right.isupper():
        # dbPassword and APIKey both have a part that starts here.
        return left.isupper() and not text[position + 1 : position + 2].islower()
    return text[position - 2 : position] not in ("\\n", "\\t")


def _qualified_kind(views: Scan, word: str, qualifier: str, end: int) -> Kind | None:
    kind, qualifiers = QUALIFIED[word]
    if qualifier in qualifiers or (word == "code" and _ISSUED.search(views.before(end, 30))):
        return kind
    purpose = _PURPOSE.match(views.lower, end, end + 50)
    owners = (qualifier, *purpose.groups()) if purpose else (qualifier,)
    if word in ("key", "pass", "code") and not WIFI.isdisjoint(owners):
        # "Network code" and "router code" are more often source code.
        return Kind.PIN if word == "code" and qualifier in ("network", "router") else Kind.PASSWORD
    opens = kind is Kind.PIN and not LOCKS.isdisjoint(owners)
    return kind if opens else None
