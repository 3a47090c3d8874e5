"""Bytes to text: by the declared charset, or else by chardet."""

from __future__ import annotations

import codecs
import contextlib
import re
from collections.abc import Iterator
from contextvars import ContextVar

from .._contract.errors import KitError

# Programs write these labels and mean the larger Windows code page.
_SUPERSETS = {"iso8859-1": "cp1252", "iso8859-9": "cp1254", "shift_jis": "cp932", "gb2312": "gbk"}
_NO_CHARSETS = ("unicode-escape", "raw-unicode-escape", "idna", "punycode", "undefined")
# Bytes that are valid UTF-8, but mark UTF-16 or ISO 2022.
_NOT_UTF8 = re.compile(rb"\0[^\0]\0|\x1b\$")
# A byte that is no Western sign apart from any word, as in 20°C ± 2. Given only such signs, chardet
# has no words to go by, and reads them as another language's letters.
_NO_LONE_SIGN = re.compile(
    rb"(?!(?<=[0-9 ])\xb0|(?<![A-Za-z\x80-\xff])[\x80\xa2-\xa5\xa7\xa9\xae\xb1\xbc-\xbe\xd7\xf7]"
    rb"(?![A-Za-z\x80-\xff]))[\x80-\xff]"
)
# Importers call `decode` from anywhere, so what concerns the file being read travels beside it.
_reading: ContextVar[tuple[str, set[str]] | None] = ContextVar("reading", default=None)


def decode(data: bytes, declared: str = "") -> str:
    """Text with `\\n` line ends. `declared` is the charset that the file claims, if any.

    Valid UTF-8 outranks that claim, since editors leave it as it was. Bytes that are not text are
    a `KitError`.
    """
    text = _decode(data, charset(declared) if declared else "").lstrip("\ufeff")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def charset(label: str) -> str:
    """Python's name for a text encoding, or "" if there is none."""
    try:
        name = codecs.lookup(label.strip()).name
        b"a".decode(name, "ignore")  # Refuses codecs that are not for text, such as zlib.
    except (LookupError, ValueError):
        return ""
    return "" if name in _NO_CHARSETS else _SUPERSETS.get(name, name)


@contextlib.contextmanager
def decoding(chosen: str) -> Iterator[set[str]]:
    """Have `chosen`, if given, stand in for chardet. Gives the old code pages that were guessed."""
    outer_choice, guessed = _reading.get() or ("", set())  # An attachment counts for its mail.
    token = _reading.set((chosen or outer_choice, guessed))
    try:
        yield guessed
    finally:
        _reading.reset(token)


def _decode(data: bytes, declared: str) -> str:
    is_wide, start = b"\0" in data, 0
    chosen, guessed = _reading.get() or ("", set())
    if not ((is_wide or b"\x1b" in data) and _NOT_UTF8.search(data)):
        try:
            return data.decode()
        except UnicodeDecodeError as error:
            start = data.rfind(b"\n", 0, error.start) + 1  # chardet weighs only the first lines.
        if not (chosen or is_wide) and (text := _damaged_utf8(data)):
            return text
    if declared and is_wide == declared.startswith(("utf-16", "utf-32")):
        with contextlib.suppress(UnicodeError):
            return data.decode(declared)
    if chosen and (not is_wide or chosen.startswith("utf")):
        return data.decode(chosen, "replace")
    if not (is_wide or data.isascii() or _NO_LONE_SIGN.search(data, start)):
        guessed.add("cp1252")
        return data.decode("cp1252", "replace")

    import chardet

    era = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO
    found = chardet.detect(data[start:], encoding_era=era, prefer_superset=True, compat_names=False)
    if not (encoding := found["encoding"]):
        raise KitError("it is not text")
    if not encoding.startswith("utf") and not (is_wide and data.isascii()):
        guessed.add(encoding)
    return data.decode(encoding, "replace")


def _damaged_utf8(data: bytes) -> str:
    """The text of UTF-8 that was cut off or had a few Western bytes pasted in, or else ""."""
    text = codecs.utf_8_decode(data, "surrogateescape", False)[0]
    stray = len(text.encode(errors="replace")) - len(text.encode(errors="ignore"))
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    if sound < max(2 * stray, 1):
        return ""
    western = bytes(range(128, 256)).decode("cp1252", "replace")
    return text.translate(dict(enumerate(western, 0xDC80)))
