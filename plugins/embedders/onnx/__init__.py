"""Embeds with a sentence-transformer in ONNX form. Its options are in the table `[meaning]`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from cortive_kit import Embedder, Encoder, Settings, UsageError, hookimpl

from ._choice import Choice, choose


def _load(choice: Choice) -> Encoder:
    from ._model import Model

    return Model(choice)


def _fetch(choice: Choice, announce: Callable[[str], None]) -> None:
    files = choice.files
    files.fetch(announce, partial(_load, choice))
    if not files.is_present:
        raise UsageError(
            f"The model folder {files.tokenizer.parent} must hold {files.tokenizer.name} and "
            f"{choice.options['file']}. The setting meaning.file names another ONNX file."
        )


@hookimpl
def cortive_embedders(settings: Settings) -> Iterator[Embedder]:
    choice = choose(settings)
    yield Embedder(
        "onnx", partial(_load, choice), identity=choice.identity, fetch=partial(_fetch, choice)
    )
