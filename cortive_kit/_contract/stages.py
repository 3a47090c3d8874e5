"""What flows between the stages of a search. None of it holds raw text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime, tzinfo
from typing import NamedTuple, NewType, Protocol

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


class Vocabulary(Protocol):
    """The words of the readable, masked captures, each with the number of captures that hold it."""

    def count(self, word: str) -> int: ...

    def starting_with(self, prefix: str) -> Mapping[str, int]: ...

    def ending_with(self, suffix: str) -> Mapping[str, int]:
        """Only words long enough to be compounds."""

    def similar_to(self, word: str) -> Mapping[str, int]:
        """Words that are a few typing slips away."""


class Hit(NamedTuple):
    """A retriever's nomination. `meaning` is the similarity, if it was found by meaning.

    That is on a scale where unrelated text has under 0.2, and an answer 0.5 or more.
    """

    id: str
    score: float = 0.0
    meaning: float | None = None


class PassageHit(Hit):
    """A hit that names its passage by `offset`, so that this one is read and shown."""

    offset: int

    def __new__(
        cls, id: str, offset: int, score: float = 0.0, meaning: float | None = None
    ) -> PassageHit:
        self = super().__new__(cls, id, score, meaning)
        self.offset = offset
        return self


class Retrieval(Protocol):
    """What a retriever is given. The host's searches give only hits within the filters."""

    @property
    def query(self) -> Query: ...

    @property
    def limit(self) -> int:
        """The number of results that the caller wants."""

    @property
    def seconds_left(self) -> float: ...

    def used_meaning(self) -> None:
        """Have the reply's `engine` say that meaning took part, even if it found nothing."""

    def search_index(self) -> Sequence[Hit] | None:
        """Search the kit's own index. None while it is not ready."""

    def search_library(self, expressions: Sequence[str]) -> Sequence[Hit] | None:
        """Run FTS5 expressions in turn on the library's table. None once the index is ready."""

    def search_meaning(self) -> Sequence[Hit] | None:
        """Search with the kit's own model. None unless it is ready and the ranker wants it."""


class Match(NamedTuple):
    """How a capture matches one term: `frequency` is weighted by field, and by form of the word."""

    frequency: float
    whole: bool
    in_title: bool
    in_tags: bool


class Passage(Protocol):
    """A few sentences or lines of a capture. It is what is matched, embedded, shown and cited."""

    @property
    def offset(self) -> int:
        """Where it begins in the masked content. The note's passages lie past the content's end."""

    @property
    def words(self) -> range:
        """The positions of its words in the capture."""

    @property
    def positions(self) -> Sequence[tuple[int, int]]:
        """Pairs of a position and the number of the query's term that stands there, in order."""

    @property
    def frequencies(self) -> Mapping[int, float]:
        """By the number of the term, its uses here and in the headings above, weighted by form."""

    @property
    def bm25(self) -> float: ...

    @property
    def similarity(self) -> float | None:
        """Its cosine under the kit's own model, if that took part."""

    @property
    def vector(self) -> Sequence[float] | None:
        """Its embedding, of length 1, as a NumPy array."""

    @property
    def text(self) -> Masked:
        """Read on first use."""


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
    def positions(self) -> Sequence[Sequence[int]]:
        """For each term, where it stands, counted in words. Read on first use."""

    @property
    def passages(self) -> Sequence[Passage]:
        """In order: all of a short capture's, the likeliest of a long one's. Read on first use."""

    @property
    def hits(self) -> Mapping[str, Hit]:
        """The nominations, by retriever."""

    @property
    def lead(self) -> int | None:
        """The place, from 0, that a leading retriever gave it."""

    @property
    def similarity(self) -> float | None:
        """The cosine of its best passage under the kit's own model, if that took part."""

    @property
    def vector(self) -> Sequence[float] | None:
        """That passage's embedding, of length 1, as a NumPy array. Read on first use."""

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
        """For each term, the number of captures that hold it."""

    @property
    def weights(self) -> Sequence[float]:
        """For each term, its own weight times its rarity, as BM25 has it."""


class Gating(Ranking, Protocol):
    """What a gate is given."""

    @property
    def scores(self) -> Sequence[Score]:
        """Best first, without duplicates. A reranked candidate has only its best passage here."""

    @property
    def led(self) -> bool:
        """Whether a leading retriever answered, even with nothing."""

    @property
    def model(self) -> str:
        """A checksum of the embedding model and its settings, or "" if it took no part."""

    @property
    def vector(self) -> Sequence[float] | None:
        """That model's embedding of the message alone, of length 1, as a NumPy array."""


@dataclass(frozen=True, eq=False)
class Verdict:
    """A gate's decision, and its reason in a sentence. The host attaches three at most."""

    chosen: Sequence[Score]
    reason: str
