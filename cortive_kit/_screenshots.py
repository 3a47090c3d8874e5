"""Exports screenshots to owner-only files, and removes each when its capture goes."""

from __future__ import annotations

import contextlib
import json
import threading
import zlib
from pathlib import Path

from . import storage
from ._index import catalog
from ._index.view import View
from ._settings import Settings

_FORMAT = 1
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"GIF8": "gif", b"RIFF": "webp"}


class Exports:
    """A ledger says which files are ours, since the folder may hold others."""

    def __init__(self, settings: Settings, library_key: str) -> None:
        self._folder = Path(settings["screenshots"] or settings.cache_dir / "screenshots")
        self._ledger = settings.data_dir / "exports" / f"{library_key}.json"
        self._lock = threading.Lock()
        self._pruned_at: object = None

    def export(self, view: View, entry: catalog.Entry) -> str | None:
        image = view.shelf[entry.library].screenshot(entry.id)
        suffix = next((s for start, s in _SIGNATURES.items() if image.startswith(start)), None)
        if suffix is None:
            if image:
                view.call.warn(
                    "The screenshot is not PNG, JPEG, GIF or WebP, and was not exported."
                )
            return None
        is_safe = entry.id.isascii() and entry.id.replace("-", "").replace("_", "").isalnum()
        name = entry.id[:128] if is_safe else f"{zlib.crc32(entry.id.encode()):08x}"
        file = self._folder / f"{name}.{suffix}"
        try:
            with self._lock:
                if str(file) not in (files := self._read()):
                    self._write({**files, str(file): entry.id})
            if not file.is_file() or file.read_bytes() != image:
                storage.write_file(file, image)
        except OSError as error:
            view.call.warn(
                f"The screenshot could not be saved in {self._folder}: {error.strerror}."
            )
            return None
        return str(file)

    def prune(self, view: View) -> None:
        if self._pruned_at == view.index.version:
            return
        with self._lock, contextlib.suppress(OSError):
            files = self._read()
            entries = catalog.entries_by_id(view.index, files.values())
            readable = {entry.id for entry in entries if entry.checksum is not None}
            if gone := [file for file, id in files.items() if id not in readable]:
                for file in gone:
                    Path(file).unlink(missing_ok=True)
                self._write({file: id for file, id in files.items() if id in readable})
            self._pruned_at = view.index.version

    def _read(self) -> dict[str, str]:
        try:
            return dict(json.loads(self._ledger.read_bytes())["files"])
        except (OSError, ValueError, KeyError, TypeError):
            return {}

    def _write(self, files: dict[str, str]) -> None:
        storage.write_file(self._ledger, json.dumps({"format": _FORMAT, "files": files}).encode())
