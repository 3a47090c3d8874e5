"""Whether a message refers to saved material. A bare "my" or "note" does not."""

from __future__ import annotations

import re
from functools import cache

from cortive_kit.text import fold

_THINGS = (
    "notes?|captures?|screenshots?|bookmarks?|clippings?|pdfs?|docs?|documents?|files?|articles?"
    "|recipes?|receipts?|invoices?|contracts?|itinerary|library|memos?|transcripts?|papers?"
)
_ENGLISH = (
    r"\bcortive\b",
    r"\b(?:i|we)(?:'ve|'d| have| had| just| once| recently| already)* "
    r"(?:saved|captured|bookmarked|clipped|noted|jotted|wrote down|written down|stored|scanned"
    r"|screenshott?ed|read (?:about|an?|some\w+))\b",
    r"\b(?:did|have|had) (?:i|we) (?:\w+ )?"
    r"(?:saved?|captured?|bookmark(?:ed)?|clip(?:ped)?|noted?|writ(?:e|ten)|read|stored?)\b",
    r"\bdo (?:i|we) have (?:anything|something|any \w+) (?:saved|on|about)\b",
    rf"\b(?:my|our) (?:[\w-]+ ){{0,3}}(?:{_THINGS})\b",
    rf"\b(?:that|those|saved) (?:[\w-]+ ){{0,3}}(?:{_THINGS}|pages?|links?|posts?) "
    r"(?:i|we|about|on|from)\b",
    r"\b(?:those|saved) (?:[\w-]+ ){0,3}(?:notes|captures|screenshots|pages|links)\b",
    r"\b(?:my|our|anything|something|was|is) saved\b|\bsaved (?:about|on|from|earlier|last)\b",
    r"(?<!take )(?<!make )(?<!write )(?<!some )\bnotes (?:on|about|from)\b",
    r"\b(?:i|we) read\b(?! that\b)",
    r"(?<!never )\b(?:remember|recall)\b(?! to\b)",
    r"\bremind me (?:about|of|what|where|when|which|who|how|why)\b",
)
_OTHERS = (
    r"gespeichert|notiert|meinen? notizen|erinnerst du|erinnere mich an",
    r"enregistre|sauvegarde|mes notes|souviens|rappelle[- ]moi (?:ce|la|le|quel)",
    r"\bguarde\b|guardad[oa]|guardei|salvei|mis notas|minhas (?:notas|anotacoes)",
    r"recuerdas|lembra\b",
    r"salvato|miei appunti|mie note|ti ricordi|opgeslagen|bewaard|mijn notities",
    r"sparade|sparat|mina anteckningar|\bgemt\b|lagret|zapisal|moje notatki|kaydettim|notlarim",
    r"сохран[ияе]|(?:мои|моих) замет|помнишь|αποθηκευσ|σημειωσεισ μου",
    r"保存|收藏|我的笔记|我的筆記|记得|記得|メモ|覚えて|저장|메모|기억",
)


@cache
def _patterns() -> re.Pattern[str]:
    return re.compile("|".join((*_ENGLISH, *_OTHERS)))


def cue(message: str) -> str:
    """The words that refer to saved material, or ""."""
    found = _patterns().search(" ".join(fold(message).split()))
    return found[0] if found else ""
