"""Judges a value by its looks: a stand-in, code, a word, or something that was made up."""

import enum

from ._label_search import kind_of
from ._ordinary import GLUE, PLAIN
from ._patterns import rule, word_set
from ._scan import BLANK
from ._vocabulary import Kind


class Shape(enum.IntEnum):
    """In rising order of how little else the value could be."""

    NONE = enum.auto()  # a placeholder, a path, or what is said about secrets
    WORD = enum.auto()  # marmalade, my-dog-rex
    NUMBER = enum.auto()  # 4821
    MIXED = enum.auto()  # Kettle42x
    RANDOM = enum.auto()  # what a generator gives


_LONGEST_JUDGED = 200
_SYNTAX = frozenset("()[]{}<>=\"'`\\ ,;|")
_TEMPLATE = rule(
    r"""(?x)
    # slots in documentation
      <[^<>]*> | \[[^\d\[\]]*\] | \[[a-z]+[ (=].*\] | \([^\d()]*\)
    | (?:[(\[{<]|\*\*)[a-z_]+ | --?[a-z][a-z-]* | --[\w-]+(?:=.*)? | :?\w+:`.*
    # template languages
    | (?:\{\{|\$\{|\$\(|\#\{|<%|<\?|\{%).* | \{[\w.:!\[\]'" ]*\} | (?:\{\w*\}\W?)+
    | __\w+__ | @\w+@ | [:&][a-z_]+ | &\[\w+\] | \*[a-z]+_[a-z_]+ | !(?:vault|secret|Ref|Sub|env)
    | %\{.* | %[a-z]+[._(][\w.():]+% | \{\$.* | \^[A-Z]+\^ | .*\{\{\w+\}\}.*
    # a command whose output is meant
    | `\w+\ [^`]+`
    # a link or a picture in Markdown
    | !\[\w*(?:\]\(.*)? | .*\]\((?:\#|https?:|[\w./-]+\.[a-z]{2,4}\b).*
    # format strings
    | %(?:\(\w+\)|\d\$)?[-\d.]*l*[a-z] | (?:%[sdr]\W?)+ | \\\d
    # variables; $unshine is a password
    | %[A-Z_]+% | %[a-z_]+% | \$\d\d? | \$[A-Z_]+(?:_[A-Z_\d]+|\d)? | \$env:\w+ | \$\w+(?:->|\[).*
    | \$[a-z]{1,3} | @[a-z]{1,2} | [$@][A-Za-z]*(?:_[A-Za-z]+)+
    | [$@](?i:[a-z]*(?:pass|pw|secret|token|key|cred|val|hash|input|user|data|var|auth|admin
        |plain|name|param|secure|string|env|conf)[a-z]*)
    | \$[A-Z]*(?:PASS|PW|KEY|TOKEN|SECRET)[A-Z]*\d+
    # a manual page's source
    | .*\\(?:f[BIR]|&|s-1).*
    # rules of validation, and regular expressions
    | (?:required|nullable)\|.* | .*(?:\(\?[:P!=]|\[(?:a-[fz]|A-Z|0-9|\^)|\\[sdw][*+{]).*
    """
)
_MASKED = rule(
    r"(?i)\*{3}|[•●∙·…]{2}|…|\.{3}|x{5}|(?<![a-z0-9])(?!(?-i:xXx))x{3,}(?![a-z0-9])|_{4}|#{4}"
)
_ADDRESS = rule(
    r"(?i)(?:~|\.\.?)?/[\w.-]+/.*|(?:~|\$[a-z_]+)/.*|\.\.?/.*|/[a-z-]+|[a-z]:\\.*|[a-z][a-z+]+://.*|(?:arn:|exec:/|file:/).*|www\..*"
    r"|[\w./-]+\.(?:txt|pem|key|json|ya?ml|env|py|js|ts|html?|md|conf|cfg|ini|php|so|gpg|pdf|kdbx"
    r"|com|org|net|gov|edu|[ch])(?::\d+)?|[\w.+-]+@[a-z\d-]+(?:\.[a-z]+)*\.[a-z]{2,}"
)
_TERM = rule(
    r"""(?xi)
    (?:sha|md|aes|rsa|des|utf|ucs|base|argon|pbkdf|wpa|rfc|pkcs|tls|ssl|oauth|fido|ipv|iso|cve|pep
      |ed|[hre]s|u?int|float|python|ntlmv|gpio|scram-sha|hmac-sha|win|x|v|bpo|gh|windows|office|ios
      |macos|android|step|chapter|sheet|slide|table|tabelle|feuil|hoja|page
      |saml|pkce|bluetooth|id_ed|erc)
      [-#_]?\d+(?:[-_./]\d+)*(?:id?|d)?(?:[-_/][a-z]+\d{0,3})*
    | \d+(?:[-–]\d+)?\+?-?(?:bits?|bytes?|digits?|char\w*|words?|days?|factor|step
      |[kmg](?:hz|b|bps))(?:-[a-z]+)*
    | \d{4}-\d\d-\d\d(?:t[\d:.+z-]+)? | \d\d?[/.]\d\d?[/.]\d{2,4} | \d\d?:\d\d(?::\d\d)?(?:[ap]m)?
    | \d\d?[-–.]\d\d?(?:\.\d+)*\w? | \d\d?(?:st|nd|rd|th|\+|%) | 2fa | 1password
    | \d{1,3}(?:\.\d{1,3}){3}(?::\d+)? | \d\d?-[a-z]{3}-\d{4} | [a-z_]+(?::[a-z_]+){2,}
    | (?:grub\.)?pbkdf2[_:.].* | utf8mb\d | [\w.-]+\(\d\)
    | (?:\w+:)?\$(?:2[aby]|argon2\w*|[156y]|apr1|pbkdf2[\w-]*|scrypt)\$.*
    | (?:\w+:)?\{(?:s?sha\d*|crypt|sasl|argon2)\}.* | (?:sha\d+|md5):.* | enc[\[(].*
    | (?:var)?char\(\d+\)
    """
)
_PARTS = rule(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+|\d+")
_SET_APART = rule(r"(?<![^-_./])[A-Za-z](?![a-f]+\b)[a-z]{2,}(?![^-_./])")
_WORDS = rule(r"[^\W\d_]+(?:[-_.:'’/ \u0300-\u036f]+[^\W\d_]+)*")
TOKEN = rule(r"[^\W_]+")
_NUMBER = rule(r"\d+(?:[ .-]\d+)*[#*]?")
_KEY_TEXT = rule(r"[\w+/=.~:|%-]{16,}")
_CALL = rule(r"[$@&*!(]*[A-Za-z_][\w$]*(?:(?:\??\.|::|->)[\w$]+)*!?[(\[<](.*)")
_MEMBER = rule(
    r"""(?xi)[$@&*(]?
    (?:self|this|cls|os|process|env|config|conf|cfg|settings|args|options|opts|params|req|request
      |user|data|form|var|local|secrets|props|state|ctx|creds|credentials|module)
    (?:\??\.|->|::)[a-z_][\w.?>-]*
    | [\w.]*(?:string|\.str|field|bytes|(?:public|private)key(?:types)?)\??
    | (?-i:[A-Z][a-z]+(?:[A-Z][a-z]+|::[A-Z]\w+)+(?:\.[a-z_]+)+)
    | (?-i:\w+[a-z](?:Type|Mgr|Manager|Buffer|Input|Error|Schema|Hash))"""
)
_STAND_INS = word_set("""
    your yours here example placeholder changeme redacted insert replace dummy sample todo
""")
_NAMES_OF_SECRETS = word_set("password passwd pass pwd pw passphrase secret token key apikey pin")
_RUN_TOGETHER = rule(
    r"(?:your|my|the|some|new|old|user|db|test|example|bad|wrong|fake)(?:password|pass|pwd?|secret|token|(?:api)?key)"
    r"(?:here)?"
)


def shape_of(value: str) -> Shape:
    value = value[:_LONGEST_JUDGED]
    if len(value) < 3 or BLANK in value or is_ordinary(value.lower().strip("*!?")):
        return Shape.NONE
    if len(value) > 16 and not value.strip(value[0]):  # filler
        return Shape.NONE
    if _NUMBER.fullmatch(value):
        return Shape.NONE if _TERM.fullmatch(value) else Shape.NUMBER
    if not (value.isalpha() and "xxx" not in value.lower()) and is_stand_in(value):
        return Shape.NONE
    parts = _PARTS.findall(value)
    if _KEY_TEXT.fullmatch(value) and _looks_generated(value, parts):
        return Shape.RANDOM
    words = [part.lower() for part in (parts if value.isascii() else TOKEN.findall(value))]
    if _WORDS.fullmatch(value):
        return Shape.NONE if _describes(words) else Shape.WORD
    if len(words) > 1 and not _STAND_INS.isdisjoint(words) and _NAMES_OF_SECRETS & set(words):
        return Shape.NONE
    return Shape.MIXED if parts else Shape.NONE


def is_ordinary(word: str) -> bool:
    """Whether a lower-case word is prose around a secret, or is itself a label."""
    return word in GLUE or word in PLAIN or kind_of(word) not in (None, Kind.LOGIN)


def is_stand_in(value: str) -> bool:
    """Whether this is a template's slot, a masked value, an address or a technical term."""
    if _TEMPLATE.fullmatch(value) or _MASKED.search(value) or _TERM.fullmatch(value):
        return True
    if not _ADDRESS.fullmatch(value):
        return False
    # Base64 may begin with a slash, as a path does.
    return len(value) < 30 or "." in value or not _looks_generated(value, _PARTS.findall(value))


def is_code(word: str) -> bool:
    """Whether an unquoted word is an expression or a type."""
    if call := not word.isalnum() and _CALL.fullmatch(word):
        # Tulip(77) and ab[cd]9 are passwords; getpass(), env["X"] and token_hex(16) are not.
        name, inside = word[: call.start(1)], call[1]
        if "." in name or "_" in name or not inside or inside[0] in "\"')]" or "(" in inside:
            return True
        closed = inside[-1] in ")]>"
        return (closed and name[0].islower()) or not any(map(str.isdigit, word))
    return bool(_MEMBER.fullmatch(word))


def is_made_up(value: str) -> bool:
    """Whether the value passes for a password with next to no help from its label."""
    shape = shape_of(value)
    if shape is not Shape.MIXED:
        return shape is Shape.RANDOM and not is_code(value)
    has_digit = any(map(str.isdigit, value))
    if "%0A" in value or not (value.isascii() or has_digit):
        return False
    if len(value) < 6 or not any(map(str.isalpha, value)) or not _SYNTAX.isdisjoint(value):
        return False
    if "_" in value or "/" in value or "." in value or ":" in value:
        return has_digit and not value.islower() and not value.isupper() and not is_code(value)
    return has_digit or not set(value[1:-1]).isdisjoint("!@#$%^&*")


def _looks_generated(value: str, parts: list[str]) -> bool:
    """Names are made of words. Generated text changes between cases and digits all the time."""
    if not parts or value.isdigit() or len(_SET_APART.findall(value)) > 1:
        return False
    in_words = sum(len(p) for p in parts if len(p) > 3 and p.isalpha() and not p.isupper())
    if any(map(str.isdigit, value)):
        return len(parts) >= 4 and len(value) / len(parts) < 4.5 and in_words < 0.6 * len(value)
    if len(parts) == 1 and len(value) >= 20 and value.isascii():
        return len(set(value)) > 14 and value.isalpha()
    return value.isalpha() and len(value) / len(parts) < 3.2


def _describes(words: list[str]) -> bool:
    """Whether the words name a secret (db_password, your-key-here) or describe one."""
    if len(words) == 1:
        return bool(_RUN_TOGETHER.fullmatch(words[0]))
    if words[-1] in _NAMES_OF_SECRETS or not _STAND_INS.isdisjoint(words):
        return True
    if kind_of(" ".join(words[-3:])) is Kind.PASSWORD:  # mon_mot_de_passe
        return True
    if any(kind_of(word) in (Kind.PASSWORD, Kind.SECRET) for word in words):
        return sum(map(is_ordinary, words)) * 2 >= len(words)
    return all(map(is_ordinary, words))
