"""Describes each candidate of a passage by its look and its surroundings, for the score."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from cortive_kit.text import is_concrete

from ._candidates import Candidate, candidates
from ._cues import OF_LABELS, cue_of, cues_in
from ._looks import Look
from ._neighbours import hints, read_words
from ._ordinary import GLUE
from ._patterns import rule, word_set
from ._remarks import PERHAPS, is_remark
from ._scan import Scan
from ._shapes import is_ordinary

_BEFORE = rule(
    r"""(?x)(?: (?P<start>\A[\s>*•-]*(?:\d\d?[.)]\ +)?) | (?P<amount>[$£€¥₹]\ ?|\d\ ?[x×]\ )
    | (?P<hash>[#№]|\bno\.?\ ) | (?P<colon>[:：][\s*]*) | (?P<dash>\ [-–—=>→]+\ +)
    | (?P<is>(?:\b(?:is|its?|s|was|now|be|u[mh]|ist|lautet|est?|é|è|är|er|to)|[是为は는은])[\ ,]*)
    | (?P<slash>\ [/|]\ ) | (?P<comma>,\ ) | (?P<bracket>\ \()
    | (?P<glued>[^\s"'`“*\u3000-\uffff]) )["'`“*]*\Z"""
)
_AFTER = rule(
    r"""(?x)["'`”*)]*(?: (?P<end>[.!]?\s*\Z)
    | (?P<counter>\ ?[年月日件个個名人元円号號次位米원년€%])
    | (?P<stop>[.,;!?]\ |\ [-–—(]|[^\0-\u058f]) | (?P<glued>\S) | \ +(?P<word>[^\W\d]+) )"""
)
# A digit beside a letter or a symbol, or enough digits for a list of codes.
_MIXTURE = re.compile(
    rb"0(?:[A-Za-z!@#$^&*]|(?<=[A-Za-z!@#^&*_]0)|(?<=[a-z][$]0)|(?<=[a-z][.-]0)|00[ -]?0000)"
)
_NUMBER = re.compile(rb"0[ -]?0[ -]?0")
_PARTS = rule(r"[A-Za-z][a-z]{2,}")
_SYNTAX = rule(
    r"""(?x) [{};]\n | [\w\]]\( | => | == | :: | [a-z]\ =\  | \w_\w+\. | </ | \\x | ['"],\s+['"]
    | =" | ``` | `\w[^`\n]*[ .(][^`\n]*` | \n\s*[$#>]\ [a-z]"""
)
# Values without a digit are sought only in short notes, and not in plain sentences.
_NOTE = 250
# In a page, "phone" or "account" is no reason to look at a number.
_OPENS = ("pin", "code", "lock", "password")
_NEED_A_CUE = {
    "number": word_set("password pin code key lock recovery device login wifi place enter service"),
    "word": word_set("password wifi"),
    "words": word_set("password wifi login recovery lock private service enter"),
    "hash": word_set("password key recovery login"),
}
# Looks so common that in a page only a cue right before makes them worth a thought.
_EVERYWHERE = ("three digits", "round", "long number", "hex", "camel", "year", "numbered")
_INTRODUCED = ("introduced", "told by lock", "told by password", "told by pin")
_NEAR = ("for before, sentence", "for before, close", "for after, sentence")
# In a manual, numbers are ports and standards, and names are hosts and products. "Key", "code" and
# "login" have other senses there, so only these can make either a secret.
_TOLD = ("password before, sentence", "called a password", "told by wifi", "told by mailbox")
_LOCKED = ("lock before, sentence", "lock after, sentence", "told by pin", "told by lock")
_TIES = {"number": _LOCKED, "named": _TOLD, "words": _TOLD, "word": _TOLD}
_LONG_NUMBERS = ("digit pair", "long number", "long digits")
_NAMES_A_CODE = [f"{cue} around" for cue in (*_OPENS, "wifi", "recovery", "key")]
_CELL_BREAK = rule(r"\t|\||[,;](?! )")


def described(
    scan: Scan, start: int, end: int, in_page: bool
) -> Iterator[tuple[Candidate, list[str]]]:
    """Each candidate between `start` and `end`, with the names of what is true of it."""
    labels = scan.labels[bisect_left(scan.labels, (start,)) : bisect_left(scan.labels, (end,))]
    mixed = _MIXTURE.search(scan.digits, start, end)
    counted = bool(labels) or _NUMBER.search(scan.digits, start, end)
    if not (mixed or counted or end - start <= _NOTE):
        return
    tokens = scan.lower[start:end].split()
    cues = {OF_LABELS.get(label.kind, "") for label in labels}.union(*map(cues_in, tokens))
    lacking = {family for family, needed in _NEED_A_CUE.items() if cues.isdisjoint(needed)}
    if in_page and cues.isdisjoint(_OPENS):
        lacking.add("number")
    wordy = "password" in cues or ("recovery" in cues and not in_page)
    wordy = wordy or (end - start <= _NOTE and ("words" not in lacking or _is_jotting(tokens)))
    if not (wordy or mixed or ((counted or "digit" in cues) and "number" not in lacking)):
        return
    found = candidates(scan, start, end, cues, wordy=wordy)
    if not (found := [each for each in found if each.look.family not in lacking]):
        return
    passage, words = scan.text[start:end], read_words(scan, start, end, found, labels)
    syntax = [start + match.start() for match in _SYNTAX.finditer(passage)]
    setting = ("markup", "much markup")[: in_page and scan.markup_around(start, end)]
    sizes = [each.end - each.start for each in found if each.look.family[:4] != "word"]
    for each in found:
        outside = sum(not each.start <= at < each.end for at in syntax)
        facts = {*("syntax", "program")[:outside], *setting}
        facts.update(hints(scan.text, words, bisect_left(words, (each.start,))))
        facts.update(_layout(passage, each.start - start, each.end - start, each.look))
        alike = sizes.count(each.end - each.start) > 2
        company = {"in a page": in_page, "among many": len(sizes) > 5, "one of several": alike}
        facts.update(filter(company.get, company))
        facts.update(_heading(passage, each.start - start))
        if _is_possible(each.look, facts):
            yield each, [f"look {each.look.family}", f"look {' '.join(each.look)}", *facts]


def _heading(passage: str, start: int) -> Iterator[str]:
    """What the head of its column hints at, if the value is a cell of a table."""
    rows = passage[:start].split("\n")
    column = len(_CELL_BREAK.findall(rows[-1]))
    width = column + len(_CELL_BREAK.findall(passage[start:].partition("\n")[0]))
    for cells in map(_CELL_BREAK.split, rows[:-1] if width else ()):
        if len(cells) == width + 1:
            cues = set().union(*map(cues_in, cells[column].lower().split())) or {"nothing"}
            yield from (f"headed by {cue}" for cue in cues)
            return


def _is_jotting(tokens: list[str]) -> bool:
    """Whether these are a few words, or else words that no grammar holds together."""
    return len(tokens) <= 3 or sum(map(GLUE.__contains__, tokens)) * 8 < len(tokens)


def _is_possible(look: Look, facts: set[str]) -> bool:
    """What no score may overrule."""
    if look.family in ("list", "seed") and "recovery around" in facts:
        return True
    # Manuals and programs are full of odd tokens, so there a cue must be near, and plain.
    cued = not facts.isdisjoint(_NEAR)
    if not cued and ("syntax" in facts or "many words" in facts):
        return False
    if "markup" in facts and look.family in _TIES and facts.isdisjoint(_TIES[look.family]):
        return False
    # Right after "password:", the labels have judged already that user.pw2 is a name in code.
    if look.family != "chosen" and {"holds a cue", "lead is password", "after colon"} <= facts:
        return False
    # A phone or a card has a PIN of a few digits. Any longer number of theirs is public.
    if look.name in _LONG_NUMBERS and facts.isdisjoint(_NAMES_A_CODE):
        return False
    if "in a page" not in facts or look.family not in _TIES:
        return look.name != "dated" or "1 cues" in facts  # Tags and albums are named so.
    if look.name in _EVERYWHERE or (look.family == "word" and look.name != "thing"):
        cued = not facts.isdisjoint(_INTRODUCED)
    return cued and "after glued" not in facts  # as a host's port is


def _layout(passage: str, start: int, end: int, look: Look) -> Iterator[str]:
    value = passage[start:end]
    left, right = passage[:start].rpartition("\n")[2], passage[end:].partition("\n")[0]
    before, after = _BEFORE.search(left[-12:].lower()), _AFTER.match(right)
    lead, tail = (before and before.lastgroup) or "word", (after and after.lastgroup) or "figure"
    # A clipboard's title is the start of its text.
    alone = all(line.strip(" .…") in value for line in passage.split("\n"))
    parts = _PARTS.findall(value) if look.family in ("named", "chosen", "words") else ()
    facts = {
        f"after {lead}": True,
        f"before {tail}": True,
        f"last, after {lead}": tail == "end",
        "alone": alone,
        "a reply": "?" in passage[max(0, start - 24) : start],
        "holds things": any(is_concrete(part.lower()) for part in parts),
        "like a remark": look.family == "word" and is_remark(value.lower(), PERHAPS),
        "ends in zero": value.endswith("0"),
        f"{min(len(value), 13)} long": look.family == "number",
        "holds a cue": any(cue_of(part) or is_ordinary(part) for part in map(str.lower, parts)),
    }
    return (fact for fact, holds in facts.items() if holds)
