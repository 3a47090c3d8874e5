"""Shows how far a long run is, on standard error. A short run shows nothing."""

from __future__ import annotations

import contextlib
import importlib.util
import sys
import time
from collections.abc import Callable, Iterator

from ._terminal import trusted

_Show = Callable[[str, int, int], None]
_QUIET_SECONDS = 0.5
_LOG_SECONDS = 5.0


@contextlib.contextmanager
def progress_display() -> Iterator[_Show]:
    terminal = sys.stderr.isatty()
    due = time.monotonic() + (_QUIET_SECONDS if terminal else _LOG_SECONDS)
    show: _Show | None = None
    with contextlib.ExitStack() as stack:

        def report(stage: str, done: int, total: int) -> None:
            nonlocal due, show
            if time.monotonic() < due:
                return
            if show is None:
                fancy = terminal and importlib.util.find_spec("rich")
                show = stack.enter_context(_rich_bar() if fancy else _plain_bar(terminal))
            show(stage, done, total)
            due = time.monotonic() + (0.1 if terminal else _LOG_SECONDS)

        yield report


@contextlib.contextmanager
def _rich_bar() -> Iterator[_Show]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(file=trusted(sys.stderr)), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total or None
        )


@contextlib.contextmanager
def _plain_bar(terminal: bool) -> Iterator[_Show]:
    def show(stage: str, done: int, total: int) -> None:
        line = f"{stage} [{'#' * (20 * done // total):<20}] {done:,}/{total:,}" if total else stage
        print(
            f"\r{line:<60}" if terminal else f"{line}\n",
            end="",
            file=trusted(sys.stderr),
            flush=True,
        )

    try:
        yield show
    finally:
        if terminal:
            print(f"\r{'':<60}\r", end="", file=trusted(sys.stderr), flush=True)
