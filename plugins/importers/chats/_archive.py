"""Finds the conversations in an export, and reads them one at a time."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from cortive_kit import KitError

_MAX_CONVERSATION_MEGABYTES = 200
_PIECE = 1 << 20
_BETWEEN = re.compile(r"[\s,]*")


def conversations(path: Path) -> Iterator[tuple[Any, str]]:
    """Each conversation, parsed and as it is written."""
    with path.open("rb") as stream:
        yield from _items(as_text(stream))


def as_text(stream: IO[bytes]) -> IO[str]:
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, "replace")


def _items(stream: IO[str]) -> Iterator[tuple[Any, str]]:
    """The items of a JSON list that may be larger than memory, or else the one object."""
    text, decoder = stream.read(_PIECE).lstrip(), json.JSONDecoder(strict=False)
    at = 1 if (is_list := text.startswith("[")) else 0
    while True:
        at = gap.end() if (gap := _BETWEEN.match(text, at)) else at
        if text.startswith("]", at):
            return
        try:
            item, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError:
            held = len(text) - at
            if held > _MAX_CONVERSATION_MEGABYTES * 1_000_000:
                limit = _MAX_CONVERSATION_MEGABYTES
                raise KitError(f"it is damaged, or a conversation is over {limit} MB") from None
            if not (more := stream.read(max(_PIECE, held))):
                raise KitError("its list of conversations is damaged or cut short") from None
            text, at = text[at:] + more, 0
        else:
            yield item, text[at:end]
            if not is_list:
                return
            at = end
