"""Chooses each file's importer. A file whose name does not tell is looked into once."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Sequence

from .._contract.importing import Importer, SourceFile
from ._database import transaction
from ._importers import Importers, recognising
from ._rules import UNSUPPORTED


class Chooser:
    def __init__(self, db: sqlite3.Connection, importers: Iterable[Importer]) -> None:
        self._db, self._importers = db, Importers(importers)
        self.unrecognised: list[tuple[bytes, int, int, str, str]] = []

    def choose(
        self, path: str, suffix: str, signature: int, root: int, *, as_text: bool
    ) -> Importer | None:
        folder = path.rpartition(os.sep)[0].rpartition(os.sep)[2]
        candidates = self._importers.candidates(suffix, folder, as_text)
        if not candidates or not candidates[0].recognise:
            return candidates[0] if candidates else None
        return self._look_into(path, signature, root, candidates)

    def remember(self) -> None:
        """Note the files that no importer recognised, so that the next run need not open them."""
        if self.unrecognised:
            with transaction(self._db):
                self._db.executemany(
                    "INSERT INTO kit_files (path, root, signature, recipe, problem, version,"
                    " capture_id) VALUES (?, ?, ?, ?, ?, 0, 'f' || lower(hex(randomblob(7))))"
                    " ON CONFLICT (path) DO UPDATE SET root = excluded.root,"
                    " signature = excluded.signature, recipe = excluded.recipe",
                    self.unrecognised,
                )

    def _look_into(
        self, path: str, signature: int, root: int, candidates: Sequence[Importer]
    ) -> Importer | None:
        key, asked = os.fsencode(path), " ".join(f"{c.name}:{c.version}" for c in candidates)
        query = "SELECT signature, recipe, version, problem FROM kit_files WHERE path = ?"
        was, recipe, version, problem = self._db.execute(query, [key]).fetchone() or (0, "", 0, "")
        last = next((each for each in candidates if each.name == recipe.partition("\n")[0]), None)
        if was == signature and (recipe == asked or (last and last.version <= abs(version))):
            return last
        if importer := recognising(candidates, SourceFile(path)):
            return importer
        if not last and problem in ("", UNSUPPORTED):
            self.unrecognised.append((key, root, signature, asked, UNSUPPORTED))
        # What was read before and is now damaged must lose its text, which reading sees to.
        return last
