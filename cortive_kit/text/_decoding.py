"""Bytes to text, however they were saved."""

from __future__ import annotations

import codecs

from .._contract.errors import KitError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Programs write these labels and mean the larger Windows code page.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "big5": "cp950",
}
_LABELS = {"windows-31j": "cp932", "x-sjis": "cp932", "x-gbk": "gbk", "windows-874": "cp874"}
_NOT_CODE_PAGES = ("ascii", "utf", "unicode", "raw", "idna", "punycode", "undefined")
_CONTROLS = bytes([*range(1, 7), *range(14, 26), *range(28, 32)])
_SAMPLE = 65536


def decode(data: bytes, declared: str = "") -> str:
    """Text with `\\n` line ends. `declared` is the charset that the file claims, if any.

    A byte order mark and valid UTF-8 outrank that claim, since editors leave it as it was. Bytes
    that are not text are a `KitError`.
    """
    text = _decode(data, declared).lstrip("\ufeff")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def _decode(data: bytes, declared: str) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    sample = data[:4096]
    if len(sample) - len(sample.translate(None, _CONTROLS)) > 2 + len(sample) // 25:
        raise KitError("it is not text")
    if b"\x1b$" in data and data.isascii():
        return data.decode(_code_page(declared) or "iso2022_jp_ext", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        pass
    if data.startswith(codecs.BOM_UTF8) or _is_mostly_utf8(data):
        return data.decode("utf-8", "cortive_kit.cp1252")
    from ._code_pages import guess

    return data.decode(_code_page(declared) or guess(data), "replace")


def _wide_encoding(data: bytes) -> str | None:
    if data[:1] in (b"\xff", b"\xfe", b"\0"):
        for mark, encoding in _MARKS:
            if data.startswith(mark):
                return encoding
    if b"\0" not in data:
        return None
    # UTF-16 without a mark: spaces, line ends and Latin letters put zeros on one side.
    sample = data[:_SAMPLE].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(2, 4 * min(even, odd), len(sample) // 16):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_mostly_utf8(data: bytes) -> bool:
    """A file that was cut off, or had a line pasted in, has few bad bytes among good sequences."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return good >= 2 * bad


def _code_page(label: str) -> str | None:
    label = label.strip().lower()
    try:
        name = codecs.lookup(_LABELS.get(label, label)).name
        b"a".decode(name, "ignore")  # Refuses codecs that are not for text, such as zlib.
    except (LookupError, ValueError):
        return None
    return None if name.startswith(_NOT_CODE_PAGES) else _SUPERSETS.get(name, name)


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    cut_off = error.reason == "unexpected end of data"
    stray = b"" if cut_off else error.object[error.start : error.end]
    return stray.decode("cp1252", "replace"), error.end


codecs.register_error("cortive_kit.cp1252", _as_cp1252)
