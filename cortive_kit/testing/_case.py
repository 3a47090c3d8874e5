"""The inputs that the contract checks share."""

from __future__ import annotations

import contextlib
import sys
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from .._contract.embedding import Embedder, Encoder
from .._contract.records import Retriever, Stage
from .._kit import Kit
from ..text import words
from ._builder import LibraryBuilder
from ._sandbox import temporary_kit

AWKWARD_TEXTS = (
    "",
    " \t\r\n\f",
    "İstanbul, Straße, ﬁn, café, cafe\u0301",
    "渡轮时刻表 เรือข้ามฟาก паром عبّارة 🚢👩\u200d💻",
    "\"'`<b>&amp; {0} %s $x \\ ((( [[ * AND NOT",
)
_WIDTH = 256
_QUERIES = (
    "ferry",
    "lisbon ferry times",
    "what did I save about the Lisbon ferry?",
    '"every hour" ferries',
    "lisbon fery zzyzx",
    "渡轮",
    "my screenshots from last week",
    *filter(str.strip, AWKWARD_TEXTS),
)
_CAPTURES = (
    ("Lisbon ferry", "The ferry to Cacilhas leaves Lisbon every hour."),
    ("Diary", "We missed the ferry, so we walked around Lisbon until the next ferry."),
    ("Diary", "We missed the train, so we walked around Lisbon until the next ferry."),
    ("Ferry times", "..."),
    ("", "Ferries and trams, with their times. " * 300),
    ("Bread", "Flour, water and salt. Bake for an hour."),
    ("\x1b[31mIn many scripts", "\n".join(AWKWARD_TEXTS)),
)


def noting(record: Stage, faults: list[Exception]) -> Stage:
    """The host survives a fault of `warm`, `follow` or `close`, so have it noted in `faults`."""

    def noted(function: Callable[..., object], *arguments: object) -> object:
        try:
            return function(*arguments)
        except Exception as fault:
            faults.append(fault)
            raise

    names = [name for name in ("warm", "follow", "close") if getattr(record, name, None)]
    changes: dict[str, Any] = {name: partial(noted, getattr(record, name)) for name in names}
    return replace(record, **changes)


class Case(NamedTuple):
    """What the caller of `check_plugin` gave."""

    samples: tuple[str, ...]
    variables: Mapping[str, str]
    settings: Mapping[str, Any]

    @property
    def queries(self) -> tuple[str, ...]:
        return (*_QUERIES, *self.samples)

    @contextlib.contextmanager
    def kit(self, *plugins: object, **settings: Any) -> Iterator[Kit]:
        """A kit on a small library that has ties, empty fields and many scripts."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            library = LibraryBuilder(Path(folder, "library.db"))
            for at, (title, text) in enumerate([*_CAPTURES, *(("", s) for s in self.samples)]):
                library.add(text, title=title, days_ago=30 * at, collection="Travel")
            given = {"library": library.path, **self.settings, **settings}
            # A retriever under test must run: ahead of its role's others, and with some model.
            records = [*map(_preferred, plugins)]
            needs_model = any(isinstance(each, Retriever) and each.compare for each in records)
            if needs_model and not given.keys() & {"embedder", "meaning"}:
                records.append(Embedder(given.setdefault("embedder", "stand-in"), _WordCounts))
            with temporary_kit(*records, **given) as kit:
                yield kit


def _preferred(record: object) -> object:
    return replace(record, priority=sys.maxsize) if isinstance(record, Retriever) else record


class _WordCounts(Encoder):
    """A stand-in for a model, to which texts are alike if they share words."""

    def passage(self, text: str) -> list[float]:
        counts = Counter(zlib.crc32(word.encode()) % _WIDTH for word in words(text))
        return [float(counts[dimension]) for dimension in range(_WIDTH)]
