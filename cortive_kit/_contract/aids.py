"""What the kit lends a store, so that it can search as the library does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from .stages import Term, Vocabulary


class Embedder(Protocol):
    """Turns text into unit vectors, as NumPy arrays. They compare only within one `identity`."""

    @property
    def identity(self) -> str: ...

    def query(self, text: str) -> Any: ...

    def passage(self, text: str) -> Any: ...

    def understands(self, text: str) -> bool: ...


class Aids:
    """The kit lends a store its own with each call. These plain ones serve without a kit."""

    def terms(self, query: str, vocabulary: Vocabulary, strict: bool) -> Sequence[Term]:
        """What to look for, once the rewriters have added forms and corrected typos."""
        from ..text import keywords
        from .stages import Term

        return [Term(word, word) for word in keywords(query)]

    def embedder(self) -> Embedder | None:
        """The model, if it is installed and loads in time for the caller."""
        return None

    def spare_seconds(self) -> float:
        """How long the caller can wait for work that is not essential."""
        return 0.0
