"""Guesses the code page of text that is not Unicode.

charset-normalizer needs more text than a short note has, and the base install lacks it. So the
common code pages are tried first, by whether they give the words of some language.
"""

from __future__ import annotations

import codecs
import re
from collections import Counter
from collections.abc import Iterator

from .._contract.errors import KitError

_SAMPLE = 16384
_CONVINCING = 0.6
_WESTERN = (
    *("àâçèéêëîïôùûüœ", "äöüßé", "áéíñóúüºª", "àáâãçéêíóôõúºª", "àèéìòù", "åäöé", "åæøé"),
    *("áéëïóöüè", "áæðéíóöúýþ", "àçèéíïòóúü", "äõöüšž"),
)
_CENTRAL = ("áčďéěíňóřšťúůýž", "ąćęłńóśźż", "áéíóöőúüű", "čćđšž", "ăâîşţ", "áäčďéíĺľňóôŕšťúýž")
# The letters of each language beyond ASCII. Of two code pages that fit alike, the first wins.
_LATIN = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "cp1254": ("çğıöşüİâ",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
    "iso8859_2": _CENTRAL,
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
}
# The most frequent letters of each other alphabet.
_ALPHABETS = {
    "cp1251": "оеаинтсрвлкмдпуі",
    "cp1253": "αοιετσνηυρπκμςάέίό",
    "cp1255": "יוהלארתבמשנםע",
    "cp1256": "اليمونرتبةعدهف",
    "cp874": "านรอกเงมยลวดทสตะคบ\u0e31\u0e34\u0e35\u0e48\u0e49",
    "koi8_r": "оеаинтсрвлкмдпу",
    "cp866": "оеаинтсрвлкмдпу",
}
# For each East Asian code page: a standard that groups the everyday characters, and their range.
_IDEOGRAPHIC = {
    "cp932": ("euc_jp", b"\xb0", b"\xd0"),
    "gb18030": ("gb2312", b"\xb0", b"\xd8"),
    "cp949": ("euc_kr", b"\xb0", b"\xc9"),
    "cp950": ("big5", b"\xa4", b"\xc7"),
    "euc_jp": ("euc_jp", b"\xb0", b"\xd0"),
}
_BETWEEN_LETTERS = "’´–—…·\xa0\xad"
_BESIDE_WORDS = _BETWEEN_LETTERS + "‘‚“”„«»•€£¥¢§°±×÷½¼¾²³µ©®™¿¡№،؛؟"
_BEYOND_ASCII = re.compile(rb"[\x80-\xff]")
_PIECE = re.compile(r"(?:[^\W\d_²³¹½¼¾µ]|[\u0e31-\u0e4e])+|[^\x00-\x7f]")
# Western letters and signs where no Western language puts them: Czech, Turkish or Polish misread.
_MISPLACED = re.compile(
    r"\b[èð][a-z]|[ùì][a-z]|[a-z]þ|[a-z]{2}[³¿æø]\b|[a-z]{3}[êûîõ]\b|[^ aeiou]ð|ý.{0,3}ý|[a-z]{3}ý"
)


def guess(data: bytes) -> str:
    first = _BEYOND_ASCII.search(data)
    start = max(0, first.start() - 20) if first else 0
    lines = data[start : start + 64 * _SAMPLE].splitlines(keepends=True)
    sample = b"".join(line for line in lines if not line.isascii())[:_SAMPLE]
    fits = dict(_fits(sample))
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] >= _CONVINCING else _rare_code_page(data) or best


def _fits(sample: bytes) -> Iterator[tuple[str, float]]:
    """Each code page that can decode the sample, with how much of the result makes sense."""
    for name in (*_LATIN, *_IDEOGRAPHIC, *_ALPHABETS):
        try:
            text = codecs.getincrementaldecoder(name)().decode(sample, len(sample) < _SAMPLE)
        except UnicodeDecodeError:
            continue
        size = len(text) - len(text.encode("ascii", "ignore"))
        if name in _IDEOGRAPHIC:
            fit = _ideographs(text, name)
        else:
            words, signs = _words_and_signs(text)
            fit = signs + (_latin(words, name) if name in _LATIN else _alphabet(words, name))
            if name == "cp1252" and _MISPLACED.search(text):
                fit *= 0.99
        yield name, fit / max(size, 1)
        if fit == size and name == "cp1252":
            return


def _words_and_signs(text: str) -> tuple[Counter[str], int]:
    """The words beyond ASCII whose capitals are in order, and the number of well-placed signs."""
    words: Counter[str] = Counter()
    signs = 0
    for found in _PIECE.finditer(text):
        piece = found[0]
        if piece in _BESIDE_WORDS:
            around = text[found.start() - 1 : found.end() + 1]
            inside = len(around) == 3 and around[::2].isalpha()
            signs += piece in _BETWEEN_LETTERS or not inside
        elif piece[0].isalpha() and not piece.isascii() and _is_cased_well(piece):
            words[piece] += 1
    return words, signs


def _is_cased_well(word: str) -> bool:
    return word[1:] == word[1:].lower() or word.replace("ß", "").isupper()


def _latin(words: Counter[str], name: str) -> float:
    letters: Counter[str] = Counter()
    for word, count in words.items():
        accented = [letter for letter in word if not letter.isascii()]
        if len(accented) < len(word) or len(word) == 1:
            letters.update(accented * count)
    languages = [set(each + each.upper()) for each in _LATIN[name]]
    anywhere = set().union(*languages)
    # A borrowed word or a foreign name is less likely than the text's own letters, but no nonsense.
    return max(
        sum(count * (1 if c in own else 0.7 * (c in anywhere)) for c, count in letters.items())
        for own in languages
    )


def _alphabet(words: Counter[str], name: str) -> float:
    fit = 0.0
    for word, count in words.items():
        if not word.encode("ascii", "ignore"):
            capitals = 0.9 if word.isupper() else 1
            fit += count * capitals * sum(1 if c in _ALPHABETS[name] else 0.5 for c in word.lower())
    return fit


def _ideographs(text: str, name: str) -> float:
    standard, low, high = _IDEOGRAPHIC[name]
    fit = 0.0
    for run in re.finditer(r"[^\x00-\x7f]+", text):
        neighbours = text[run.start() - 1 : run.start()] + text[run.end() : run.end() + 1]
        if len(run[0]) == 1 and any(map(str.isalpha, neighbours)):
            continue  # An accented letter that swallowed the one after it.
        for character in run[0]:
            kana = "\u3041" <= character <= "\u30ff" and standard == "euc_jp"
            sign = "\u3000" <= character <= "\u3015" or "\uff01" <= character <= "\uff5e"
            everyday = low <= character.encode(standard, "ignore") < high
            fit += 1 if kana or sign or everyday or character in _BESIDE_WORDS else 0.2
    # Korean also reads as everyday Chinese, but only Korean has spaces, or five syllables in a row.
    is_korean = name == "cp949" and re.search("[가-힣] [가-힣]|[가-힣]{5}", text)
    return fit * (1.01 if is_korean else 1)


def _rare_code_page(data: bytes) -> str | None:
    try:
        from charset_normalizer import from_bytes
    except ImportError:
        raise KitError(
            'its encoding is unknown; save it as UTF-8, or try after pip install ".[files]"'
        ) from None
    found = from_bytes(data).best()
    return found.encoding if found else None
