"""Describes each candidate of a passage by its look and its surroundings, for the score."""

from bisect import bisect_left
from collections.abc import Iterator

from ._candidates import Candidate, candidates
from ._cues import OF_LABELS, cue_of
from ._looks import Look
from ._neighbours import hints, read_words
from ._ordinary import GLUE
from ._patterns import rule, word_set
from ._scan import Scan
from ._shapes import is_ordinary
from ._vocabulary import Kind

_BEFORE = rule(
    r"""(?x)(?: (?P<start>\A[\s>*•-]*(?:\d\d?[.)]\ +)?) | (?P<amount>[$£€¥₹]\ ?|\d\ ?[x×]\ )
    | (?P<hash>[#№]|\bno\.?\ ) | (?P<colon>[:：][\s*]*) | (?P<dash>\ [-–—=>→]+\ +)
    | (?P<is>(?:\b(?:is|its|s|was|now|ist|lautet|est|es|é|è|är|er|to)|[是为は는은])[\ ,]*)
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
_LETTERS = rule(r"[^\W_]+")
_PARTS = rule(r"[A-Za-z][a-z]{2,}")
_AFTER_NAME = rule(r"\w [A-Z][A-Za-z]+ \Z")
# A login is a name, and a town is followed by a state's or an Indian postal code.
_OWN_FIELD = rule(r"(?im)^(?:log|sign) ?in: \Z|\b(?-i:[A-Z][a-z]+, (?:PIN|[A-Z]{2}))(?: code)? \Z")
_SYNTAX = rule(
    r"""(?x) [{};]\n | [\w\]]\( | => | == | :: | \w\ =\  | \w_\w+\. | </ | \\x | ['"],\s+['"] | ="
    | ``` | `\w[^`\n]*[ .(][^`\n]*` | \n\s*[$#>]\ [a-z]"""
)
_YEAR = rule(r"\D20\d\d\Z")
# Values without a digit are sought only in short notes, and not in plain sentences.
_JOTTING, _NOTE = 80, 250
_TAKE_WORDS = (Kind.PASSWORD, Kind.PASSWORDS, Kind.SEED)
_NEED_A_CUE = {
    "number": word_set("password pin code key lock recovery device login wifi"),
    "words": word_set("password wifi login recovery lock private service"),
    "hash": word_set("password key recovery login"),
}
# Looks so common that only a cue right before makes them worth a thought.
_EVERYWHERE = ("three digits", "round", "long number", "hex", "long word", "camel", "year")
_NEAR = ("for before, sentence", "for before, close", "for after, sentence")
_OPENS = ("pin", "code", "lock", "password")
_AMOUNT = ("after amount", "before counter", "before a unit")


def described(scan: Scan, start: int, end: int) -> Iterator[tuple[Candidate, list[str]]]:
    """Each candidate between `start` and `end`, with the names of what is true of it."""
    labels = scan.labels[bisect_left(scan.labels, (start,)) : bisect_left(scan.labels, (end,))]
    told = end - start > _JOTTING and scan.text.endswith((".\n", "!\n", "?\n"), start, end)
    wordy = any(label.kind in _TAKE_WORDS for label in labels)
    wordy = wordy or (end - start <= _NOTE and bool(labels or not told))
    if not wordy and scan.digits.find(b"0", start, end) < 0:
        return
    found = candidates(scan.text, start, end, wordy=wordy)
    if any(each.look.family in _NEED_A_CUE for each in found):
        cues = {*map(cue_of, _LETTERS.findall(scan.lower, start, end))}
        cues.update(OF_LABELS.get(label.kind, "") for label in labels)
        lacking = {family for family, needed in _NEED_A_CUE.items() if cues.isdisjoint(needed)}
        found = [each for each in found if each.look.family not in lacking]
    if not found:
        return
    passage, words = scan.text[start:end], read_words(scan, start, end, found, labels)
    syntax = [start + match.start() for match in _SYNTAX.finditer(passage)]
    sizes = [each.end - each.start for each in found if each.look.family != "words"]
    for each in found:
        outside = sum(not each.start <= at < each.end for at in syntax)
        facts = {*("syntax", "program")[:outside], *hints(words, bisect_left(words, (each.start,)))}
        facts.update(_layout(passage, each.start - start, each.end - start, each.look))
        if sizes.count(each.end - each.start) > 2:
            facts.add("one of several")
        if _is_possible(each.look, facts):
            family, name = each.look
            crossed = (f"{family}: {fact}" for fact in facts)
            yield each, [family, f"{family} {name}", *facts, *crossed]


def _is_possible(look: Look, facts: set[str]) -> bool:
    """What no sum of small hints may overrule."""
    # Manuals and programs are full of odd tokens, so there a cue must be near.
    if ("syntax" in facts or "many words" in facts) and facts.isdisjoint(_NEAR):
        return False
    if look.family in ("generated", "chosen"):
        return True
    if look.family == "words" and "syntax" in facts and "password just before" not in facts:
        return False
    stated = "after is" in facts and any(
        {f"{cue} first before", f"{cue} before, sentence"} <= facts for cue in ("name", "other")
    )
    if stated or "named otherwise" in facts:
        return False
    if look.family == "number" and not facts.isdisjoint(_AMOUNT):
        return False
    if look.name in _EVERYWHERE:
        return _is_introduced(look, facts)
    if look.name == "handle":
        return "for before, sentence" in facts or "for before, close" in facts
    if look.family == "named":  # as tags, files and products are too
        return "1 cues" in facts or (look.name == "two words" and "ends in a year" not in facts)
    needed = _OPENS if "many words" in facts else _NEED_A_CUE["number"]
    return look.family != "number" or any(f"{cue} around" in facts for cue in needed)


def _is_introduced(look: Look, facts: set[str]) -> bool:
    if look.name == "year":
        opens = "pin around" in facts or {"code around", "2 cues"} <= facts
        return opens and "before end" in facts and "after place" not in facts
    last = {"before end", "password before, sentence"} <= facts
    needs = {"three digits": {"pin around", "lock around"} & facts, "hex": "2 cues" in facts}
    return ("introduced" in facts or last) and bool(needs.get(look.name, True))


def _layout(passage: str, start: int, end: int, look: Look) -> Iterator[str]:
    value, above = passage[start:end], passage[:start].rpartition("\n")
    left, right = above[2], passage[end:].partition("\n")[0]
    before, after = _BEFORE.search(left[-12:].lower()), _AFTER.match(right)
    lead, tail = (before and before.lastgroup) or "word", (after and after.lastgroup) or "figure"
    if after and tail == "word" and after["word"].lower() in GLUE:
        tail = "glue"
    # A clipboard's title is the start of its text.
    alone = all(line.strip(" .…") in value for line in passage.split("\n"))
    parts = _PARTS.findall(value) if look.family in ("named", "chosen", "words") else ()
    cells = max(map((left + right).count, ",|\t;"))
    facts = {
        f"after {lead}": True,
        f"before {tail}": True,
        f"last, after {lead}": tail == "end",
        "alone": alone,
        f"alone, {look.name}": alone,
        "holds a cue": any(cue_of(part) or is_ordinary(part) for part in map(str.lower, parts)),
        "named otherwise": _OWN_FIELD.search(left[-40:]),
        "after a name": _AFTER_NAME.search(left[-24:]),
        "ends in a year": _YEAR.search(value),
        "long line": len(left + right) > 140,
        "foreign": not (left + right).isascii(),
        "reply": "?" in above[0][-80:] + left,
        "in a table": above[0] and cells > 1 and lead in ("glued", "slash"),
    }
    return (fact for fact, holds in facts.items() if holds)
