"""Reads the list that follows a label: the words of a seed phrase, passwords or answers."""

from collections.abc import Iterator
from itertools import islice

from ._answers import answers
from ._patterns import rule, word_set
from ._scan import Place, Scan
from ._shapes import is_made_up
from ._values import WORD, read_value
from ._vocabulary import Kind, Label

_INTRODUCTION = 160
_SEED_LENGTHS = (25, 24, 21, 18, 15, 12)
_SEED_START = rule(
    r"""(?x)(?: [:：=\n"'`“–—是は-] | \b(?:is|are|ist|est|es)\b | \A )
    [\s"'`“*\[>|-]{0,20} (?:0?1[.):]?\ ?)? (?=[^\W\d])"""
)
# A word, and the space, punctuation or number that leads to the next.
_SEED_WORD = rule(
    r"""(?x)([^\W\d_]{3,12}|[^\W\da-zA-Z\xc0-\u052f]) (?![\w'’:(=])
    [ \t,;"'|*-]{0,12} \n? [ \t"'|*>-]{0,12} (?:\d\d?[.):]?[ \t|]{0,4})?"""
)
# Prose cannot go far without these, and no wallet's list of words has them.
_NEVER_IN_SEEDS = word_set("""
    the and for are was were not with your from its but has had our their which should would could
    these those been than them words und der die das les des une los las que
""")
_HEADING_END = rule(r"(?: [^\n:.\"]{1,30})?[:*_ ]{0,4}\n(?:[=-]{3,80}\n)?\n?")
_ENTRY = rule(
    r"""(?x)[ \t]*+ (?:[-*•]\ |\d+\.\ )?
    (?: [^\n]{1,80}(?:[:=/→]\ |\t|\ [-–—]\ )[ \t]*+ | (?:\S++\ ){0,2}? ) (?=\S++[ \t]*+\Z)"""
)
_ABOUT_PASSWORDS = word_set("common weak worst bad example sample popular used strong good about")


def listed_secrets(scan: Scan) -> Iterator[Place]:
    reached = 0
    for label in scan.labels:
        reader = _READERS.get(label.kind)
        if reader and label.start >= reached:
            for place in reader(scan, label):
                reached = max(reached, place[1])
                yield place


def _end_of_introduction(scan: Scan, label: Label) -> int:
    """How far from its label a list may begin: not past a form feed, or the same label again."""
    end = label.end + _INTRODUCTION
    marks = ("\f", f"\n{label.word}", f" {label.word} ")
    stops = (scan.lower.find(mark, label.end, end) for mark in marks)
    return min((stop for stop in stops if stop >= 0), default=end)


def _seed_phrase(scan: Scan, label: Label) -> Iterator[Place]:
    introduction = scan.text[label.end : _end_of_introduction(scan, label)]
    # These have other senses, in which a list has commas, and is as long as it happens to be.
    vague = label.word in ("seed", "mnemonic") and label.qualifier not in ("wallet", "recovery")
    for opening in islice(_SEED_START.finditer(introduction), 4):
        start = label.end + opening.end()
        ends = _ends_of_words(scan.text, start)
        if len(ends) < min(_SEED_LENGTHS):
            continue
        count = _length_of_seed(ends, scan.line_end(start, 400))
        exact = count in _SEED_LENGTHS and (
            count == len(ends) or scan.text[ends[count - 1]] in "\n\"'"
        )
        # Wallets write their words in small letters, unlike a recipe's list after "Celery Seed".
        if not vague or (exact and scan.text[ends[0]] != "," and _is_even(scan.text, start, ends)):
            yield start, ends[count - 1]
            return


def _is_even(text: str, start: int, ends: list[int]) -> bool:
    """Whether the words are in lower case, and as many on each line."""
    lines = text[start : ends[11]].split("\n")
    counts = {len(WORD.findall(line)) for line in lines[:-1]}
    return len(counts) <= 1 and text[start + 1 : ends[11]].islower()


def _ends_of_words(text: str, start: int) -> list[int]:
    ends: list[int] = []
    while len(ends) <= max(_SEED_LENGTHS) + 8 and (word := _SEED_WORD.match(text, start)):
        if word[1].lower() in _NEVER_IN_SEEDS:
            break
        ends.append(word.end(1))
        start = word.end()
    return ends


def _length_of_seed(ends: list[int], line_end: int) -> int:
    """How many of the words belong to the phrase, as a remark may follow on the next line."""
    on_first_line = sum(end <= line_end for end in ends)
    if on_first_line == len(ends) or (on_first_line >= 12 and len(ends) < 24):
        return on_first_line
    return next(length for length in _SEED_LENGTHS if length <= len(ends))


def _password_list(scan: Scan, label: Label) -> Iterator[Place]:
    text = scan.text
    before = scan.before(label.start).split()
    heading = _HEADING_END.match(text, label.end)
    if not heading or len(before) > 3 or not _ABOUT_PASSWORDS.isdisjoint(before):
        return
    position, misses = heading.end(), 0
    while misses < 3 and position < len(text) and text[position] not in "\f#":
        end = scan.line_end(position, 200)
        entry = _ENTRY.match(text, position, end)
        value = entry and read_value(text, entry.end())
        misses += 1
        if value and is_made_up(value.text):
            misses = 0
            yield value.place
        position = end + 1


_READERS = {
    Kind.SEED: _seed_phrase,
    Kind.PASSWORDS: _password_list,
    Kind.ANSWERS: answers,
    Kind.QUESTION: answers,
}
