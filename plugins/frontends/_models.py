"""Fetches the models for the commands that may, and tells `doctor` why they are missing."""

from __future__ import annotations

import contextlib
import importlib.util
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from cortive_kit import Check, Kit, KitError, Status, needs_extra, storage

from ._progress import progress_display

_SECONDS_BETWEEN_TRIES = 3600
_FOREIGN_SHARE = 0.3


def index_with_models(kit: Kit, *, brief: bool) -> list[str]:
    """Index the words, fetch the models that are missing, and embed. It gives warnings.

    A `brief` run embeds for a few seconds only, and lets an hour pass after a failed download.
    """
    fault, fetched, warnings = None, list[str](), list[str]()
    try:
        _index(kit, brief=True)
    except KitError as error:
        fault = error  # A damaged model is mended by what follows.
    if kit.settings["download"] and _has_extra() and not (brief and _has_just_failed(kit)):
        warnings = _download(kit, fetched)
    if fetched or not brief:
        _index(kit, brief)
    elif fault:
        raise fault
    return warnings


def _index(kit: Kit, brief: bool) -> None:
    with progress_display() as progress:
        kit.index(brief=brief, progress=progress)


def _download(kit: Kit, fetched: list[str]) -> list[str]:
    def announce(what: str) -> None:
        fetched.append(what)
        print(f"{what}.", file=sys.stderr, flush=True)

    try:
        kit.download_models(announce)
    except KitError as error:
        with contextlib.suppress(OSError):
            storage.write_file(_failure_note(kit), str(error).encode(errors="replace"))
        return [f"{error} Search goes on without that model. To try again: cortive-kit index"]
    _failure_note(kit).unlink(missing_ok=True)
    return []


def _has_just_failed(kit: Kit) -> bool:
    note = _failure_note(kit)
    return note.exists() and 0 <= time.time() - note.stat().st_mtime < _SECONDS_BETWEEN_TRIES


def model_checks(kit: Kit, status: Status) -> Iterator[Check]:
    if not (status.available and kit.settings["index"]):
        return
    if kit.settings["download"] and (note := _failure_note(kit)).exists():
        failure = note.read_text("utf-8", "replace")
        yield Check("models", "note", f"{failure} To try again: cortive-kit index")
    elif status.not_embedded is None and status.captures is not None and not kit.is_narrowed():
        yield Check("models", "note", f"Search goes by words alone. {_why_not(kit)}")
    if share := _share_not_understood(kit):
        advice = "cortive-kit config set meaning.model multilingual, and then: cortive-kit index"
        detail = f"About {share:.0%} of the library is not in English. To find it by meaning, run:"
        yield Check("languages", "note", f"{detail} {advice}")


def _why_not(kit: Kit) -> str:
    if not _has_extra() and all(map(importlib.util.find_spec, ("onnx", "tokenizers"))):
        return (
            "The models need ONNX Runtime, which has no build for this Python. Python 3.13 has one."
        )
    if not _has_extra():
        return needs_extra("Search by meaning", "meaning")
    if not kit.settings["download"]:
        return "The setting download is false. To fetch the embedder: cortive-kit index --meaning"
    return "The models are not downloaded yet. Run: cortive-kit index"


def _share_not_understood(kit: Kit) -> float:
    """0 unless it is large, and the embedder is one for English alone."""
    kit.plugins()  # Each plugin reads its table as it loads.
    known, _ = kit.settings.describe().get("meaning.languages", ((), ""))
    if kit.settings["embedder"] == "onnx" and tuple(known) == ("en",):
        with contextlib.suppress(KitError):
            share = sum(part for code, part in kit.languages().items() if code != "en")
            return share if share >= _FOREIGN_SHARE else 0
    return 0


def _has_extra() -> bool:
    return bool(importlib.util.find_spec("onnxruntime"))


def _failure_note(kit: Kit) -> Path:
    return kit.settings.cache_dir / "download-failure.txt"
