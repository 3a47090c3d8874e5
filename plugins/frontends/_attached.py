"""Masks what an agent adds to a conversation outside any tool call, such as an attached file."""

from __future__ import annotations

import re
from itertools import islice

from cortive_kit import Kit

# The ways in which agents name the file whose text follows.
_NAMED_FILE = re.compile(
    r"""(?mx) ^Content\ from\ @(.{1,500}):$
    | @(?:file|folder):(?:["'`](.{1,500}?)["'`]|([^\s:]+))
    | (?:"file_?[pP]ath":\ ?|<file\ name=)"(.{1,500}?)"
    | <path>(.{1,500}?)</path>
    | ^(?:Note:|Contents\ of)\ (/.{1,500}?)(?:\ was\ |\ changed\ |\ \(|:$)"""
)
_MOST_FILES = 20


def mask_attached(kit: Kit, text: str, cwd: str) -> str:
    paths = ["".join(found.groups("")) for found in islice(_NAMED_FILE.finditer(text), _MOST_FILES)]
    masked = kit.mask(text, tool="read", arguments={"paths": paths}, cwd=cwd)
    # What names no file may come from anywhere, also while the agent works in a project.
    return masked if paths else kit.mask(masked)
