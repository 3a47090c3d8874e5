"""Tells what the words around a candidate hint at."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from cortive_kit.text import is_common

from ._candidates import MAILBOX, Candidate
from ._cues import OF_LABELS, cue_of
from ._label_search import Label
from ._ordinary import GLUE
from ._patterns import rule, word_set
from ._remarks import is_remark
from ._scan import Scan
from ._views import BLANK
from ._vocabulary import DISQUALIFIED, TOPICS, Kind

_WORD = rule(rf"{MAILBOX}|https?://\S+|s/n|[^\W_]+(?:[-'’.][^\W_]+)*|\0+|\n|[.!?;](?= )|。")
_SITE = rule(r"https?:.*|[\w.-]+\.(?:com|org|net|io|gov|edu|uk|de|fr|es|it|nl)")
_INTRODUCE = word_set("password pin code key lock wifi login enter")
_FOR = word_set("password pin code key lock wifi login recovery mailbox")
_MILDLY_FOR = word_set("enter private service device site")
_AGAINST = word_set("other name")
_NO_SUBJECT = ("", "figure", "value", "unit")
_NUMBERED = ("device", "service", "login")
_DENIALS, _WHOSE = ("no", "without"), ("for", "in", "on", "at", "to", "of")
_FILLERS = word_set("is was s no nr number numero número ist est es the a on um uh its it's now to")
_GRAMMAR = GLUE | word_set("number set made put use try gets opens")
_NO_PLURALS = word_set("works gets turns sets stops starts seems thanks means goes")
_TOPICS = TOPICS - word_set("number numbers recovery list protected reset id name")
_TAKES_A_PIN = ("key", "lock ", "padlock")
_PASSWORD_LOOKS = ("generated", "chosen", "random", "named")


class Word(NamedTuple):
    """A candidate is a word too, with no text. Its cue is "value", or "figure" if it is weaker."""

    start: int
    end: int
    text: str
    cue: str
    line: int
    sentence: int


_NO_WORD = Word(0, 0, "", "", 0, 0)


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
            cue = "value" if family in _PASSWORD_LOOKS else "" if family == "words" else "figure"
            words.append(Word(each.start, each.end, "", cue, line, sentence))
    for label in labels:
        at = bisect_left(words, (label.end,)) - 1
        if at >= 0 and label.kind in OF_LABELS and words[at].text:
            words[at] = words[at]._replace(cue=OF_LABELS[label.kind])
        elif at >= 0 and label.word.startswith(_TAKES_A_PIN) and label.kind is Kind.LOCK:
            words[at] = words[at]._replace(cue="pin")
    _read_in_pairs(scan, words)
    return words


def _cue(word: str) -> str:
    if word.isalpha():
        return cue_of(word)
    if word[0] == BLANK:
        return "value"
    return "mailbox" if "@" in word else "site" if _SITE.fullmatch(word) else cue_of(word)


def _read_in_pairs(scan: Scan, words: list[Word]) -> None:
    """A password policy is no password, a booking code no code, and a phone number no PIN."""
    for at, word in enumerate(words):
        if not word.cue:
            continue
        joined = at > 0 and scan.text[words[at - 1].end : word.start] == " "
        before = words[at - 1] if joined else _NO_WORD
        after = next((one for one in words[at + 1 : at + 2] if one.start == word.end + 1), _NO_WORD)
        if word.cue in _NUMBERED and after.text == "number":
            words[at] = word._replace(cue="other")
        elif word.cue in _AGAINST and _says_whose(words[max(0, at - 5) : at], word):
            words[at] = word._replace(cue="")
        elif word.cue not in ("password", "pin", "key", "code"):
            continue
        elif before.text in _DENIALS or _TOPICS & {after.text, *word.text.split("-")[1:]}:
            words[at] = word._replace(cue="topic")
        elif before.text in DISQUALIFIED.get(word.text, ()) or (
            word.cue == "code" and "other" in (before.cue, after.cue)
        ):
            words[at] = word._replace(cue="other")


def _says_whose(earlier: list[Word], word: Word) -> bool:
    """Whether this is the room of "the safe in the room", which names the safe and no number."""
    near = [each for each in earlier if each.sentence == word.sentence]
    threes = zip(near, near[1:], near[2:], strict=False)
    owned = any(a.cue in _FOR and b.text in _WHOSE and c.text in GLUE for a, b, c in threes)
    return owned and not word.text.endswith("ing")  # as in "for the card ending 4242"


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
    if lead and lead.cue in _AGAINST and lead.sentence == own.sentence:
        yield "named otherwise"
    if lead and lead.cue in _INTRODUCE and own.line - lead.line < 2:
        yield "introduced"
    if lead and lead.sentence == own.sentence:
        yield f"lead is {lead.cue or ('glue' if lead.text in GLUE else 'plain')}"
    yield from _claims(text, own, before)
    # The words of grammar count as themselves: "set to", "log in as", "gets you in".
    for side, near in (("before", before[:2]), ("after", after[:2])):
        texts = [word.text for word in near if word.sentence == own.sentence]
        yield from (f"{side}{at}={text}" for at, text in enumerate(texts) if text in _GRAMMAR)
    if after and after[0].text in _FILLERS and "password after, sentence" in ahead:
        yield "called a password"
    beside = after and (after[0].start, after[0].line) == (own.end + 1, own.line)
    if beside and _is_counted(after[0]):
        yield "before a unit"
    elif beside and not after[0].cue and (word := after[0].text) not in _GRAMMAR:
        # A street follows its number, and "wide" a measure.
        claims = text[after[0].start].isupper() or word == "x" or is_remark(word)
        yield from ["claimed by the next word"] * claims
    yield "few words" if len(words) <= 5 else "many words" if len(words) > 50 else "some words"


def _claims(text: str, own: Word, before: list[Word]) -> Iterator[str]:
    """How other words come between a cue and a value, which may then be theirs instead.

    It need not be known what they mean: "Yale 4821", "locker rental is 4821", "billing code 4821".
    """
    near = [word for word in before[:12] if word.sentence == own.sentence]
    plain = [not word.cue and word.text not in _GRAMMAR and len(word.text) > 2 for word in near]
    if near and plain[0] and text[near[0].end : own.start] == " ":
        yield "claimed by a name" if text[near[0].start].isupper() else "claimed by a word"
    at = next((at for at, word in enumerate(near) if word.cue in _FOR | _MILDLY_FOR), None)
    if at is None:
        return
    cue, between = near[at], sum(plain[:at])
    yield from (f"claimed by {count} between" for count in (1, 2, 3) if count <= between)
    if at and plain[at - 1] and text[cue.end : near[at - 1].start] == " ":
        yield "claimed by a verb" if is_remark(near[at - 1].text) else "claimed by a compound"
    if not between:
        yield f"straight from {cue.cue}"
    qualified = between or any(plain[at + 1 : at + 2])
    if cue.cue == "code" and qualified and not any(word.cue in _FOR for word in near[at + 1 :]):
        yield "claimed as a kind of code"


def _is_counted(word: Word) -> bool:
    plural = word.text.endswith("s") and word.text not in _NO_PLURALS and is_common(word.text[:-1])
    return word.cue == "unit" or (plural and not word.cue and word.text not in GLUE)


def _on_one_side(own: Word, others: list[Word], side: str) -> Iterator[str]:
    """Each cue counts by itself and as one that is "for". The nearest counts the most."""
    first = True
    for word in others:
        if word.cue:
            close = abs(word.line - own.line) < 2
            place = "sentence" if word.sentence == own.sentence else "close" if close else "far"
            for cue in (word.cue, "for") if word.cue in _FOR else (word.cue,):
                yield f"{cue} {side}, {place}"
                if first and close:
                    yield f"{cue} first {side}"
            first = False
