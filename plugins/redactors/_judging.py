"""Decides whether the value that a label points to is a secret, and how far it goes."""

import enum

from ._label_search import Label, kind_of
from ._ordinary import CONNECTIVES, GLUE, PLAIN, UNITS, UNSPACED_PROSE
from ._scan import Place, Scan, rule
from ._shapes import Shape, is_made_up, is_ordinary, is_stand_in, shape_of
from ._values import Value, following_words, reads_as_passphrase, whole
from ._vocabulary import Kind


class Link(enum.IntEnum):
    """How surely the text between a label and a value ties them together."""

    LOOSE = enum.auto()  # password Kettle42x
    SENTENCE = enum.auto()  # the password is marmalade
    FIELD = enum.auto()  # password: marmalade


_DIGIT_GROUPS = rule(r"[#*]?\d{1,12}(?:[ -]\d{1,6}(?![\w/:]|[.,]\d)){0,7}[#*]?(?![\w%/]|[.,:-]\d)")
_CLAUSE_END = rule(r"[*_`]*(?: *(?:\n|\Z|[^\w \n])|[^\0-\u058f])")
_NEXT_WORD = rule(r" ?([^\W\d]+)")
_PREDICATE = rule(r".{3,}(?:[^e]ed|[^fl]ly|[ai]ble|less|ful|ous|ive|ized|ised)|.+-(?:\w+ed|\w+ive|only|free|less|proof|specific)")
_CALL = rule(r"[$@&*!(]*[A-Za-z_][\w$]*(?:(?:\??\.|::|->)[\w$]+)*!?[(\[<](.*)")
_MEMBER = rule(
    r"(?i)[$@&*]?(?:self|this|cls|os|process|env|config|conf|cfg|settings|args|options|opts|params"
    r"|req|request|user|data|form|var|local|secrets|props|state|ctx|creds|credentials|module)"
    r"(?:\??\.|->|::)[a-z_][\w.?>-]*"
)
_COUNTERS = "位个個桁文자"
_FIRST_UNSPACED = "\u0e00"


def judge(scan: Scan, label: Label, value: Value, link: Link) -> Place | None:
    text = scan.text
    if label.kind is Kind.PIN:
        return _pin(text, label, value, link)
    if value.text.endswith(":") or (not value.quoted and _is_code(value.text)):
        return None
    if label.kind is Kind.PASSWORD:
        return _password(text, label, value, link)
    shape = shape_of(value.text)
    if shape is Shape.NONE or " " in value.text or not _suits_key(label, value, shape, link):
        return None
    if label.kind is Kind.KEY and len(value.text) <= 6 and link > Link.LOOSE:
        return _with_groups(text, value)
    return whole(text, value)


def ends_clause(text: str, position: int) -> bool:
    return bool(_CLAUSE_END.match(text, position, position + 40))


def _is_code(word: str) -> bool:
    if word.isalnum():
        return False
    if call := _CALL.fullmatch(word):
        # Tulip(77) and ab[cd]9 are passwords; getpass(), env["X"] and token_hex(16) are not.
        inside = call[1]
        name = word[: call.start(1)]
        if "." in name or "_" in name or not inside or inside[0] in "\"')]":
            return True
        if inside[-1] in ")]>":
            return name.islower() or not any(map(str.isdigit, inside + name))
        return not any(map(str.isdigit, word))
    return bool(_MEMBER.fullmatch(word)) or not any(map(str.isalnum, word[:3])) and word[0] in "[{("


def _suits_key(label: Label, value: Value, shape: Shape, link: Link) -> bool:
    word = value.text
    if label.kind is Kind.RANDOM:
        # Under a name as vague as "key", lower-case hex is a hash or an id more often than not.
        named = bool(label.qualifier) and link > Link.LOOSE and label.qualifier not in GLUE
        return shape is Shape.RANDOM and (named or not (word.islower() or word.isupper()))
    if shape is Shape.RANDOM:
        return link > Link.LOOSE or label.kind is Kind.KEY or not word.startswith("0x")
    if label.kind is Kind.SECRET:
        if label.word == "token":
            return link > Link.LOOSE and len(word) >= 8 and is_made_up(word)
        return link > Link.LOOSE and is_made_up(word)
    if link is Link.FIELD:
        return shape > Shape.WORD and len(word) > 3 or len(word) >= 8 and _is_lone_word(word)
    return is_made_up(word) and (link is Link.SENTENCE or len(word) >= 12)


def _is_lone_word(word: str) -> bool:
    return word.islower() and "_" not in word and "." not in word and not _PREDICATE.fullmatch(word)


def _with_groups(text: str, value: Value) -> Place | None:
    """A key that is written in short groups, as those of authenticator apps are."""
    end = value.end
    for word in following_words(text, value):
        if len(word.text) != len(value.text) or is_ordinary(word.text):
            break
        end = word.end
    return (value.start, end) if end - value.start >= 6 and not _is_amount(text, end) else None


def _pin(text: str, label: Label, value: Value, link: Link) -> Place | None:
    digits = _DIGIT_GROUPS.match(text, value.start, value.end if value.quoted else value.end + 60)
    end = digits.end() if digits else value.end
    if not digits and value.text.isdigit():
        digits, end = _DIGIT_GROUPS.match(value.text), value.end
    code = text[value.start : end]
    count = sum(map(str.isdigit, code))
    if _is_amount(text, end) or (not digits and is_stand_in(code)):
        return None
    if not digits:
        lettered = code.replace("-", "").rstrip("#*").isalnum() and not code.startswith("0x")
        enough = count >= (3 if label.word == "pin" else 1) and len(code) >= 4
        return value.place if lettered and enough and link > Link.LOOSE else None
    if count < (3 if label.word in ("cvv", "cvc") or label.qualifier == "security" else 4):
        return None
    if code[4:5] == code[7:8] == "-" and len(code) == 10:
        return None
    casual = link is Link.LOOSE and label.word == "pin" and text[label.start + 1] != "I"
    return None if casual and not _is_finished(text, end) else (value.start, end)


def _is_amount(text: str, end: int) -> bool:
    following = _NEXT_WORD.match(text, end, end + 20)
    return bool(following and (following[1].lower() in UNITS or following[1][0] in _COUNTERS))


def _is_finished(text: str, end: int) -> bool:
    following = _NEXT_WORD.match(text, end, end + 20)
    return ends_clause(text, end) or bool(following and following[1].lower() in CONNECTIVES)


def _password(text: str, label: Label, value: Value, link: Link) -> Place | None:
    word = value.text
    if " " in word:
        return value.place if link > Link.LOOSE and _is_spaced_password(word) else None
    shape = shape_of(word)
    if word[:1] >= _FIRST_UNSPACED and not word[0].isdigit() and word[0].isalpha():
        prose = not UNSPACED_PROSE.isdisjoint(word) or len(word) > 12 or word[0] < "\u3000"
        sure = value.quoted or (link is Link.FIELD and text[value.end : value.end + 1] in "\n")
        return value.place if sure and shape > Shape.NONE and not prose else None
    if shape is Shape.NUMBER:
        long_enough = link > Link.LOOSE or len(word) >= 6 or not label.word.isascii()
        return _pin(text, label, value, link) or (
            value.place if len(word) > 12 and long_enough else None
        ) if long_enough else None
    if link is Link.LOOSE:
        return whole(text, value) if is_made_up(word) else None
    if value.quoted:
        return value.place if shape > Shape.NONE else None
    if shape >= Shape.MIXED:
        return _with_capitalised_words(text, value) if link is Link.FIELD else whole(text, value)
    return _in_words(text, label, value, link, shape)


def _is_spaced_password(value: str) -> bool:
    """Whether quoted words are a passphrase, and not a message or a piece of code."""
    words = [word.strip(".,:!?").lower() for word in value.split()]
    if value != value.strip() or len(words) > 24 or is_stand_in(value) or value.endswith((":", "?")):
        return False
    if not set(value).isdisjoint("{%<\0") or any(kind_of(w) is Kind.PASSWORD for w in words):
        return False
    if kind_of(value.lower()) or all(map(is_ordinary, words)) or not UNITS.isdisjoint(words[1:]):
        return False
    return sum(word in PLAIN for word in words) * 3 <= len(words)


def _with_capitalised_words(text: str, value: Value) -> Place:
    """Kettle42 Blue Horse is one password; in "Kettle42 works now" it has ended."""
    words = following_words(text, value)
    if words and all(not is_ordinary(w.text.lower()) for w in words):
        alike = all(not w.text.islower() or not w.text.isalpha() for w in words)
        if (alike or value.text.islower() and len(words) > 1) and ends_clause(text, words[-1].end):
            return value.start, words[-1].end
    return whole(text, value)


def _in_words(text: str, label: Label, value: Value, link: Link, shape: Shape) -> Place | None:
    """A password that starts with a plain word: the hard case, as prose starts with one too."""
    if not value.text[0].isalpha() or not value.text[-1].isalpha():
        return None
    values = [value, *following_words(text, value)]
    words = [each.text.lower() for each in values]
    if len(words) > 1 and _is_passphrase(label, values, words, link):
        return value.start, values[-1].end
    if shape is Shape.NONE or (link is Link.SENTENCE and _PREDICATE.fullmatch(words[0])):
        return None
    if len(words) == 1:
        return value.place
    glue = next((i for i, word in enumerate(words) if word in GLUE), 0)
    if glue > 2 and words[glue] in CONNECTIVES and reads_as_passphrase(words[:glue]):
        return value.start, values[glue - 1].end
    goes_on = words[1] in CONNECTIVES and not _PREDICATE.fullmatch(words[0])
    owned = bool(label.qualifier) or value.text.islower()
    return value.place if goes_on and owned and label.word not in words else None


def _is_passphrase(label: Label, values: list[Value], words: list[str], link: Link) -> bool:
    if any(not w.isalpha() and is_stand_in(w) for w in words) or not UNITS.isdisjoint(words[2:]):
        return False
    if reads_as_passphrase(words):
        if any(kind_of(word) for word in words):
            return False
        made_up = any(not word.isalpha() for word in words)
        if link is Link.SENTENCE:
            return (len(words) > 2 or made_up) and not _PREDICATE.fullmatch(words[0])
        return len(words) <= 8 and (made_up or not any(map(_PREDICATE.fullmatch, words[:1])))
    # A passphrase may well be a sentence, but not one about passphrases.
    spoken = "phrase" in label.word and link is Link.FIELD and len(words) >= 4
    return spoken and not any(word in PLAIN or kind_of(word) for word in words)
