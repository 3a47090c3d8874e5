"""Decodes a recording with PyAV, a piece at a time, so that its length costs no memory."""

from __future__ import annotations

import contextlib
import datetime
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import av

from cortive_kit import KitError

from .._dates import parse_date

RATE = 16_000
# FFmpeg goes by the content. Without this list, a playlist could have it open other files.
_FORMATS = "mov,mp3,wav,w64,aac,aiff,amr,caf,flac,ogg,asf,matroska"


class Details(NamedTuple):
    date: datetime.date | None
    is_music: bool
    credits: str


def details(path: Path) -> Details:
    with _opened(path) as container:
        found = {**container.streams.audio[0].metadata, **container.metadata}
    tags = {name.lower(): value for name, value in found.items()}
    title, artist, album = (tags.get(name, "") for name in ("title", "artist", "album"))
    # Recorders fill in these tags too, but number no tracks.
    is_music = bool(artist and album and "track" in tags)
    made = parse_date(tags.get("creation_time", ""))
    return Details(made, is_music, ", ".join(filter(None, [title, artist, album])))


def samples(path: Path) -> Iterator[bytes]:
    """One channel of 16-bit samples. A damaged packet is passed over, as players do."""
    resampler = av.AudioResampler("s16", "mono", RATE)
    with _opened(path) as container:
        for packet in container.demux(container.streams.audio[0]):
            with contextlib.suppress(av.InvalidDataError):
                for frame in packet.decode():
                    frame.pts = None
                    yield from (each.to_ndarray().tobytes() for each in resampler.resample(frame))


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[Any]:
    options = {"format_whitelist": _FORMATS}
    with path.open("rb") as stream:
        try:
            with av.open(stream, "r", options=options) as container:
                if not container.streams.audio:
                    raise KitError("it holds no sound")
                yield container
        except (av.FFmpegError, OSError):
            raise KitError("it is damaged, or not a recording") from None
