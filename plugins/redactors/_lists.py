"""Reads the list that follows a label: the words of a seed phrase, codes, or passwords."""

from collections.abc import Iterator

from ._label_search import Label
from ._scan import Place, Scan, rule, word_set
from ._shapes import is_made_up, is_stand_in
from ._values import read_value
from ._vocabulary import Kind

_INTRODUCTION = 160
_SEED_LENGTHS = (25, 24, 21, 18, 15, 12)
_SEED_START = rule(
    r"""(?:[:：=\n"'`“–—-]|\b(?:is|are|ist|est|es)\b|\A|是|は)[\s"'`“*\[>|-]{0,20}(?:0?1[.):]?\ ?)?(?=[^\W\d])"""
)
_SEED_WORD = rule(
    r"""([^\W\d_]{3,12}|[^\0-\u2e7f])(?![\w'’:(=])(?:[ \t,;"'|*-]{0,12}\n?[ \t"'|*>-]{0,12}(?:\d\d?[.):]?[ \t|]{0,4})?)"""
)
# Prose cannot go far without these, and no wallet's list of words has them.
_NEVER_IN_SEEDS = word_set("""
    the and for are was were not with your from its but has had our their which should would could
    these those been than them words und der die das les des une los las que
""")
_CODE = r"(?<![\w./:-])(?:\d{3,5}(?: \d{3,5}){1,2}?(?=  |[^\d ]|\Z| [^\d])|\d{4} \d{4}|[A-Za-z\d]{3,8}(?:-[A-Za-z\d]{3,8}){1,7}|[A-Za-z\d]{6,32})(?![\w/-]|\.\w)"
_ANY_CODE = rule(_CODE)
_NEXT_CODE = rule(rf"""[\s,;|*`"'•☐□/\[\]-]{{1,24}}(?:(?:and|or) |\d\d?[.)] {{1,3}}`?)?({_CODE})""")
_HEADING_END = rule(r"(?: [^\n:.]{1,30})?[:*_ ]{0,4}\n(?:[=-]{3,80}\n)?\n?")
_ENTRY = rule(
    r"[ \t]*(?:[-*•] |\d+\. )?(?:[^\n]{1,80}(?:[:=/→] |\t| [-–—] )[ \t]*|(?:\S+ ){0,2}?)(?=\S+[ \t]*(?:\n|\Z))"
)
_ABOUT_PASSWORDS = word_set("common weak worst bad example sample popular used strong good about")


def listed_secrets(scan: Scan) -> Iterator[Place]:
    reached = 0
    for label in scan.labels:
        reader = _READERS.get(label.kind)
        if reader and label.start >= reached:
            for place in reader(scan, label):
                reached = place[1]
                yield place


def _end_of_introduction(scan: Scan, label: Label) -> int:
    """How far from its label a list may begin: not past a form feed, or the same label again."""
    end = label.end + _INTRODUCTION
    stops = (
        scan.lower.find(stop, label.end, end)
        for stop in ("\f", f"\n{label.word}", f" {label.word} ")
    )
    return min((stop for stop in stops if stop >= 0), default=end)


def _seed_phrase(scan: Scan, label: Label) -> Iterator[Place]:
    text = scan.text
    introduction = text[label.end : _end_of_introduction(scan, label)]
    starts = [label.end + opening.end() for opening in _SEED_START.finditer(introduction)]
    for start in starts[:4]:
        ends: list[int] = []
        position = start
        while len(ends) < 34 and (word := _SEED_WORD.match(text, position)):
            if word[1].lower() in _NEVER_IN_SEEDS or (
                ends and word[1].isupper() != text[start : ends[0]].isupper()
            ):
                break
            ends.append(word.end(1))
            position = word.end()
        line_end = scan.line_end(start, 400)
        on_one_line = [end for end in ends if end <= line_end]
        count = (
            len(on_one_line)
            if len(on_one_line) in _SEED_LENGTHS or len(on_one_line) == len(ends)
            else next((n for n in _SEED_LENGTHS if n <= len(ends)), 0)
        )
        # "Seed" and "mnemonic" have other senses, in which a list is as long as it happens to be.
        exact = count in _SEED_LENGTHS and "," not in text[start : ends[0] + 1] if ends else False
        vague = label.word in ("seed", "mnemonic") and label.qualifier not in ("wallet", "recovery")
        if count >= 12 and (exact or not vague):
            yield start, ends[count - 1]
            return


def _backup_codes(scan: Scan, label: Label) -> Iterator[Place]:
    text = scan.text
    limit = _end_of_introduction(scan, label)
    for first in _ANY_CODE.finditer(text, label.end, limit + 40):
        if first.start() >= limit:
            return
        if first[0].isalpha() or first[0].startswith("0x") or is_stand_in(first[0]):
            continue
        places = [first.span()]
        while (code := _NEXT_CODE.match(text, places[-1][1])) and "\f" not in code[0]:
            if abs(len(code[1]) - len(first[0])) > 1 or (
                code[1].isalpha() and len(code[1]) != len(first[0])
            ):
                break
            places.append(code.span(1))
        gap = text[label.end : first.start()].strip("*_`\"' \n-")
        has_digits = any(any(map(str.isdigit, text[start:end])) for start, end in places)
        announced = gap in ("", "is", "are") or (
            gap.endswith((":", "：", "=")) and len(gap) < 40 and "\n" not in gap
        )
        if len(places) > 2 - has_digits or (has_digits and announced):
            yield from places
            return


def _password_list(scan: Scan, label: Label) -> Iterator[Place]:
    text = scan.text
    heading = _HEADING_END.match(text, label.end)
    before = scan.before(label.start).split()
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


_READERS = {Kind.SEED: _seed_phrase, Kind.CODES: _backup_codes, Kind.PASSWORDS: _password_list}
