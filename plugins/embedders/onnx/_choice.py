"""Which model the table `[meaning]` asks for."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, NamedTuple

from cortive_kit import Settings, UsageError

from ..._models.files import ModelFiles
from ..._models.source import CONFIG, CONVERTED, SAFETENSORS, TOKENIZER, Source

_QUANTISED, _PIECES = "onnx/model_quantized.onnx", "sentencepiece.bpe.model"
_ENGLISH = Source(
    "Xenova/all-MiniLM-L6-v2",
    _QUANTISED,
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    checksums={
        _QUANTISED: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
)
_MULTILINGUAL = Source(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    CONVERTED,
    # Its tokenizer.json takes four times as long to load as this, and 230 MB more.
    tokenizer=_PIECES,
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    checksums={
        SAFETENSORS: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        CONFIG: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        _PIECES: "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865",
    },
)
_DEFAULTS = {
    "model": _ENGLISH.repository,
    "file": _QUANTISED,
    "pooling": "mean",
    "query_prefix": "",
    "passage_prefix": "",
    "max_tokens": 256,
    "languages": ("en",),
}
_MULTILINGUAL_DEFAULTS = _DEFAULTS | {"file": CONVERTED, "max_tokens": 128, "languages": ("*",)}


class Choice(NamedTuple):
    options: dict[str, Any]
    files: ModelFiles

    def identity(self) -> str:
        """Differs whenever a passage would get another vector."""
        if not self.files.is_present:
            return ""
        keys = ("model", "file", "pooling", "passage_prefix", "max_tokens")
        return repr([*(self.options[key] for key in keys), self.files.graph.stat().st_size])


def choose(settings: Settings) -> Choice:
    options = settings.options("meaning", **_DEFAULTS)
    name, file = options["model"], options["file"]
    if name == "multilingual" or (name, file) == (_MULTILINGUAL.repository, _QUANTISED):
        options = settings.options("meaning", **_MULTILINGUAL_DEFAULTS)
        files = ModelFiles.of(_MULTILINGUAL, settings)
    elif name.startswith(("~", ".")) or os.path.isabs(name):
        files = _in_folder(settings.config_file.parent / os.path.expanduser(name), file)
    elif name == _ENGLISH.repository:
        files = ModelFiles.of(_ENGLISH._replace(graph=file), settings)
    else:
        files = ModelFiles.of(Source(name, file), settings)
    if options["pooling"] not in ("mean", "cls"):
        raise UsageError("The setting meaning.pooling must be mean or cls.")
    most = 512 if files.source == _MULTILINGUAL else 8192
    if not 16 <= options["max_tokens"] <= most:
        raise UsageError(f"The setting meaning.max_tokens must be from 16 to {most}.")
    return Choice(options, files)


def _in_folder(folder: Path, file: str) -> ModelFiles:
    """A folder with only one ONNX file need not say which."""
    found = [*folder.glob("*.onnx"), *folder.glob("onnx/*.onnx")]
    graph = found[0] if len(found) == 1 and not (folder / file).is_file() else folder / file
    return ModelFiles(graph, folder / TOKENIZER)
