"""Embeds with a sentence-transformer in ONNX form. Its options are in the table `[meaning]`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from cortive_kit import Embedder, Encoder, Settings, hookimpl

from ._files import ModelFiles


def _load(files: ModelFiles) -> Encoder:
    from ._model import Model

    return Model(files)


def _fetch(files: ModelFiles, announce: Callable[[str], None]) -> None:
    """A download that does not load is damaged, and is fetched once more."""
    files.fetch(announce)
    if not files.is_local:
        try:
            _load(files)
        except Exception:
            files.forget()
            files.fetch(announce)


@hookimpl
def cortive_embedders(settings: Settings) -> Iterator[Embedder]:
    files = ModelFiles(settings)
    yield Embedder(
        "onnx", partial(_load, files), identity=files.identity, fetch=partial(_fetch, files)
    )
