"""Stands between an embedder's model and those who use it, so that they get sound vectors."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._contract.calls import blaming
from ..._contract.embedding import Encoder

Vector = NDArray[np.float32]


class Model:
    """Its vectors have length 1 and one width. Whatever goes wrong is a `PluginError`."""

    def __init__(self, plugin: str, encoder: Encoder, identity: str) -> None:
        self._plugin, self.encoder, self.identity = plugin, encoder, identity
        self.checksum = str(encoder.checksum) or f"{zlib.crc32(ascii(identity).encode()):08x}"
        self.width = len(encoder.query("width"))

    def query(self, text: str) -> Vector:
        return self._unit(self.encoder.query, text)

    def passage(self, text: str) -> Vector:
        return self._unit(self.encoder.passage, text)

    def understands(self, text: str) -> bool:
        with blaming(self._plugin):
            return bool(self.encoder.understands(text))

    def _unit(self, embed: Callable[[str], Any], text: str) -> Vector:
        with blaming(self._plugin):
            vector = np.asarray(embed(text), np.float32)
            length = float(np.linalg.norm(vector))
            if vector.shape != (self.width,) or not self.width or not length < np.inf:
                raise ValueError
        return vector / length if length and abs(length - 1) > 1e-4 else vector
