"""Finds the sentences of a message that are the user's own words, not code or pasted material."""

from __future__ import annotations

import re
from collections.abc import Iterator

_FENCE = re.compile(r"(```|~~~).*?(?:\1|\Z)", re.DOTALL)
# Agents wrap recalled text and their own notices in tags, and hand them over as the user's.
_TAGGED = re.compile(r"^[ \t]*<([a-zA-Z][\w-]{2,40})[^<>\n]{0,200}>.*?(?:</\1>|\Z)", re.S | re.M)
_NOTICE = re.compile(r"\s*\[(?:[A-Z]{4,}|System\b)")
_NOT_PROSE = re.compile(r" {4}(?!\s*[-*•] )|\t|\s*(?:>|\$ |#|//|\|)")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")
_PIECE = re.compile(r'"[^"]{0,600}"|“[^“”]{0,600}”|`[^`]{0,600}`|[.!?।؟] |[。！？] ?')
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|Dr|Mr|Mrs|Ms|Prof|St|approx|incl)$")
_HANDLING = re.compile(
    r"\b(?:translat|rewrit|rephras|paraphras|proofread|summari[sz]|classif|categori[sz]|correct"
    r"|edit\b|polish|improv|shorten|expand|continu|complet|convert|extract|analy[sz]|identif"
    r"|detect|predict|rate\b|grade|label|decid|determin|evaluat|review|check|fix\b|reply|respond"
    r"|answer|explain|given\b|prepare|turn\b|make\b|find\b|tell\b|write\b|generat|suggest|read\b)",
    re.IGNORECASE,
)
_MATERIAL = re.compile(
    r"\b(?:following|below|given|sentences?|paragraphs?|text|passage|essay|e-?mail|letter|tweet"
    r"|post|message|review|dialogue|conversation|transcript|article|story|poem|bio|statement"
    r"|utterance|grammar|spelling|lyrics|quote|this(?=[:.]| (?:in)?to | in |$))\b",
    re.IGNORECASE,
)
_REPORTED = re.compile(
    r"(?<!\bi )(?<!\bwe )\b(?:sa(?:id|ys)|wr(?:ote|ites)|reads|texted|told me|replied|asked)"
    r"(?: this)?(?::|,? [\"“])",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"(?:btw|by the way|and remember|also,? (?:please )?remember|unrelated)\b", re.IGNORECASE
)
_REMEMBER = re.compile(r"(?:\w+,? )?remember\b", re.IGNORECASE)
_COLON = re.compile(r":(?= |$)")
_LONGEST = 500


def passages(message: str) -> Iterator[list[str]]:
    """The user's runs of sentences, as typed but for spacing and outer quotes.

    After "Translate this:" or "She wrote:", only an aside such as "By the way" is one's own.
    """
    if _NOTICE.match(message):
        return
    prose = _TAGGED.sub("\n", _FENCE.sub("\n", _unquoted(message))).splitlines()
    own: list[str] = []
    pasted = False
    for line in (line for line in prose if not _NOT_PROSE.match(line)):
        announced = False
        for sentence in split(_BULLET.sub("", " ".join(line.split()))):
            announced = announced or _announces_material(sentence)
            hands_over = _REPORTED.search(sentence) or (announced and _COLON.search(sentence))
            if pasted:
                yield from [[sentence]] if _ASIDE.match(sentence) else []
            elif hands_over and not _REMEMBER.match(sentence):
                # The colon keeps the introduction from being picked itself.
                own.append(f"{sentence[: hands_over.end() - 1]}:")
            else:
                own.append(sentence)
            pasted = pasted or bool(hands_over)
        pasted = pasted or announced
    yield own


def is_statement(sentence: str) -> bool:
    return len(sentence) <= _LONGEST and not re.search(r"[?？؟].{0,2}$|[:：]$", sentence)


def _unquoted(message: str) -> str:
    """A quotation among other words is someone else's; a message that is all one is the user's."""
    whole = re.fullmatch(r"""\s*(?:["“]([^"“”]+)["”]|['‘](.+)['’])\s*""", message)
    return whole[1] or whole[2] if whole else message


def _announces_material(sentence: str) -> bool:
    if re.match(r"(?i)(?:i|we|my|our|always|never|remember|from now)\b", sentence):
        return False
    handles = _HANDLING.search(sentence[:40]) and _MATERIAL.search(sentence)
    return bool(handles or re.search(r"(?i)\b(?:the|are|be) (?:given|provided)\b", sentence))


def split(line: str) -> Iterator[str]:
    """A full stop inside a quotation, or after an abbreviation, ends no sentence."""
    start = 0
    for piece in _PIECE.finditer(line):
        at = piece.start()
        if piece[0][0] in ".!?।؟。！？" and not _ABBREVIATION.search(line, max(at - 8, 0), at):
            yield line[start : at + 1]
            start = piece.end()
    if line[start:]:
        yield line[start:]
