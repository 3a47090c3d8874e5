"""A label and a value with a sign between them, in notes, configuration and code."""

import re

from ._judging import Link, judge
from ._next_line import NEXT_LINE, follows_user, value_below
from ._patterns import rule
from ._scan import Place, Scan
from ._shapes import Shape, is_made_up, shape_of
from ._values import Value, read_value
from ._vocabulary import Kind, Label

SIGN = rule(
    r"""(?x)
    (?: \\?["'`”] | &quot; | [\])】] | [#?](?=:) | \*{1,3} | _{1,2} | </\w{1,10}> ){0,3} [ \t]{0,60}
    (?: :\ ?&?[\w.\[\]|]{2,24}(?:\ \|\ None)?\ (?==\ ) | (?:string|\[\d*\])\ (?==) )?  # a type
    (?P<sign> =>|:=|\?=|[=＝](?![=~])|===?(?=\ ?["'])|::(?=\ )|[:：](?!:)(?:-)?|<-|-+>|[→⇒➜]|>>
      | (?<=\ )(?:--?|\|)(?=\ ) | [–—] | \.{4,60}:? | (?<=[\t】]) | (?<=>)(?=<t?d) )
    (?: (?:\*{1,2}|_{1,2})(?=\s) | </\w{1,10}> ){0,2} [ \t]{0,60}
    (?: (?<=\ )\|\ {1,60}(?=[^\s|]) )?
    (?: <(?:td|dd|span|div|p)\b[^<>]{0,80}> | \$\{\w{1,40}:- ){0,3}
    """
)
_FIELD_SIGNS = frozenset((":", "：", "=", "＝", ":=", "?=", "=>", "::", ":-", "<-", "==", "==="))
_CELL_SIGNS = ("|", "")
_PROGRAM = rule(
    r"""(?x)
      (?P<named> ["']?(?:</\w{1,10}>)?,?\s{0,40}+(?:[\w-]{1,20}+="[^"\n]{0,40}"\ ){0,3}
          (?:["']?\b[Vv]alue["']?\ ?[:=]\ ?|<(?:string|value)>)
        | "\ \{[^{}]{0,160}?default\ +=\ (?=") | \ (?:BY|by)\ (?=') )
    | (?P<element> (?:\ [\w:]{1,20}+="[^"\n]{0,60}"){0,3}["']?>\s{0,40}(?:<!\[CDATA\[)? )
    | (?P<call> \(\ ?(?=["']) )
    | (?P<argument> (?:["'],\ ?|(?:["']\))?\ (?:\|\||or|\?\?)\ |["']\)\.\w{4,9}\()(?=["']) )
    """
)
_CODE_BEFORE = rule(
    r"(?:\b(?:(?:self|this|cls)\.|(?:let|var|const|val|string) )[\w.]*"
    r"|\w\([^()]*|\{[^{}]*|\$\w*|->\w*)\Z"
)
_CODE_AFTER = rule(r"[,;](?:\n|\Z)| =| ?\{")
_OPERATOR = rule(r" (?:[|+%*?]|or\b|if\b)")
_NAME = rule(r"[*&$@!(\[-]?[A-Za-z_][\w$]*(?:(?:\??\.|->|::)[\w$]+)*[!?]?")
_COMMAND = rule(r"\b(?:echo|printf|cat|grep) | --?[a-z]")
_YEAR = rule(r"20\d\d")
_SETTING_CALL = rule(r"""(?:define|env|env\.\w+|environ\.\w+|setproperty)(?:\(["']|\.)[\w.]*\Z""")
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789_-"


def assigned_value(
    scan: Scan, label: Label, sign: re.Match[str], *, plain_name: bool
) -> Place | None:
    text, mark = scan.text, sign["sign"]
    if below := NEXT_LINE.match(text, sign.end()):
        # An empty variable or cell is only that.
        if mark == "|" or sign[0] == "=" or not plain_name:
            return None
        return value_below(scan, label, below.end(), announced=True)
    before = scan.before(label.start)
    stops = _stops(label, before, mark)
    value = read_value(text, sign.end(), stops)
    if not value or _is_elsewhere(scan, label, before, sign, value):
        return None
    if not value.quoted and not stops and _is_variable(text, before, sign, value):
        return None
    if not plain_name or (before.endswith("(") and sign[0][0] == ")"):
        return judge(scan, label, value, Link.SENTENCE) if is_made_up(value.text) else None
    link = _link(scan, label, mark, value)
    return judge(scan, label, value, link)


def _link(scan: Scan, label: Label, mark: str, value: Value) -> Link:
    if mark in _FIELD_SIGNS:
        return Link.FIELD
    # A capital after a dash or a bar starts a site's name or the next column's, as a rule.
    titled = value.text[:1].isupper() and not value.quoted and shape_of(value.text) <= Shape.WORD
    paired = "|" not in scan.before(label.start).lstrip("| ") and follows_user(scan, label)
    expected = paired if mark in _CELL_SIGNS else label.qualifier == "wifi"
    return Link.LOOSE if titled and not expected else Link.SENTENCE


def _stops(label: Label, before: str, mark: str) -> tuple[str, ...]:
    """What ends a bare value: & in a query, ; in a connection string, | in a table."""
    if mark != "=":
        return ("|",) if mark == "|" else ()
    head = before.rstrip(_NAME_CHARACTERS)
    if head.endswith(("?", "&", "&amp;", "#")):
        # People leave # unescaped in passwords.
        return tuple("&\"'<>" if label.kind is Kind.PASSWORD else "&\"'<>#")
    return (";", '"') if head.rstrip().endswith(";") and "=" in head else ()


def _is_elsewhere(scan: Scan, label: Label, before: str, sign: re.Match[str], value: Value) -> bool:
    """Whether what follows the sign is not the label's value at all."""
    opening = scan.text[sign.end()]
    ends_string = opening in "\"'" and before.count(opening) % 2 and opening not in sign[0]
    if ends_string and not value.text[:1].isalnum():
        return True
    if sign["sign"] == "|" and _COMMAND.search(before.rpartition("|")[2]):
        return True
    if sign["sign"] == "|" and before.count("|") > 1 and _YEAR.fullmatch(value.text):
        return True  # the next heading of a table
    # The output of a command, the type that a function returns, or a manual page's summary.
    if sign[0] + opening == "=`" or "])" in sign[0] or label.word + sign[0] == "passwd - ":
        return True
    if sign[0] == "= ":  # an empty variable, or an option's name in a sentence
        in_prose = scan.text[value.end : value.end + 1] in (" ", ",") or len(before.split()) > 3
        return (in_prose and value.text.isalpha()) or "=" in value.text.rstrip("=")
    if sign[0] == ":" and before.endswith((".", "#", '"', ":")):  # a selector, or a name's prefix
        return not is_made_up(value.text) or label.word == "p/w" or before.endswith("did:")
    if sign["sign"] == "=" and before.endswith(", ") and scan.text.startswith(",", value.after):
        return " = " in sign[0] and "=" not in before  # one of several names being assigned
    if scan.text[label.start : sign.end()] == "PASS: " and not label.qualifier:  # a test's verdict
        name = value.text
        return name.islower() or name.isupper() or "test" in name.lower() or "/" in name
    return sign[0] == "->"


def _is_variable(text: str, before: str, sign: re.Match[str], value: Value) -> bool:
    """Whether a bare word is a name in source code, where a literal would be in quotes."""
    word, spaced = value.text, " = " in sign[0]
    if not _NAME.fullmatch(word):
        return word[0] in "[({" and (spaced or sign[0][0] in "\"'")
    made_up = is_made_up(word)
    if made_up and "." not in word and (not word.islower() or shape_of(word) is Shape.RANDOM):
        return False
    if _CODE_AFTER.match(text, value.end) or (spaced and _OPERATOR.match(text, value.end)):
        return not made_up or spaced or word[:-1].lower() in ("password", "token")
    if sign["sign"] in ("=>", ":=", "<-") or _CODE_BEFORE.search(before):
        return not word.isalnum() or sum(map(str.isdigit, word)) < 2
    if spaced:
        indented = before.startswith(("    ", "\t"))
        return not made_up and (indented or not word.isalnum() or word.isupper())
    return word.isupper() and ("_" in word or (word.isalpha() and "--" in before))


def value_in_program(scan: Scan, label: Label, end: int, *, plain_name: bool) -> Place | None:
    """The value of an XML element, of a name and value pair, or of a call."""
    form = _PROGRAM.match(scan.text, end)
    value = form and read_value(scan.text, form.end(), ("<", "]]>") if ">" in form[0] else ())
    if not form or not value:
        return None
    before = scan.before(label.start)
    if form["element"]:
        in_tag = before.rfind("<") > max(before.rfind(">"), before.rfind("</"))
        closed = scan.text[value.after : value.after + 60].lstrip().startswith(("</", "]]>"))
        if not (in_tag and closed):
            return None
        sure = before.rstrip(_NAME_CHARACTERS + ":").endswith(("<", 'name="', 'key="'))
    elif form["call"]:
        sure = before.endswith(("set", "with", ".")) and label.word == "password"
    else:
        sure = bool(form["named"]) or bool(_SETTING_CALL.search(before))
    if sure and plain_name:
        return judge(scan, label, value, Link.FIELD)
    if label.word in value.text.lower() or not plain_name:  # the next in a list of names
        return None
    random = shape_of(value.text) is Shape.RANDOM
    return judge(scan, label, value, Link.LOOSE) if random or label.kind is Kind.PASSWORD else None
