"""Passwords made of words: the hard case, since the prose after a label is made of words too."""

from cortive_kit.text import is_concrete

from ._label_search import kind_of
from ._ordinary import CONNECTIVES, GLUE, PLAIN, UNITS, UNSPACED_PROSE
from ._patterns import rule, word_set
from ._remarks import INFLECTED, PERHAPS, PLAINLY, SURELY, is_remark
from ._scan import Place
from ._shapes import Shape, is_ordinary, is_stand_in
from ._values import Value, following_words, whole
from ._vocabulary import Kind, Label

_BEFORE_PHRASES = ("password", "passphrase", "pass phrase", "pw", "psk", "key", "security answer")
_RECOLLECTION = word_set("think know knows guess believe wrote gave told birthday initials idea")
_ENGLISH = ("pass", "pw", "key", "psk", "p/w", "sec")
_IMPERSONAL = ("the", "your", "this", "that", "their", "its")
_CLAUSE_END = rule(r"[*_`]*(?: *(?:\n|\Z|[^\w \n])|[^\0-\u058f])")


def ends_clause(text: str, position: int) -> bool:
    return bool(_CLAUSE_END.match(text, position, position + 40))


def reads_as_passphrase(words: list[str]) -> bool:
    """Whether lower-case words are a string of unrelated ones, and no sentence."""
    if not GLUE.isdisjoint(words) or words[-1] in PLAIN:
        return False
    return sum(map(is_ordinary, words)) * 3 <= len(words)


def spaced_password(value: str) -> bool:
    """Whether quoted words are a passphrase, and not a message or a piece of code."""
    words = [word.strip(".,:!?").lower() for word in value.split()]
    if value != value.strip() or len(words) > 24 or is_stand_in(value) or value.endswith("?"):
        return False
    if not set(value).isdisjoint("{%<\0") or any(kind_of(w) is Kind.PASSWORD for w in words):
        return False
    label = kind_of(" ".join(words[-3:]))
    if label or all(map(is_ordinary, words)) or not UNITS.isdisjoint(words[1:]):
        return False
    share = 2 if value.islower() and not is_ordinary(words[-1]) else 3
    return sum(word in PLAIN for word in words) * share <= len(words)


def unspaced_password(value: str) -> bool:
    """Whether a few Chinese, Japanese or Korean characters are a password, and not a message."""
    if not value.isalnum() or not UNSPACED_PROSE.isdisjoint(value):
        return False
    if value[-3:].isdigit():
        return len(value) <= 20
    return 3 <= len(value) <= 12 and min(value) >= "\u3000"


def worded_password(
    text: str, label: Label, value: Value, shape: Shape, *, in_field: bool
) -> Place | None:
    """The password that starts with a bare `value`, which may go on for a few more words."""
    if shape >= Shape.MIXED:
        return whole(text, value)
    values = [value, *following_words(text, value)]
    if text[value.start - 1] == "=" and text.startswith((" -", " /"), values[-1].end):
        del values[1:]  # the words after PGPASSWORD=marmalade are a command
    if not (value.text[0].isalpha() and value.text[-1].isalpha()):
        return None
    words = [each.text.lower() for each in values]
    # A capital in the middle of a sentence marks a name, whatever its ending.
    named = value.text.istitle() and text.endswith(" is ", 0, value.start)
    # A capital, small letters and a mark at the end make the sentence of a glossary or a dialog.
    explains = value.text.istitle() and text.startswith((".", ","), values[-1].end)
    if explains and in_field and len(words) > 3 and not GLUE.isdisjoint(words):
        return None
    if len(words) > 1 and (
        _is_passphrase(label, words, in_field) or _is_motto(text, label, values, in_field)
    ):
        return value.start, values[-1].end
    if not in_field and not named and _is_predicate(text, label, words[0]):
        return None
    # Our list of a form's wording is English, and knows a remark only in small letters.
    unlisted = value.text.istitle() or not label.word.startswith(_ENGLISH)
    remark = unlisted and text[value.start - 1] != "=" and is_remark(words[0], PLAINLY)
    # Where the sentence goes on, only "marmalade if you need it" is sure. The score has the rest.
    known = is_concrete(words[0]) or ((named or not unlisted) and not is_remark(words[0], PERHAPS))
    ended = len(words) == 1 or (words[1] in CONNECTIVES and known and label.word not in words)
    return value.place if ended and shape > Shape.NONE and not remark else None


def _is_predicate(text: str, label: Label, word: str) -> bool:
    """A label that says whose password it is leads to a value more often than to a remark."""
    impersonal = label.qualifier in _IMPERSONAL or not label.qualifier
    owned = not impersonal or text.startswith(" for", label.end)
    return is_remark(word, SURELY if owned and label.word.startswith(_ENGLISH) else PERHAPS)


def _is_passphrase(label: Label, words: list[str], in_field: bool) -> bool:
    if any(kind_of(word) or (not word.isalpha() and is_stand_in(word)) for word in words):
        return False
    made_up = any(map(str.isdigit, "".join(words)))
    if made_up and not UNITS.isdisjoint(words):
        return False
    # "passwd:" starts a program's message, and our lists know little of other languages' prose.
    like_prose = not made_up and (len(words) < 4 or min(map(len, words)) < 4)
    if like_prose and label.word not in _BEFORE_PHRASES:
        return False
    if reads_as_passphrase(words):
        if in_field:
            return len(words) <= 8 and (made_up or not is_remark(words[0], INFLECTED))
        return (len(words) > 2 or made_up) and not is_remark(words[0], INFLECTED)
    # A passphrase may well be a sentence, but not one about passphrases.
    recited = "phrase" in label.word or (made_up and words[0] in ("my", "the", "i"))
    return recited and in_field and len(words) >= 4 and PLAIN.isdisjoint(words)


def _is_motto(text: str, label: Label, values: list[Value], in_field: bool) -> bool:
    """Whether a short sentence has nothing to do with passwords: "my dog has fleas"."""
    words = [value.text.lower() for value in values]
    own = [word for word in words if word not in GLUE]
    if len(words) < 4 or len(own) < 2 or words[-1] in GLUE or not _RECOLLECTION.isdisjoint(own):
        return False
    if any(is_ordinary(w) or w in UNITS or _is_predicate(text, label, w) for w in own):
        return False
    titled = all(value.text.istitle() for value in values)
    if "phrase" in label.word:
        return words[0] in ("my", "i", "the") and ends_clause(text, values[-1].end)
    alone = not text[values[-1].end : values[-1].end + 1].strip()
    return in_field and alone and label.word == "password" and (titled or words[0] in ("my", "i"))
