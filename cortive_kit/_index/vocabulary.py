"""The words of the captures that one client may see, each with its document frequency."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from zlib import crc32

from .database import AMONG, listed
from .snapshot import Snapshot

_LAST = "\U0010ffff"


class VisibleWords:
    """The host's `Vocabulary`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._db = snapshot, snapshot.db
        self._hidden = snapshot.hidden_words if snapshot.hidden else None
        self._counts: dict[str, int] = {}

    def count(self, word: str) -> int:
        return self._counts[word] if word in self._counts else self.counts([word]).get(word, 0)

    def counts(self, words: Iterable[str]) -> dict[str, int]:
        """For those that any capture holds."""
        wanted, known = [*words], self._counts
        if new := [word for word in wanted if word not in known]:
            known.update(dict.fromkeys(new, 0))
            self._select(f"word {AMONG}", listed(new))
        return {word: known[word] for word in wanted if known[word]}

    def starting_with(self, prefix: str) -> Mapping[str, int]:
        return self._select("word >= ? AND word < ?", prefix, prefix + _LAST)

    def ending_with(self, suffix: str) -> Mapping[str, int]:
        return self._select("backwards >= ? AND backwards < ?", suffix[::-1], suffix[::-1] + _LAST)

    def similar_to(self, word: str) -> Mapping[str, int]:
        from ..text._typos import a_few_slips_away, most_slips, one_slip_away

        # A word that has just become a secret must not be offered as a correction.
        if not (word and self._snapshot.session.hides_all_secrets):
            return {}
        alike = self._db.column(
            "SELECT word FROM words WHERE word >= ? AND word < ? AND length(word) BETWEEN ? AND ?",
            [word[0], word[0] + _LAST, len(word) - 2, len(word) + most_slips(word)],
        )
        return self.counts(sorted(one_slip_away(word).union(a_few_slips_away(word, alike))))

    def _select(self, condition: str, *values: str) -> dict[str, int]:
        # One row, since Python gives up the GIL for each row that it fetches.
        sql = "SELECT group_concat(word, ' '), group_concat(captures, ' ') FROM words WHERE"
        ((words, counts),) = self._db.rows(f"{sql} {condition}", values)
        found = dict(zip(words.split(" "), map(int, counts.split()), strict=False)) if words else {}
        if hidden := self._hidden:
            left = ((word, count - hidden[crc32(word.encode())]) for word, count in found.items())
            found = {word: count for word, count in left if count > 0}
        self._counts.update(found)
        return found
