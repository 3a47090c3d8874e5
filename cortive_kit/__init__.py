"""Private, local recall over what a person has saved. Start with `Kit.open`."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from ._contract.errors import BusyError, KitError, LibraryError, PluginError, UsageError
from ._contract.frontends import Check, Client, Command, Frontend
from ._contract.records import (
    Finding,
    Gate,
    Ranker,
    Redactor,
    Renderer,
    Retriever,
    Rewriter,
    Span,
    Tool,
)
from ._contract.registry import PluginInfo
from ._contract.replies import Recall, Result, Results
from ._contract.settings import Settings
from ._contract.stages import (
    Candidate,
    Capture,
    Gating,
    Hit,
    Masked,
    Match,
    Query,
    Ranking,
    Retrieval,
    Score,
    Term,
    Verdict,
    Vocabulary,
)
from ._kit import Kit
from .hookspecs import hookimpl

if TYPE_CHECKING:
    from ._contract.views import Collection, CollectionSummary, Heading, Overview, Page, Status
    from .files import Importer
    from .memory import Store

__version__ = "0.1.0"
__all__ = [
    "BusyError", "Candidate", "Capture", "Check", "Client", "Collection", "CollectionSummary",
    "Command", "Finding", "Frontend", "Gate", "Gating", "Heading", "Hit", "Importer", "Kit",
    "KitError", "LibraryError", "Masked", "Match", "Overview", "Page", "PluginError", "PluginInfo",
    "Query", "Ranker", "Ranking", "Recall", "Redactor", "Renderer", "Result", "Results",
    "Retrieval", "Retriever", "Rewriter", "Score", "Settings", "Span", "Status", "Store", "Term",
    "Tool", "UsageError", "Verdict", "Vocabulary", "hookimpl",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    # A search needs none of these, and every command pays for what is imported here.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = {"Importer": "importing", "Store": "remembering"}.get(name, "views")
    return getattr(importlib.import_module(f"._contract.{module}", __name__), name)
