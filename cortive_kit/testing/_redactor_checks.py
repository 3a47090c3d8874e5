"""The contract of a redactor: spans in range, the same each time, in linear time."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator, Sequence
from typing import get_args

from .._contract.records import Finding, Reach, Redactor
from ._case import AWKWARD_TEXTS, Case
from ._sandbox import expect

_PROSE = "The ferry leaves at noon, and we will be there.\n"
_RUNS = ("a", "A", "1", " ", "\n", "a1", "a ", "1 ", "a-", "a.", "a=", '"a', "a:/", "渡", _PROSE)
# Small steps come first, so that a pattern of exponential cost is caught before it hangs.
_SIZES = (*range(8, 64, 2), *(2**power for power in range(6, 16)))
_PIECES = 16
_SLACK = 4
_MEASURABLE_SECONDS = 0.04
_ATTEMPTS = 3


def check_redactor(redactor: Redactor, case: Case) -> None:
    for sample in case.samples:
        expect(_spans(redactor, sample), f"it finds nothing in the sample {sample!r}")
    expect(not _spans(redactor, _PROSE), f"it hides part of the ordinary text {_PROSE!r}")
    for text in (*AWKWARD_TEXTS, *case.samples):
        expect(_spans(redactor, text) == _spans(redactor, text), f"its spans vary for {text!r}")
    for sample, other in itertools.product(case.samples, AWKWARD_TEXTS):
        field = f"{other}\n\f\n"  # As the host joins a capture's fields.
        moved = {(a + len(field), b + len(field)) for a, b in _spans(redactor, sample)}
        expect(
            moved <= _spans(redactor, field + sample),
            f"its spans slip after {field!r}; they must count characters of the text as given",
        )
    for head, unit in _shapes(redactor, case.samples):
        expect(
            _is_linear(redactor, head, unit),
            f"its time grows faster than the text, on {head!r} and then {unit!r} repeated",
        )


def _spans(redactor: Redactor, text: str) -> set[tuple[int, int]]:
    spans = set()
    for span in redactor.find(text):
        start, end, _, reach = Finding(*span)
        expect(reach in get_args(Reach), f"{reach!r} is no reach: {get_args(Reach)}")
        whole = isinstance(start, int) and isinstance(end, int)
        expect(
            whole and 0 <= start < end <= len(text),
            f"the span {start, end} is empty or lies outside {text!r}",
        )
        spans.add((start, end))
    return spans


def _shapes(redactor: Redactor, samples: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Texts as a head and a unit to repeat: plain runs, and secrets that begin but never end."""
    yield from (("", unit) for unit in _RUNS)
    for sample in samples:
        start, end = min(_spans(redactor, sample))
        cuts = sorted({start, start + 1, (start + end) // 2, end - 1, end} - {0})
        yield from (("", f"{sample} "), ("", f"{sample}\n"), ("", sample[: (start + end) // 2]))
        yield from ((sample[:cut], sample[cut - 1]) for cut in cuts)


def _is_linear(redactor: Redactor, head: str, unit: str) -> bool:
    """Compare one text with as much text in pieces, which costs the same if the time is linear.

    It counts this thread's CPU time, and fails only on repeated evidence, so that a busy machine
    changes nothing.
    """

    def seconds(size: int, times: int) -> float:
        text = head + (unit * (size // len(unit) + 1))[:size] + "!"
        start = time.thread_time()
        for _ in range(times):
            list(redactor.find(text))
        return time.thread_time() - start

    for size in _SIZES:
        if seconds(size, 1) > _MEASURABLE_SECONDS:
            piece = max(size // _PIECES, 1)
            for _ in range(_ATTEMPTS):
                whole = seconds(size, 1)
                if whole <= _MEASURABLE_SECONDS:
                    break  # A hiccup, such as a garbage collection.
                if whole <= _SLACK * seconds(piece, _PIECES):
                    return True
            else:
                return False
    return True
