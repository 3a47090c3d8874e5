"""What the built-in commands share: nothing that they print can steer a terminal."""

from __future__ import annotations

import contextlib
import importlib
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import Any, TextIO, cast

from cortive_kit import Command, Kit

_Run = Callable[[Kit, Namespace], int | None]


class Group:
    """Makes the commands of one group of `--help`, from functions in one package."""

    def __init__(self, name: str, package: str) -> None:
        self._name, self._package = name, package

    def later(self, function: str) -> Callable[..., Any]:
        """`module.function`, imported when it is called, so that other commands start sooner."""
        module, _, name = f"{self._package}.{function}".rpartition(".")
        return lambda *values: getattr(importlib.import_module(module), name)(*values)

    def command(
        self,
        function: str,
        help: str,
        configure: Callable[[ArgumentParser], object] | None,
        *examples: str,
    ) -> Command:
        """It is named after its function."""
        name, run = function.rpartition(".")[2].rstrip("_"), guarded(self.later(function))

        def arguments(parser: ArgumentParser) -> None:
            if configure:
                configure(parser)
            parser.add_argument(
                "--as-user", action="store_true", help="in your own script: answer as in a terminal"
            )

        return Command(name, help, run, configure=arguments, examples=examples, group=self._name)


def guarded(run: _Run) -> _Run:
    """Whatever `run` prints has its control characters spelt out, but for `trusted` streams."""

    def guarded_run(kit: Kit, args: Namespace) -> int | None:
        out, err = (cast(TextIO, _Inert(stream)) for stream in (sys.stdout, sys.stderr))
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            return run(kit, args)

    return guarded_run


def trusted(stream: TextIO) -> TextIO:
    """The stream without the guard, for the kit's own colours and progress bars."""
    return getattr(stream, "unguarded", stream)


class _Inert:
    def __init__(self, stream: TextIO) -> None:
        self.unguarded = trusted(stream)

    def write(self, text: str) -> int:
        from cortive_kit.text import inert

        self.unguarded.write(inert(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


def printable(text: str) -> str:
    """One line: a file's name may hold line ends."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def has_colour() -> bool:
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    # Windows's old console shows the sequences as text.
    is_understood = sys.platform != "win32" or bool({"WT_SESSION", "TERM"} & os.environ.keys())
    return sys.stdout.isatty() and is_understood and not is_refused


def width() -> int:
    """The terminal's columns, or 0 where lines are to be left whole."""
    import shutil

    return max(shutil.get_terminal_size().columns, 30) if sys.stdout.isatty() else 0


def wrapped(line: str, hanging: int = 4) -> str:
    """On a terminal, broken between words, so that a path or an id stays in one piece."""
    from cortive_kit.text import wrap

    return "\n".join(wrap(line, width(), hanging))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
