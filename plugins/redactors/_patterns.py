"""Patterns and word lists that cost next to nothing to define."""

from __future__ import annotations

import functools
import importlib
import os
import re
from typing import Any, cast


class _LazyRule:
    def __init__(self, source: str) -> None:
        self._source = source

    def __getattr__(self, name: str) -> Any:
        member = getattr(re.compile(self._source), name)
        setattr(self, name, member)
        return member


def rule(source: str) -> re.Pattern[str]:
    """A regular expression that is compiled when it is first used, which most never are."""
    return cast("re.Pattern[str]", _LazyRule(source))


@functools.cache
def load(name: str) -> Any:
    """A sibling module, imported on first use. An import statement would cost time on every use."""
    return importlib.import_module(f".{name}", __package__)


@functools.cache
def weights(name: str) -> dict[str, str]:
    """The rows of a table that a script in benchmarks/ fitted, by the fact that each is for."""
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as table:
        return dict(row.split("\t") for row in table)


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
