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
from ._scan import Scan
from ._shapes import is_ordinary

_BEFORE = rule(
    r"""(?x)(?: (?P<start>\A[\s>*•-]*(?:\d\d?[.)]\ +)?) | (?P<amount>[$£€¥₹]\ ?|\d\ ?[x×]\ )
    | (?P<hash>[#№]|\bno\.?\ ) | (?P<colon>[:：][\s*]*) | (?P<dash>\ [-–—=>→]+\ +)
    | (?P<is>(?:\b(?:is|its?|s|was|now|be|u[mh]|ist|lautet|est?|é|è|är|er|to)|[是为は는은])[\ ,]*)
    | (?P<slash>\ [/|]\ ) | (?P<comma>,\ ) | (?P<bracket>\ \()
    | (?P<with>\b(?:with|using|mit|avec|con|com|met|and|or)\ )
    | (?P<place>\b(?:in|on|at|for|of|from|by|since|the|a|an|my|our|your|about|than|à|um|am)\ )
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
# A login is a name, and a town is followed by a state's or an Indian postal code.
# The last digits of a masked number are meant to be seen.
_OWN_FIELD = rule(
    r"(?im)^(?:log|sign) ?in: \Z|\b(?-i:[A-Z][a-z]+, (?:PIN|[A-Z]{2}))(?: code)? \Z|[*•x]{4}[ -]?\Z"
)
_SYNTAX = rule(
    r"""(?x) [{};]\n | [\w\]]\( | => | == | :: | [a-z]\ =\  | \w_\w+\. | </ | \\x | ['"],\s+['"]
    | =" | ``` | `\w[^`\n]*[ .(][^`\n]*` | \n\s*[$#>]\ [a-z]"""
)
_IN_CODE = rule(r"[a-z]_[a-z]| --?[a-z]| /[a-z]+/|\w=")
_YEAR = rule(r"\D20\d\d\Z")
# Values without a digit are sought only in short notes, and not in plain sentences.
_NOTE = 250
_PARAGRAPH = 2000
# In more than a few words, "phone" or "account" is no reason to look at a number.
_FEW_WORDS, _OPENS = 24, ("pin", "code", "lock", "password")
_NEED_A_CUE = {
    "number": word_set("password pin code key lock recovery device login wifi"),
    "words": word_set("password wifi login recovery lock private service"),
    "hash": word_set("password key recovery login"),
}
# Looks so common that only a cue right before makes them worth a thought.
_EVERYWHERE = ("three digits", "round", "long number", "hex", "camel", "year", "numbered")
_INTRODUCED = ("introduced", "told by lock", "told by password", "told by pin")
_NEAR = ("for before, sentence", "for before, close", "for after, sentence")
_CUED = (*_NEAR, "for before, far", "device before, sentence", "device before, close")
# In a manual, numbers are ports and standards, and names are hosts and products. "Key", "code" and
# "login" have other senses there, so only these can make either a secret.
_TOLD = ("password before, sentence", "called a password", "told by wifi", "told by mailbox")
_LOCKED = ("lock before, sentence", "lock after, sentence", "told by pin", "told by lock")
_TIES = {"number": _LOCKED, "named": _TOLD, "words": _TOLD}
_OF_A_NAME = ("after glued", "claimed by a name")  # a host's port, RFC 6238
_LONG_NUMBERS = ("digit pair", "long number", "long digits")
_NAMES_A_CODE = [f"{cue} around" for cue in (*_OPENS, "wifi", "recovery", "key")]
_SET_APART = [f"last, after {lead}" for lead in ("start", "colon", "dash", "slash", "is", "comma")]
_TIE = rule(r"(?:told by|after) \w+")
_AMOUNT = ("after amount", "before counter", "before a unit")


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
    if len(tokens) > _FEW_WORDS and cues.isdisjoint(_OPENS):
        lacking.add("number")
    wordy = "password" in cues or ("recovery" in cues and not in_page)
    wordy = wordy or (end - start <= _NOTE and ("words" not in lacking or _is_jotting(tokens)))
    if not (wordy or mixed or (counted and "number" not in lacking)):
        return
    found = candidates(scan, start, end, cues, wordy=wordy)
    found = [each for each in found if each.look.family not in lacking]
    if not (found := [each for each in found if not (in_page and _counts_on(scan.text, each))]):
        return
    passage, words = scan.text[start:end], read_words(scan, start, end, found, labels)
    syntax = [start + match.start() for match in _SYNTAX.finditer(passage)]
    setting = ("markup", "much markup")[: in_page and scan.markup_around(start, end)]
    sizes = [each.end - each.start for each in found if each.look.family != "words"]
    for each in found:
        outside = sum(not each.start <= at < each.end for at in syntax)
        facts = {*("syntax", "program")[:outside], *setting}
        facts.update(hints(scan.text, words, bisect_left(words, (each.start,))))
        facts.update(_layout(passage, each.start - start, each.end - start, each.look))
        alike = sizes.count(each.end - each.start) > 2
        company = {"in a page": in_page, "among many": len(sizes) > 5, "one of several": alike}
        facts.update(filter(company.get, company))
        # A cue means more where a verb or a sign ties the value to it.
        facts.add(", ".join(sorted(filter(_TIE.fullmatch, facts), reverse=True)))
        if _is_possible(each.look, facts):
            # Most things are not on our list, so the score must not learn to rely on it.
            facts.discard("holds things")
            family, name = each.look
            crossed = (f"{family}: {fact}" for fact in facts if "=" not in fact)
            yield each, [family, f"{family} {name}", *facts, *crossed]


def _counts_on(text: str, candidate: Candidate) -> bool:
    """Whether it numbers a line or a paragraph, as the line with the number before it shows."""
    number = text[candidate.start : candidate.end]
    if not number.isdecimal() or text[candidate.start - 1] != "\n":
        return False
    return f"\n{int(number) - 1} " in text[max(0, candidate.start - _PARAGRAPH) : candidate.start]


def _is_jotting(tokens: list[str]) -> bool:
    """Whether these are a few words, or else words that no grammar holds together."""
    return len(tokens) <= 3 or sum(map(GLUE.__contains__, tokens)) * 8 < len(tokens)


def _is_part_of_page(look: Look, facts: set[str]) -> bool:
    """Manuals and programs are full of odd tokens, so there a cue must be near, and plain."""
    if ("syntax" in facts or "many words" in facts) and facts.isdisjoint(_NEAR):
        return True
    if "in a page" not in facts or look.family not in _TIES:
        return False
    named = not facts.isdisjoint(_OF_A_NAME) if look.family == "number" else "in code" in facts
    return named or ("markup" in facts and facts.isdisjoint(_TIES[look.family]))


def _is_possible(look: Look, facts: set[str]) -> bool:
    """What no sum of small hints may overrule."""
    if look.family in ("list", "seed") and "recovery around" in facts:
        return True
    if _is_part_of_page(look, facts):
        return False
    if look.family in ("generated", "chosen"):
        return True
    # A word in a sentence is not a value: words count only where they are set apart from it.
    if look.family == "words" and (facts.isdisjoint(_SET_APART) or "syntax" in facts):
        return look.name == "joined" and ("holds things" in facts or "in a page" not in facts)
    # Right after "password:", the labels have judged already that user.pw2 is a name in code.
    if "named otherwise" in facts or {"holds a cue", "told by password, after colon"} <= facts:
        return False
    # A cue in a later sentence says nothing of the number in a title such as "Note 4821".
    if look.family == "number" and (facts.isdisjoint(_CUED) or not facts.isdisjoint(_AMOUNT)):
        return False
    # A phone or a card has a PIN of a few digits. Any longer number of theirs is public.
    if look.name in _LONG_NUMBERS and facts.isdisjoint(_NAMES_A_CODE):
        return False
    if look.name in _EVERYWHERE or (look.name == "coined" and "in a page" in facts):
        return not facts.isdisjoint(_INTRODUCED) and (look.name != "hex" or "2 cues" in facts)
    if look.name in ("handle", "coined"):
        return not facts.isdisjoint(_NEAR)
    # Tags, files and products are named with a word and a number too.
    chosen = look.name == "two words" and "ends in a year" not in facts
    chosen = chosen or {"last, after start", "holds things"} <= facts
    return look.family != "named" or chosen or "1 cues" in facts


def _layout(passage: str, start: int, end: int, look: Look) -> Iterator[str]:
    value = passage[start:end]
    left, right = passage[:start].rpartition("\n")[2], passage[end:].partition("\n")[0]
    before, after = _BEFORE.search(left[-12:].lower()), _AFTER.match(right)
    lead, tail = (before and before.lastgroup) or "word", (after and after.lastgroup) or "figure"
    if after and tail == "word" and after["word"].lower() in GLUE:
        tail = "glue"
    # A clipboard's title is the start of its text.
    alone = all(line.strip(" .…") in value for line in passage.split("\n"))
    parts = _PARTS.findall(value) if look.family in ("named", "chosen", "words") else ()
    facts = {
        f"after {lead}": True,
        f"before {tail}": True,
        f"last, after {lead}": tail == "end",
        "alone": alone,
        "in code": _IN_CODE.search(left[-60:]),
        f"alone, {look.name}": alone,
        "holds a cue": any(cue_of(part) or is_ordinary(part) for part in map(str.lower, parts)),
        "holds things": any(is_concrete(part.lower()) for part in parts),
        "named otherwise": _OWN_FIELD.search(left[-40:]),
        "ends in a year": _YEAR.search(value),
    }
    return (fact for fact, holds in facts.items() if holds)
