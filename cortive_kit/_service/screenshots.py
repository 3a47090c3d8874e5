"""Exports screenshots to owner-only files, and removes each when its capture goes.

Nothing says where in a picture a secret is, so one whose text holds a secret is never exported.
"""

from __future__ import annotations

import contextlib
import json
import os
import zlib
from collections.abc import Iterator
from pathlib import Path

from .. import storage
from .._contract.settings import Settings
from .._index.database import AMONG, Database, listed
from .._index.entries import entries_by_id
from .._index.schema import State
from .._index.snapshot import Row, Snapshot

_FORMAT = 1
_SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"GIF8": "gif", b"RIFF": "webp"}


def export_name(id: str) -> str:
    """The name of a capture's exported screenshot, without its suffix."""
    is_safe = id.isascii() and id.replace("-", "").replace("_", "").isalnum()
    return id[:128] if is_safe else f"{zlib.crc32(id.encode()):08x}"


class Exports:
    """A receipt marks each file as ours, since the folder may hold others.

    One receipt a file means that processes which export at the same time need no lock.
    """

    def __init__(self, settings: Settings, library_key: str) -> None:
        self._folder = Path(settings["screenshots"] or settings.cache_dir / "screenshots")
        self._receipts = settings.data_dir / "exports" / library_key
        self._pruned_at: object = None

    def export(self, snapshot: Snapshot, row: Row) -> str | None:
        image = snapshot.session.libraries[row.library].screenshot(row.id)
        if image and row.holds_secret:
            snapshot.call.warn("The screenshot is withheld, since it shows what its text hides.")
            return None
        suffix = next((s for start, s in _SIGNATURES.items() if image.startswith(start)), None)
        if suffix is None:
            if image:
                snapshot.call.warn(
                    "The screenshot is not PNG, JPEG, GIF or WebP, and was not exported."
                )
            return None
        file = self._folder / f"{export_name(row.id)}.{suffix}"
        try:
            receipt = self._receipts / f"{file.name}-{zlib.crc32(os.fsencode(file)):08x}.json"
            if not receipt.exists():
                noted = {"format": _FORMAT, "file": str(file), "id": row.id}
                storage.write_file(receipt, json.dumps(noted).encode())
            if not file.is_file() or file.read_bytes() != image:
                storage.write_file(file, image)
        except OSError as error:
            snapshot.call.warn(
                f"The screenshot could not be saved in {self._folder}: {error.strerror}."
            )
            return None
        return str(file)

    def prune(self, db: Database) -> None:
        if self._pruned_at == db.version:
            return
        receipts = dict(self._read())
        ids = [id for _, id in receipts.values()]
        readable = {entry.id for entry in entries_by_id(db, ids) if entry.state != State.UNREADABLE}
        sql = f"SELECT id FROM captures WHERE id {AMONG} AND holds_secret"
        readable.difference_update(db.column(sql, [listed(ids)]))
        with contextlib.suppress(OSError):
            for receipt, (file, id) in receipts.items():
                if id not in readable:
                    file.unlink(missing_ok=True)
                    receipt.unlink(missing_ok=True)
            self._pruned_at = db.version

    def _read(self) -> Iterator[tuple[Path, tuple[Path, str]]]:
        """Each receipt, with its file and capture. One of a newer format is left alone."""
        for name in os.listdir(self._receipts) if os.path.isdir(self._receipts) else ():
            with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
                noted = json.loads((self._receipts / name).read_bytes())
                if noted["format"] == _FORMAT and not name.startswith("."):
                    yield self._receipts / name, (Path(noted["file"]), str(noted["id"]))
