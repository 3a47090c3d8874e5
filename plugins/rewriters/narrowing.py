"""Finds the dates and kinds in a query. A kind narrows the search, and a date is evidence.

Only a date that stands alone narrows, as in "what did I save last week?".
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl
from cortive_kit.text import is_filler, words

_KINDS = {
    "screenshot": "screenshots", "screenshots": "screenshots", "photos": "photos",
    "photo": "photos", "pictures": "photos", "pdf": "pdf", "pdfs": "pdf", "recordings": "audio",
    "memos": "audio", "documents": "documents", "webpages": "web", "clipboard": "clipboard",
}  # fmt: skip
# These are often the topic ("photo editing"), so they narrow only as "my photos" or "photos of".
_OFTEN_A_TOPIC = frozenset(["photo", "photos", "pictures", "recordings", "documents", "clipboard"])
_ASKED_FOR = r"^{0}$|\b(?:my|saved|all|the|that) {0}\b|\b{0} (?:of|from|about|with|i)\b"
_STANDING_ALONE = r"(?<![\w./-]){0}(?![\w/-])"
# Without one of these there is no date, and the large pattern need not be compiled.
_MONTHS = frozenset("jan feb mar apr may jun jul aug sep oct nov dec".split())
_DATE_WORDS = frozenset("today yesterday last past this ago previous from since saved".split())
_UNIT = r"(?:day|week|month|year)s?"
_AMOUNT = r"(?:\d{1,3}|a|one|two|three|four|five|six|few)"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_PERIOD = (
    rf"(?<![\w-])(?:(since|before|after|in the|over the|in|on|from|during) )?"
    rf"(today|yesterday|(?:last|past|this|previous) (?:{_AMOUNT} )?{_UNIT}|last \w+day"
    rf"|{_AMOUNT} {_UNIT} ago|(?:{_DAY} )?{_MONTH}(?: {_DAY})?,? (?:19|20)\d\d"
    rf"|(?:(?<=in )|(?<=from )|(?<=since )|(?<=last )){_MONTH}|(?<=saved in )20\d\d"
    rf"|(?:(?<=from )|(?<=since ))20\d\d)(?![\w-])"
)
_NEWEST = re.compile(
    r"\b(?:latest|newest|most recent(?:ly)?|neueste[nmrs]?|(?:la|le) plus r[ée]cente?"
    r"|(?:the|my|our|at) last(?= \w)(?! (?:ferry|boat|train|bus|name|day|step|line|page|time i)))\b"
)
_EARLIEST, _LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)


def narrow(query: Query, vocabulary: Vocabulary) -> Query:
    if query.literal or not query.terms:
        return query
    text = " ".join(re.sub(r'["“][^"“”]*["”]', " ", query.text).lower().split())
    present = {term.word for term in query.terms}
    for word in sorted(present & _KINDS.keys()):
        phrase = "voice memos" if word == "memos" else word
        needs_context = word in _OFTEN_A_TOPIC or query.for_recall or f"a {word}" in text
        if re.search((_ASKED_FOR if needs_context else _STANDING_ALONE).format(phrase), text):
            query = replace(_without(query, phrase), kinds=(*query.kinds, _KINDS[word]))
    if any(word in _DATE_WORDS or word[:3] in _MONTHS for word in present):
        query = _by_date(query, text)
    if not (query.period or query.start or query.end) and (found := _NEWEST.search(text)):
        # A note may say "latest" itself, but need not.
        used = set(words(found[0]))
        terms = [replace(t, supporting=True) if t.word in used else t for t in query.terms]
        has_subject = any(not (term.supporting or is_filler(term.word)) for term in terms)
        return replace(query, terms=tuple(terms), prefers_newest=True) if has_subject else query
    return query


def _by_date(query: Query, text: str) -> Query:
    from cortive_kit.dates import midnight, period

    found, today = re.search(_PERIOD, text), query.now.date()
    if not found:
        return query
    lead, phrase = found.groups()
    rolling = lead in ("in the", "over the")
    days = period(phrase.replace("last", "past") if rolling else phrase, today)
    if not days:
        return query
    first, after = days.first, days.last + timedelta(1)
    # People say "last week" of anything from the week before up to a day or two ago.
    is_open = lead in ("since", "after") or phrase == "last week"
    start = None if lead == "before" else after if lead == "after" else first
    end = first if lead == "before" else None if is_open else after
    since, until = (midnight(day, query.zone) if day else None for day in (start, end))
    rest = _without(query, found[0])
    if all(is_filler(term.word) for term in rest.terms):
        return replace(rest, start=since, end=until)
    # A month or a year may stand in the text too, and a table may write July 2005 as 2005-07.
    named = [
        t for t in query.terms if t not in rest.terms and re.fullmatch(rf"{_MONTH}|\d{{4}}", t.word)
    ]
    if re.fullmatch(rf"{_MONTH},? \d{{4}}", phrase):
        named.append(Term(phrase, f"{first:%Y%m}", supporting=True))
    return replace(
        query, terms=(*rest.terms, *named), period=(since or _EARLIEST, until or _LATEST)
    )


def _without(query: Query, phrase: str) -> Query:
    used = set(words(phrase))
    terms = tuple(term for term in query.terms if term.quoted or term.word not in used)
    return replace(query, terms=terms, narrowed_by=(*query.narrowed_by, phrase))


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("narrowing", narrow, order=10)
