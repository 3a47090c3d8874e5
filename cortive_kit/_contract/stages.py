"""What flows between the stages of a search. None of it holds raw text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime, tzinfo
from typing import TYPE_CHECKING, NamedTuple, NewType, Protocol

if TYPE_CHECKING:
    from pathlib import Path

    from .embedding import Encoder

Masked = NewType("Masked", str)
"""Saved text that has been through the redactors."""
NOTHING = Masked("")


@dataclass(frozen=True)
class Capture:
    """One saved item, with its secrets hidden.

    `timestamp` is as the library has it. `path` is that of its file, or "".
    """

    id: str
    title: Masked
    content: Masked
    note: Masked
    url: Masked
    domain: Masked
    tags: tuple[Masked, ...]
    source: str
    timestamp: str
    secrets_hidden: int
    path: Masked = NOTHING


@dataclass(frozen=True)
class Term:
    """One thing to look for: `word` is `text` as `cortive_kit.text.words` gives it.

    A capture matches in whole by `word` or one of its `forms` (strategy, strategies), and in part
    by one of its `relatives` (car, carpet). A `word` with spaces is a phrase. A term that is
    `supporting` adds to the score of a capture, but does not count as a matched word. One that is
    `exact` stands for a whole version, path or identifier, and one that is `borrowed` comes from an
    earlier message.
    """

    text: str
    word: str
    _: KW_ONLY
    forms: tuple[str, ...] = ()
    relatives: tuple[str, ...] = ()
    weight: float = 1.0
    quoted: bool = False
    supporting: bool = False
    exact: bool = False
    borrowed: bool = False


@dataclass(frozen=True, kw_only=True)
class Query:
    """A message on its way to a search. A rewriter changes it with `dataclasses.replace`.

    `kinds`, `start` and `end` (exclusive) narrow the search, and `narrowed_by` holds the words
    that asked for it. If nothing is left, the host tries again with `literal` set. `corrections`
    maps typed words to those used instead. `zone` is None for the machine's time zone.

    `period` is a time that the message names, and `prefers_newest` says that it asks for the latest
    of something. Both are evidence for the ranker, and leave nothing out.

    `earlier` holds the user's previous messages, oldest first. A rewriter puts those that the
    message leans on in `context`, which is then embedded along with it.
    """

    text: str
    terms: tuple[Term, ...]
    now: datetime
    zone: tzinfo | None = None
    for_recall: bool = False
    literal: bool = False
    kinds: tuple[str, ...] = ()
    start: datetime | None = None
    end: datetime | None = None
    narrowed_by: tuple[str, ...] = ()
    corrections: Mapping[str, str] = field(default_factory=dict)
    earlier: tuple[str, ...] = ()
    context: str = ""
    period: tuple[datetime, datetime] | None = None
    prefers_newest: bool = False


class Vocabulary(Protocol):
    """The words of the readable, masked captures, each with the number of captures that hold it."""

    def count(self, word: str) -> int: ...

    def starting_with(self, prefix: str) -> Mapping[str, int]: ...

    def ending_with(self, suffix: str) -> Mapping[str, int]:
        """Only words long enough to be compounds."""

    def similar_to(self, word: str) -> Mapping[str, int]:
        """Words that are a few typing slips away."""


class Hit(NamedTuple):
    """A retriever's nomination of a capture, by its id or by its `key` from the feed.

    `meaning` is the similarity, if it was found by meaning. That is on a scale where unrelated text
    has under 0.2, and an answer 0.5 or more.
    """

    id: str | int
    score: float = 0.0
    meaning: float | None = None


class PassageHit(NamedTuple):
    """A hit that names its passage by `offset`, so that this one is read and shown."""

    id: str | int
    offset: int
    score: float = 0.0
    meaning: float | None = None


class Retrieval(Protocol):
    """What a retriever is given. The host reads its hits, best first, until it has enough."""

    @property
    def query(self) -> Query: ...

    @property
    def limit(self) -> int:
        """The number of results that the caller wants."""

    @property
    def seconds_left(self) -> float: ...

    @property
    def frequencies(self) -> Sequence[int]:
        """For each term, about how many of the captures that this client may see hold it."""

    @property
    def weights(self) -> Sequence[float]:
        """For each term, its own weight times its inverse document frequency."""

    @property
    def wants_passages(self) -> bool:
        """Whether a `keyed` retriever should give passages, by relevance, or else captures.

        Captures come by the number of terms that they hold, and then by relevance. The whole part
        of a hit's score says the first, and its fraction the second.
        """

    @property
    def only(self) -> Sequence[int] | None:
        """The keys of the captures within the filters, if they are few. No other hit counts."""

    @property
    def folder(self) -> Path:
        """The folder that a `keyed` retriever's `follow` has filled, in this process or another."""

    def encoder(self) -> Encoder | None:
        """The kit's embedding model, or None if it is missing or does not load in time."""

    def used_meaning(self) -> None:
        """Have the reply's `engine` say that meaning took part, even if it found nothing."""


class Match(NamedTuple):
    """How a capture matches one term: `frequency` is weighted by field, and by form of the word.

    The address of a file is its name, with its folders from the added one down.
    """

    frequency: float
    whole: bool
    in_title: bool
    in_tags: bool
    in_address: bool = False


class Passage(Protocol):
    """A few sentences or lines of a capture. It is what is matched, embedded, shown and cited."""

    @property
    def offset(self) -> int:
        """Where it begins in the masked content. The note's passages lie past the content's end."""

    @property
    def end(self) -> int:
        """Where it ends. The next one begins there, or after a little white space."""

    @property
    def length(self) -> int:
        """The number of its words."""

    @property
    def positions(self) -> Sequence[tuple[int, int]]:
        """Pairs of a word's position in the passage and the number of the term there, in order."""

    @property
    def frequencies(self) -> Mapping[int, float]:
        """By the number of the term, its uses here and in the headings above, weighted by form."""

    @property
    def bm25(self) -> float: ...

    @property
    def similarity(self) -> float | None:
        """Its cosine under the kit's own model, if that took part."""

    @property
    def is_row(self) -> bool:
        """Whether it is one row of a table. The table's header then counts as a heading."""

    @property
    def text(self) -> Masked: ...


class Candidate(Protocol):
    """A capture that the host admitted, with the evidence from its masked text."""

    @property
    def id(self) -> str: ...

    @property
    def saved_at(self) -> float:
        """Seconds since 1970."""

    @property
    def length(self) -> int:
        """Roughly the number of words."""

    @property
    def bm25(self) -> float: ...

    @property
    def matches(self) -> Sequence[Match | None]:
        """One entry for each of the query's terms."""

    @property
    def title(self) -> Masked: ...

    @property
    def title_length(self) -> int:
        """The number of words in the title."""

    @property
    def is_named(self) -> bool:
        """Whether the message is exactly its title, or the name of its file."""

    @property
    def passages(self) -> Sequence[Passage]:
        """In order: all of a short capture's, the likeliest of a long one's. Read on first use."""

    @property
    def hits(self) -> Mapping[str, Hit | PassageHit]:
        """The best nomination of each retriever, by its name."""

    @property
    def lead(self) -> int | None:
        """The place, from 0, that a leading retriever gave it."""

    @property
    def similarity(self) -> float | None:
        """The cosine of its best passage under the kit's own model, if that took part."""

    @property
    def reported_similarity(self) -> float:
        """The highest `meaning` from a retriever that has its own model and does not lead, or 0."""

    @property
    def capture(self) -> Capture:
        """The masked text. Read on first use."""


@dataclass(frozen=True, eq=False)
class Score:
    """A ranker's verdict. A higher `tier` always wins, then a higher `value`, then the newer.

    `parts` are the named shares of `value` that `--explain` shows. `passages` names those of the
    candidate's passages that are worth showing, each with a worth above 0 that compares across
    captures. Without it they go by their `bm25`.
    """

    candidate: Candidate
    value: float
    _: KW_ONLY
    tier: float = 0
    parts: Mapping[str, float] = field(default_factory=dict)
    passages: Mapping[Passage, float] = field(default_factory=dict)


class Ranking(Protocol):
    """What a ranker is given."""

    @property
    def query(self) -> Query: ...

    @property
    def candidates(self) -> Sequence[Candidate]: ...

    @property
    def library_size(self) -> int: ...

    @property
    def average_length(self) -> float: ...

    @property
    def frequencies(self) -> Sequence[int]:
        """For each term, about how many captures hold it."""

    @property
    def weights(self) -> Sequence[float]:
        """For each term, its own weight times its inverse document frequency."""


class Gating(Ranking, Protocol):
    """What a gate is given."""

    @property
    def scores(self) -> Sequence[Score]:
        """Best first, without duplicates."""

    @property
    def led(self) -> bool:
        """Whether a leading retriever answered, even with nothing."""

    @property
    def model(self) -> str:
        """A checksum of the embedding model and its settings, or "" if it took no part."""


@dataclass(frozen=True, eq=False)
class Verdict:
    """A gate's decision, and its reason in a sentence. The host attaches three at most."""

    chosen: Sequence[Score]
    reason: str
