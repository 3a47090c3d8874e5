"""The record of an embedder, and the loaded model that it gives."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any


class Encoder(ABC):
    """A loaded model. It is called from many threads, and gets saved text only in masked form.

    A vector is a list or a NumPy array of one fixed width. The host scales it to length 1.
    """

    #: What a gate sees as `Gating.model`. If it is empty, one is made from the `identity`.
    checksum: str = ""

    @abstractmethod
    def passage(self, text: str) -> Any:
        """The vector of a passage or of a memory."""

    def query(self, text: str) -> Any:
        """The vector of a question."""
        return self.passage(text)

    def understands(self, text: str) -> bool:
        """False leaves a query to words alone, such as one in another language."""
        return True

    def close(self) -> None:  # noqa: B027
        """Release what it holds."""


@dataclass(frozen=True, eq=False)
class Embedder:
    """Turns text into vectors, for the library's and the memory's search by meaning.

    `load` runs once, in the background, and must not use the network. `fetch` may: it runs for
    `add`, `connect` and `index`, and says what it downloads through the function that it is given.
    `identity` is quick, and gives "" while the model is not installed. When its answer changes,
    everything is embedded again.
    """

    name: str
    load: Callable[[], Encoder]
    _: KW_ONLY
    identity: Callable[[], str] = lambda: "1"
    fetch: Callable[[Callable[[str], None]], None] | None = None
