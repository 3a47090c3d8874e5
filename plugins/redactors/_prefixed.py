"""Matches a long run of key characters against the table of vendors."""

import re

from ._patterns import rule
from ._scan import Place
from ._vendors import FORMATS, MARKED_INSIDE, Format

_LONGEST_LEAD = 40
_LONGEST_KEY = 8192
# A key starts a word, or follows an escape such as \n or %3D.
_START = rule(r"(?:(?<![A-Za-z0-9])|(?<=\\[nt])|(?<=%[23][0AD]))(?=([\w.]{2}|1/))")
_WORD = rule(r"[A-Z]?[a-z]{3,}")
_FILLER = rule(r"(?i)x{6}|0{12}|your|placeholder|redacted")
_BY_START: dict[str, list[tuple[str, Format]]] = {}
for _format in FORMATS:
    for _prefix in _format.prefixes.split():
        _BY_START.setdefault(_prefix[:2], []).append((_prefix, _format))


def key_at(text: str, start: int, end: int, floor: int) -> Place | None:
    """The key that the run from `start` to `end` belongs to, if it begins at `floor` or later."""
    lead = max(floor, start - _LONGEST_LEAD)
    for opening in _START.finditer(text, lead, min(end - 10, start + 60)):
        for prefix, form in _BY_START.get(opening[1], ()):
            if text.startswith(prefix, opening.start()):
                stop = _end_of_key(text, opening.start(), prefix, form)
                if stop > start:
                    return opening.start(), stop
    around = text[lead : start + 120]
    for mark, pattern in MARKED_INSIDE:
        key = mark in around and re.compile(pattern, re.A).search(text, lead, start + 200)
        if key and key.start() < end and _is_key_text(key[0]):
            return key.span()
    return None


def _end_of_key(text: str, start: int, prefix: str, form: Format) -> int:
    """Where the key ends, or 0 if what follows the prefix is no key."""
    position = start + len(prefix)
    match = re.compile(f"[{form.alphabet}]*").match(text, position, position + _LONGEST_KEY)
    assert match
    body = match[0].rstrip(".")
    following = text[match.end() : match.end() + 1]
    if len(body) < form.shortest or (following.isalnum() and following.isascii()):
        return 0
    # In megabytes of base64 or hex, any two or three letters turn up.
    encoded = body.isupper() or not {"+", "/"}.isdisjoint((text[start - 1 : start], following))
    if encoded and len(prefix) < 4 and prefix.isalnum():
        return 0
    return position + len(body) if _is_key_text(body[:200]) else 0


def _is_key_text(body: str) -> bool:
    """Whether this is neither a name (sk-learn-estimators) nor a placeholder (ghp_xxxxxx)."""
    chunks = re.split(r"[-_.]", body)
    longest = max(chunks, key=len)
    if _FILLER.search(body) and (len(set(longest)) < 12 or "your" in body.lower().split("_")):
        return False
    if len(longest) >= 16 and (longest.islower() or longest.isupper() or longest.isdigit()):
        return True
    wordy = [chunk for chunk in chunks if chunk.isdigit() or _reads_as_words(chunk)]
    return sum(map(len, wordy)) + len(chunks) < 0.7 * len(body)


def _reads_as_words(chunk: str) -> bool:
    letters = chunk.rstrip("0123456789")
    if letters.isalpha() and (letters.islower() or letters.isupper()):
        return True
    words = _WORD.findall(letters)
    return letters.isalpha() and sum(map(len, words)) >= 0.9 * len(letters)
