"""Takes the quotation of earlier messages out of a reply."""

from __future__ import annotations

import re

# "On Monday, 4 March, Ann <ann@example.com> wrote:", in any language, and perhaps broken in two.
_DATE_OR_ADDRESS = re.compile(r"@|\d{4}|\d:\d\d|\bwrote:")
_OUTLOOK = re.compile(
    r"^(?:-{2,} ?(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original).*"
    r"|(?:_{10,}\s+)?\*?(?:From|Von|De|Van|Da|Från|Fra|Od) ?:.*\n"
    r"\*?(?:Sent|Date|Gesendet|Envoyé|Enviad[oa](?: e[lm])?|Verzonden|Inviato|Skickat|Sendt) ?:)",
    re.MULTILINE,
)
_CITATION = re.compile(r"""<blockquote[^<>]{0,500}?(?:type=["']?cite|gmail_quote)""", re.IGNORECASE)
_BLOCKQUOTE = re.compile(r"<(/?)blockquote\b[^<>]*>", re.IGNORECASE)


def without_history(text: str) -> str:
    """What is quoted under an attribution goes, and so does a closing quotation.

    A line that is quoted further down, to be answered point by point, stays.
    """
    if outlook := _OUTLOOK.search(text):
        text = text[: outlook.start()]
    kept: list[str] = []
    quoted: list[str] = []
    for line in text.split("\n"):
        if line.startswith(">") or (quoted and not line.strip()):
            quoted.append(line)
            continue
        if quoted and not _drop_attribution(kept):
            kept += quoted
        kept.append(line)
        quoted = []
    if quoted:
        _drop_attribution(kept)
    return "\n".join(kept)


def with_citations_marked(html: str) -> str:
    """Put one quoted line in the place of each citation, so that it goes as in plain text."""
    kept, start = [], 0
    while citation := _CITATION.search(html, start):
        kept += [html[start : citation.start()], "<p>&gt;</p>"]
        start, depth = len(html), 0
        for tag in _BLOCKQUOTE.finditer(html, citation.start()):
            depth += -1 if tag[1] else 1
            if not depth:
                start = tag.end()
                break
    return "".join([*kept, html[start:]])


def _drop_attribution(lines: list[str]) -> bool:
    end = len(lines)
    while end and not lines[end - 1].strip():
        end -= 1
    if not end or not lines[end - 1].rstrip().endswith((":", "：")):
        return False
    last, before = lines[end - 1], lines[end - 2] if end > 1 else ""
    is_broken = before.startswith(("On ", "Am ", "Le ", "El ", "Op ")) and len(before) > 50
    if not _DATE_OR_ADDRESS.search(before + last if is_broken else last):
        return False
    is_broken = is_broken and len(last) < 50 and bool(_DATE_OR_ADDRESS.search(before))
    lines[end - 1 - is_broken :] = [""]
    return True
