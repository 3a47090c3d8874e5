"""Records where each file and folder has been, so that what was private there stays private.

It knows no rule. `kit_moves` has the places that a file has left, and `kit_renames` those of
folders. A file that carries on another's text under a new id, such as a restored backup, inherits
that file's places. `kit_versions` has the digests by which it is recognised.
"""

from __future__ import annotations

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from .._corpus.library.keys import BELOW, below
from .._corpus.library.paths import anonymous, identity
from ._entries import Entry, entries_where
from ._roots import Root

_MOST_VERSIONS, _MOST_TWINS, _MOST_TEXTS, _MOST_CHARACTERS = 30, 8, 50, 20_000
# A run can fall between the two steps of an editor that takes a file away, and then writes it anew.
_SAVING_SECONDS = 2.0
_FOR_EVER = 1e18


class _Version(NamedTuple):
    """A row of `kit_versions`: what a file held until `left_at`. `is_lost` if its text went."""

    capture_id: str
    path: bytes
    digest: bytes | None
    identity: str | None
    added_at: float
    left_at: float
    is_lost: bool


class Lineage:
    """Records the moves of one run. Call its methods in the transaction that makes the change."""

    def __init__(
        self, db: sqlite3.Connection, roots: Collection[Root] = (), offline: Collection[Root] = ()
    ) -> None:
        self.now = time.time()
        self._db, self._offline_roots = db, {root.id for root in offline}
        self._linking_roots = {root.id for root in roots if root.follow_links}
        # The files of a first run have no forebears to look for.
        query = "SELECT 1 FROM kit_files UNION ALL SELECT 1 FROM kit_versions LIMIT 1"
        self._has_past = bool(db.execute(query).fetchone())
        self._renamed: dict[bytes, bytes] = {}
        self._rewritten: set[str] = set()
        self._lost_texts: list[tuple[_Version, set[int]]] = []
        self._unmatched: list[_Version] = []
        # How many files went from one folder to another, and kept their path below it.
        self._carried: Counter[tuple[str, str]] = Counter()

    def replace(self, old: Entry, new: Entry, text: str | None) -> None:
        """Note a file's move or edit. `text` is its new one, or None if the capture stays."""
        if old.path != new.path:
            self._was_at(old.capture_id, old.path, self.now)
            self._note_carried(old.path, new.path)
        if (old.digest, old.identity or new.identity) != (new.digest, new.identity):
            self._rewritten.add(old.capture_id)
            lost = self._lost_text(old, text) if text is not None else set()
            self._retire(old, old.capture_id, bool(lost), lost)

    def delete(self, old: Entry) -> None:
        """Keep a deleted file's past under a new id and without names, as its id may be reused."""
        db, tomb = self._db, f"x{os.urandom(8).hex()}"
        query = "DELETE FROM kit_moves WHERE capture_id = ? RETURNING path, moved_at"
        for path, moved_at in db.execute(query, [old.capture_id]).fetchall():
            self._was_at(tomb, _anonymous(path), moved_at)
        query = "UPDATE kit_versions SET capture_id = ? WHERE capture_id = ? RETURNING *"
        self._unmatched += map(_Version._make, db.execute(query, [tomb, old.capture_id]).fetchall())
        self._retire(old, tomb, True, self._lost_text(old, ""))

    def arrive(self, new: Entry) -> None:
        """Look for the forebears of a file that is new, or holds other bytes than it did."""
        db, digest = self._db, None if new.problem else new.digest or None
        if new.root in self._linking_roots and os.path.islink(new.path):
            self._was_at(new.capture_id, os.path.realpath(new.path), _FOR_EVER)
        if not self._has_past:
            return
        query = (
            "SELECT * FROM kit_versions WHERE digest = ? OR identity = ?"
            f" OR (path = ? AND left_at > ?) ORDER BY rowid DESC LIMIT {_MOST_TWINS}"
        )
        values = digest, new.identity, _anonymous(new.path), time.time() - _SAVING_SECONDS
        for version in map(_Version._make, db.execute(query, values).fetchall()):
            if self._is_heir(new, version):
                self._inherit(new, version.capture_id, version.path, version.left_at)
        is_twin = "(digest = ? OR identity = ?) AND path != ? LIMIT ?"
        for twin in entries_where(db, is_twin, [digest, new.identity, new.path, _MOST_TWINS]):
            is_same_file = new.identity and twin.identity == new.identity
            if is_same_file or twin.root in self._offline_roots:
                self._inherit(new, twin.capture_id, twin.path, self.now)
            if is_same_file and identity(twin.path) == new.identity:
                self._inherit(twin, new.capture_id, new.path, self.now)

    def find_heirs(self) -> None:
        """Look, among the files that are there, for those that carry on what this run has lost."""
        db = self._db
        while self._unmatched:
            version = self._unmatched.pop()
            values = version.digest, version.identity, _MOST_TWINS
            for file in entries_where(db, "digest = ? OR identity = ? LIMIT ?", values):
                is_same_file = version.identity and file.identity == version.identity
                if is_same_file or (self._is_later(file, version) and self._is_heir(file, version)):
                    self._inherit(file, version.capture_id, version.path, version.left_at)
        if not self._lost_texts:
            return
        rows = db.execute(
            f"SELECT substr(c.content, 1, {_MOST_CHARACTERS}), f.* FROM captures c CROSS JOIN"
            f" kit_files f ON f.capture_id = c.id ORDER BY c.rowid DESC LIMIT {_MOST_TEXTS}"
        )
        recent = [(_phrases(text), Entry(*entry)) for text, *entry in rows]
        for version, lost in self._lost_texts:
            holders = [file for phrases, file in recent if _keeps_most(lost, phrases)]
            # Text that more than two files hold is a template, and tells nothing of descent.
            for file in holders if len(holders) <= 2 else ():
                if self._is_later(file, version):
                    self._inherit(file, version.capture_id, version.path, version.left_at)

    def follow_renames(self, folders: Mapping[str, str]) -> set[bytes]:
        """Note which of these folders, given by identity, have moved. Gives their old paths."""
        query = "SELECT path FROM kit_places WHERE identity = ?"
        for key, path in folders.items():
            old = self._db.execute(query, [key]).fetchone()
            # An inode without a time of birth proves little: some drives deal them out anew.
            if old and ("@" in key or not os.path.isdir(old[0])):
                self._rename(old[0], os.fsencode(path))
        return {*self._renamed}

    def follow_copies(self, folders: Mapping[str, str]) -> None:
        """Recognise by their files the folders that went to another disk or came from a backup."""
        db, taken = self._db, {*self._renamed.values()}

        def evidence(pair: tuple[str, str]) -> tuple[bool, int]:
            return os.path.basename(pair[0]) == os.path.basename(pair[1]), self._carried[pair]

        for pair in sorted(self._carried, key=evidence, reverse=True):
            (old, new), (is_namesake, count) = map(os.fsencode, pair), evidence(pair)
            is_there = os.path.isdir(old) and not os.path.islink(old)
            if is_there or old in self._renamed or new in taken:
                continue
            is_new = not db.execute("SELECT 1 FROM kit_places WHERE path = ?", [new]).fetchone()
            query = f"SELECT count(*) FROM kit_files WHERE {BELOW}"
            is_made_of_it = db.execute(query, below(new)).fetchone()[0] <= 4 * count
            if is_new + is_namesake + is_made_of_it >= 2:
                self._rename(old, new)
                taken.add(new)
        places = [(key, os.fsencode(path)) for key, path in folders.items()]
        db.executemany("REPLACE INTO kit_places VALUES (?, ?)", places)

    def _retire(self, old: Entry, key: str, is_lost: bool, phrases: set[int]) -> None:
        digest = None if old.problem else old.digest or None
        version = _Version(
            key, _anonymous(old.path), digest, old.identity, old.added_at or 0, self.now, is_lost
        )
        self._db.execute("INSERT INTO kit_versions VALUES (?, ?, ?, ?, ?, ?, ?)", version)
        self._db.execute(
            "DELETE FROM kit_versions WHERE rowid IN (SELECT rowid FROM kit_versions"
            f" WHERE capture_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET {_MOST_VERSIONS})",
            [key],
        )
        self._unmatched.append(version)
        self._lost_texts += [(version, phrases)] if phrases else []

    def _lost_text(self, old: Entry, new_text: str) -> set[int]:
        """The phrases of a file's present capture, unless its new text keeps most of them."""
        query = f"SELECT substr(content, 1, {_MOST_CHARACTERS}) FROM captures WHERE id = ?"
        found = self._db.execute(query, [old.capture_id]).fetchone()
        if not found or len(self._lost_texts) >= _MOST_TEXTS or found[0] in new_text:
            return set()
        phrases = _phrases(found[0])
        return set() if _keeps_most(phrases, _phrases(new_text)) else phrases

    def _is_later(self, file: Entry, version: _Version) -> bool:
        """A file that was there first is the original, and owes nothing to its copy."""
        return (file.added_at or 0) > version.added_at or file.capture_id in self._rewritten

    def _is_heir(self, file: Entry, version: _Version) -> bool:
        """An early version may be a template, so it counts only for a deleted file's namesake."""
        if version.is_lost or (version.identity and file.identity == version.identity):
            return True
        names = {os.path.basename(path) for path in (_anonymous(file.path), version.path)}
        return version.capture_id.startswith("x") and len(names) == 1

    def _inherit(self, heir: Entry, forebear: str, last_path: bytes, left_at: float) -> None:
        if heir.capture_id != forebear:
            query = "SELECT path, moved_at FROM kit_moves WHERE capture_id = ?"
            for path, moved_at in [*self._db.execute(query, [forebear]), (last_path, left_at)]:
                self._was_at(heir.capture_id, _anonymous(path), min(moved_at, self.now))
            self._note_carried(last_path, heir.path)

    def _was_at(self, capture_id: str, path: bytes, until: float) -> None:
        self._db.execute(
            "INSERT INTO kit_moves VALUES (?, ?, ?) ON CONFLICT (path, capture_id)"
            " DO UPDATE SET moved_at = max(moved_at, excluded.moved_at)",
            [path, capture_id, until],
        )

    def _note_carried(self, old_path: bytes, new_path: bytes) -> None:
        old, new = os.fsdecode(_anonymous(old_path)), os.fsdecode(_anonymous(new_path))
        while old != new and os.path.basename(old) == os.path.basename(new) != "":
            old, new = os.path.dirname(old), os.path.dirname(new)
            self._carried[old, new] += 1

    def _rename(self, old: bytes, new: bytes) -> None:
        self._renamed[old] = new
        self._db.execute("REPLACE INTO kit_renames VALUES (?, ?, ?)", [old, new, self.now])


def _anonymous(path: bytes) -> bytes:
    return os.fsencode(anonymous(os.fsdecode(path)))


def _phrases(text: str) -> set[int]:
    words = text[:_MOST_CHARACTERS].split()
    return {*map(hash, zip(words, words[1:], words[2:], strict=False))}


def _keeps_most(before: set[int], after: set[int]) -> bool:
    return len(before & after) > 0.6 * len(before)
