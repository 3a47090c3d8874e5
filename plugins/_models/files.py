"""Where a model's files are, and how they get there. Only `fetch` touches the network."""

from __future__ import annotations

import importlib.util
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cortive_kit import KitError, Settings, needs_extra

from .source import Source

_TO_RUN = ("numpy", "onnxruntime", "tokenizers")
_TO_DOWNLOAD = ("huggingface_hub", "filelock", "onnx", "safetensors", "sentencepiece")


class ModelFiles(NamedTuple):
    """A graph and its tokenizer. Those in a folder of the user's have no `source`."""

    graph: Path
    tokenizer: Path
    source: Source | None = None

    @classmethod
    def of(cls, source: Source, settings: Settings) -> ModelFiles:
        folder = settings.data_dir / "models" / source.repository.replace("/", "--")
        return cls(folder / source.graph, folder / source.tokenizer, source)

    @property
    def is_present(self) -> bool:
        return self.graph.is_file() and self.tokenizer.is_file()

    def fetch(self, announce: Callable[[str], None], load: Callable[[], object]) -> None:
        """Download the model unless it is here. One that does not `load` is fetched anew."""
        _require(_TO_RUN)
        if self.source is None:
            return
        if self.is_present:
            try:
                load()
                return
            except Exception:
                self.graph.unlink(missing_ok=True)
        _require(_TO_DOWNLOAD)
        from .download import install

        install(self.source, self.tokenizer.parent, announce)


def can_run() -> bool:
    return all(map(importlib.util.find_spec, _TO_RUN))


def _require(libraries: tuple[str, ...]) -> None:
    if not all(map(importlib.util.find_spec, libraries)):
        raise KitError(needs_extra("Search by meaning", "meaning"))
