"""What the index knows of private text: its fingerprints, and the passages that repeat it."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Set
from typing import NamedTuple

from .._corpus.masking.spans import Spans
from .analysis import long_hash
from .database import AMONG, Database, listed
from .schema import OFFSET_BITS

COMMON = 6
"""Text is boilerplate once its private captures times its public ones come to this."""

# A passage that a run only touches has the same first word by chance.
_LEAST_OVERLAP = 12
_BETWEEN_LINES = re.compile(r"\\n|='|',")
_PUBLIC_WEIGHT = (
    "SELECT total(weight) FROM (SELECT DISTINCT original, weight FROM repeats JOIN captures"
    f" USING (key) WHERE repeats.hash = fingerprints.hash LIMIT {COMMON})"
)


class Kept(NamedTuple):
    """The private captures' `ids`, the private `folders` by name, and the `freed` passages.

    Those that are `marked` say of themselves that they are private.
    """

    ids: Set[str]
    marked: Set[str]
    folders: Set[str]
    freed: Set[str]
    has_rules: bool


class PrivateText:
    def __init__(self, db: Database) -> None:
        self._db = db

    def __bool__(self) -> bool:
        return bool(self._db.value("SELECT 1 FROM fingerprints LIMIT 1"))

    @property
    def known_if_any(self) -> Callable[[Collection[int]], set[int]] | None:
        return self.known if self else None

    def known(self, asked: Collection[int]) -> set[int]:
        """Those of some fingerprints that are private, and not of a template or a common phrase."""
        found = self.stored(asked)
        sql = (
            f"SELECT hash FROM fingerprints WHERE hash {AMONG}"
            f" GROUP BY hash HAVING count(*) * ({_PUBLIC_WEIGHT}) < {COMMON}"
        )
        return {*self._db.numbers(sql, [listed(found)])} if found else found

    def stored(self, asked: Collection[int]) -> set[int]:
        sql = f"SELECT DISTINCT hash FROM fingerprints WHERE hash {AMONG}"
        return {*self._db.numbers(sql, [listed(asked)])} if asked else set()

    def passages(self, key: int) -> tuple[str, Spans]:
        """A capture's text, and where its passages are."""
        first = key << OFFSET_BITS
        sql = "SELECT place - ?1, length, text FROM passages WHERE place BETWEEN ?1 AND ?2"
        rows = self._db.rows(sql, [first, first + (1 << OFFSET_BITS) - 1])
        return "".join(row[2] for row in rows), [(at, at + size) for at, size, _ in rows if size]

    def copied(self, key: int) -> Spans:
        """The passages that hold a run of private text, or are mostly made of its short lines."""
        from .._corpus.masking import fingerprints

        text, passages = self.passages(key)
        ends, covered = [end for _, end in passages], dict[int, float]()
        for match in fingerprints.matches(text, self.known):
            for number in range(bisect_right(ends, match.start), len(passages)):
                start, end = passages[number]
                if (overlap := min(end, match.end) - max(start, match.start)) <= 0:
                    break
                is_run = match.is_run and overlap >= _LEAST_OVERLAP
                covered[number] = covered.get(number, 0) + (is_run or overlap / (end - start))
        return [passages[number] for number in sorted(covered) if covered[number] > 0.5]

    def withheld(self) -> dict[int, Spans]:
        """The passages that agents are not shown, by their capture's key."""
        rows = self._db.rows("SELECT key, passages FROM copies WHERE passages != '[]'")
        return {key: [*map(tuple, json.loads(passages))] for key, passages in rows}

    def suspect(self, reply: object, served: Collection[str]) -> set[str]:
        """Withhold the served captures that repeat private text, and give their ids.

        The writer may not have reached them yet.
        """
        from .._corpus.masking import fingerprints

        if not fingerprints.matches(_BETWEEN_LINES.sub("\n", repr(reply)), self.known):
            return set()
        sql = (
            f"SELECT key, id FROM entries WHERE id {AMONG} AND key NOT IN (SELECT key FROM copies)"
        )
        rows = self._db.rows(sql, [listed(served)])
        if found := {key: id for key, id in rows if self.copied(key)}:
            with self._db.writing():
                self._db.many("INSERT OR IGNORE INTO copies (key) VALUES (?)", zip(found))
        return {*found.values()}


def copy_name(id: str, passage: str) -> str:
    """How the user's choice to free a passage is stored."""
    return f"{id} {long_hash(passage.encode(errors='replace')):x}"
