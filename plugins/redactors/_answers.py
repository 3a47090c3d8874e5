"""Reads the answers to security questions, which are plain words and known only by their place."""

from collections.abc import Iterator

from ._patterns import rule, word_set
from ._scan import Place, Scan
from ._shapes import is_ordinary
from ._vocabulary import Kind, Label

_REACH = 160
_SAYS_ANSWER = "answer|answered|antwort|réponse|respuesta|resposta|risposta|ответ"
# A sign, a question's mark or a verb; and then up to four words that end their clause.
_ANSWER = rule(
    rf"""(?xi)(?: \?["”)]?(?:\ ?[-–—:=>→|]+)? | \?\n(?![^\n]*[:?]) | [:：=→\t] | \ [-–—|]\  | ->
      | \?\n(?-i:[A-Z][a-z]+):(?:\ it['’]s)?(?=\ (?-i:[A-Z]))(?!\ it['’]s)  # the next speaker
      | (?:{_SAYS_ANSWER}|name|pet|place|question|\)),?\ (?:is|was|it['’]s|ist|lautet|est|es)
      | \b(?:{_SAYS_ANSWER}|put|said|is)(?=\ (?-i:[A-Z"“'])) | (?<=pet|ame)\ \((?=(?-i:[A-Z])) )
    [ *]*+["“'«]?([^\W_][\w'’/-]*+(?:(?:(?<=\bst)\.)?\ (?!and\b|for\b|if\b|but\b)[\w'’]++){{0,3}})
    ["”'»*]*+(?=\ ?(?:[\n.,;()|]|\Z|[-–—/]\ |and\ |for\ |if\ |but\ ))"""
)
_ANSWER_FOLLOWS = rule(rf"\W{{1,3}}(?:{_SAYS_ANSWER}|a:)")
_HEADER_ENDS = rule(r"[^\n]{0,200}\n\| ?:?--")
_MOTHERS = rule(r"\b(?:mother|m[uo]m)")
_QUESTION_WORDS = word_set("""
    name pet maiden school teacher car street city town born birth place favourite favorite friend
    first mother mother's father job memorable question questions what which who
""")
_ASKS = rule(rf"\?|\b(?:{'|'.join(sorted(_QUESTION_WORDS))}|{_SAYS_ANSWER})\b[^|]*\Z")


def answers(scan: Scan, label: Label) -> Iterator[Place]:
    """The answer to each question under a heading, or to one usual question and its fellows."""
    if label.word.startswith("maiden") and not _MOTHERS.search(scan.before(label.start, 12)):
        return
    first = next(_from(scan, label.end, label.start), None)
    if label.kind is Kind.ANSWERS:
        # A sentence that only mentions such questions heads no list of answers.
        rest = scan.text[label.end : scan.line_end(label.end, _REACH)]
        leads_on = ":" in rest or (first and first[0] < label.end + len(rest))
        in_prose = rest[:1] == "?" or (len(scan.before(label.start).split()) > 6 and not leads_on)
        yield from () if in_prose else _from(scan, label.end, label.start)
    elif first and first[0] - label.end < 30 and ". " not in scan.text[label.end : first[0]]:
        yield first
        # The lines around it that ask in the same way are questions too.
        sign = scan.text[label.end : first[0]].split()[-1:]
        if sign and sign[0][-1] in "?→":
            start = max(0, label.start - _REACH)
            start = max(start, scan.text.rfind("\f", start, label.start) + 1)
            others = _from(scan, start, start)
            yield from (place for place in others if sign[0][-1] in scan.before(place[0], 3))


def _from(scan: Scan, position: int, floor: int) -> Iterator[Place]:
    while answer := _ANSWER.search(scan.text, floor, position + _REACH):
        gap = scan.text[position : answer.start(1)]
        if "\f" in gap or gap.count("\n") > 4 or answer.end() == position + _REACH:
            return
        # In a table, an answer stands beside its question.
        if answer[0].startswith(" |") and not _ASKS.search(scan.before(answer.start())):
            return
        words = answer[1].lower().split()
        asks = words[0] in _QUESTION_WORDS or (words[-1] in _QUESTION_WORDS and answer[1].islower())
        remark = is_ordinary(words[0]) and not (answer[1].istitle() and len(words) > 1)
        remark = remark or _HEADER_ENDS.match(scan.text, answer.end()) is not None
        if not (asks or remark or _ANSWER_FOLLOWS.match(scan.lower, answer.end())):
            yield answer.span(1)
            position = answer.end(1)
        floor = answer.end(1)
