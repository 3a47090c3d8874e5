"""The `cortive-kit` command. It offers a hook to the resident before it imports the kit."""

from __future__ import annotations

import contextlib
import gc
import itertools
import os
import sys
import time
from collections.abc import Sequence

_LEADING_FLAGS = {"--json": 1, "--library": 2}


def main(argv: Sequence[str] | None = None) -> int:
    if argv is not None:
        return _main(list(argv), may_relay=False)
    # The process is ours, and most of what it makes lives to its end: collecting that is waste.
    gc.set_threshold(50_000)
    status = _main(sys.argv[1:], may_relay=True)
    gc.freeze()
    return status


def _main(words: list[str], may_relay: bool) -> int:
    words = _subcommand_first(words)
    if words[:1] == ["help"] and not words[-1].startswith(("-", "help")):
        words = [words[-1], "--help"]
    given, waited = b"", 0.0
    if words[:1] == ["hook"]:
        _set_variables(words)
        if may_relay and not {"-h", "--help"}.intersection(words):
            from . import __version__
            from ._service.resident.client import relay

            began = time.monotonic()
            given, is_answered = relay(words, __version__)
            if is_answered:
                return 0
            waited = time.monotonic() - began
    from ._command import run

    return run(words, given, waited)


def _subcommand_first(words: list[str]) -> list[str]:
    """Let `--library` and `--json` stand before the subcommand as well as after it."""
    at = 0
    while at < len(words) and (flag := words[at].partition("="))[0] in _LEADING_FLAGS:
        at += 1 if flag[1] else _LEADING_FLAGS[flag[0]]
    return [*words[at : at + 1], *words[:at], *words[at + 1 :]]


def _set_variables(words: list[str]) -> None:
    """A hook's `--env NAME=VALUE` decides where the settings and the resident are looked for."""
    for before, word in itertools.pairwise(words):
        if before == "--env" or word.startswith("--env="):
            name, _, value = word.removeprefix("--env=").partition("=")
            with contextlib.suppress(OSError, ValueError):
                os.environ[name] = value


if __name__ == "__main__":
    sys.exit(main())
