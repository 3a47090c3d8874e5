"""Which model to use, and where its files are. Only `fetch` touches the network."""

from __future__ import annotations

import importlib.util
import os
from collections.abc import Callable
from pathlib import Path

from cortive_kit import KitError, Settings, UsageError, needs_extra, storage

_LIBRARIES = ("numpy", "onnxruntime", "tokenizers")
_TOKENIZER = "tokenizer.json"


class ModelFiles:
    def __init__(self, settings: Settings) -> None:
        options = settings.options(
            "meaning",
            model="Xenova/all-MiniLM-L6-v2",
            file="onnx/model_quantized.onnx",
            pooling="mean",
            query_prefix="",
            passage_prefix="",
            max_tokens=256,
            languages=("en",),
        )
        if options["pooling"] not in ("mean", "cls"):
            raise UsageError("The setting meaning.pooling must be mean or cls.")
        if not 16 <= options["max_tokens"] <= 8192:
            raise UsageError("The setting meaning.max_tokens must be from 16 to 8192.")
        self.options = options
        self.name: str = options["model"]
        given = settings.config_file.parent / os.path.expanduser(self.name)
        self.is_local = self.name.startswith(("~", ".")) or os.path.isabs(self.name)
        fetched = settings.data_dir / "models" / self.name.replace("/", "--")
        self._folder: Path = given if self.is_local else fetched
        self.tokenizer = self._folder / _TOKENIZER

    @property
    def weights(self) -> Path:
        named = self._folder / str(self.options["file"])
        if self.is_local and not named.is_file():
            found = [*self._folder.glob("*.onnx"), *self._folder.glob("onnx/*.onnx")]
            return found[0] if len(found) == 1 else named
        return named

    @property
    def is_present(self) -> bool:
        return self.weights.is_file() and self.tokenizer.is_file()

    def identity(self) -> str:
        """Differs whenever a passage would get another vector."""
        if not self.is_present:
            return ""
        keys = ("model", "file", "pooling", "passage_prefix", "max_tokens")
        return repr([*(self.options[key] for key in keys), self.weights.stat().st_size])

    def fetch(self, announce: Callable[[str], None]) -> None:
        wanted = [*_LIBRARIES, *([] if self.is_present or self.is_local else ["huggingface_hub"])]
        if not all(map(importlib.util.find_spec, wanted)):
            raise KitError(needs_extra("Search by meaning", "meaning"))
        if self.is_present:
            return
        if self.is_local:
            raise UsageError(
                f"The model folder {self._folder} must hold {_TOKENIZER} and "
                f"{self.options['file']}. The setting meaning.file names another ONNX file."
            )
        names = (self.options["file"], _TOKENIZER)
        announce(f"Downloading {' and '.join(names)} of {self.name} from huggingface.co")
        for name in names:
            self._download(name)

    def forget(self) -> None:
        """Drop a download that turned out damaged, so that the next fetch starts over."""
        import shutil

        shutil.rmtree(self._folder, ignore_errors=True)

    def _download(self, name: str) -> None:
        from huggingface_hub import hf_hub_download

        try:
            downloaded = Path(hf_hub_download(self.name, name))
        except Exception as error:
            raise KitError(
                f"Cannot download {name} of {self.name} ({type(error).__name__}). Check the "
                "network and the settings meaning.model and meaning.file, or name a local folder."
            ) from None
        # A copy of our own lets a search load the model without the hub's client.
        storage.write_file(self._folder / name, downloaded.read_bytes())
