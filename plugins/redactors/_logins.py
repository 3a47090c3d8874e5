"""Credentials that come after something else: a user's name, a scheme or a cookie's name."""

from collections.abc import Iterator

from ._patterns import rule
from ._scan import Place, Scan
from ._shapes import Shape, is_made_up, is_ordinary, shape_of
from ._values import read_value, whole
from ._vocabulary import Kind, Label

_PAIR = rule(
    r"""(?x)
    (?P<lead> (?:\ (?:for|to|details|info)\b[^\n:]{0,40}?)? [*_"']{0,2}
      (?:\ ?[:：=]|\ (?:is|are|with|as|-)\ ) | \ | (?=\n) ) [*_]{0,2}[ \t]{0,20}\n?["'`]?
    (?P<name>[\w.@+\\-]{2,60})["'`]?
    (?P<joint>\ ?/\ ?|:(?!//|\ )|\ \|\ |,\ |\ and\ |\ with\ |\ -\ |\n)"""
)
_USER_AND = rule(r"(?:user(?: ?name)?|login|e-?mail|id|ssid) ?(?:/|&|and|\+) ?$")
_CALL = rule(r"""(?:\.?\w{0,12}\(| ?= ?\(|: \[) ?["'][^"'\n]{1,80}["'], ?(?=["'])""")
_END = rule(r"[*_`\"']*(?:[ \t]*(?:\n|\Z|\()|[.,;)](?:\s|\Z))")
_SCHEME = rule(
    r"""(?xi)["'\]]{0,2}\ ?[:=,]>?\ ?(?:f?["'`])?
    (?:(basic|bearer|token|bot|apikey|api-key|key|ssws|oauth|ntlm|negotiate)\ +)?"""
)
_CREDENTIAL = rule(r"[\w.~+/:|-]{6,}=*")
_COOKIE_LINE = rule(r"""["']?: ?["']?(?=[\w.-]+=)""")
_COOKIE = rule(r"""(?<![\w.-])([\w.-]{1,60})=([^\s;"']{8,})""")
_SESSION = rule(r"(?i)sess|sid\b|auth|token|jwt|remember|login")
_SAMPLE = rule(r"(?i)example|sample|random|dummy")
_LOGINS = ("log", "sign", "cred", "zugang", "identif", "логин", "ログ", "u/p", "l/p")


def names_pair(scan: Scan, label: Label) -> bool:
    """Whether this is the "password" of "user/password: anna/V"."""
    user = _USER_AND.search(scan.lower, max(0, label.start - 16), label.start)
    pair = user and _PAIR.match(scan.lower, label.end)
    if not pair:
        return False
    joint = pair["joint"].strip()
    return joint in ("/", ":", "|") or (joint == "and" and not is_made_up(pair["name"]))


def paired_password(scan: Scan, label: Label) -> Place | None:
    """The second half of "login: anna / V", or of "user/password: anna/V"."""
    both_named = label.kind is not Kind.LOGIN
    pair = _PAIR.match(scan.lower, label.end)
    value = pair and read_value(scan.text, pair.end())
    if not pair or not value or ("/" in value.text and " " not in pair["joint"]):
        return None
    # "User" and "Wi-Fi" are followed by all sorts of things; "login:" promises a password.
    login = both_named or label.word.startswith(_LOGINS)
    promised = login and bool(pair["lead"].strip())
    named = not is_ordinary(pair["name"]) or pair["name"] in ("user", "test", "demo")
    account = scan.text[pair.start("name")].islower()  # unlike the names in "Google / Apple"
    if label.word.startswith("sign") and not account:
        return None
    if is_made_up(value.text):
        tight = pair["joint"] == ":"
        spaced = pair["joint"] == " / " and (label.word != "user" or account)
        mailbox = login and "@" in pair["name"]
        sure = spaced or mailbox or (promised and pair["joint"] != "\n") or (login and tight)
        return whole(scan.text, value) if sure and (named or not tight) else None
    sure = promised and named and account and "/" in pair["joint"] and len(value.text) > 3
    ended = _END.match(scan.text, value.after)
    return value.place if sure and ended and shape_of(value.text) > Shape.NONE else None


def password_argument(scan: Scan, label: Label) -> Place | None:
    """The second argument in login("anna", "V") and auth=("anna", "V")."""
    call = _CALL.match(scan.text, label.end)
    value = call and read_value(scan.text, call.end())
    if not value or not value.quoted:
        return None
    sure = scan.before(label.end + 1, 12).endswith((".login(", "basicauth(", "digestauth("))
    found = shape_of(value.text) > Shape.NONE if sure else is_made_up(value.text)
    return value.place if found else None


def header_value(scan: Scan, label: Label) -> Place | None:
    """What follows the scheme of an Authorization header, or the word Bearer anywhere."""
    text = scan.text
    scheme = _SCHEME.match(text, label.end)
    start = scheme.end() if scheme else label.end + 1
    if not scheme and (label.word != "bearer" or text[label.end : start] != " "):
        return None
    found = _CREDENTIAL.match(text, start, start + 200)
    value = found and read_value(text, start, ('"', "'", "\\"))
    if not value:
        return None
    shape = shape_of(value.text)
    long_enough = len(value.text) >= (8 if scheme else 12)
    if shape is Shape.RANDOM or (long_enough and is_made_up(value.text.rstrip("="))):
        return whole(text, value)
    explicit = scheme and scheme[1] and not value.text.islower() and not value.text.isupper()
    return value.place if explicit and shape > Shape.NONE and len(value.text) >= 12 else None


def cookie_values(scan: Scan, label: Label) -> Iterator[Place]:
    """The cookies of a header that keep someone signed in."""
    if header := _COOKIE_LINE.match(scan.text, label.end, label.end + 80):
        end = scan.line_end(header.end(), 4096)
        following = scan.lower.find("cookie:", header.end(), end)
        end = end if following < 0 else following
        for cookie in _COOKIE.finditer(scan.text, header.end(), end):
            real = shape_of(cookie[2]) >= Shape.MIXED and not _SAMPLE.search(cookie[2])
            if real and _SESSION.search(cookie[1]):
                yield cookie.span(2)
