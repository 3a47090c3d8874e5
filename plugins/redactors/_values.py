"""Reads the value at a position: where it starts and ends, less quotes, marks and punctuation."""

from typing import NamedTuple

from ._patterns import rule
from ._scan import Place

WORD = rule(r"[^\W\d_]+")
_LONGEST_QUOTED = 8192
_FIRST_LOOK = 200
_CLOSERS = {
    '"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "„": "“", "«": "»", "「": "」", "『": "』",
    "【": "】", '\\"': '\\"', '"""': '"""', "```": "```", "``": "``", "&quot;": "&quot;", "”": "”",
    "'''": "'''", "»": "«",
}  # fmt: skip
_OPENING = rule(
    r"""(?x)
    (?P<marks>(?:\*\*?|__?|~~|==)(?![*_])|(?:<(?:b|i|em|strong|code|span|tt|kbd)\b[^<>]{0,80}>)+)?
    (?:(?:[bruNf@]|\$)(?=["']))?
    (?P<quote>\"\"\"|'''(?!')|`{1,3}|\\"|&quot;|["'“”‘„«»「『【])?
    """
)
_UNSPACED = r"\u0e00-\u0e7f\u3000-\u30ff\u4e00-\u9fff\uac00-\ud7af\uff00-\uffef"
# A value in Latin letters ends where Chinese, Japanese, Korean or Thai goes on. Compiling those
# ranges is slow, so only text beyond ASCII asks for it.
_TOKEN = rule(r"\S+")
_LATIN_TOKEN = rule(
    rf"[a-z]+[\u4e00-\u9fff]{{1,3}}[0-9]+(?!\S)|[^\s{_UNSPACED}]+|[^\s、。，；！？（）]+"
)
_UNSPACED_LETTER = rule(f"[{_UNSPACED}]")
_MARKUP_END = rule(
    r"</\w|&(?:quot|[lr][sd]quo|nbsp|[lg]t);|<br\b|\\[nr](?![a-z])|\\n\w+[:=]|[\"'],\s*[\"']|[,;]\w{2,20}[=:]\S|—|\)”"
)
_SLOT = rule(r"<[^<>\n]{1,60}>(?!\w)|\[[^\[\]\n]{1,60}\](?!\w)")
_EMPHASIS_ENDS = rule(r"[^*]*\*\*|[a-zà-ÿ]+[.!?]\*")
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}
_CLAUSE = rule(r"(?: [^\s(\[#|/<—–-]\S{0,60}){1,11}")


class Value(NamedTuple):
    """`after` is where the text goes on, past any closing quote."""

    start: int
    end: int
    text: str
    quoted: bool
    after: int

    @property
    def place(self) -> Place:
        return self.start, self.end


def read_value(text: str, start: int, stops: tuple[str, ...] = ()) -> Value | None:
    """The quoted text or the single word at `start`. A word also ends at any of `stops`."""
    opening = _OPENING.match(text, start)
    assert opening
    if opening["quote"] and (value := _quoted(text, opening.end(), _CLOSERS[opening["quote"]])):
        return value
    if marks := opening["marks"]:
        closer = "</" if marks[0] == "<" else marks
        value = _quoted(text, opening.end("marks"), closer)
        if value and (closer == "</" or not text[value.after : value.after + 1].isalnum()):
            # Emphasis shows where a value ends, but does not say that it is one.
            return value._replace(quoted=False)
    if slot := _SLOT.match(text, start):
        return Value(start, slot.end(), slot[0], False, slot.end())
    return _bare(text, opening.end() if opening["quote"] else start, stops)


def _quoted(text: str, start: int, closer: str) -> Value | None:
    end = text.find(closer, start, start + _LONGEST_QUOTED)
    for _ in range(8):
        escaped = end > start and text[end - 1] == "\\" and text[end - 2] != "\\"
        if not escaped and not (end > start and closer == "'" and text.startswith("''", end)):
            break
        further = text.find(closer, end + (1 if escaped else 2), start + _LONGEST_QUOTED)
        if further < 0 or "\n" in text[end:further]:
            break
        end = further
    if end < 0 or text.find("\n", start, end) >= 0:
        return None
    after = end + len(closer)
    if closer == "»":
        start, end = start + (text[start] == " "), end - (text[end - 1] == " ")
    return Value(start, end, text[start:end], True, after)


def _bare(text: str, start: int, stops: tuple[str, ...]) -> Value | None:
    match = _TOKEN.match(text, start, start + _FIRST_LOOK)
    if match and not match[0].isascii():
        match = _LATIN_TOKEN.match(text, start, start + _FIRST_LOOK)
    if not match:
        return None
    word = match[0]
    if not word.isalnum():
        for stop in stops:
            word = word.partition(stop)[0]
        # What comes before another field is longer than the ab of ab;cd=ef.
        if markup := _MARKUP_END.search(word, 3 if word[:2].isalpha() and ";" in word[:3] else 0):
            word = word[: markup.start()]
        if len(word) < _FIRST_LOOK:
            word = trim(word)
    return Value(start, start + len(word), word, False, start + len(word)) if word else None


def is_unspaced(word: str) -> bool:
    """Whether a word has Chinese, Japanese, Korean or Thai in it, and so may be a sentence."""
    return not word.isascii() and bool(_UNSPACED_LETTER.search(word))


def whole(text: str, value: Value) -> Place:
    """The place of a value that was accepted. A long word is judged by its start, and read on."""
    if value.quoted or len(value.text) < _FIRST_LOOK:
        return value.place
    rest = _TOKEN.match(text, value.end)
    return value.start, value.end + len(rest[0].rstrip(".,;\"')}]") if rest else "")


def trim(word: str) -> str:
    """Drop the punctuation of the sentence or the code around a word."""
    while word:
        last = word[-1]
        if word.endswith("...") and len(word) < 24:
            break
        exclaimed = last in "!?" and word[:-1].isalpha() and word.islower()
        unopened = last in _BRACKETS and word.count(last) > word.count(_BRACKETS[last])
        if exclaimed or unopened or last in ".,;\"'`”’»।،":
            word = word[:-1]
        elif _EMPHASIS_ENDS.fullmatch(word):
            word = word[:-2]
        else:
            break
    return word


def following_words(text: str, value: Value) -> list[Value]:
    """The words after a value, as far as its clause goes and short of the next field's name."""
    clause = _CLAUSE.match(text, value.end)
    words: list[Value] = []
    position = value.end
    for raw in clause[0].split() if clause else ():
        word = trim(raw)
        if (
            not word
            or raw.endswith(":")
            or "=" in raw
            or "\\" in raw
            or "://" in raw
            or not any(map(str.isalnum, word))
        ):
            break
        end = position + 1 + len(word)
        words.append(Value(position + 1, end, word, False, end))
        if word != raw:
            break
        position = end
    return words
