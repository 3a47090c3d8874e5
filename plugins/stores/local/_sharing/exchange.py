"""One round with the shared folder: take in the files that changed, and write the parts owed."""

from __future__ import annotations

import contextlib
import threading
from pathlib import Path
from sqlite3 import Connection

from cortive_kit import KitError
from cortive_kit.memory import Reception, Sharing

from .._database import Database
from . import ledger, merge
from .folder import SharedFolder, part_in
from .records import Contents, SharedRecord, encode, part_of

# A round that finds the database locked gives up, and the next one does its work.
_PATIENCE = 1.0


class Exchange:
    def __init__(self, database: Database, path: Path, reception: Reception) -> None:
        self._database, self._path, self._reception = database, path, reception
        self._lock = threading.Lock()
        self._fault = ""

    def run(self) -> None:
        """The memory works without the folder, so a fault is kept for `report`, and not raised."""
        with self._lock:
            try:
                self._round()
                self._fault = ""
            except OSError as error:
                self._fault = f"Cannot use the shared folder {self._path}: {error.strerror}."
            except KitError as error:
                self._fault = f"Memories are not being shared. {error}"

    def report(self) -> Sharing:
        self.run()
        self.run()  # What the first round had to forget, the second looks for in the other files.
        with self._database.connected() as connection:
            files = connection.execute(
                "SELECT name, fault, holds_forgotten FROM shared_files ORDER BY name"
            ).fetchall()
            waiting = connection.execute(
                "SELECT id FROM versions CROSS JOIN memories USING (id) "
                "WHERE pin AND NOT pinned AND state = 'current'"
            ).fetchall()
        faults = [f"{self._path / name} {fault}." for name, fault, _ in files if fault]
        return Sharing(
            folder=str(self._path),
            machines=sorted({name.partition("/")[0] for name, _, _ in files}),
            behind=sorted({name.partition("/")[0] for name, _, holds in files if holds}),
            waiting_pins=[id for (id,) in waiting],
            faults=[*filter(None, (self._fault, *faults))],
        )

    def _round(self) -> None:
        folder = SharedFolder(self._path, self._machine())
        with self._database.connected() as connection:
            seen = dict(connection.execute("SELECT name, signature FROM shared_files"))
        present = folder.signatures()
        if gone := seen.keys() - present.keys():
            with self._database.writing(_PATIENCE) as connection:
                for name in gone:
                    connection.execute("DELETE FROM shared_files WHERE name = ?", (name,))
                    if folder.is_own(name):
                        ledger.owe(connection, part_in(name))
        changed = [name for name, signature in present.items() if seen.get(name) != signature]
        # Each step runs even if the one before it fails. A broken redactor must not keep a
        # `forget` from the others, nor a read-only folder keep forgotten text in the database.
        with contextlib.ExitStack() as afterwards:
            afterwards.callback(self._scrub)
            afterwards.callback(self._publish, folder)
            for name in sorted(changed):
                self._take_in(folder, name, present[name])

    def _machine(self) -> str:
        with self._database.connected() as connection:
            if name := ledger.machine(connection):
                return name
        with self._database.writing(_PATIENCE) as connection:
            ledger.start(connection)
            return ledger.machine(connection)

    def _take_in(self, folder: SharedFolder, name: str, signature: str) -> None:
        """This machine's own files are read too: a copy of its database may have written them.

        The file is noted with an empty signature if the next round must read it again.
        """
        try:
            contents = folder.read(name)
            if contents.fault and not folder.is_own(name) and folder.may_be_growing(name):
                signature = ""
        except OSError as error:
            # A file that is still in the cloud may become readable with no change of signature.
            contents, signature = Contents([], f"cannot be read: {error.strerror}"), ""
        with self._database.connected() as connection:
            known = _known(connection, contents.records)
        news = [
            record for record in contents.records if merge.is_news(record, known.get(record.key))
        ]
        accepted = self._screened(news)
        fault = contents.fault
        if refused := len(news) - len(accepted):
            fault = fault or f"has memories that an import would refuse: {refused}"
        for record in accepted:
            if not record.entry and (ours := known.get(record.key)) and ours.entry:
                self._reception.forgotten(ours.entry)
        holds_forgotten = any(
            record.entry and (ours := known.get(record.key)) and not ours.entry
            for record in contents.records
        )
        with self._database.writing(_PATIENCE) as connection:
            merge.take_in(connection, accepted)
            _note_file(connection, name, signature, fault, holds_forgotten)
            if folder.is_own(name):
                ledger.owe(connection, part_in(name))
        if folder.is_own_copy(name) and signature and not contents.is_newer:
            folder.remove(name)

    def _screened(self, news: list[SharedRecord]) -> list[SharedRecord]:
        living = [record for record in news if record.entry]
        screened = self._reception.screen([record.entry for record in living if record.entry])
        passed = [r._replace(entry=e) for r, e in zip(living, screened, strict=True) if e]
        return passed + [record for record in news if not record.entry]

    def _publish(self, folder: SharedFolder) -> None:
        with self._database.connected() as connection:
            owed = connection.execute("SELECT part FROM owed_parts").fetchall()
        for at, (part,) in enumerate(owed):
            # Under the database's lock, so that no process writes an older state over a newer one.
            with self._database.writing(_PATIENCE) as connection:
                if at == 0:
                    folder.remove_drafts()
                signature = folder.write(part, encode(ledger.records(connection, part)))
                _note_file(connection, folder.own_name(part), signature)
                connection.execute("DELETE FROM owed_parts WHERE part = ?", (part,))

    def _scrub(self) -> None:
        with self._database.connected() as connection:
            [(owed,)] = connection.execute("SELECT owes_scrub FROM machine")
        if owed:
            self._database.scrub()
            with self._database.writing(_PATIENCE) as connection:
                connection.execute(
                    "UPDATE machine SET owes_scrub = 0 WHERE owes_scrub = ?", (owed,)
                )


def _known(connection: Connection, arriving: list[SharedRecord]) -> dict[str, SharedRecord]:
    parts = {part_of(record.key) for record in arriving}
    return {record.key: record for part in parts for record in ledger.records(connection, part)}


def _note_file(
    connection: Connection,
    name: str,
    signature: str,
    fault: str = "",
    holds_forgotten: bool = False,
) -> None:
    connection.execute(
        "INSERT OR REPLACE INTO shared_files VALUES (?, ?, ?, ?, ?)",
        (name, part_in(name), signature, fault, holds_forgotten),
    )
