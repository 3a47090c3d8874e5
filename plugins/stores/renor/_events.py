"""Reads a stream of server-sent events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator


def event_data(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The data of each event, as soon as it is complete, wherever the chunks happen to end."""
    data: list[bytes] = []
    for number, line in enumerate(_lines(chunks)):
        name, _, value = (line if number else line.removeprefix(b"\xef\xbb\xbf")).partition(b":")
        if name == b"data":
            data.append(value.removeprefix(b" "))
        elif not line and data:
            yield b"\n".join(data)
            data = []
    # Some servers leave out the last blank line. A cut-off event is not JSON, so it does no harm.
    if data:
        yield b"\n".join(data)


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    start: list[bytes] = []
    after_return = False
    for chunk in filter(None, chunks):
        fresh = chunk.removeprefix(b"\n") if after_return else chunk
        after_return = chunk.endswith(b"\r")
        for piece in fresh.splitlines(keepends=True):
            start.append(piece)
            if piece.endswith((b"\r", b"\n")):
                yield b"".join(start).rstrip(b"\r\n")
                start = []
    if start:
        yield b"".join(start)
