"""Voice memos and other recordings, transcribed on this machine by faster-whisper."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from cortive_kit import KitError, Settings, hookimpl, needs_extra
from cortive_kit.files import Document, Importer, SourceFile

from ..._models.files import ModelFiles
from ..._models.source import CONFIG, TOKENIZER, Source

_SUFFIXES = ".m4a .mp3 .wav .aac .aif .aiff .amr .caf .flac .oga .ogg .opus .wma".split()
_WEIGHTS = "model.bin"
_DEFAULT = Source(
    "Systran/faster-whisper-small",
    _WEIGHTS,
    revision="536b0662742c02347bc0e980a01041f333bce120",
    checksums={_WEIGHTS: "3e305921506d8872816023e4c273e75d2419fb89b24da97b4fe7bce14170d671"},
    others=(CONFIG, "vocabulary.txt"),
)
_BY_NAME = "Recordings are found by their names only"


@hookimpl
def cortive_importers(settings: Settings) -> Iterator[Importer]:
    options = settings.options("importers.voice", model="", language="")
    voice = partial(Importer, "voice", _SUFFIXES, priority=0, max_megabytes=4000)
    if not find_spec("faster_whisper"):
        yield voice(_without_the_extra, isolate=False)
        return
    model = ModelFiles.of(_DEFAULT, settings)
    if options["model"]:
        folder = Path(options["model"]).expanduser()
        model = ModelFiles(folder / _WEIGHTS, folder / TOKENIZER)
    # The higher version has the recordings read again once the extra is installed.
    yield voice(partial(_read, model, options["language"]), version=2, fetch=partial(_fetch, model))


def _without_the_extra(file: SourceFile) -> Document:
    if not file.path.stat().st_size:
        raise KitError("it is empty")
    warning = f"{_BY_NAME}: {needs_extra('a transcript', 'voice')}, and then `cortive-kit sync`."
    return Document(_name(file), source=_source(file), warning=warning)


def _read(model: ModelFiles, language: str, file: SourceFile) -> Document:
    from . import _audio

    details = _audio.details(file.path)
    document = partial(Document, date=details.date, source=_source(file))
    if details.is_music and file.in_folder:
        return document(f"{_name(file)}\n{details.credits}")
    if not (file.has_time and model.is_present):
        return document(_name(file), provisional=True, warning=_lack(model) * file.has_time)

    from ._transcript import transcript

    text, times = transcript(file, model.graph.parent, language)
    return document(text or _name(file), headings=[(offset, 1) for offset in times])


def _fetch(model: ModelFiles, announce: Callable[[str], None]) -> None:
    if model.source and not model.is_present:
        from ..._models.download import install

        install(model.source, model.graph.parent, announce)


def _lack(model: ModelFiles) -> str:
    if model.source:
        return f"{_BY_NAME} until `sync` has downloaded their model, with `download = true`."
    return f"{_BY_NAME}: importers.voice.model must be a folder with {_WEIGHTS} and {TOKENIZER}."


def _name(file: SourceFile) -> str:
    return f"Recording: {file.path.name}"


def _source(file: SourceFile) -> str:
    """Cortive has names for these three."""
    suffix = file.path.suffix[1:].lower()
    return f"{suffix if suffix in ('m4a', 'mp3', 'wav') else 'audio'}_import"
