"""The libraries and their index, open together for one answer or one run of the writer."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Collection, Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .._corpus.library.libraries import Libraries
from .._corpus.masking.masker import Masker
from ..text import clean
from .analysis import Analyser, long_hash
from .database import AMONG, Database, listed
from .entries import entries_by_id, entries_where, fetch, is_outdated, read
from .private_text import Kept
from .schema import LARGE, LONG_BACKLOG, State

if TYPE_CHECKING:
    from .._corpus.masking.values import Values

T = TypeVar("T")

_ESCAPE = re.compile(r"\\(?:[nrt\\]|x\w\w|u\w{4})")


class Memo:
    """Keeps the latest value under each name, for as long as its key holds."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Hashable, Any]] = {}
        self._locks: dict[str, threading.Lock] = {}

    def get(self, name: str, key: Hashable, make: Callable[[], T]) -> T:
        kept = self._kept.get(name)
        if kept is None or kept[0] != key:
            with self._locks.setdefault(name, threading.Lock()):
                kept = self._kept.get(name)
                if kept is None or kept[0] != key:
                    self._kept[name] = kept = (key, make())
        value: T = kept[1]
        return value


class Backlog(NamedTuple):
    """Numbers of captures. Those that are `unscanned` or `large` count as `waiting` too."""

    waiting: int
    unscanned: int
    large: int
    unerased: int

    @property
    def is_brief(self) -> bool:
        """Whether some captures wait, and few and small enough for an answer to wait for them."""
        return self.large < self.waiting <= LONG_BACKLOG


class Secrecy(NamedTuple):
    """How the index learns what is private. `stamp` differs after any change of the rules.

    The file `archive` keeps the fingerprints of private text from one index to the next.
    """

    kept: Callable[[Session], Kept | None]
    stamp: Callable[[], str]
    archive: Path


class Session:
    """One use of the index and its libraries. The `memo` and the `analyser` outlast it."""

    def __init__(
        self,
        db: Database,
        libraries: Libraries,
        masker: Masker,
        memo: Memo,
        analyser: Analyser,
        secrecy: Secrecy,
    ) -> None:
        self.db, self.libraries, self.masker = db, libraries, masker
        self.memo, self.analyser, self.secrecy = memo, analyser, secrecy

    @property
    def private_stamp(self) -> str:
        """A value that changes whenever more text may have become private."""
        meta = self.db.meta
        return f"{self.secrecy.stamp()} {meta['listed']} {meta['last_key']} {meta['removals']}"

    @property
    def knows_private_text(self) -> bool:
        return self.is_listed and self.db.meta["fingerprinted"] == self.private_stamp

    def lacks_private_captures(self) -> bool:
        """Whether any private capture has no fingerprints at all, not even of an older version."""
        meta = self.db.meta
        is_restored = meta["restored"] is None or not self.secrecy.archive.exists()
        is_adopted = is_restored and meta["rules"] == self.secrecy.stamp()
        if not (is_adopted and (kept := self.secrecy.kept(self))):
            return True
        sql = f"SELECT 1 FROM entries WHERE id {AMONG} AND id NOT IN (SELECT id FROM owners)"
        return bool(self.db.value(sql, [listed(kept.ids)]))

    @property
    def has_own_library(self) -> bool:
        """Whether the kit made one of the libraries."""
        readers = self.libraries.readers
        return self.memo.get("own", self.libraries.stamp, lambda: any(r.is_own for r in readers()))

    @property
    def backlog(self) -> Backlog:
        sql = (
            f"SELECT count(*), total(state = {State.LISTED}), total(size > {LARGE}),"
            f" (SELECT count(*) FROM removed) FROM entries WHERE state < {State.READY}"
        )
        # Outside a transaction the tables can be newer than the version, which misleads a snapshot.
        name = "backlog of a snapshot" if self.db.in_transaction else "backlog"
        return self.memo.get(
            name, self.db.version, lambda: Backlog(*map(int, self.db.rows(sql)[0]))
        )

    @property
    def is_listed(self) -> bool:
        """Whether the libraries were listed as this session found them, or later."""
        meta = self.db.meta
        return bool(
            meta["listed"] == self.libraries.stamp or meta["listed_at"] > self.libraries.opened_at
        )

    @property
    def is_reread(self) -> bool:
        meta = self.db.meta
        return bool(meta["reread"] >= max(meta["edits_until"], meta["secrets_until"]))

    @property
    def knows_all_secrets(self) -> bool:
        meta = self.db.meta
        is_compared = meta["reread"] >= meta["edits_until"]
        return self.is_listed and is_compared and not self.backlog.unscanned

    @property
    def hides_all_secrets(self) -> bool:
        """Whether the stored text is masked with all the secrets that are known."""
        meta = self.db.meta
        is_adopted = meta["choices"] == self.masker.choices.get().revision
        return bool(is_adopted and meta["reread"] >= meta["secrets_until"])

    @property
    def is_current(self) -> bool:
        """Whether the writer is owed nothing."""
        return (
            self.is_current_but_for_copies and self.db.meta["compared"] >= self.db.meta["last_key"]
        )

    @property
    def is_current_but_for_copies(self) -> bool:
        """At most the search for more copies of private text is owed, which no answer needs."""
        is_masked = self.knows_all_secrets and self.hides_all_secrets and not any(self.backlog)
        unjudged = "SELECT 1 FROM copies WHERE passages IS NULL"
        return is_masked and self.knows_private_text and not self.db.value(unjudged)

    def outdated(self, served: Collection[str], text: Callable[[], str]) -> list[str]:
        """The ids of the captures to read again before a reply, from those `served`, goes out.

        `text` gives the reply's `repr`. Call this in the transaction that the reply was read in.
        """
        if not served or (self.knows_all_secrets and self.hides_all_secrets):
            return []
        from .._corpus.masking.values import Values

        secrets, plain = self.secrets(), _ESCAPE.sub(" ", text())
        unseen = self.unseen_secrets(plain).items()
        return [id for id, values in unseen if values and Values(values).places_in(plain)] + [
            entry.id
            for entry, raw in fetch(self.libraries, entries_by_id(self.db, [*served]))
            if is_outdated(entry, raw, secrets)
        ]

    def unseen_secrets(self, text: str) -> dict[str, list[str]]:
        """The secrets of the new and edited captures that share an odd word with the text."""
        if self.knows_all_secrets:
            return {}
        from .unseen import unseen_secrets

        return unseen_secrets(text, self.libraries, self.masker, self.db)

    def secrets(self, of_deleted: bool = False) -> Values:
        """The saved secrets. The index has their places, and the library their values.

        Those of captures in Recently Deleted are for `mask`, and are not sought in the library.
        """
        meta = self.db.meta
        key = (meta["token"], meta["secrets"], self.masker.choices.get().revision)
        return self.memo.get("secrets", key, self._read_secrets)[of_deleted]

    def _read_secrets(self) -> tuple[Values, Values]:
        from .._corpus.masking.values import Values

        # Other answers get these too, and our readers may be on a file that was replaced.
        self.libraries.renew()
        found, deleted = self.checked_names()[1], list[str]()
        for entry, raw in fetch(self.libraries, entries_where(self.db, "shares_secrets")):
            if raw:
                reading = read(entry, raw, self.masker, None)
                secrets = reading.secrets + reading.fields.rows(reading.marks.found)
                (found if reading.is_readable else deleted).extend(secrets)
        found += self.masker.choices.get().values.all
        values = Values(found)
        return values, Values(found + deleted) if deleted else values

    def checked_names(self) -> tuple[int, list[str]]:
        """A checksum of the collections' names, and their secrets.

        Names that the writer found plain are not read again, which spares a start the redactors.
        """
        readers = self.libraries.readers()
        text = "\n\f\n".join(clean(name) for each in readers for _, name, _ in each.collections())
        checksum = long_hash(ascii((text, self.masker.choices.get().revision)).encode())
        if checksum == self.db.meta["plain_names"]:
            return checksum, []
        found = self.memo.get("names", checksum, lambda: self.masker.find(text))
        return checksum, [text[each.start : each.end] for each in found if each.reach == "library"]
