"""Names a model on the hub, and its files."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

SAFETENSORS, CONFIG, TOKENIZER = "model.safetensors", "config.json", "tokenizer.json"
#: The graph that is written from a publisher's safetensors. Its format's version is in the name.
CONVERTED = "int8-v1.onnx"


class Source(NamedTuple):
    """A model on the hub. `checksums` has the SHA-256 of each file that is known beforehand.

    `others` are the files that it needs besides its graph and its tokenizer.
    """

    repository: str
    graph: str
    tokenizer: str = TOKENIZER
    revision: str = "main"
    checksums: Mapping[str, str] = {}
    others: tuple[str, ...] = ()

    @property
    def downloads(self) -> tuple[str, ...]:
        weights = (CONFIG, SAFETENSORS) if self.graph == CONVERTED else (self.graph,)
        return (*self.others, self.tokenizer, *weights)
