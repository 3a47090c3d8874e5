"""Turns speech into paragraphs, each under a heading that gives its time."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cortive_kit.files import SourceFile

from ..._models.runtime import switch_off_telemetry
from . import _audio

_BYTES_A_SECOND = 2 * _audio.RATE
_WINDOW_SECONDS = 300
# A paragraph ends with the first sentence after the usual length, or after a pause.
_USUAL_SECONDS, _LONGEST_SECONDS, _PAUSE_SECONDS = 15, 60, 3
_SENTENCE_ENDS = tuple(".!?。！？।")


class Said(NamedTuple):
    start: float
    end: float
    text: str


def transcript(file: SourceFile, folder: Path, language: str) -> tuple[str, list[int]]:
    """The text, and the offsets of its headings."""

    def hear(window: bytes) -> list[Said]:
        audio = np.frombuffer(window, np.int16).astype(np.float32) / 32768
        # Without the filter, Whisper makes up words for silence. Given what it has written so
        # far, it can repeat one mistake to the end.
        segments, _ = _model(folder).transcribe(
            audio,
            language or None,
            vad_filter=True,
            condition_on_previous_text=False,
            word_timestamps=True,
        )
        heard: list[Said] = []
        for segment in segments:
            file.tick()
            heard += (Said(word.start, word.end, word.word) for word in segment.words)
        file.tick()
        return heard

    text, offsets = "", []
    for paragraph in paragraphs(in_windows(_audio.samples(file.path), hear)):
        offsets.append(len(text))
        text += f"{clock(paragraph.start)}\n{paragraph.text.strip()}\n\n"
    return text, offsets


def in_windows(samples: Iterable[bytes], hear: Callable[[bytes], list[Said]]) -> Iterator[Said]:
    """A window's last sentence may be cut off, so the next window begins with it."""
    window, offset = bytearray(), 0.0

    def placed(heard: list[Said]) -> list[Said]:
        return [Said(offset + start, offset + end, text) for start, end, text in heard]

    for piece in samples:
        window += piece
        if (seconds := len(window) / _BYTES_A_SECOND) >= _WINDOW_SECONDS:
            heard = hear(bytes(window))
            ends = [said.end for said in heard[:-1] if _ends_a_sentence(said)]
            if ends and seconds / 2 < ends[-1] < seconds:
                seconds = ends[-1]
                heard = [said for said in heard if said.end <= seconds]
            yield from placed(heard)
            del window[: 2 * round(seconds * _audio.RATE)]
            offset += seconds
    if window:
        yield from placed(hear(bytes(window)))


def paragraphs(heard: Iterable[Said]) -> Iterator[Said]:
    current = None
    for said in filter(lambda each: each.text.strip(), heard):
        if current and _is_complete(current, said):
            yield current
            current = None
        current = Said(current.start, said.end, current.text + said.text) if current else said
    if current:
        yield current


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def _is_complete(paragraph: Said, following: Said) -> bool:
    length = following.start - paragraph.start
    is_due = length >= _USUAL_SECONDS or following.start - paragraph.end >= _PAUSE_SECONDS
    return length >= _LONGEST_SECONDS or (is_due and _ends_a_sentence(paragraph))


def _ends_a_sentence(said: Said) -> bool:
    return said.text.rstrip().endswith(_SENTENCE_ENDS)


@functools.lru_cache(maxsize=1)
def _model(folder: Path) -> Any:
    switch_off_telemetry()  # The filter for silence runs on ONNX Runtime.
    from faster_whisper import WhisperModel

    threads = min(max((os.cpu_count() or 1) // 2, 1), 4)
    return WhisperModel(
        str(folder), "cpu", compute_type="int8", cpu_threads=threads, local_files_only=True
    )
