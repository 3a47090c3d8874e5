"""The time that a call into a store has, which `Lookup` has no room for."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator
from contextvars import ContextVar

_KEPT_FOR_THE_ANSWER = 0.3
_end: ContextVar[float] = ContextVar("end", default=0.0)


@contextlib.contextmanager
def within(seconds: float) -> Iterator[None]:
    token = _end.set(time.monotonic() + seconds)
    try:
        yield
    finally:
        _end.reset(token)


def spare_seconds() -> float:
    return max(_end.get() - time.monotonic() - _KEPT_FOR_THE_ANSWER, 0)
