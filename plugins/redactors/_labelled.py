"""Walks from a label to its value, in each of the ways that people and programs join the two."""

import re
from collections.abc import Iterator

from ._judging import Link, ends_clause, judge
from ._label_search import Label
from ._logins import cookie_values, header_value, paired_password, password_argument
from ._ordinary import ACTIONS, INDEFINITE
from ._scan import Place, Scan, rule
from ._shapes import Shape, is_made_up, shape_of
from ._values import Value, read_value
from ._vocabulary import TOPICS, USER_WORDS, WIFI, Kind

_REACH = 90
_NAME_TAIL = rule(r"(?:[_-][A-Za-z\d]{1,20}|[A-Z][a-z]{1,20}){0,4}\d{0,2}")
_CLOSING = r"""(?:\\?["'`”]|&quot;|[\])]|\*{1,3}|_{1,2}|</\w{1,10}>){0,3}"""
_OPENING_TAGS = r"(?:<(?:td|dd|span|div|p|string|value)\b[^<>]{0,80}>)*"
_ASSIGNMENT = rule(
    rf"""(?x){_CLOSING}[ \t]{{0,60}}
    (?: :\ ?&?[\w.\[\]|]{{2,24}}(?:\ \|\ None)?\ (?==\ ) | (?:string|\[\d*\])\ (?==) )?
    (?P<sign> =>|:=|\?=|[=＝](?![=~])|===?(?=\ ?["'])|[:：](?!:)(?:-(?=\ ))?|<-|-+>|[→⇒➜]
      | (?<=\ )(?:--?|[–—])(?=\ ) | [–—] | \.{{4,60}}:? | (?<=\ )\|(?=\ ) | (?<=\t) | (?<=>)(?=<) )
    (?:(?:\*{{1,2}}|_{{1,2}})(?=\s)|</\w{{1,10}}>){{0,2}}[ \t]{{0,60}}{_OPENING_TAGS}"""
)
_PROGRAM = rule(
    r"""(?x)
      (?P<named> ["']?(?:</\w+>)?,?\s{1,40}(?:[\w-]+="[^"\n]{0,40}"\ ){0,3}
        (?:["']?[Vv]alue["']?\ ?[:=]\ ?|<(?:string|value)>) | ["'],["']value["']: )
    | (?P<element> (?:\ [\w:]+="[^"\n]{0,60}"){0,3}["']?>\s{0,40}(?:<!\[CDATA\[)? )
    | (?P<call> \(\ ?(?=["']) )
    | (?P<argument> ["'](?:,\ ?|\)\ (?:\|\||or|\?\?)\ |\)\.\w{4,9}\()(?=["']) | \ (?:\|\||\?\?)\ (?=["']) )
    """
)
_VERBS = (
    r"is|was|are|'s|’s|be|remains|to|as|ist|lautet|war|auf|est|c'est|sera|es|era|será|é|è|är|er|on"
    r"|jest|je|este|adalah|là|это|будет|на|είναι|هي|هو|היא"
)
_FILLERS = (
    r"now|still|just|simply|actually|currently|always|probably|set to|changed to|reset to"
    r"|jetzt|nun|maintenant|ahora|agora|теперь"
)
_JOINT = rule(
    rf"(?:(?:[ ,]|(?=['’]))(?P<verb>{_VERBS})(?: (?:{_FILLERS})){{0,2}}(?: ?[:：]|\.\.\.|(?=\s))"
    r"|(?P<particle>(?:改成|改为|改為|设为|设置为|就是|[是为為はが는은가이]|คือ)[:：、]?)"
    r"|(?P<sign>[:：](?!//|:|\d\d\b)|=(?!=)| [-–—](?= )|→|->))"
    r"(?:\*{1,2}(?=\s)|</\w{1,10}>)?[ \t]*"
)
_SENTENCE_END = rule(r"[.!?;](?:\s|\Z)|[。！？{}]|\0")
_OWNER = rule(
    r"[*_]* ?(?:\([^()]*\)|（[^（）]*）|\[[^\[\]]*\]|(?:(?:for|to|of|on|at|für|fürs|zum|vom|von|pour"
    r"|du|de|del|della|di|da|do|para|per|voor|van|till|för|til|för|dla|для|от|к|untuk|của) [^,:=()]+"
    r"|wi-?fi|wlan))[*_ ]*"
)
_CHANGED = rule(r"\b(?:chang|set|reset|updat|switch|rotat|änder|смени|измени|поменя)")
_NEXT_LINE = rule(
    r"""(?x)[*_`: ]{0,6}(?:\#+|[|>]-?|</\w+>)?[ \t]{0,20}\n(?:[=-]{3,80}\n)?(?:[ \t]{0,40}\n){0,2}
    (?:[ \t]{0,40}```\w{0,12}\n)?[ \t]{0,40}(?:(?:[-*+•>:]|1\.)\ +|<(?:td|dd)>)?"""
)
_LINE_END = rule(r"[*_`.]*(?:</\w+>)?[ \t]*(?:\n|\Z|[(（#]|[-–—] )")
_PARAGRAPH_END = rule(r"[*_`.]*[ \t]*(?:\n```)?(?:\n[ \t]*[\n\f]|\n?\Z)")
_SPACE = rule(r"[*_]{0,2}[ \t]{1,40}|(?<=[^\0-\u058f])")
_VALUE_FIRST = rule(r"(?i)(\S{4,80}) (?:is|as) (?:the|my|our|your) (?:[\w-]+ ){0,3}$")
_CODE_BEFORE = rule(
    r"(?:\b(?:self|this|cls|let|var|const|val|final|string|local|return)[. ]\s*[\w.]*"
    r"|\w\([^()]*|\{[^{}]*|\$\w*|->\w*)$"
)
_NAME = rule(r"[*&$@!-]?[A-Za-z_][\w$]*(?:(?:\??\.|->|::)[\w$]+)*[!?]?")
_WORDS = rule(r"[^\W_]+")


def labelled_values(scan: Scan) -> Iterator[Place]:
    reached = 0
    for label in scan.labels:
        if label.start < reached:
            continue
        if label.kind is Kind.COOKIE:
            for place in cookie_values(scan, label):
                reached = place[1]
                yield place
        elif found := _value_of(scan, label):
            reached = found[1]
            yield found


def _value_of(scan: Scan, label: Label) -> Place | None:
    if label.kind is Kind.HEADER:
        return header_value(scan, label)
    if label.kind is Kind.LOGIN:
        return paired_password(scan, label) or password_argument(scan, label)
    if label.kind > Kind.LOGIN:
        return None
    if label.word == "auth" and (argument := password_argument(scan, label)):
        return argument
    tail = _NAME_TAIL.match(scan.text, label.end)
    assert tail
    end = tail.end()
    if end > label.end and not TOPICS.isdisjoint(_parts(tail[0])):
        return None
    if label.kind is Kind.SECRET and _is_password_here(scan, label, end):
        label = label._replace(kind=Kind.PASSWORD)
    if label.word in ("password", "pass", "pw", "pwd") and (pair := paired_password(scan, label)):
        return pair
    # PASSWORD_PROD holds a password, but PASSWORD_STYLE does not, and there is no listing them all.
    ceiling = Link.FIELD if end == label.end or tail[0].strip("_-").isdigit() else Link.LOOSE
    if sign := _ASSIGNMENT.match(scan.text, end):
        return _assigned(scan, label, sign, ceiling) or _after_second_sign(scan, label, sign.end())
    if form := _PROGRAM.match(scan.text, end):
        return _in_program(scan, label, form, ceiling)
    return _in_prose(scan, label, end) or _before_label(scan, label)


def _parts(name: str) -> list[str]:
    return _WORDS.findall("".join(f" {c.lower()}" if c.isupper() else c for c in name)) + (
        _WORDS.findall(name.lower())
    )


def _is_password_here(scan: Scan, label: Label, end: int) -> bool:
    """Whether a word with other senses is a variable of the environment, or follows a user name."""
    text = scan.text
    if label.word == "token":
        return False
    if text[label.start : label.end].isupper() and text[end : end + 1] == "=":
        return True
    return label.word != "secret" and text[end : end + 1] in (":", "=") and _follows_user(scan, label)


def _follows_user(scan: Scan, label: Label) -> bool:
    earlier = scan.lower[max(0, label.start - 70) : label.start].rpartition("\f")[2]
    return any(word in earlier for word in USER_WORDS)


def _assigned(scan: Scan, label: Label, sign: re.Match[str], ceiling: Link) -> Place | None:
    text, mark = scan.text, sign["sign"]
    if below := _NEXT_LINE.match(text, sign.end()):
        return None if mark == "|" else _on_next_line(scan, label, below.end(), announced=True)
    before = scan.before(label.start)
    value = read_value(text, sign.end(), _stops(before, mark))
    if not value or (mark == "=" and text[sign.end() - 1] == " " != text[sign.start("sign") - 1] and "=" in value.text):
        return None
    if not value.quoted and _is_variable(scan, before, sign, value):
        return None
    if before.endswith("/") and not before.endswith(("//", "/:")) and label.word == "passwd":
        return None
    link = Link.FIELD if mark in ":：=＝:=?=>:-<-" and mark not in ("", "-") else Link.SENTENCE
    if mark in ("|", "") and value.text.istitle() and not _follows_user(scan, label):
        link = Link.SENTENCE if shape_of(value.text) > Shape.WORD else Link.LOOSE
    if ceiling is Link.LOOSE:
        sure = is_made_up(value.text) or shape_of(value.text) is Shape.NUMBER and label.kind is Kind.PIN
        return judge(scan, label, value, Link.SENTENCE) if sure else None
    return judge(scan, label, value, link)


def _stops(before: str, mark: str) -> str:
    """What ends a bare value: & in a query, ; in a connection string, | in a table."""
    if mark == "|":
        return "|"
    if mark != "=":
        return ""
    head = before.rstrip("abcdefghijklmnopqrstuvwxyz_-0123456789")
    if head.endswith(("?", "&", "&amp;", "#")):
        return "&#\"'<>"
    return ";\"" if head.rstrip().endswith(";") and "=" in head else ""


def _is_variable(scan: Scan, before: str, sign: re.Match[str], value: Value) -> bool:
    """Whether a bare word is a name in source code, where a literal would be in quotes."""
    word, text = value.text, scan.text
    if not _NAME.fullmatch(word) or (is_made_up(word) and "." not in word and not word.islower()):
        return False
    if shape_of(word) is Shape.RANDOM:
        return False
    after = text[value.end : value.end + 3]
    if after.startswith((",\n", ";\n")) or after in (",", ";") or after[1:] in ("= ", "| "):
        return not any(map(str.isdigit, word)) or " = " in sign[0]
    if sign["sign"] in ("=>", ":=", "<-") or _CODE_BEFORE.search(before):
        return not word.isalnum() or sum(map(str.isdigit, word)) < 2
    if " = " in sign[0]:
        indented = before.startswith(("    ", "\t"))
        return (indented and not is_made_up(word)) or "_" in word or "." in word and word.islower()
    return word.isupper() and "_" in word


def _after_second_sign(scan: Scan, label: Label, position: int) -> Place | None:
    """The value in "Password - Netflix: V" and in "password: it's V"."""
    joint = _JOINT.search(scan.lower, position, scan.line_end(position, 30))
    if not joint or label.kind is not Kind.PASSWORD or joint["verb"] in ("to", "as", "on"):
        return None
    between = scan.lower[position : joint.start()]
    dashed = scan.text[position - 2 : position - 1] in "-–—"
    if not between.replace(" ", "").isalpha() or not (dashed or joint["verb"]):
        return None
    value = read_value(scan.text, joint.end())
    return judge(scan, label, value, Link.LOOSE) if value else None


def _in_program(scan: Scan, label: Label, form: re.Match[str], ceiling: Link) -> Place | None:
    before = scan.before(label.start)
    value = read_value(scan.text, form.end(), "<" if form[0].rstrip().endswith((">", "[")) else "")
    if not value:
        return None
    if form["element"]:
        in_tag = before.rfind("<") > max(before.rfind(">"), before.rfind("</"))
        closed = scan.text[value.after : value.after + 60].lstrip().startswith(("</", "]]>"))
        if not (in_tag and closed):
            return None
        sure = before.rstrip("abcdefghijklmnopqrstuvwxyz:_-").endswith("<") or 'name="' in before
    elif form["call"]:
        sure = before.endswith(("set", "with", ".", "= ")) and label.word == "password"
    else:
        sure = bool(form["named"]) or "define(" in before or "env" in before or "setprop" in before
    if sure and ceiling is Link.FIELD:
        return judge(scan, label, value, Link.FIELD)
    if form["argument"] and label.kind is not Kind.PASSWORD and shape_of(value.text) < Shape.RANDOM:
        return None
    return judge(scan, label, value, Link.LOOSE)


def _in_prose(scan: Scan, label: Label, end: int) -> Place | None:
    text, lower = scan.text, scan.lower
    if below := _NEXT_LINE.match(text, end):
        return _on_next_line(scan, label, below.end(), announced=False)
    if (space := _SPACE.match(text, end)) and (place := _after_space(scan, label, space.end())):
        return place
    line_end = limit = scan.line_end(end, _REACH)
    if stop := _SENTENCE_END.search(lower, end, limit):
        limit = stop.start()
    topic = _WORDS.search(lower, end, limit)
    if topic and topic[0] in TOPICS and topic.start() == end + 1 and not _is_about_value(label, topic[0], lower, topic.end()):
        return None
    for count, joint in enumerate(_JOINT.finditer(lower, end, min(limit + 1, line_end + 1))):
        if place := _after_joint(scan, label, lower[end : joint.start()], joint):
            return place
        if joint["sign"] or count == 3:
            return None
    if _OWNER.fullmatch(lower, end, line_end) and (below := _NEXT_LINE.match(text, line_end)):
        return _on_next_line(scan, label, below.end(), announced=False)
    return None


def _is_about_value(label: Label, topic: str, lower: str, position: int) -> bool:
    """ "PIN number" and "password reset to" lead to the value after all."""
    if topic == "reset":
        return lower.startswith(" to ", position)
    return topic == "number" and label.kind is Kind.PIN


def _after_space(scan: Scan, label: Label, position: int) -> Place | None:
    """A value with nothing but space before it, as in SQL, .netrc, an option or a hasty note."""
    value = read_value(scan.text, position)
    if not value:
        return None
    if label.kind is not Kind.PASSWORD or (value.text.isalpha() and not ends_clause(scan.text, value.after) and not value.quoted and scan.text[label.start - 1] != "-"):
        return judge(scan, label, value, Link.LOOSE) if not value.text.isalpha() or len(value.text) > 15 else None
    before = scan.before(label.start)
    name = before.rpartition(" ")[2]
    sure = (
        (value.quoted and not before.endswith(("a ", "the ")) and scan.text[position] in "'\"N“「«")
        or (name.startswith("--") and not value.text.isupper() and "no-" not in name and "ask" not in name)
        or (label.qualifier in WIFI and len(before.split()) <= 2 and _LINE_END.match(scan.text, value.after) and "." not in scan.text[value.after : value.after + 1] and len(label.word) <= 4)
        or (before.startswith(("machine ", "env ")) and "=" not in before)
        or label.word in ("requirepass", "masterauth", "rootpw", "storepass", "keypass")
    )
    if sure and not value.quoted and shape_of(value.text) > Shape.NONE:
        value = value._replace(quoted=True) if judge(scan, label, value, Link.SENTENCE) or value.text.isalpha() else value
    return judge(scan, label, value, Link.SENTENCE if sure else Link.LOOSE)


def _after_joint(scan: Scan, label: Label, gap: str, joint: re.Match[str]) -> Place | None:
    verb = joint["verb"]
    direct = gap.strip("*_ ") in ("", "will", "should", "code", "number")
    owned = direct or bool(_OWNER.fullmatch(gap))
    if verb in ("to", "as", "auf", "на"):
        owned = bool(_CHANGED.search(scan.before(label.start) + gap)) and len(gap) < 40
        if not owned:
            return None
    elif verb in ("on", "er", "je", "es", "war") and not owned:
        return None
    if below := _NEXT_LINE.match(scan.text, joint.end()):
        return _on_next_line(scan, label, below.end(), announced=owned, loose=not owned)
    value = read_value(scan.text, joint.end())
    if not value or (not owned and label.kind in (Kind.SECRET, Kind.RANDOM) and len(gap) > 25):
        return None
    if joint["sign"] and not (direct or gap.lstrip("*_ ")[:1] in "(（[" or gap[:1] == " " or not gap.isascii()):
        return None
    if joint["sign"] == "=" and not owned:
        return None
    link = Link.LOOSE if not owned else Link.FIELD if joint["sign"] or ":" in joint[0] else Link.SENTENCE
    if link is Link.SENTENCE and shape_of(value.text) <= Shape.WORD and not value.quoted:
        if not _names_one_secret(scan, label, value, verb):
            return None
    if link is Link.LOOSE and label.kind is Kind.PIN and len(gap) > 30:
        return None
    return judge(scan, label, value, link)


def _names_one_secret(scan: Scan, label: Label, value: Value, verb: str | None) -> bool:
    """Whether a plain word after "is" can be the value: "my password", but not "a password"."""
    before = scan.before(label.start, 40).split()[-4:]
    if not INDEFINITE.isdisjoint(before[-3:]) or verb in ("be", "are", "as"):
        return not INDEFINITE.intersection(before) and verb == "be" and label.qualifier in WIFI
    if verb in ("is", "was", "to", "'s", "’s", "remains", "lautet"):
        return label.word.isascii() or value.text.isascii()
    # No list of ours knows every adjective of other languages, so more is asked there.
    other_script = value.text.isascii() and label.word[0] > "\u036f"
    about = scan.lower[max(0, label.start - 12) : value.start]
    return other_script or value.text[0].isupper() or any(w in about for w in ("wifi", "wi-fi", "wlan"))


def _on_next_line(
    scan: Scan, label: Label, position: int, *, announced: bool, loose: bool = False
) -> Place | None:
    text = scan.text
    value = read_value(text, position)
    if not value:
        return None
    before = scan.before(label.start)
    words = _WORDS.findall(before)
    heading = len(words) <= 5 and ACTIONS.isdisjoint(words) and set(before).isdisjoint("(=,.{")
    shape = shape_of(value.text)
    link = Link.FIELD if heading and not loose else Link.LOOSE
    place = judge(scan, label, value, link if announced or shape <= Shape.NUMBER else min(link, Link.SENTENCE))
    if not place:
        return None
    end = max(place[1], value.after)
    if not _LINE_END.match(text, end) or text[end : end + 1] == "(":
        return place if heading and is_made_up(value.text) and label.qualifier and text[end] in " ," and not value.text.isupper() else None
    if shape > Shape.NUMBER:
        return place if announced or is_made_up(value.text) or value.text[0].isupper() else None
    if shape is Shape.NUMBER:
        return place
    return place if _is_word_under_label(scan, label, text[place[0] : place[1]], end, announced) else None


def _is_word_under_label(scan: Scan, label: Label, value: str, end: int, announced: bool) -> bool:
    """A title over a word is a saved password; in a menu or a list of words it is not."""
    if label.kind is not Kind.PASSWORD or "_" in value or "." in value:
        return False
    if " " in value and not (value.islower() and value.count(" ") >= 2 and scan.text[end : end + 1] != "."):
        return False
    if announced or label.qualifier in WIFI:
        return True
    last = _PARAGRAPH_END.match(scan.text, end)
    titled = scan.text[scan.line_start(label.start, 80) : label.end]
    return bool(last) and (value.islower() or bool(label.qualifier)) and (not titled.islower() or label.start == len(titled) - len(label.word))


def _before_label(scan: Scan, label: Label) -> Place | None:
    """The value in "482193 is your verification code"."""
    start = scan.line_start(label.start, 120)
    before = scan.lower[start : label.start]
    if (" is " not in before and " as " not in before) or label.kind is Kind.RANDOM:
        return None
    found = _VALUE_FIRST.search(scan.text, start, label.start)
    following = _WORDS.search(scan.lower, label.end, label.end + 20)
    if not found or (following and following[0] in TOPICS):
        return None
    value = read_value(scan.text, found.start(1))
    return judge(scan, label, value, Link.LOOSE) if value else None
