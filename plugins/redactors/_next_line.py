"""A label on one line and its value on the next: a title over a text, a heading, a form."""

from cortive_kit.text import is_concrete

from ._disguised import is_scrambled
from ._judging import Link, judge
from ._ordinary import ACTIONS
from ._passwords import ends_clause
from ._patterns import rule
from ._scan import Place, Scan
from ._shapes import TOKEN, Shape, is_made_up, is_ordinary, shape_of
from ._values import read_value
from ._vocabulary import USER_WORDS, WIFI, Kind, Label

NEXT_LINE = rule(
    r"""(?x)[*_`: ]{0,6}(?:\#+|[|>]-?|</\w+>)?[ \t]{0,20}\n
    (?:[=-]{3,80}\n)? (?:[ \t]{0,40}\n){0,2} (?:[ \t]{0,40}```\w{0,12}\n)?
    [ \t]{0,40} (?:(?:[-*+•>:]|1\.)\ {1,4}|<(?:td|dd)>)?"""
)
LINE_END = rule(r"[*_`.,]{0,3}(?:</\w+>)?[ \t]{0,40}(?:\n|\Z|(?<= )[(（#]|[-–—] )")
# The next line of a program or of an env file, or a table's header.
_STATEMENT = rule(
    r"\.(?![A-Z][a-z]+\d)|[\w.\[\]-]{2,11}=+[^=]|\w+\('|[^\W\d]{2,}[,;][^\W\d]{2,}(?:[,;]|\Z)"
)
_SYNTAX = rule(r"/.*\.|\..*/|::|\\|\A[A-Z]+_[A-Z\d_]+(?:=|\Z)")
_NOTE_END = rule(r"\s{0,40}(?:\f|\Z)")


def value_below(scan: Scan, label: Label, position: int, *, announced: bool) -> Place | None:
    """`announced` says that a colon or a verb promised a value."""
    text = scan.text
    value = read_value(text, position)
    if not value or _STATEMENT.match(value.text):
        return None
    heading = is_heading(scan.before(label.start))
    # Unless it is promised, a value stands only under a heading, which no name in code is.
    made_up, alone = is_made_up(value.text), value.text.isalpha() and ends_clause(text, value.end)
    in_name = "_" in (text[label.start - 1 : label.start], text[label.end])
    if not announced and (not heading or (in_name and not (alone or made_up))):
        return None
    place = judge(scan, label, value, Link.FIELD if heading else Link.LOOSE)
    if not place:
        return None
    end = max(place[1], value.after)
    found = text[place[0] : place[1]]
    if not LINE_END.match(text, end):
        return None
    if is_scrambled(found):
        return place
    shape = shape_of(found)
    if shape is Shape.NUMBER or (shape > Shape.NUMBER and announced and " " not in found):
        return place
    if shape > Shape.NUMBER:
        worded = " " in found and max(map(len, found.split())) > 12
        return None if len(found) < 6 or _SYNTAX.search(found) or worded else place
    return place if _is_word_under_label(scan, label, found, end, announced) else None


def is_heading(before: str) -> bool:
    """Whether a line that starts like this names a secret, and neither asks for one nor is code."""
    before = before.rpartition(". ")[2]
    words = TOKEN.findall(before)
    return len(words) <= 5 and ACTIONS.isdisjoint(words) and set(before).isdisjoint("(=,;|{")


def follows_user(scan: Scan, label: Label) -> bool:
    earlier = scan.lower[max(0, label.start - 70) : label.start].rpartition("\f")[2]
    return any(map(earlier.__contains__, USER_WORDS))


def _is_word_under_label(scan: Scan, label: Label, value: str, end: int, announced: bool) -> bool:
    """A title over a word is a saved password; a menu or a list of words is not."""
    if label.kind is not Kind.PASSWORD or (" " in value and scan.text[end : end + 1] == "."):
        return False
    start = scan.line_start(label.start, 80)
    first = start == 0 or scan.text.endswith("\f\n", 0, start)
    owned = bool(label.qualifier) and not is_ordinary(label.qualifier)
    whole_note = first and _NOTE_END.match(scan.text, end)
    if whole_note and (owned or value.islower() or scan.text[start] == "#"):
        return " " not in value or value.islower() or value.istitle()
    # In a manual, what follows a prompt is the program's output.
    promised = announced and value.isalpha() and not scan.markup_around(start, end)
    things = value.isalpha() if label.qualifier in WIFI else all(map(is_concrete, value.split()))
    return promised or (things and (announced or scan.text[start].isupper()))
