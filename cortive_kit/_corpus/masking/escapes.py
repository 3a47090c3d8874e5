"""Looks through the escapes and colours of text that is not ours, and keeps its JSON valid."""

from __future__ import annotations

import binascii
import codecs
import contextlib
import html
import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from urllib.parse import unquote

from ...text import HIDDEN
from .spans import Spans, hide, merge

_DEEPEST = 3  # a file of JSON, inside a tool's JSON, inside a script's output
_WINDOW, _OVERLAP = 400_000, 40_000
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_BACKSLASH = re.compile(
    r"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}"
    r"|x[0-9a-fA-F]{2}|[^A-Za-z0-9]|[ntrbf])"
)
_PERCENT = re.compile(r"%[0-7][0-9a-fA-F]|%[c-fC-F][0-9a-fA-F](?:%[89abAB][0-9a-fA-F]){1,3}")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_WRAP = re.compile(r"\n(?<=[A-Za-z0-9+/]{32}\n)|\r\n(?<=[A-Za-z0-9+/]{32}\r\n)")
# One character as its bytes: in Git's octal, in Python's hex, or in the notation of `cat -v`.
_BYTE = re.compile(r"\\([0-7]{3})|\\x(..)|M-(\^[@-_]|.)")
_BYTES = re.compile(
    r"\\3[0-7]{2}(?:\\2[0-7]{2}){1,3}|\\x[c-f][0-9a-f](?:\\x[89ab][0-9a-f]){1,3}"
    r"|M-[B-t](?:M-(?:\^[@-_]|[ -?])){1,3}"
)
_ENCODED = re.compile(r"[A-Za-z0-9+/]{48,}+={0,2}")
_COLOUR = re.compile(r"\x1b(?:\[[0-9;:?]{0,40}[A-Za-z]|\(B)")
# How readers number a line, and how a diff marks it.
_MARGIN = re.compile(r"(?m)^ *\d+[\t|→]|^[-+](?![-+ ])")
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060\ufeff]")
_JSON_VALUE = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|-?[0-9][0-9.eE+-]*')
# A string with lines, colours or quotations is a text. Any other may be the value of its key.
_IS_A_TEXT = re.compile(r'\\n|\\u001b|\\"[^"]*\\"')
_JSON_ESCAPE = re.compile(r"\\(?:u....|.)")


class _View:
    """The text with one kind of escape undone, and the way back to the original's positions."""

    def __init__(self, text: str, source: _View | None = None) -> None:
        self.text, self._source = text, source
        self._starts: list[int] = []
        self._escapes: list[tuple[int, int, int]] = []

    def undo(self, pattern: re.Pattern[str], decode: Callable[[str], str]) -> _View | None:
        view, pieces, at, length = _View("", self), list[str](), 0, 0
        decode = cache(decode)
        for found in pattern.finditer(self.text):
            start, end = found.span()
            if (plain := decode(found[0])) == found[0]:
                continue
            pieces += (self.text[at:start], plain)
            view._starts.append(length + start - at)
            length, at = length + start - at + len(plain), end
            view._escapes.append((length, start, end))
        view.text = "".join([*pieces, self.text[at:]])
        return view if pieces else None

    def original(self, start: int, end: int) -> tuple[int, int]:
        if self._source is None:
            return start, end
        return self._source.original(self._came_from(start)[0], self._came_from(end - 1)[1])

    def _came_from(self, at: int) -> tuple[int, int]:
        number = bisect_right(self._starts, at) - 1
        plain_end, start, end = self._escapes[number] if number >= 0 else (0, 0, 0)
        return (start, end) if at < plain_end else (end + at - plain_end, end + at - plain_end + 1)


def in_any_spelling(text: str, find: Callable[[str], Spans]) -> Spans:
    """What is found in the text as it is, or with any of its escapes undone."""
    escaped = (span for at in range(0, len(text), _WINDOW) for span in _escaped(text, at, find))
    return [*find(text), *escaped]


def as_written(
    text: str, find: Callable[[str], Spans], *, margins: bool = False, depth: int = 0
) -> Spans:
    """What is found in the text as its file had it, for rules that go by lines and their layout.

    In JSON, each string with escapes is a text of its own. `margins` keeps the lines' numbers.
    """
    view, spans = _View(text), Spans()
    if "\\" in text and depth < _DEEPEST and _is_json(text):
        for value in _JSON_VALUE.finditer(text):
            plain = json.loads(value[0], strict=False) if "\\" in value[0] else ""
            places = as_written(plain, find, margins=margins, depth=depth + 1) if plain else []
            if places and (inner := _View(value[0][1:-1]).undo(_BACKSLASH, _unescape)):
                found = (inner.original(*place) for place in places)
                spans += [(value.start() + 1 + a, value.start() + 1 + b) for a, b in found]
        view = view.undo(_JSON_VALUE, lambda s: '""' if _IS_A_TEXT.search(s) else s) or view
    view = view.undo(_BYTES, _from_bytes) or view
    for pattern in (_COLOUR,) if margins else (_COLOUR, _MARGIN):
        view = view.undo(pattern, lambda _: "") or view
    return spans + [view.original(*span) for span in find(view.text)]


def encoded_texts(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Each run of base64 or hex that holds text, and that text. Its end may be cut off."""
    for run in _ENCODED.finditer(text):
        whole = run[0][: len(run[0]) // 4 * 4]
        for decode in (binascii.a2b_hex, binascii.a2b_base64):
            with contextlib.suppress(ValueError):
                yield run.span(), codecs.getincrementaldecoder("utf-8")().decode(decode(whole))


def replace(text: str, spans: Spans, marker: str = HIDDEN) -> str:
    if not (spans := merge(spans)):
        return text
    return _hide_in_json(text, spans, marker) if _is_json(text) else hide(text, spans, marker)


def _escaped(text: str, at: int, find: Callable[[str], Spans]) -> Spans:
    """The finds that begin in one window, as a view can take 100 times the memory of its text."""
    low = max(at - _OVERLAP, 0)
    if text[low - 1 : low] == "\\":
        low -= (low - len(text[:low].rstrip("\\"))) % 8  # Backslashes pair up, three levels deep.
    views = _views(text[low : at + _WINDOW + _OVERLAP])
    spans = (view.original(*span) for view in views for span in find(view.text))
    return merge((low + a, low + b) for a, b in spans if at <= low + a < at + _WINDOW)


def _views(text: str) -> Iterator[_View]:
    view = _View(text)
    for _ in range(_DEEPEST):
        if ("\\" in view.text or "M-" in view.text) and (whole := view.undo(_BYTES, _from_bytes)):
            yield whole
            yield from filter(None, [whole.undo(_BACKSLASH, _unescape)])
        if "\\" not in view.text or not (deeper := view.undo(_BACKSLASH, _unescape)):
            break
        yield (view := deeper)
    if plain := view.undo(_COLOUR, lambda _: ""):
        yield (view := plain)
    for pattern, decode in ((_PERCENT, unquote), (_ENTITY, html.unescape)):
        if once := view.undo(pattern, decode):
            yield once
            yield from filter(None, [once.undo(pattern, decode)])
    for pattern in (_WRAP,) if view.text.isascii() else (_WRAP, _INVISIBLE):
        yield from filter(None, [view.undo(pattern, lambda _: "")])


def _unescape(escape: str) -> str:
    if len(escape) == 2:
        return _CONTROLS.get(escape[1], escape[1])
    return chr(int(escape[2:], 16)) if escape[1] == "x" else str(json.loads(f'"{escape}"'))


def _from_bytes(escapes: str) -> str:
    def byte(octal: str, hexadecimal: str, meta: str) -> int:
        if meta:
            return ord(meta[-1]) + (64 if len(meta) == 2 else 128)
        return int(octal, 8) if octal else int(hexadecimal, 16)

    return bytes(byte(*parts) for parts in _BYTE.findall(escapes)).decode(errors="replace")


def _is_json(text: str) -> bool:
    """One JSON document, or one on each line. A bare number is taken for text."""
    if not text.lstrip().startswith(("{", "[", '"')):
        return False
    for documents in ([text], text.split("\n")):
        try:
            for document in filter(str.strip, documents):
                json.loads(document, parse_int=str, strict=False)
        except (ValueError, RecursionError):
            continue
        return True
    return False


def _hide_in_json(text: str, spans: Spans, marker: str) -> str:
    starts, ends = [start for start, _ in spans], [end for _, end in spans]

    def hidden(value: re.Match[str]) -> str:
        low, high = value.span()
        inside = spans[bisect_right(ends, low) : bisect_left(starts, high)]
        if not inside:
            return value[0]
        if value[0][0] != '"':
            return f'"{marker}"'
        body = value[0][1:-1]
        cuts = [(max(start - low - 1, 0), min(end - low - 1, len(body))) for start, end in inside]
        return f'"{hide(body, _whole_escapes(body, [c for c in cuts if c[0] < c[1]]), marker)}"'

    return _JSON_VALUE.sub(hidden, text)


def _whole_escapes(body: str, cuts: Spans) -> Spans:
    """Widen the cuts, which are in order, so that none splits an escape."""
    escapes = (found.span() for found in _JSON_ESCAPE.finditer(body))
    escape = (0, 0)

    def around(at: int) -> tuple[int, int]:
        nonlocal escape
        while escape[1] <= at:
            escape = next(escapes, (len(body), len(body) + 1))
        return escape if escape[0] < at else (at, at)

    return merge([(around(start)[0], around(end)[1]) for start, end in cuts])
