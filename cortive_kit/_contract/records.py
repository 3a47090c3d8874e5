"""The records that hooks yield. Embedders, importers, stores and frontends have their own modules.

The stages of a search may have `warm` and `close`. `warm` runs once, in the background, before the
stage's first use; until it ends, answers go without the stage. `close` runs when the kit closes,
if the stage was used.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from .snippets import Feed, Reranking, Snippet
    from .stages import (
        Gating,
        Hit,
        PassageHit,
        Query,
        Ranking,
        Retrieval,
        Score,
        Verdict,
        Vocabulary,
    )


class Span(NamedTuple):
    """The place of a secret: `text[start:end]` is the value alone, without label or quotes."""

    start: int
    end: int


Reach = Literal["place", "capture", "library"]
Evidence = Literal["shape", "label", "guess"]


class Finding(NamedTuple):
    """A span that also names its `rule`, and says how far its value is hidden.

    `reach` is "place" for only there, "capture" for wherever its own capture repeats it, and
    "library" for other captures and `mask` too. A plain pair reaches the library.
    """

    start: int
    end: int
    rule: str = ""
    reach: Reach = "library"


@dataclass(frozen=True, eq=False)
class Redactor:
    """Finds secrets. The host merges the spans of all redactors, so their order is of no account.

    `find` must take time in proportion to the text. It sees a capture's fields as one text, in
    which a form feed ends what belongs together. Change `version` whenever `find` would answer
    differently for the same text, such as after a change of its settings: the index is rebuilt.

    `evidence` says where `mask` trusts it in other tools' output: an unmistakable "shape" anywhere,
    a "label" outside the user's code projects, and a "guess" only in an added file.
    """

    name: str
    find: Callable[[str], Iterable[tuple[int, int] | Finding]]
    _: KW_ONLY
    version: str = "1"
    evidence: Evidence = "label"


@dataclass(frozen=True, eq=False)
class Rewriter:
    """Changes a query before the search. Rewriters run by ascending `order`, then by name."""

    name: str
    rewrite: Callable[[Query, Vocabulary], Query]
    _: KW_ONLY
    order: int = 50
    warm: Callable[[], object] | None = None
    close: Callable[[], object] | None = None


@dataclass(frozen=True, eq=False)
class Retriever:
    """Nominates captures by id, best first. All retrievers run side by side under a deadline.

    `retrieve` returns None when it did not take part, which differs from finding nothing. One that
    `leads` judges relevance itself, as the Cortive app does. Unless it saw `masked` text only, its
    hit on a capture that holds a secret counts only if the masked text matches too.

    One with `follow` keeps an index of its own. `follow` runs in the background after the library
    has changed, in one thread and process at a time. It may return the number of captures that it
    has put off for later, and is then called again.

    One that is `keyed` only ever adds `Feed.additions` to its folder, and names its hits by key.
    The host drops the keys that are out of date, and erases by having a new folder filled. Of the
    retrievers with the same `role`, only the one with the highest `priority` runs.

    One with `compare` searches with the kit's embedding model, and runs only for a ranker that
    wants `meaning`. `compare` gives the cosine of each passage, or None for one without a vector.
    """

    name: str
    retrieve: Callable[[Retrieval], Iterable[Hit | PassageHit] | None]
    _: KW_ONLY
    leads: bool = False
    masked: bool = False
    follow: Callable[[Feed], object] | None = None
    keyed: bool = False
    role: str = ""
    priority: int = 0
    compare: Callable[[Retrieval, Sequence[Snippet]], Iterable[float | None]] | None = None
    warm: Callable[[], object] | None = None
    close: Callable[[], object] | None = None


@dataclass(frozen=True, eq=False)
class Ranker:
    """Scores candidates. One that gets no `Score` is left out; the host sorts and breaks ties.

    The candidates are the `depth` best by their number of words and their relevance, and the newer
    ones with as many words. With `passages` they are instead those with the best passages. `newest`
    adds the newest matches, and `meaning` those of the kit's own model. The caller's limit plays no
    part.
    """

    name: str
    rank: Callable[[Ranking], Iterable[Score]]
    _: KW_ONLY
    meaning: bool = False
    newest: bool = False
    depth: int = 20
    passages: bool = False
    warm: Callable[[], object] | None = None
    close: Callable[[], object] | None = None


@dataclass(frozen=True, eq=False)
class Reranker:
    """Reorders the `depth` best passages, and their captures with them.

    `rerank` gives a number for each passage, higher for a better one, or None to take no part. It
    may stop early when its time is up, and give None for a passage that it cannot judge. Rerankers
    run by ascending `order`, then by name, each on what the one before it left.

    Without a `weight`, its order replaces the ranker's. With one, its numbers are log odds that the
    passage answers. They are added to the scores of a ranker of `passages`.
    While `is_ready` gives False, such as for want of its model, no passages are gathered for it.
    """

    name: str
    rerank: Callable[[Reranking], Iterable[float | None] | None]
    _: KW_ONLY
    weight: float | None = None
    fetch: Callable[[Callable[[str], None]], None] | None = None
    is_ready: Callable[[], bool] | None = None
    order: int = 50
    depth: int = 20
    warm: Callable[[], object] | None = None
    close: Callable[[], object] | None = None


@dataclass(frozen=True, eq=False)
class Gate:
    """Decides which of the ranked captures recall attaches to a message, if any.

    `screen` sees the message before any search, and gives the reason to attach nothing, or "".
    """

    name: str
    decide: Callable[[Gating], Verdict]
    _: KW_ONLY
    screen: Callable[[Query], str] | None = None
    warm: Callable[[], object] | None = None
    close: Callable[[], object] | None = None


Stage = Rewriter | Retriever | Ranker | Reranker | Gate


@dataclass(frozen=True, eq=False)
class Renderer:
    """Turns a reply into text.

    `render` gets the reply's kind (`search`, `get`, `collections` or `recall`) and its masked data.
    """

    name: str
    render: Callable[[str, Mapping[str, Any]], str]


@dataclass(frozen=True, eq=False)
class Tool:
    """A tool for a model, defined once for all frontends. `parameters` is a JSON Schema."""

    name: str
    description: str
    parameters: Mapping[str, Any]
    handler: Callable[[Mapping[str, Any]], dict[str, Any]]
    _: KW_ONLY
    read_only: bool = True
