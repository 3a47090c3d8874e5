"""Decides whether the value that a label points to is a secret, and how far it goes."""

import enum

from ._disguised import is_disguised, scrambled_password
from ._ordinary import CONNECTIVES, GLUE, UNITS
from ._passwords import ends_clause, spaced_password, unspaced_password, worded_password
from ._patterns import rule
from ._remarks import is_remark
from ._scan import Place, Scan
from ._shapes import Shape, is_code, is_made_up, is_stand_in, shape_of
from ._values import Value, is_unspaced, whole
from ._vocabulary import LOCKS, Kind, Label


class Link(enum.IntEnum):
    """How surely the text between a label and a value ties them together."""

    LOOSE = enum.auto()  # password Kettle42x
    SENTENCE = enum.auto()  # the password is marmalade
    FIELD = enum.auto()  # password: marmalade


_DIGIT_GROUPS = rule(
    r"(?a)[#*]?\d{1,40}(?:[ -]\d{1,6}(?![\w/:]|[.,]\d)){0,7}[#*]?(?![\w%/]|[.,:-]\d|-[a-z])"
)
_NEXT_WORD = rule(r" ?([^\W\d]+)")
_SHORT_CODES = ("cvv", "cvc", "digits on the back", "cryptogramme", "kartenprüf", "comb")
_TICKET = rule(r"[A-Z]{2,5}-\d{1,5}")
_COUNTERS = "位个個桁文자年"
_VAGUE = GLUE - {"my", "our", "your"}
# In India, a PIN is also the six digits of an address.
_POSTAL = rule(r"(?i:\b(?:india|road|street|nagar|district)\b)|[A-Z][a-z]+, PIN [Cc]ode \d")
_FINGERPRINT = rule(r"(?:0x)?(?:[0-9A-F]{16}|[0-9A-F]{40})")


def judge(scan: Scan, label: Label, value: Value, link: Link) -> Place | None:
    place = _by_kind(scan, label, value, link)
    if label.kind is not Kind.PASSWORD or link is Link.LOOSE:
        return place
    if scrambled := scrambled_password(scan.text, value):
        return max(scrambled, place or scrambled)
    return place or (value.place if is_disguised(scan.text, value) else None)


def _by_kind(scan: Scan, label: Label, value: Value, link: Link) -> Place | None:
    word = value.text
    if not word or word[-1] == ":" or (link is Link.LOOSE and word.isalpha() and len(word) < 16):
        return None
    if is_unspaced(word):
        following = scan.text[value.end : value.end + 2].partition("\n")[0]
        alone = link is Link.FIELD and not following.strip()
        stated = label.kind is Kind.PASSWORD and link > Link.LOOSE and (value.quoted or alone)
        return value.place if stated and unspaced_password(word) else None
    if label.kind is Kind.PIN:
        return _pin(scan.text, label, value, link)
    if not value.quoted and is_code(word):
        return None
    if label.kind is Kind.PASSWORD:
        return _password(scan.text, label, value, link)
    return _key(scan.text, label, value, link)


def _password(text: str, label: Label, value: Value, link: Link) -> Place | None:
    word = value.text
    shape = shape_of(word)
    if shape is Shape.NUMBER:
        counts = label.word in ("password", "passwd", "pass") or not is_finished(text, value.end)
        hasty = link is Link.LOOSE and len(word) < 6 and counts
        return None if hasty else _number(text, value, fewest=4)
    if link is Link.LOOSE:
        return whole(text, value) if is_made_up(word) else None
    if " " in word:
        return value.place if spaced_password(word) else None
    if value.quoted:
        return value.place if shape > Shape.NONE else None
    return worded_password(text, label, value, shape, in_field=link is Link.FIELD)


def _key(text: str, label: Label, value: Value, link: Link) -> Place | None:
    word = value.text
    stated = label.kind is Kind.KEY and link is Link.FIELD
    shape = shape_of(word)
    if shape is Shape.RANDOM:
        return whole(text, value) if _is_key_here(label, word, link) else None
    if shape is Shape.NONE or label.kind is Kind.RANDOM or _TICKET.fullmatch(word):
        return None
    if shape is Shape.WORD or " " in word:
        found = link is Link.FIELD and _is_chosen_key(text, label, value)
    elif stated:
        found = len(word) >= 6 and (is_made_up(word) or "_" not in word or len(word) > 20)
    elif link is Link.LOOSE:
        found = label.word not in ("token", "pass") and len(word) >= 12 and is_made_up(word)
    else:
        found = len(word) >= (8 if label.word == "token" else 6) and is_made_up(word)
    return whole(text, value) if found else None


def _is_chosen_key(text: str, label: Label, value: Value) -> bool:
    """Whether plain words are the key. People choose their own secrets, but seldom their tokens."""
    word, qualified = value.text, label.kind is Kind.KEY
    chosen = "secret" in (label.word, label.qualifier) and (qualified or value.quoted)
    if " " in word:
        return chosen and qualified and spaced_password(word)
    if not word.isalpha() or is_remark(word.lower()) or not ends_clause(text, value.end):
        return False
    return chosen or (qualified and len(word) >= 8 and word.islower())


def _is_key_here(label: Label, word: str, link: Link) -> bool:
    if label.word == "key" and label.qualifier != "api" and _FINGERPRINT.fullmatch(word):
        return False
    if label.kind is Kind.RANDOM:
        # Under a name as vague as "key", a value in one case is most often a hash or an id.
        named = bool(label.qualifier) and link > Link.LOOSE and label.qualifier not in _VAGUE
        return not word.isalpha() and (named or not (word.islower() or word.isupper()))
    return label.kind is Kind.KEY or not word.startswith("0x")


def _pin(text: str, label: Label, value: Value, link: Link) -> Place | None:
    short = label.word.startswith(_SHORT_CODES) or label.qualifier == "security"
    if place := _number(text, value, fewest=3 if short else 4):
        if len(value.text) == 6 and _is_postal(text, label, value):
            return None
        # "Pin 2024 goals to the board" is about another kind of pin.
        year = value.text.startswith("20") and len(value.text) == 4
        common = year or (label.word == "pin" and text[label.start + 1] != "I")
        doubtful = link is Link.LOOSE or label.qualifier == "building"
        return None if common and doubtful and not is_finished(text, place[1]) else place
    code = value.text
    digits = sum(map(str.isdigit, code))
    lettered = code.replace("-", "").rstrip("#*").isalnum() and not code.startswith("0x")
    fewest = 3 if label.word == "pin" else 1
    enough = len(code) >= 4 and fewest <= digits < len(code.replace("-", ""))
    if label.word == "code" and label.qualifier not in LOCKS:
        # Shops' codes are a word and a number: SPRING24.
        enough = enough and code.isupper() and not code[:4].isalpha()
    found = lettered and enough and link > Link.LOOSE and not is_stand_in(code)
    return value.place if found else None


def _is_postal(text: str, label: Label, value: Value) -> bool:
    before = text[max(0, label.start - 60) : value.end].rpartition("\n")[2]
    unowned = label.qualifier == "pin" or (label.word.startswith("pin") and not label.qualifier)
    return unowned and ", " in before and bool(_POSTAL.search(before))


def _number(text: str, value: Value, fewest: int) -> Place | None:
    """Digits, perhaps in groups, that are neither a date nor an amount."""
    digits = _DIGIT_GROUPS.match(text, value.start, value.end if value.quoted else value.end + 60)
    if not digits or sum(map(str.isdigit, digits[0])) < fewest or digits.end() < value.end - 1:
        return None
    following = _NEXT_WORD.match(text, digits.end(), digits.end() + 20)
    if following and (following[1].lower() in UNITS or following[1][0] in _COUNTERS):
        return None
    dated = len(digits[0]) == 10 and digits[0][4] == digits[0][7] == "-"
    return None if dated else digits.span()


def is_finished(text: str, end: int) -> bool:
    """Whether the clause ends at `end`, or goes on as it could after a whole value."""
    following = _NEXT_WORD.match(text, end, end + 20)
    return ends_clause(text, end) or bool(following and following[1].lower() in CONNECTIVES)
