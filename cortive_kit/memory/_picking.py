"""Asks the pickers. A broken one is skipped, and logged."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from .._contract.registry import Registry
    from .._contract.remembering import Picker

T = TypeVar("T")
_MOST_STATEMENTS = 3


def durable_statements(registry: Registry, message: str) -> list[str]:
    """The first three. Only the user's own words get through, whatever a picker gives."""
    typed = " ".join(message.split())
    answers = _ask(registry, lambda picker: [" ".join(s.split()) for s in picker.pick(message)])
    picked = {text for answer in answers for text in answer if text and text in typed}
    if picked and opts_out(registry, message):
        return []
    return sorted(picked, key=lambda text: (typed.index(text), text))[:_MOST_STATEMENTS]


def opts_out(registry: Registry, message: str) -> bool:
    return any(_ask(registry, lambda picker: picker.opts_out(message)))


def is_about_project(registry: Registry, statement: str) -> bool:
    return any(_ask(registry, lambda picker: picker.is_about_project(statement)))


def _ask(registry: Registry, question: Callable[[Picker], T]) -> Iterator[T]:
    for picker in registry.all("picker").values():
        try:
            yield question(picker)
        except Exception as error:
            # The error's own message could quote the user.
            log = logging.getLogger("cortive_kit.memory")
            log.warning("The picker %s failed (%s).", picker.name, type(error).__name__)
