"""A label and a value in a sentence, with words or only a space between them."""

import re

from cortive_kit.text import is_concrete

from ._judging import Link, is_finished, judge
from ._next_line import NEXT_LINE, value_below
from ._ordinary import GLUE, INDEFINITE
from ._patterns import rule, word_set
from ._remarks import is_remark
from ._scan import Place, Scan
from ._shapes import Shape, is_code, is_made_up, shape_of
from ._values import Value, read_value
from ._vocabulary import TOPICS, VERBS, WIFI, Kind, Label

_REACH = 90
_ENGLISH_VERBS = word_set("is 's ’s was remains to")
_IS = ("'s", "’s")
_CHANGES = word_set("to as from auf на")
# Words for "is" that are other words in English.
_FALSE_FRIENDS = word_set("on er je es war era")
_JOINT = rule(
    r"""(?x)
    (?: (?:[ ,]|(?=['’]))
        (?P<verb>is|was|are|['’]s|be|remains|to\ be|to|as|from|ist|lautet|war|auf|est|c'est|sera
          |es|era|será|é|è|är|er|on|jest|je|este|adalah|là|это|будет|на|είναι|هي|هو|היא|है)
        (?:,?\ (?:i\ think,|i\ believe,|u[mh]\b,?|erm?\b,?))?
        (?:\ (?:now|still|\(still\)|just|simply|actually|currently|always|probably|maybe|either
          |literally|basically|apparently|something\ like
          |the\ (?:word|phrase)(?!\ (?:you|that|which|we|i)\b)
          |(?:set|changed|reset)\ to|jetzt|nun|maintenant|ahora|agora|теперь)){0,2}
        (?:\ ?[:：]|\.\.\.|(?=\s))
      | (?:改成了?|改为|改為|设为|设置为|就是|[是为為はがを는은가이]|คือ)[:：、]?
      | (?P<sign>[:：](?!//|:|\d\d\b)|=(?!=)|\ [-–—](?=\ )|[→👉]|->) )
    (?:\*{1,2}(?=\s)|</\w{1,10}>)?[ \t]{0,40}"""
)
_SENTENCE_END = rule(r"[.!?;](?:\s|\Z)|[。！？{}\0]")
# What says whose secret it is: "(wifi)", "for the guest network".
_OWNER = rule(
    r"""(?x)[*_]*\ ?
    (?: \([^()]*\) | （[^（）]*） | \[[^\[\]]*\] | \#?\d\d? | wi-?fi | wlan
      | (?:for|to|of|on|at|für|fürs|zum|vom|von|pour|du|de|del|della|di|da|do|para|per|voor|van
        |till|för|til|dla|для|от|к|untuk|của)
        \ (?:[^,:=()\[%]|://|'%'|,(?=\ \w+\ and\ ))+
      | (?:that\ (?:\w+\ )?|(?:i|we|you|he|she|they)\ )(?:use|used|set|chose|picked|gave|agreed|ask)
        (?:\ \w+){0,5} )
    [*_ ]*"""
)
_ASIDE = rule(r", (?:which|[^,]*\b(?:i|me|you|it)\b[^,]*),?\Z")
# The word that a label qualifies, as in "password policy", unless it leads on to a value.
_TOPIC = rule(r" (?!reset to )([^\W_]++)(?![-#_@])")
_CHANGED = rule(r"\b(?:chang|set|reset|updat|switch|rotat|änder|смени|измени|поменя)")
_SPACE = rule(
    r" #(?=\d+\b)| (?:[Nn]o\.?|number) (?=\d)|(?:[*_]{1,2}|[\]#]| /| [057])?[ \t]{1,40}"
    r"|(?<=[^\0-\u058f])"
)
_NETRC = rule(r"(?:\n|\A|\. )(?:machine [\w.-]+|default)\s+(?:(?:login|account) \S+\s+){1,2}\Z")
_SIGNING_IN = rule(r"\b(?:connect|join|log ?in|sign ?in|unlock|open)\b")
_DIRECTIVES = word_set("requirepass masterauth rootpw storepass keypass")


def value_in_sentence(scan: Scan, label: Label, end: int) -> Place | None:
    if below := NEXT_LINE.match(scan.text, end):
        return value_below(scan, label, below.end(), announced=False)
    topic = _TOPIC.match(scan.lower, end, end + 24)
    if topic and topic[1] in TOPICS and (topic[1], label.kind) != ("number", Kind.PIN):
        return None
    return _after_space(scan, label, end) or _after_words(scan, label, end)


def _after_space(scan: Scan, label: Label, end: int) -> Place | None:
    """A value with next to nothing before it, as in SQL, .netrc, an option or a hasty note."""
    space = _SPACE.match(scan.text, end)
    value = space and read_value(scan.text, space.end())
    if not space or not value or value.text in GLUE:
        return None
    bare = label.kind is Kind.PASSWORD and not space[0].strip()
    if not (bare and _takes_next_word(scan, label, value)):
        return judge(scan, label, value, Link.LOOSE)
    # The setting itself says where the value ends, as quotes do.
    return judge(scan, label, value._replace(quoted=True), Link.SENTENCE)


def _takes_next_word(scan: Scan, label: Label, value: Value) -> bool:
    before = scan.before(label.start)
    if value.quoted:
        mentioned = scan.text[value.start - 1] == "`" or label.qualifier == "your"
        mentioned = mentioned or is_remark(value.text)
        return not mentioned and (scan.text[value.start].isalnum() or value.text[1:2].isalpha())
    name = before.rpartition(" ")[2]
    if name.startswith("--"):
        described = scan.text[label.end : value.start] != " " or value.text.isupper()
        last = scan.text[value.after : value.after + 2] in ("", " -", " |", " <", " >", " \\")
        ended = last or scan.text[value.after] == "\n" or not value.text.isalpha()
        return ended and not (described or label.qualifier in VERBS or is_remark(label.qualifier))
    if label.word in _DIRECTIVES or before.startswith(("machine ", "env ")):
        return len(before.split()) < 3 or not value.text.isalpha() or label.word[0] == "p"
    earlier = scan.lower[max(0, label.start - 160) : label.start].rpartition("\f")[2]
    if "login " in earlier and _NETRC.search(earlier):
        return True
    word = value.text.lower()
    about = word in TOPICS or is_remark(word) or scan.text[label.start].isupper() or is_code(word)
    signs_in = label.qualifier in ("with", "using") and _SIGNING_IN.search(before)
    return bool(signs_in) and not about and is_finished(scan.text, value.end)


def _after_words(scan: Scan, label: Label, end: int) -> Place | None:
    lower = scan.lower
    line_end = scan.line_end(end, _REACH)
    stop = _SENTENCE_END.search(lower, end, line_end)
    limit = stop.start() if stop else line_end
    for count, joint in enumerate(_JOINT.finditer(lower, end, limit + 1)):
        if place := _after_joint(scan, label, lower[end : joint.start()], joint):
            return place
        if joint["sign"] or count == 3:
            return None
    return _below_title(scan, label, end, line_end)


def _below_title(scan: Scan, label: Label, end: int, line_end: int) -> Place | None:
    """The value under "Password for Netflix"."""
    title = _OWNER.fullmatch(scan.lower, end, line_end) and scan.text.count(" ", end, line_end) < 7
    below = title and NEXT_LINE.match(scan.text, line_end)
    return value_below(scan, label, below.end(), announced=False) if below else None


def _after_joint(scan: Scan, label: Label, gap: str, joint: re.Match[str]) -> Place | None:
    link = _link(scan, label, gap, joint)
    if link is None:
        return None
    if below := NEXT_LINE.match(scan.text, joint.end()):
        promised = bool(joint["sign"]) or ":" in joint[0]
        place = value_below(scan, label, below.end(), announced=promised)
        found = scan.text[slice(*place)] if place else ""
        sure = (link is Link.FIELD and " -" not in found) or is_made_up(found)
        return place if sure else None
    value = read_value(scan.text, joint.end())
    if not value:
        return None
    plain = link is Link.SENTENCE and not value.quoted and shape_of(value.text) <= Shape.WORD
    if plain and not _names_one_secret(scan, label, value, joint["verb"]):
        return None
    return judge(scan, label, value, link)


def _link(scan: Scan, label: Label, gap: str, joint: re.Match[str]) -> Link | None:
    """How far the words between a label and a verb or a sign leave the two tied together."""
    verb = joint["verb"]
    gap = _ASIDE.sub("", gap) if verb else gap
    direct = gap.strip("*_ ") in ("", "will", "should", "code", "number")
    owned = direct or bool(_OWNER.fullmatch(gap))
    english = label.word[0] == "p" or label.word in ("key", "token", "secret", "code")
    if verb in _CHANGES and english:
        changed = len(gap) < 40 and _CHANGED.search(scan.before(label.start) + gap)
        near = owned or gap.endswith(("changed", "set", "updated"))
        return (Link.SENTENCE if verb == "to" and near else Link.LOOSE) if changed else None
    in_brackets = ")" in gap.partition("(")[0]
    # A label in brackets says nothing of the list that goes on outside, nor one before an owner.
    if (joint["sign"] == " -" and in_brackets) or (verb in _IS and gap):
        return None
    if joint["sign"] == "=" and gap[-1:].isalpha() and gap.count(" ") > 1:  # another name's sign
        return None
    if verb in _FALSE_FRIENDS and english and (verb == "on" or not owned):
        return None
    if owned and (direct or not joint["sign"] or len(gap.split()) < 7):
        return Link.FIELD if joint["sign"] or ":" in joint[0] else Link.SENTENCE
    in_prose = (gap[:1] in " ," and joint[0] != ":" and "[" not in gap) or not gap.isascii()
    reach = _REACH if label.kind <= Kind.KEY else 25
    return Link.LOOSE if in_prose and joint["sign"] != "=" and len(gap) <= reach else None


def _names_one_secret(scan: Scan, label: Label, value: Value, verb: str | None) -> bool:
    """Whether a plain word after "is" can be the value: "my password", but not "a password"."""
    before = scan.before(label.start, 40).split()[-3:]
    if not INDEFINITE.isdisjoint(before) or verb in ("be", "to be", "are"):
        return False
    english = label.word[0] == "p" or label.word.endswith(("key", "word", "answer"))
    english = verb in _ENGLISH_VERBS and (english or label.qualifier in WIFI)
    # No list of ours knows every adjective of other languages, so the score has the rest.
    other_script = max(value.text) < "\u036f" < label.word[0]
    return english or other_script or verb == "lautet" or is_concrete(value.text.lower())
