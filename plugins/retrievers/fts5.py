"""The word engine of the base install: SQLite's FTS5, fed with the kit's own words."""

from __future__ import annotations

import contextlib
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from cortive_kit import Feed, Hit, PassageHit, Retrieval, Retriever, Term, hookimpl
from cortive_kit.text import stem

_OFFSET_BITS = 26
# The tables keep no text. The kit has cut and folded the words, so FTS5 only stems them.
_TABLE = (
    "CREATE VIRTUAL TABLE IF NOT EXISTS {} USING fts5"
    "(words, content = '', tokenize = \"porter ascii tokenchars '.+#'\")"
)
# FTS5 ignores case, and the kit keeps WHO apart from who.
_CAPITALS = str.maketrans({code: code + 0xFEE0 for code in range(ord("A"), ord("Z") + 1)})
# Ranking costs time for each match, so the first round has only the rarest terms' matches.
_CAPTURES_OF_THE_RAREST = 1500


def follow(feed: Feed) -> None:
    with _connect(feed.folder) as db, db:
        db.execute(_TABLE.format("captures"))
        db.execute(_TABLE.format("passages"))
        last = db.execute("SELECT ifnull(max(id), 0) FROM captures_docsize").fetchone()[0]
        for change in feed.additions():
            if change.key > last:
                base = change.key << _OFFSET_BITS
                insert = "INSERT INTO {} (rowid, words) VALUES (?, ?)"
                db.execute(insert.format("captures"), (change.key, _cased(change.words)))
                passages = [(base + each.offset, _cased(each.words)) for each in change.passages]
                db.executemany(insert.format("passages"), passages)


def retrieve(retrieval: Retrieval) -> Iterator[Hit | PassageHit]:
    pairs = zip(retrieval.frequencies, retrieval.query.terms, strict=True)
    known = sorted((pair for pair in pairs if pair[0]), key=lambda pair: pair[0])
    if not any(not term.supporting for _, term in known):
        return
    with _connect(retrieval.folder) as db:
        if retrieval.wants_passages:
            yield from _passages(db, known)
        else:
            yield from _captures(db, [term for _, term in known], retrieval.only)


def _passages(db: sqlite3.Connection, known: Sequence[tuple[int, Term]]) -> Iterator[PassageHit]:
    """`known` has each term with its frequency, the rarest first."""
    groups = [_any_of(_spellings(term, with_relatives=count < 20)) for count, term in known]
    sizes = accumulate(count for count, _ in known)
    rarest = max(sum(size <= _CAPTURES_OF_THE_RAREST for size in sizes), 1)
    rounds = [" OR ".join(groups)]
    if rarest < len(groups):
        rounds.insert(0, f"({' OR '.join(groups[:rarest])}) AND ({rounds[0]})")
    seen = set[int]()
    for expression in rounds:
        for place, rank in _ranked(db, "passages", expression):
            if place not in seen:
                seen.add(place)
                yield PassageHit(*divmod(place, 1 << _OFFSET_BITS), -rank)


def _captures(
    db: sqlite3.Connection, terms: Sequence[Term], only: Sequence[int] | None
) -> Iterator[Hit]:
    """Among captures with as many terms, whole words beat the starts of longer ones."""
    counted, tiers = [term for term in terms if not term.supporting], Counter[int]()
    for term in counted:
        whole = _matching(db, _spellings(term, with_relatives=False))
        tiers.update(
            dict.fromkeys(_matching(db, term.relatives), len(counted) + 1)
            | dict.fromkeys(whole, len(counted) + 2)
        )
    expression = " OR ".join(_any_of(_spellings(term, with_relatives=False)) for term in terms)
    ranks = dict(_ranked(db, "captures", expression))
    keys = tiers if only is None else tiers.keys() & only
    scores = {key: tiers[key] + (rank := -ranks.get(key, 0)) / (rank + 1) for key in keys}
    return (Hit(key, scores[key]) for key in sorted(scores, key=lambda key: (-scores[key], -key)))


def _ranked(db: sqlite3.Connection, table: str, expression: str) -> Iterator[tuple[int, float]]:
    sql = f"SELECT rowid, rank FROM {table} WHERE {table} MATCH ? ORDER BY rank"
    return db.execute(sql, [expression])


def _matching(db: sqlite3.Connection, words: Sequence[str]) -> list[int]:
    sql = "SELECT group_concat(rowid) FROM captures WHERE captures MATCH ?"
    found = db.execute(sql, [_any_of(words)]).fetchone()[0] if words else ""
    return [*map(int, found.split(","))] if found else []


def _spellings(term: Term, with_relatives: bool) -> list[str]:
    """Two words of one stem would count twice."""
    words = (term.word, *term.forms, *(term.relatives if with_relatives else ()))
    return [*{(stem(word), word[:3]): word for word in reversed(words)}.values()]


def _any_of(words: Sequence[str]) -> str:
    """Each is a quoted string, so nothing that the user typed is FTS5 syntax."""
    return "(" + " OR ".join('"' + _cased(word).replace('"', '""') + '"' for word in words) + ")"


def _cased(words: str) -> str:
    return words if words == words.lower() else words.translate(_CAPITALS)


def _connect(folder: Path) -> contextlib.closing[sqlite3.Connection]:
    db = sqlite3.connect(folder / "words.db", check_same_thread=False)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
    return contextlib.closing(db)


@hookimpl
def cortive_retrievers() -> Iterator[Retriever]:
    yield Retriever("fts5", retrieve, follow=follow, keyed=True, role="index")
