"""The hooks. Each yields named, frozen records, and may leave out the `settings` argument.

Register a plugin module in the `cortive_kit` entry-point group, under the name `KIND.NAME`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from ._contract.embedding import Embedder
    from ._contract.frontends import Frontend
    from ._contract.importing import Ignorer, Importer
    from ._contract.records import Gate, Ranker, Redactor, Renderer, Reranker, Retriever, Rewriter
    from ._contract.remembering import Picker, Store
    from ._contract.settings import Settings

__all__ = [
    "cortive_embedders", "cortive_frontends", "cortive_gates", "cortive_ignorers",
    "cortive_importers", "cortive_pickers", "cortive_rankers", "cortive_redactors",
    "cortive_renderers", "cortive_rerankers", "cortive_retrievers", "cortive_rewriters",
    "cortive_stores", "hookimpl",
]  # fmt: skip

hookimpl = pluggy.HookimplMarker("cortive_kit")
_hookspec = pluggy.HookspecMarker("cortive_kit")


@_hookspec
def cortive_rewriters(settings: Settings) -> Iterable[Rewriter]:
    """Yield steps that change a query before the search. All of them run."""
    return ()


@_hookspec
def cortive_retrievers(settings: Settings) -> Iterable[Retriever]:
    """Yield sources of candidates. All of them run, side by side, under a deadline."""
    return ()


@_hookspec
def cortive_embedders(settings: Settings) -> Iterable[Embedder]:
    """Yield models for search by meaning. The `embedder` setting picks one."""
    return ()


@_hookspec
def cortive_rankers(settings: Settings) -> Iterable[Ranker]:
    """Yield ways to score candidates. The `ranker` setting picks one."""
    return ()


@_hookspec
def cortive_rerankers(settings: Settings) -> Iterable[Reranker]:
    """Yield steps that reorder the best passages. All of them run, before the gate."""
    return ()


@_hookspec
def cortive_gates(settings: Settings) -> Iterable[Gate]:
    """Yield ways to decide what recall attaches. The `gate` setting picks one."""
    return ()


@_hookspec
def cortive_redactors(settings: Settings) -> Iterable[Redactor]:
    """Yield finders of secrets. All of them run, and a broken one withholds the text."""
    return ()


@_hookspec
def cortive_renderers(settings: Settings) -> Iterable[Renderer]:
    """Yield ways to turn a reply into text. `renderer` and `recall_renderer` pick one each."""
    return ()


@_hookspec
def cortive_importers(settings: Settings) -> Iterable[Importer]:
    """Yield readers of file formats, for `add` and `sync`. A file's suffix picks one."""
    return ()


@_hookspec
def cortive_ignorers(settings: Settings) -> Iterable[Ignorer]:
    """Yield rules for what `add` and `sync` leave out of a folder. All of them run."""
    return ()


@_hookspec
def cortive_stores(settings: Settings) -> Iterable[Store]:
    """Yield places to keep durable memories. The `store` setting picks one."""
    return ()


@_hookspec
def cortive_pickers(settings: Settings) -> Iterable[Picker]:
    """Yield finders of what is worth remembering in a user's message. All of them run."""
    return ()


@_hookspec
def cortive_frontends(settings: Settings) -> Iterable[Frontend]:
    """Yield subcommands, clients for `connect`, and checks for `doctor`."""
    return ()
