"""Finds a plugin's records, and puts each through the checks of its kind."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _edge_checks, _index_checks, _redactor_checks, _search_checks
from ._case import Case
from ._sandbox import expect, records_of, temporary_kit

_CHECKS: dict[str, Callable[[Any, Case], None]] = {
    "rewriter": _search_checks.check_rewriter,
    "retriever": _search_checks.check_retriever,
    "embedder": _index_checks.check_embedder,
    "ranker": _search_checks.check_ranker,
    "reranker": _search_checks.check_reranker,
    "gate": _search_checks.check_gate,
    "redactor": _redactor_checks.check_redactor,
    "renderer": _edge_checks.check_renderer,
    "importer": _edge_checks.check_importer,
    "ignorer": _edge_checks.check_ignorer,
    "store": _edge_checks.check_store,
    "picker": _edge_checks.check_picker,
    "frontend": _edge_checks.check_frontend,
}


def check_plugin(
    plugin: object,
    *,
    samples: Iterable[str | os.PathLike[str]] = (),
    variables: Mapping[str, str] | None = None,
    **settings: Any,
) -> None:
    """Raise `AssertionError` unless every record of a plugin keeps the contract of its kind.

    `plugin` is a module, an object with hooks, or one record. `samples` are inputs that it acts on:
    texts that hold a secret for a redactor, files for an importer or an ignorer, durable messages
    for a picker, and otherwise queries. A store is opened with `variables` and written to, so point
    them at a scratch place. An embedder must have its model already, since nothing is fetched.
    """
    if isinstance(samples, str | os.PathLike):
        samples = [samples]
    case = Case(tuple(os.fspath(sample) for sample in samples), variables or {}, settings)
    with temporary_kit(**settings) as kit:
        records = records_of([plugin], kit.settings)
        expect(records, "The plugin yields nothing. Is its hook marked with @hookimpl?")
        for kind, record in records:
            try:
                expect(re.fullmatch(r"[\w-]+", record.name), "a name has letters, digits, - and _")
                _CHECKS[kind](record, case)
            except Exception as error:
                problem = error if isinstance(error, AssertionError) else f"it raised {error!r}"
                message = f"The {kind} {record.name!r} breaks its contract: {problem}."
                raise AssertionError(message) from error
