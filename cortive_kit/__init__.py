"""Private, local recall over what a person has saved. Start with `Kit.open`."""

from __future__ import annotations

from ._contract.version import VERSION

# A hook that a resident answers runs this module, and can afford no import, not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._contract.embedding import Embedder, Encoder
    from ._contract.errors import (
        BusyError,
        KitError,
        LibraryError,
        PluginError,
        UsageError,
        needs_extra,
    )
    from ._contract.frontends import Check, Client, Command, Frontend
    from ._contract.records import (
        Finding,
        Gate,
        Ranker,
        Redactor,
        Renderer,
        Reranker,
        Retriever,
        Rewriter,
        Span,
        Tool,
    )
    from ._contract.registry import PluginInfo
    from ._contract.replies import Recall, Result, Results
    from ._contract.settings import Settings
    from ._contract.snippets import Change, Feed, Reranking, Snippet
    from ._contract.stages import (
        Candidate,
        Capture,
        Gating,
        Hit,
        Masked,
        Match,
        Passage,
        PassageHit,
        Query,
        Ranking,
        Retrieval,
        Score,
        Term,
        Verdict,
        Vocabulary,
    )
    from ._contract.views import Collection, Overview, Page, Status
    from ._kit import Kit
    from .files import Ignorer, Importer
    from .hookspecs import hookimpl
    from .memory import Picker, Store

__version__ = VERSION
__all__ = [
    "BusyError", "Candidate", "Capture", "Change", "Check", "Client", "Collection",
    "Command", "Embedder", "Encoder", "Feed", "Finding", "Frontend", "Gate",
    "Gating", "Hit", "Ignorer", "Importer", "Kit", "KitError", "LibraryError", "Masked", "Match",
    "Overview", "Page", "Passage", "PassageHit", "Picker", "PluginError", "PluginInfo", "Query",
    "Ranker", "Ranking", "Recall", "Redactor", "Renderer", "Reranker", "Reranking", "Result",
    "Results", "Retrieval", "Retriever", "Rewriter", "Score", "Settings", "Snippet", "Span",
    "Status", "Store", "Term", "Tool", "UsageError", "Verdict", "Vocabulary", "hookimpl",
    "needs_extra",
]  # fmt: skip
# Where the names above are looked for, in this order. What a search needs comes first.
_MODULES = (
    "_kit", "hookspecs", "_contract.errors", "_contract.frontends", "_contract.records",
    "_contract.stages", "_contract.replies", "_contract.views", "_contract.embedding",
    "_contract.snippets", "_contract.importing", "_contract.remembering",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    from importlib import import_module

    if name == "hookspecs":
        return import_module(f".{name}", __name__)
    for module in _MODULES if name in __all__ else ():
        if name in (found := vars(import_module(f".{module}", __name__))):
            return globals().setdefault(name, found[name])
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
