"""Reads the patches of `apply_patch`, which touch only the files that their headers name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .paths import Target, expand

# Codex trims a line before it looks for a header.
_HEADER = re.compile(
    r"^[ \t]*\*\*\* ?(?:(?:Add|Update|Delete|Move) File|Move to): *(.+?)(?: -> (.+))?$", re.M
)


def patch_targets(text: str, cwd: str) -> Iterator[Target]:
    for header in _HEADER.finditer(text):
        for path in filter(None, header.groups()):
            yield Target(expand(path.strip().strip("\"'`")), cwd)
