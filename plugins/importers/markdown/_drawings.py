"""Blanks out the data that drawing plugins and pasted pictures leave in a note.

The lines stay where they are, so that each keeps its number.
"""

from __future__ import annotations

import re

from .._blobs import without_data_addresses, without_long_runs
from ._outline import prose

_DRAWING = re.compile(
    r"^```(?:compressed-json|handdrawn-ink|handwritten-ink|json !!!_START_OF_TLDRAW).*?(?:^```|\Z)",
    re.MULTILINE | re.DOTALL,
)
_TEXT_ELEMENTS = re.compile(r"^#{1,2} Text Elements[ \t]*$", re.MULTILINE)
_EXCALIDRAW_DATA = re.compile(
    r"^(?:%%\s*)?#{1,2} (?:Element Links|Embedded [Ff]iles|Drawing)[ \t]*$", re.MULTILINE
)
_EXCALIDRAW_MARKS = re.compile(
    r"^(?:==⚠.*|%%|#{1,2} (?:Excalidraw Data|Text Elements)[ \t]*)$| \^[\w-]{8}[ \t]*$",
    re.MULTILINE,
)


def without_data(body: str) -> str:
    """Code keeps a short `data:` address, as it must come back exactly."""
    if "```" in body:
        body = _DRAWING.sub(lambda block: "\n" * block[0].count("\n"), body)
    if ";base64," in body:
        pieces, end = [], 0
        for start, text in prose(body):
            pieces += [body[end:start], without_data_addresses(text)]
            end = start + len(text)
        body = "".join([*pieces, body[end:]])
    return without_long_runs(body)


def excalidraw_text(body: str) -> str:
    """The words in an Excalidraw drawing, and any note that is written above them."""
    elements = _TEXT_ELEMENTS.search(body)
    data = _EXCALIDRAW_DATA.search(body, elements.end() if elements else 0)
    return _EXCALIDRAW_MARKS.sub("", body[: data.start()] if data else body)
