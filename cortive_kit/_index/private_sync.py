"""The writer's steps for private text: take its fingerprints, and withhold its copies.

A capture that repeats private text gets a twin without those passages. Agents see the twin, and
the user the original, so one predicate still decides every result, count and score.
"""

from __future__ import annotations

import dataclasses
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence

from .._contract.stages import Masked
from .._corpus.library.raw import RawCapture
from .._corpus.masking import fingerprints
from .._corpus.masking.spans import Spans
from .._corpus.outline import Outline
from .._corpus.passages import Body
from ..text import PRIVATE
from . import storing
from .database import AMONG, listed
from .entries import Entry, Reading, entries_where, fetch, read
from .private_archive import Archive, Fingerprinted
from .private_text import COMMON, Kept, PrivateText, copy_name
from .session import Session
from .snapshot import read_fields

Fetch = Callable[[Sequence[Entry]], Iterator[tuple[Entry, RawCapture | None]]]

# After a private note is edited, older captures than these are checked only as they are served.
_RECENT_CAPTURES, _COMPARED_AT_ONCE = 2000, 100
_VERSION = "row || ' ' || ifnull(checksum, '')"
_FOLDERS = 0  # the owner of the private folders' names


class PrivateWriter:
    """`fetch` reads as many captures as one step has room for."""

    def __init__(self, session: Session, fetch: Fetch, give_way: Callable[[], object]) -> None:
        self._session, self._db, self._fetch, self._give_way = session, session.db, fetch, give_way
        self._text, self._archive = PrivateText(session.db), Archive(session.secrecy.archive)

    def learn(self) -> bool:
        """Fingerprint the private captures. What one said before an edit stays private."""
        db, session = self._db, self._session
        stamp = session.private_stamp
        if db.meta["fingerprinted"] == stamp:
            return False
        if db.meta["restored"] is not None and self._restore():
            return True
        kept = session.secrecy.kept(session)
        known = "SELECT version FROM owners WHERE owners.id = entries.id"
        condition = f"id {AMONG} AND {_VERSION} IS NOT ({known})"
        if kept and (due := entries_where(db, condition, [listed(kept.ids)])):
            self._fingerprint(due, kept)
            return True
        with db.writing(is_change=False):
            if kept:
                self._adopt(kept)
            db.meta |= {"fingerprinted": stamp, "restored": None}
        return True

    def _restore(self) -> bool:
        """Take over some of what earlier indexes knew, and say whether there was any."""
        if archived := self._archive.after(self._db.meta["restored"]):
            with self._db.writing():
                self._save(archived.values())
                self._db.meta["restored"] = max(archived)
        return bool(archived)

    def _fingerprint(self, entries: Sequence[Entry], kept: Kept) -> None:
        db, session = self._db, self._session
        found, checksums = list[Fingerprinted](), dict[str, int]()
        for entry, raw in self._fetch(entries):
            checksums[entry.id] = checksum = raw.checksum() if raw else 0
            if raw and checksum != db.value("SELECT content FROM owners WHERE id = ?", [entry.id]):
                body = read(entry, raw, session.masker, session.secrets()).body()
                hashes = fingerprints.of_file(body.capture.path, body.text)
                found.append(Fingerprinted(entry.id, entry.id in kept.marked, hashes))
        self._archive.add(found)
        with db.writing(is_change=bool(found)):
            self._save(found)
            db.many(
                f"INSERT INTO owners (id, version, content) SELECT id, {_VERSION}, ?2 FROM entries"
                " WHERE id = ?1 ON CONFLICT (id) DO UPDATE"
                " SET version = excluded.version, content = ?2",
                checksums.items(),
            )
            db.meta["restored"] = None

    def _save(self, captures: Iterable[Fingerprinted]) -> None:
        db, rows = self._db, list[tuple[int, int]]()
        for id, is_marked, hashes in captures:
            owner = db.value(
                "INSERT INTO owners (id, is_marked) VALUES (?1, ?2)"
                " ON CONFLICT (id) DO UPDATE SET is_marked = ?2 RETURNING owner",
                [id, is_marked],
            )
            rows += ((each, owner) for each in hashes)
        if rows:
            db.many("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", sorted(rows))
            db.rows("UPDATE copies SET passages = NULL")
            recent = max(db.meta["last_key"] - _RECENT_CAPTURES, 0)
            db.meta["compared"] = min(db.meta["compared"], recent)

    def _made_public(self, kept: Kept) -> set[str]:
        """A deleted capture's text stays private for as long as any rule does."""
        db, is_not_kept = self._db, f"id IN (SELECT id FROM owners) AND id NOT {AMONG}"
        entries = entries_where(db, is_not_kept, [listed(kept.ids)])
        # The library is asked, since the index may not have heard of a deletion yet.
        captures = fetch(self._session.libraries, entries)
        ids = {entry.id for entry, raw in captures if raw and not raw.deleted}
        if not kept.has_rules:
            sql = f"SELECT id FROM owners WHERE id NOT {AMONG} AND NOT is_marked"
            ids.update(db.column(sql, [listed(kept.ids)]))
        return ids

    def _adopt(self, kept: Kept) -> None:
        """Forget what was made public. After any change of the rules, all is compared again."""
        db, meta, rules = self._db, self._db.meta, self._session.secrecy.stamp()
        if lifted := self._made_public(kept):
            self._archive.forget(lifted)
            owners = f"SELECT owner FROM owners WHERE id {AMONG}"
            for table in ("fingerprints", "owners"):
                db.rows(f"DELETE FROM {table} WHERE owner IN ({owners})", [listed(lifted)])
        names = sorted(
            h for name in kept.folders for h in fingerprints.of_name(name, is_folder=True)
        )
        if lifted or (names, rules) != (meta["private_folders"], meta["rules"]):
            old = [listed(meta["private_folders"])]
            db.rows(f"DELETE FROM fingerprints WHERE hash {AMONG} AND owner = {_FOLDERS}", old)
            db.many(f"INSERT OR IGNORE INTO fingerprints VALUES (?, {_FOLDERS})", zip(names))
            db.rows("UPDATE copies SET passages = NULL")
            meta |= {"private_folders": names, "rules": rules, "compared": 0}
            meta["generation"] += 1

    def compare(self, has_time: bool) -> bool:
        """Note which fingerprints the next few public captures have, and judge those captures."""
        db, text, position = self._db, self._text, self._db.meta["compared"]
        if position >= db.meta["last_key"] or (text and not has_time):
            return False
        is_public = "id NOT IN (SELECT id FROM owners)"
        sql = f"SELECT key FROM captures JOIN entries USING (key, id) WHERE key > ? AND {is_public}"
        limit = f"ORDER BY key LIMIT {_COMPARED_AT_ONCE}"
        keys = db.numbers(f"{sql} {limit}", [position]) if text else []
        repeats = [row for key in keys for row in self._repeats(key)]
        with db.writing(is_change=bool(repeats)):
            db.many("INSERT OR REPLACE INTO repeats VALUES (?, ?, ?)", repeats)
            # More of the same may have made boilerplate of what an earlier capture shares.
            sharing = f"SELECT key FROM repeats WHERE hash {AMONG}"
            hashes = listed({each for each, *_ in repeats})
            db.rows(f"UPDATE copies SET passages = NULL WHERE key IN ({sharing})", [hashes])
            db.meta["compared"] = keys[-1] if keys else db.meta["last_key"]
            copies = [key for key in {key for _, key, _ in repeats} if text.copied(key)]
            db.many("INSERT OR IGNORE INTO copies (key) VALUES (?)", zip(copies))
        return True

    def _repeats(self, key: int) -> Iterator[tuple[int, int, int]]:
        """One public use is enough for a name, or for the text of a template."""
        self._give_way()
        *folders, name = read_fields(self._db, key)["path"].split(os.sep)
        names = fingerprints.of_name(name).union(
            *(fingerprints.of_name(folder, is_folder=True) for folder in folders)
        )
        yield from ((each, key, COMMON) for each in self._text.stored(names))
        weight = COMMON if "template" in " ".join([*folders[-1:], name]).lower() else 1
        for match in fingerprints.matches(self._text.passages(key)[0], self._text.stored):
            yield from ((each, key, weight) for each in match.fingerprints)

    def withhold(self) -> bool:
        """Give each capture that waits for it a twin, unless nothing or all of it is private."""
        db, session = self._db, self._session
        keys = db.numbers("SELECT key FROM copies WHERE passages IS NULL")
        if not (waiting := keys and entries_where(db, f"key {AMONG}", [listed(keys)])):
            return False
        kept = session.secrecy.kept(session) or Kept(set(), set(), set(), set(), True)
        batch, last_key, rows = storing.Batch(session.analyser), db.meta["last_key"], []
        for entry, raw in self._fetch(waiting):
            text, passages = self._text.passages(key := entry.key or 0)
            copied = [] if entry.id in kept.ids else self._text.copied(key)
            copied = [(a, b) for a, b in copied if copy_name(entry.id, text[a:b]) not in kept.freed]
            twin = None
            if raw and entry.describes(raw) and 0 < len(copied) < len(passages):
                reading, twin = read(entry, raw, session.masker, None), (last_key := last_key + 1)
                batch.add(twin, entry, reading, _without(reading, copied))
            rows.append((key, json.dumps(copied), twin))
        with db.writing():
            sql = f"SELECT twin FROM copies WHERE key {AMONG} AND twin"
            storing.withdraw(db, db.numbers(sql, [listed(row[0] for row in rows)]))
            storing.save(db, batch.rows.tables)
            storing.count_words(db, batch.rows.words)
            db.many("INSERT OR REPLACE INTO copies VALUES (?, ?, ?)", rows)
            db.meta["last_key"] = last_key
        return True


def _without(reading: Reading, passages: Spans) -> Body:
    """The capture with a marker for each of these passages. Its lines keep their numbers."""
    body = reading.body()
    capture, text = body.capture, body.text

    def blanked(low: int, high: int) -> Masked:
        pieces = []
        for start, end in (passage for passage in passages if low <= passage[0] < high):
            pieces += [text[low:start], PRIVATE, "\n" * text.count("\n", start, end)]
            low = end
        return Masked("".join([*pieces, text[low:high]]))

    # A note without a name of its own is titled by its first words.
    opening = text[slice(*passages[0])].lstrip("# ")
    is_titled_by_them = capture.title and opening.startswith(capture.title.rstrip(".… "))
    twin = dataclasses.replace(
        capture,
        title=Masked(PRIVATE) if is_titled_by_them else capture.title,
        content=blanked(0, len(capture.content)),
        note=blanked(len(capture.content) + 1, len(text)),
    )
    return Body(twin, Outline(twin.content, reading.raw.layout, reading.hidden_lines))
