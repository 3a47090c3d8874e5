"""Walks from each label to its value, by whichever of the known ways joins the two."""

from collections.abc import Iterator

from ._assignments import SIGN, assigned_value, value_in_program
from ._logins import cookie_values, header_value, names_pair, paired_password, password_argument
from ._looks import look_of
from ._next_line import follows_user
from ._patterns import rule
from ._positions import secret_argument
from ._scan import Place, Scan
from ._sentences import value_in_sentence
from ._shapes import Shape, shape_of
from ._values import is_unspaced
from ._vocabulary import STAGES, TOPICS, VERBS, Kind, Label

_NAME_TAIL = rule(r"(?:[_-][A-Za-z\d]{1,20}|[A-Z][a-z]{1,20}){0,4}(?:\d\d?(?!\w))?")
# A label that is itself a value, a variable or the end of a path labels nothing that follows.
_IN_USE = rule(r"(?:[$=]|/\w+/|:`)[\w-]*\Z")
_STATES = rule(r"\w*\W*[:=>(,]\W*|(?:.* (?:is|ist|est?|BY|by)|(?: \w+)? to)\W+|.*['\"“«„`]")
_PLAIN = rule(r"[^\W\d_][^\W\d_A-Z]*+(?: .+)?")
_TAIL_PARTS = rule(r"[A-Z]?[a-z]+|[A-Z]+")


def labelled_values(scan: Scan) -> Iterator[Place]:
    reached = 0
    # Logs say the same thing over and over, and the same surroundings need judging only once.
    barren = set()
    for label in scan.labels:
        if label.start < reached or label.kind > Kind.COOKIE:
            continue
        surroundings = hash((label.word, scan.text[max(0, label.start - 130) : label.end + 400]))
        if surroundings in barren:
            continue
        places = [*_values_of(scan, label)]
        reached = max([reached, *(end for _, end in places)])
        yield from places
        if not places and label.start > 130:
            barren.add(surroundings)


def _values_of(scan: Scan, label: Label) -> Iterator[Place]:
    text = scan.text
    if label.kind is Kind.COOKIE:
        yield from cookie_values(scan, label)
    elif (place := _value_of(scan, label)) and not _is_name_in_manual(scan, label, place):
        start, end = place
        yield place
        if text[end - 1] in "!?" and text.endswith(" is ", 0, start):
            # The mark may be the sentence's own, so the value is sought elsewhere without it too.
            yield start, end - 1


def _is_name_in_manual(scan: Scan, label: Label, place: Place) -> bool:
    """Manuals are full of odd names, so one that nothing assigns must look like a password."""
    value, gap = scan.text[slice(*place)], scan.text[label.end : place[0]]
    if label.kind > Kind.RANDOM or _PLAIN.fullmatch(value) or _STATES.fullmatch(gap):
        return False
    look = look_of(value)
    chosen = (look and look.family) or shape_of(value) in (Shape.RANDOM, Shape.NUMBER)
    return not chosen and (value.isalpha() or scan.markup_around(*place) > 0)


def _value_of(scan: Scan, label: Label) -> Place | None:
    if label.kind is Kind.HEADER:
        return header_value(scan, label)
    if label.kind is Kind.CALL:
        return secret_argument(scan, label)
    if label.kind is Kind.LOGIN:
        return paired_password(scan, label) or password_argument(scan, label)
    if label.word == "auth" and (argument := password_argument(scan, label)):
        return argument
    if label.word[0] == "p" and names_pair(scan, label):
        return paired_password(scan, label)
    return _value_of_name(scan, label)


def _value_of_name(scan: Scan, label: Label) -> Place | None:
    # In Chinese or Japanese, Latin letters after a label are the value and no part of a name.
    reach = label.end if is_unspaced(label.word) else len(scan.text)
    tail = _NAME_TAIL.match(scan.text, label.end, reach)
    assert tail
    end = tail.end()
    parts = [part.lower() for part in _TAIL_PARTS.findall(tail[0])] if tail[0] else []
    if not TOPICS.isdisjoint(parts):
        return None
    if label.kind is Kind.SECRET and _is_password_here(scan, label, end):
        label = label._replace(kind=Kind.PASSWORD)
    # PASSWORD_MAIL holds a password and PASSWORD_STYLE does not, so the value has to show it.
    plain_name = STAGES.issuperset(parts)
    if label.qualifier in VERBS and scan.text[label.start - 1] != " ":
        plain_name = False
    if sign := SIGN.match(scan.text, end):
        return assigned_value(scan, label, sign, plain_name=plain_name)
    place = value_in_program(scan, label, end, plain_name=plain_name)
    in_use = _IN_USE.search(scan.before(label.start, 40))
    return place or (value_in_sentence(scan, label, end) if plain_name and not in_use else None)


def _is_password_here(scan: Scan, label: Label, end: int) -> bool:
    """Whether "pass" or "secret" is a variable of the environment, or follows a user's name."""
    sign = scan.text[end : end + 1]
    if label.word == "token" or sign not in (":", "=", " "):
        return False
    if sign == "=" and scan.text[label.start : label.end].isupper():
        return True
    if label.word == "secret":
        return False
    if sign == " ":
        return scan.before(label.start, 40).startswith(("login ", "user ", "login:", "user:"))
    return follows_user(scan, label) or scan.before(label.start, 30).startswith("my ")
