"""What the redactors share of one text: its views, and its labels. Tables load on first use."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cortive_kit import Finding

from ._patterns import load
from ._views import Place, Views

if TYPE_CHECKING:
    from ._label_search import Label


class Scan(Views):
    """`labels` are the words that name a secret, in order."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.labels: list[Label] = load("_label_search").find_labels(self)


scan = functools.lru_cache(maxsize=2)(Scan)
"""The host hands one text to each redactor in turn, so all but the first find it here."""


def findings(text: str, places: Iterable[Place | Finding], rule: str = "") -> Iterator[Finding]:
    """The places of chosen values, of which a sample or a piece of code must not spread."""
    for place in places:
        reach = load("_samples").reach_of(text[place[0] : place[1]])
        yield place if isinstance(place, Finding) else Finding(*place, rule, reach)
