"""Makes saved text safe to show: nothing invisible in it, and no way out of its quotation."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

HIDDEN = "[hidden: looks like a password or key]"
"""What stands in the place of a secret."""
PRIVATE = "[hidden: private]"
"""What stands in the place of private text, or of a private file's name."""

_PLAIN_ASCII = bytes([9, 10, *range(32, 127)])
_LINE_BREAKS = "\r\v\f\x85\u2028\u2029"
_FLAG_TAGS = frozenset(
    "".join(chr(0xE0000 + ord(letter)) for letter in f"{region}\x7f")
    for region in ("gbeng", "gbsct", "gbwls")
)
_BLACK_FLAG = "\U0001f3f4"
_JOINING_SCRIPTS = ((0x0600, 0x08FF), (0x0900, 0x0DFF), (0x0F00, 0x109F), (0x1780, 0x18AF))
_QUOTE_MARKS = str.maketrans(dict.fromkeys('"“”„‟«»＂〝〞〟″ʺ˝ˮ❝❞⹂', "'") | {"\\": "∖"})


@cache
def _unseen() -> re.Pattern[str]:
    return re.compile(
        "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
        "\u200b-\u200f\u2028-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0"
        "\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]+"
    )


def clean(text: str) -> str:
    """Remove control and invisible characters, and make every line break a line feed.

    Emoji keep their joiners, and so do the scripts whose spelling needs them.
    """
    if text.isascii() and not text.encode().translate(None, _PLAIN_ASCII):
        return text
    if "\x1b[" in text:
        text = re.sub(r"\x1b\[[0-9;?]{0,40}[A-Za-z]", "", text)  # a terminal's colours
    return _unseen().sub(_visible_part, text.replace("\r\n", "\n"))


def _visible_part(found: re.Match[str]) -> str:
    run, text = found[0], found.string
    before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
    if before and _is_spelling(before, run, after):
        return run
    return "".join(map(_stand_in, run))


def _stand_in(character: str) -> str:
    if character in _LINE_BREAKS:
        return "\n"
    if "\ud800" <= character <= "\udfff":
        return "\ufffd"
    return " " if character == "\x00" else ""


def _is_spelling(before: str, run: str, after: str) -> bool:
    if before == _BLACK_FLAG and run in _FLAG_TAGS:
        return True
    if _is_emoji(before):
        joins = run in ("\u200d", "\ufe0f\u200d") and _is_emoji(after)
        return joins or run in ("\ufe0e", "\ufe0f")
    if run == "\ufe0f":
        return after == "\u20e3"
    if run in ("\u200c", "\u200d"):
        return any(low <= ord(before) <= high for low, high in _JOINING_SCRIPTS)
    return len(run) == 1 and "\u180b" <= run <= "\u180f" and "\u1820" <= before <= "\u18aa"


def _is_emoji(character: str) -> bool:
    if character.isascii():
        return False
    return (
        unicodedata.category(character) in ("So", "Sm")
        or "\U0001f000" <= character <= "\U0001faff"
        or character in "‼⁉ℹ〰〽"
    )


def inert(text: str) -> str:
    """Spell out what would steer a terminal, as JSON does: `\\u001b`. JSON keeps its meaning."""
    steering = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
    return re.sub(steering, lambda found: f"\\u{ord(found[0]):04x}", text)


def quote(text: str) -> str:
    """One line in double quotes. The text cannot close them, or open or close a tag."""
    line = " ".join(clean(text).split()).translate(_QUOTE_MARKS)
    return '"' + line.replace("<", "‹").replace(">", "›") + '"'
