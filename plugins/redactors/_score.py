"""Weighs the candidates in the places where people keep secrets, with a fitted network."""

import functools
from collections.abc import Iterator
from operator import mul

from cortive_kit import Finding

from ._features import described
from ._patterns import rule, weights
from ._samples import reach_of
from ._scan import Scan
from ._vocabulary import Kind

SHORT = 700
"""A field up to this long is read whole. In a longer one, only what is near an anchor is."""

SCALE = 32
"""The table holds each weight times this."""

_NEAR = 200
# Look-alikes are more common than the fitted cases suggest, and manuals more than long notes.
_IN_A_NOTE, _IN_LONG_TEXT = 0.4, 1.0
# To blank other captures, a find needs a high score, and a look or a word that says secret.
_SURE, _SURE_IF_GENERATED = 2.5, 1.5
_TELLING = {"look generated", "look chosen", "look seed"}
_TELLING |= {"password around", "key around", "recovery around"}
_DOUBTFUL = {"look number", "look word", "look words", "look code capitals", "among many"}
_DOUBTFUL |= {"look code short capitals", "syntax", "after glued", "before glued"}
# A log has an anchor on every line. Past so many characters in vain, a share of the text is read.
_PATIENCE, _SHARE, _LONGEST_LIST = 20_000, 0.02, 200_000
_ANCHORS = (Kind.PASSWORD, Kind.PASSWORDS, Kind.PIN, Kind.KEY, Kind.CODES, Kind.LOCK, Kind.LOGIN)
_MAILBOX = rule(r"@(?<=\w@)[\w-]{1,40}+\.[a-z.]{2,12}+(?![\t;>\"]|,\S| \|)")
# The fields that hold an address, a path, a domain or a plain tag.
_NO_NOTE = rule(r"\s*+(?:\w+://\S*|~?/[\w.-]+/.*\.\w{1,8}|[A-Z]:\\.*|[a-z.]*+)\s*")


def likely_secrets(scan: Scan) -> Iterator[Finding]:
    in_vain = 0
    for start, end, whole in passages(scan):
        if not whole and in_vain > _PATIENCE + _SHARE * start:
            continue
        in_vain += end - start
        for (low, high, look, items), facts in described(scan, start, end, not whole):
            score = score_of(facts)
            if score <= _IN_A_NOTE or (
                not whole and (score <= _IN_LONG_TEXT or "program" in facts)
            ):
                continue
            reach = reach_of(scan.text[low:high])
            if reach == "place":  # a product's name, or code
                continue
            bar = _SURE_IF_GENERATED if look.family == "generated" else _SURE
            if score < bar or _TELLING.isdisjoint(facts) or not _DOUBTFUL.isdisjoint(facts):
                reach = "capture"
            in_vain = 0 if start < _LONGEST_LIST else in_vain
            yield from (Finding(*place, look.family, reach) for place in items or [(low, high)])


def score_of(facts: list[str]) -> float:
    """The log odds of a secret, by a network with one hidden layer. Whole numbers keep it exact."""
    units = map(sum, zip(*filter(None, map(_row, ("bias", *facts))), strict=True))
    return sum(map(mul, (max(unit, 0) for unit in units), _row("output"))) / SCALE**2


@functools.lru_cache(maxsize=8192)
def _row(fact: str) -> tuple[int, ...]:
    return tuple(map(int, weights("context.tsv").get(fact, "").split()))


def passages(scan: Scan) -> Iterator[tuple[int, int, bool]]:
    """Where to look, and whether that is a whole field."""
    text, start = scan.text, 0
    labels = [one for one in scan.labels if one.kind in _ANCHORS and "user" not in one.word]
    anchors = [(one.start, SHORT if one.kind is Kind.CODES else _NEAR) for one in labels]
    anchors += [(match.start(), _NEAR) for match in _MAILBOX.finditer(text)]
    anchors.sort(reverse=True)
    while start < len(text):
        end = text.find("\f", start) % (len(text) + 1)
        reached = start if end - start > SHORT else end
        if reached == end and not _NO_NOTE.fullmatch(text, start, end):
            yield start, end, True
        while anchors and anchors[-1][0] < end:
            anchor, length = anchors.pop()
            if anchor + length // 2 > reached < end:
                low, reached = _around(scan, anchor, length, start, end)
                yield low, reached, False
        start = end + 1


def _around(scan: Scan, anchor: int, length: int, floor: int, ceiling: int) -> tuple[int, int]:
    """Whole lines, or else whole words, as half of one can look like anything."""
    text = scan.text
    low = max(floor, scan.line_start(max(anchor - 60, 0), 60))
    high = min(ceiling, scan.line_end(min(anchor + length, ceiling), _NEAR))
    if low > floor and text[low - 1] != "\n":
        low = text.find(" ", low, anchor) + 1 or low
    if high < ceiling and text[high] != "\n":
        high = text.rfind(" ", anchor + length, high) + 1 or high
    return low, high
