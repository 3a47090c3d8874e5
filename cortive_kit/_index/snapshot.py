"""The index at one moment, as one client may see it. Every answer is read from a snapshot."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Collection, Hashable
from typing import Any, NamedTuple, TypeVar

from .._contract.calls import Call
from .._contract.errors import IndexFault
from .._contract.stages import Capture
from .._corpus.masking.captures import LONGEST_CONTENT
from .._corpus.outline import Outline
from .._corpus.passages import Body
from .database import AMONG, Database, listed
from .schema import OFFSET_BITS
from .session import Session

T = TypeVar("T")
Quoted = dict[tuple[str, str], tuple[dict[str, Any], ...]]


class Predicate(NamedTuple):
    """A condition on the table `captures`, with its parameters."""

    sql: str = "1"
    values: tuple[object, ...] = ()

    def narrowed(self, sql: str, *values: object) -> Predicate:
        return Predicate(f"{self.sql} AND {sql}", (*self.values, *values))


class Row(NamedTuple):
    """What a search needs of a row of `captures`. `size` is in bytes of masked text."""

    key: int
    id: str
    library: int
    saved_at: float
    size: int
    holds_secret: bool
    original: int


class Snapshot:
    """The captures with keys in `hidden` do not exist for it, but for their secrets.

    `audience` is a name for all who see the same. The ids in `left_out` are of captures that are
    out of date. `served` gathers the ids of the captures whose text was read for the reply.
    """

    def __init__(
        self,
        session: Session,
        call: Call,
        audience: str = "",
        hidden: frozenset[int] = frozenset(),
        left_out: Collection[str] = (),
    ) -> None:
        self.session, self.db, self.call, self.hidden = session, session.db, call, hidden
        self._audience, self.left_out = audience if hidden else "", left_out
        self.is_for_an_agent = bool(audience)
        self.served: dict[str, None] = {}
        #: For the log: the places of each excerpt's stretches, by its capture's id and its text.
        self.quoted: Quoted = {}
        #: The plugins whose index was found damaged, so that the answer is worth another try.
        self.retry_for: set[str] = set()
        self._fields: dict[int, dict[str, Any]] = {}
        #: What this client may see, for counts and statistics.
        self.visible = Predicate(f"key NOT IN {self._hidden_table()}") if hidden else Predicate()
        #: What may be served to it now.
        self.servable = self.visible
        if left_out:
            self.servable = self.visible.narrowed(f"id NOT {AMONG}", listed(left_out))

    def _hidden_table(self) -> str:
        table = f"temp.hidden_{self._audience.encode(errors='replace').hex()}"
        if self.db.filled.get(table) is not self.hidden:
            self.db.rows(f"CREATE TABLE IF NOT EXISTS {table} (key INTEGER PRIMARY KEY)")
            self.db.rows(f"DELETE FROM {table}")
            self.db.rows(
                f"INSERT INTO {table} SELECT value FROM json_each(?)", [listed(self.hidden)]
            )
            self.db.filled[table] = self.hidden
        return table

    def cached(self, name: str, make: Callable[[], T], key: Hashable = None) -> T:
        """A value that holds until the index, what is hidden of it, or the key changes."""
        full_key = (self.db.version, self.hidden, key)
        return self.session.memo.get(f"{name} for {self._audience}", full_key, make)

    @property
    def categories(self) -> dict[str, tuple[int, int]]:
        """The number of captures of each category, and their size in all."""
        sql = f"SELECT category, count(*), sum(size) FROM captures WHERE {self.visible.sql}"
        return self.cached(
            "categories", lambda: {row[0]: row[1:] for row in self.db.rows(f"{sql} GROUP BY 1")}
        )

    @property
    def count(self) -> int:
        return sum(count for count, _ in self.categories.values())

    @property
    def size(self) -> int:
        return sum(size for _, size in self.categories.values())

    def rows(self, predicate: Predicate, order: str = "") -> list[Row]:
        sql = f"SELECT {', '.join(Row._fields)} FROM captures WHERE {predicate.sql} {order}"
        return [*map(Row._make, self.db.rows(sql, predicate.values))]

    def newest(self, predicate: Predicate, wanted: int) -> list[Row]:
        """The newest few that are no duplicates of each other."""
        limit, distinct = wanted, dict[int, Row]()
        while len(distinct) < wanted:
            rows = self.rows(predicate, f"ORDER BY saved_at DESC, id LIMIT {(limit := limit * 4)}")
            for row in rows:
                distinct.setdefault(row.original, row)
            if len(rows) < limit:
                break
        return [*distinct.values()][:wanted]

    def fields(self, key: int) -> dict[str, Any]:
        """The capture's masked fields, with the length of its content in place of that."""
        if key not in self._fields:
            self._fields[key] = fields = read_fields(self.db, key)
            if fields["is_cut"]:
                self.call.warn(
                    f"Only the first {LONGEST_CONTENT:,} characters of {fields['id']!r} are read."
                )
        self.served[self._fields[key]["id"]] = None
        return self._fields[key]

    def text(self, key: int, passages: int = -1) -> str:
        """The content and then the note, or so many passages of that. It is not yet `served`."""
        sql = "SELECT text FROM passages WHERE place BETWEEN ? AND ? ORDER BY place LIMIT ?"
        return "".join(self.db.column(sql, [*places_of(key), passages]))

    def capture(self, key: int) -> Capture:
        return as_capture(self.fields(key), self.text(key))

    def body(self, key: int) -> Body:
        capture, fields = self.capture(key), self.fields(key)
        hidden_lines = [*map(tuple, fields["hidden_lines"])]
        return Body(capture, Outline(capture.content, fields["layout"].encode(), hidden_lines))

    @property
    def hidden_words(self) -> Counter[int]:
        """By the hash of each word, the number of hidden captures that hold it."""

        def count() -> Counter[int]:
            counts = Counter[int]()
            sql = f"SELECT word_hashes FROM details WHERE key {AMONG}"
            for (hashes,) in self.db.rows(sql, [listed(self.hidden)]) if self.hidden else ():
                counts.update(memoryview(hashes).cast("I"))
            return counts

        # A key stands for one version of a capture, so other changes do not touch these counts.
        key = (self.db.meta["token"], self.hidden)
        return self.session.memo.get(f"hidden words for {self._audience}", key, count)


def places_of(key: int) -> tuple[int, int]:
    """The first and the last place that a passage of this capture can have."""
    return key << OFFSET_BITS, (key + 1 << OFFSET_BITS) - 1


def read_fields(db: Database, key: int) -> dict[str, Any]:
    return parse_fields(db.value("SELECT fields FROM details WHERE key = ?", [key]))


def parse_fields(stored: str) -> dict[str, Any]:
    try:
        return dict(json.loads(stored))
    except (TypeError, ValueError):
        raise IndexFault("a capture's fields are cut short", damaged=True) from None


def as_capture(fields: dict[str, Any], text: str) -> Capture:
    """`text` is the content, and then the note."""
    given = {name: fields[name] for name in Capture.__dataclass_fields__}
    given |= {"content": text[: fields["content"]], "tags": tuple(fields["tags"])}
    return Capture(**given)
