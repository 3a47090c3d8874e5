"""Passwords that pass for a placeholder, a path or code at first sight: <Tulip77>, tulip(77)."""

from ._patterns import rule, word_set
from ._scan import BLANK, Place
from ._shapes import is_ordinary
from ._values import Value, trim

_SURELY_NOT = rule(
    rf"""(?x)[\s"'`\\{BLANK}] | \$[{{(] | \{{\{{ | :// | \(\) | (?i:xxx)  # a slot or a call
    | [._]\w*[(\[] | \A[$%][A-Z_\d]+%?\Z | \A\$\w+\$              # code, a variable or a hash
    | /.*/.*/ | [~.:]\w*/ | \.[a-z]{{1,4}}\Z                      # a path"""
)
_FORMS = rule(
    r"""(?x)
      (?<![A-Za-z]) (?: ([A-Z][a-z]{2,})\d | ([a-z]{3,})\(?\d\d )  # a word and a number
    | \A([A-Z][a-z]{2,}) (?: \([a-z]+\) | \[\w+\](?=\W) )          # a word and brackets
    | \A(?:My)?Secret_?([A-Z][a-z]{2,})\Z | \A([A-Z][a-z]{2,})Secret\Z"""
)
_TECHNICAL = word_set("""
    sha aes rsa des utf ucs base wpa rfc pkcs tls ssl fido ipv iso uint ntlmv gpio step chapter
    saml bluetooth hex urandom rand generate gen nvarchar varbinary binary text column field mapped
    client app api ref aws kube
""")
_BIRTHDAY = rule(r"\d\d?[./-]\d\d?[./-]19\d\d|19\d\d-\d\d-\d\d")
_SAYING = rule(r"(?!Change|Replace|Fill)(?=I[A-Z]|.*(?:Me|You)[A-Z])I?(?:[A-Z][a-z]+){2,8}!?")
_LAST_WORD = rule(r"[!-~]{8,64}+(?= *(?:\n|\Z))")
# Templates, hashes, regular expressions, markup and further fields have many symbols too.
_STRUCTURE = rule(
    r"""(?x) \$\{\w+[:}] | \{\{ | \A(?:\w+:)?(?:\$\w+\$|\{[A-Z\d-]+\}) | \AENC | :// | </\w+>
    | \[(?:a-z|A-Z|0-9) | [;&,]\ ?\w{2,}=.*= | [;&]\w{3,}= | ["'][,:]["'] | \\f[BIRP].*\\f
    | [a-z]{2}[(\[](?:["'$]?\w*["']?)[)\]][,;]?\Z | \A(\*\*?|__?).*\1\Z
    | \*{3} | \.{3} | \w\.[a-z]{3,}[(,)]"""
)
_CLASSES = rule(r"[a-z]+|[A-Z]+|\d+|\W|_")
_WORD = rule(r"[A-Z]?[a-z]{4,}|[A-Z]{5,}")
_LINE_END = rule(r"[.,]? *(?:\n|\Z)")


def is_scrambled(word: str) -> bool:
    """Whether a password generator wrote this, with both cases and any symbol on the keyboard."""
    if len(word) < 8 or " " in word or word.islower() or word.isupper() or not word.isascii():
        return False
    symbols = {mark for mark in word if not mark.isalnum()}
    return (
        not symbols <= set("_-./:")
        and len(_CLASSES.findall(word)) > 0.55 * len(word)
        and sum(map(len, _WORD.findall(word))) < 0.4 * len(word)
        and any(map(str.isalpha, word))
        and not _STRUCTURE.search(word)
    )


def scrambled_password(text: str, value: Value) -> Place | None:
    """A generated password, to the end of its line: its brackets and commas mean nothing."""
    if value.quoted:
        return value.place if is_scrambled(value.text) else None
    last = _LAST_WORD.match(text, value.start)
    word = trim(last[0]) if last and text[value.start - 1] not in "*_>" else value.text
    return (value.start, value.start + len(word)) if is_scrambled(word) else None


def is_disguised(text: str, value: Value) -> bool:
    """Whether a value that a label surely points to has a word or a date of someone's own in it."""
    word = value.text
    in_program = text.endswith(" = ", 0, value.start) or text.startswith(",\n", value.end)
    if not value.quoted and (in_program or not _LINE_END.match(text, value.after)):
        return False
    if len(word) > 40 or _SURELY_NOT.search(word):
        return False
    if not any(map(str.isalnum, word)):
        return len(set(word)) > 5
    if _BIRTHDAY.fullmatch(word) or _SAYING.fullmatch(word):
        return True
    own_words = (form[form.lastindex or 0].lower() for form in _FORMS.finditer(word))
    return any(not is_ordinary(own) and own not in _TECHNICAL for own in own_words)
