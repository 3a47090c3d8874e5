"""Tells what the words around a candidate hint at."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ._candidates import MAILBOX, Candidate
from ._cues import OF_LABELS, cue_of
from ._ordinary import GLUE
from ._patterns import rule, word_set
from ._remarks import is_remark
from ._scan import BLANK, Scan
from ._vocabulary import Label

_WORD = rule(rf"{MAILBOX}|https?://\S+|s/n|[^\W_]+(?:[-'’.][^\W_]+)*|\0+|\n|[.!?;](?= )|。")
_SITE = rule(r"https?:.*|[\w.-]+\.(?:com|org|net|io|gov|edu|uk|de|fr|es|it|nl)")
_INTRODUCE = word_set("password pin code key lock wifi login enter")
_FOR = word_set("password pin code key lock wifi login recovery mailbox")
_MILDLY_FOR = word_set("enter private service device place site")
_NO_SUBJECT = ("", "figure", "value", "unit")
_FILLERS = word_set("is was s no nr number numero número ist est es the a on um uh its it's now to")
_STEM = 6
_PASSWORD_LOOKS = ("generated", "chosen", "random", "named")


class Word(NamedTuple):
    """A candidate is a word too, with no text. Its cue is "value", or "figure" if it is weaker."""

    start: int
    end: int
    text: str
    cue: str
    line: int
    sentence: int


def read_words(
    scan: Scan, start: int, end: int, found: list[Candidate], labels: list[Label]
) -> list[Word]:
    words: list[Word] = []
    line = sentence = 0
    for each in [*found, None]:
        for match in _WORD.finditer(scan.lower, start, each.start if each else end):
            if match[0] in "\n.!?;。":
                line += match[0] == "\n" and bool(words) and words[-1].line == line
                sentence += 1
            else:
                words.append(Word(*match.span(), match[0], _cue(match[0]), line, sentence))
        if each:
            family, start = each.look.family, each.end
            cue = "value" if family in _PASSWORD_LOOKS else "" if family[:4] == "word" else "figure"
            words.append(Word(each.start, each.end, "", cue, line, sentence))
    for label in labels:
        at = bisect_left(words, (label.end,)) - 1
        if at >= 0 and label.kind in OF_LABELS and words[at].text and words[at].cue != "topic":
            words[at] = words[at]._replace(cue=OF_LABELS[label.kind])
    # A booking code is no code, nor a code postal, and a phone number no PIN.
    for at, (a, b) in enumerate(pairwise(words)):
        public = {a.cue, b.cue} == {"other", "code"} or (a.cue, b.text) == ("device", "number")
        if public and scan.text[a.end : b.start] == " ":
            words[at : at + 2] = a._replace(cue="other"), b._replace(cue="other")
    return words


def _cue(word: str) -> str:
    if word[0] == BLANK:
        return "value"
    return "mailbox" if "@" in word else "site" if _SITE.fullmatch(word) else cue_of(word)


def hints(text: str, words: list[Word], at: int) -> Iterator[str]:
    """The facts about the word at `at` that its neighbours give."""
    own = words[at]
    before, after = words[max(0, at - 40) : at][::-1], words[at + 1 : at + 16]
    yield from _on_one_side(own, before, "before")
    yield from (ahead := [*_on_one_side(own, after, "after")])
    support = {word.cue for word in (*before, *after)} & (_FOR | _MILDLY_FOR)
    yield from (f"{cue} around" for cue in support)
    yield from (f"{count} cues" for count in range(1, min(len(support), 3) + 1))
    told = (word.cue for word in before if own.line - word.line < 2 and word.cue not in _NO_SUBJECT)
    yield f"told by {next(told, 'nothing')}"
    lead = next((word for word in before if word.text not in _FILLERS), None)
    if lead and lead.cue in _INTRODUCE and own.line - lead.line < 2:
        yield "introduced"
    if lead and lead.sentence == own.sentence:
        yield f"lead is {lead.cue or ('glue' if lead.text in GLUE else 'plain')}"
    if after and after[0].text in _FILLERS and "password after, sentence" in ahead:
        yield "called a password"
    yield "few words" if len(words) <= 5 else "many words" if len(words) > 50 else "some words"
    for side, near in (("before", before[:10]), ("after", after[:6])):
        yield from _wording(text, own, near, side)


def _wording(text: str, own: Word, near: list[Word], side: str) -> Iterator[str]:
    """The nearest words count as themselves, and by their sort: "set to", "a name", "Yale 4821"."""
    between = 0
    for at, word in enumerate(near):
        inside = word.sentence == own.sentence
        if abs(word.line - own.line) > 1:
            return
        sort = word.cue or _sort_of(text, word)
        if word.text.isalpha():
            yield f"{side if inside else 'around'}={word.text[:_STEM]}"
        if inside and at < 3:
            yield f"{side} {at} is {sort}"
        if inside and at < 2 and word.text.isalpha():
            yield f"{side} {at}={word.text[:_STEM]}"
            if len(word.text) >= _STEM:
                yield f"{side} end={word.text[-3:]}"
        if not inside and at < 4 and side == "before":
            yield f"above {at} is {sort}"
        # The words between a cue and a value may claim it: "locker rental is 4821".
        if inside and word.cue in _FOR and between >= 0:
            yield f"{min(between, 3)} between it and {word.cue} {side}"
            between = -len(near)
        between += sort not in ("glue", "enter", "place")


def _sort_of(text: str, word: Word) -> str:
    if word.text in GLUE or word.text in _FILLERS:
        return "glue"
    if not word.text.isalpha():
        return "digits"
    if text[word.start].isupper():
        return "capitals" if text[word.end - 1].isupper() else "capital"
    return "plural" if word.text[-1] == "s" else "remark" if is_remark(word.text) else "plain"


def _on_one_side(own: Word, others: list[Word], side: str) -> Iterator[str]:
    """Each cue counts by itself and as one that is "for". The nearest counts the most."""
    for rank, word in enumerate(word for word in others if word.cue):
        close = abs(word.line - own.line) < 2
        place = "sentence" if word.sentence == own.sentence else "close" if close else "far"
        for cue in (word.cue, "for") if word.cue in _FOR else (word.cue,):
            yield f"{cue} {side}, {place}"
            if close and not rank:
                yield f"{cue} first {side}"
