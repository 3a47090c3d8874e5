"""Downloads a model from the hub, telling it nothing about the user."""

from __future__ import annotations

import contextlib
import hashlib
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import huggingface_hub
from filelock import FileLock
from huggingface_hub import constants

from cortive_kit import KitError, storage

from .source import CONFIG, CONVERTED, SAFETENSORS, Source

_SECONDS_TO_CONNECT = 3
_HEADERS = {"user-agent": "cortive-kit"}
# With telemetry, the client looks up which agent runs it. Xet is a second client, with its own.
_SWITCHES = ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET")


def install(source: Source, folder: Path, announce: Callable[[str], None]) -> None:
    """The graph appears last and in one step, so no reader sees half a model."""
    storage.make_folder(folder)
    staging = folder / ".download"
    with FileLock(folder / ".lock", mode=0o600):
        if (folder / source.graph).is_file() and (folder / source.tokenizer).is_file():
            return  # Another process has fetched it meanwhile.
        _download(source, staging, announce)
        kept = [*source.others, source.tokenizer, source.graph]
        if source.graph == CONVERTED:
            from .bert import convert

            weights = convert(staging / SAFETENSORS, staging / CONFIG, staging / CONVERTED)
            kept.insert(0, weights.name)
        for name in kept:
            storage.write_file(folder / name, (staging / name).read_bytes())
        shutil.rmtree(staging)


def _download(source: Source, staging: Path, announce: Callable[[str], None]) -> None:
    """Files that are complete stay in `staging` after a failure, for the next try."""
    host, repository = urlsplit(constants.ENDPOINT).hostname, source.repository
    name = source.downloads[-1]
    try:
        with _anonymously():
            # A download retries for half a minute. This fails at once where there is no network.
            url = huggingface_hub.hf_hub_url(repository, name, revision=source.revision)
            patience: Any = (_SECONDS_TO_CONNECT, constants.HF_HUB_ETAG_TIMEOUT)
            size = huggingface_hub.get_hf_file_metadata(
                url, token=False, timeout=patience, headers=_HEADERS
            ).size
            announce(f"Downloading {repository} from {host} ({(size or 0) / 1e6:.0f} MB)")
            for name in source.downloads:
                huggingface_hub.hf_hub_download(
                    repository,
                    name,
                    revision=source.revision,
                    local_dir=staging,
                    token=False,
                    headers=_HEADERS,
                )
    except Exception as error:
        raise KitError(
            f"Cannot download {name} of {repository} from {host} ({type(error).__name__})."
        ) from None
    for name in source.downloads:
        with (staging / name).open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
        if checksum != source.checksums.get(name, checksum):
            shutil.rmtree(staging)
            raise KitError(f"{name} of {repository} came from {host} with a wrong checksum.")


@contextlib.contextmanager
def _anonymously() -> Iterator[None]:
    """The client reads its variables once, on import, which the host program may have done."""
    before = {name: getattr(constants, name) for name in _SWITCHES}
    vars(constants).update(dict.fromkeys(_SWITCHES, True))
    try:
        yield
    finally:
        vars(constants).update(before)
