"""What one `sync` may spend."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .pool import Pool

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Budget:
    """The limits of one run of the writer. Its moments are those of `time.monotonic`."""

    until: float = math.inf
    #: It begins no capture of more bytes than this.
    largest: float = math.inf
    #: It looks for secrets, and writes no text.
    secrets_only: bool = False
    #: From then on it no longer rereads captures to find edits and the echoes of new secrets.
    reread_until: float = math.inf
    #: It gives as much time to vectors as to words.
    embeds: bool = False
    #: The other processes that it may use.
    pool: Pool | None = None
    is_cancelled: Callable[[], bool] = bool
    #: It is called between captures, and may pause the work.
    give_way: Callable[[], object] = bool

    @property
    def seconds_left(self) -> float:
        return 0.0 if self.is_cancelled() else self.until - time.monotonic()
