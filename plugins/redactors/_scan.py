"""What the redactors share of one text: its views, and its labels. Tables load on first use."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cortive_kit import Finding

from ._views import Place, Views

if TYPE_CHECKING:
    from ._label_search import Label


class Scan(Views):
    _labels: list[Label] | None = None

    @property
    def labels(self) -> list[Label]:
        """The words that name a secret, in order."""
        if self._labels is None:
            from ._label_search import find_labels

            self._labels = find_labels(self)
        return self._labels


scan = functools.lru_cache(maxsize=2)(Scan)
"""The host hands one text to each redactor in turn, so all but the first find it here."""


def findings(text: str, places: Iterable[Place], rule: str = "") -> Iterator[Finding]:
    """The places of chosen values, of which a sample or a piece of code must not spread."""
    for start, end in places:
        from ._samples import reach_of

        yield Finding(start, end, rule, reach_of(text[start:end]))
