"""Judges a call by what its files hold: no marker may replace a secret, and none may be shown."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence

from .paths import Target, existing
from .places import Reach

# A tool shows these to the model as they are, so there is no text to mask.
SHOWN_WHOLE = (".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".tif", ".tiff", ".bmp")
_MOST_BYTES = 8_000_000
_MARKER = re.compile(r"hidden:\s+(?:looks\s+like\s+a\s+password|private\\?\])")
_WOULD_BE_LOST = (
    "Refused: this call would write cortive-kit's marker [hidden: …] in the place of the user's "
    "own text, which would be lost. Change only the lines that you mean to, with an edit or a "
    "patch that leaves out the lines with the marker, or append to the file."
)
_CANNOT_BE_MASKED = (
    "Refused: this call reads a file that holds a secret or private text, in a way that cannot be "
    "masked. Read it with cortive_get, which takes a path, or find it with cortive_search."
)


def objection(
    targets: Sequence[Target], is_masked: bool, holds_hidden: Callable[[str], bool]
) -> tuple[str, str, str] | None:
    """The message, its kind and the path. `is_masked` says that `mask` will see the output."""
    named = {path: each for each in targets if each.reach > Reach.NAMES for path in existing(each)}
    # A copy or a move writes what its source holds.
    sources = [path for path, each in named.items() if each.reach is Reach.ALL_BELOW]
    written = [*(each.text for each in targets), *map(text_of, sources[:1])]
    has_marker = any(map(_MARKER.search, written))
    dumped = {path for each in targets if each.is_dumped for path in existing(each)}
    shown = {path for t in targets if not (is_masked or t.is_unshown) for path in existing(t)}
    is_in_shell = any(each.is_in_shell for each in targets)
    for path, target in named.items():
        is_file = os.path.isfile(path)
        if has_marker and is_file and path not in sources and holds_hidden(path):
            return _WOULD_BE_LOST, "marker", path
        is_shown_whole = is_file and not is_in_shell and path.lower().endswith(SHOWN_WHOLE)
        is_read = is_file or target.reach >= Reach.TEXT_BELOW
        is_unmasked = path in shown or path in dumped
        if (is_shown_whole or (is_read and is_unmasked)) and holds_hidden(path):
            return _CANNOT_BE_MASKED, "unmaskable", path
    return None


def text_of(path: str, most_bytes: int = _MOST_BYTES) -> str:
    """The start of a text file, and nothing of any other file."""
    try:
        with open(path if os.path.isfile(path) else os.devnull, "rb") as file:
            data = file.read(most_bytes)
    except OSError:
        return ""
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", "replace")
    return "" if b"\0" in data else data.decode(errors="replace")
