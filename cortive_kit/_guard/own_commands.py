"""Knows the runs of `cortive-kit` that are the user's alone."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from . import programs
from .paths import UNKNOWN, Target

_KIT = re.compile(r"cortive[-_]kit(?:\.exe|\.__main__|(?:\[.*\])?(?:[=@].*)?)", re.I)
_TERMINAL_FAKERS = frozenset({"script", "unbuffer", "expect"})
_RUNNERS = frozenset(
    {"uv", "uvx", "pipx", "poetry", "pdm", "hatch", "pipenv", "pixi", "conda", "mamba"}
    | {"micromamba", "py", "find", "setsid", "parallel", "watch"}
    | _TERMINAL_FAKERS
)
_ELSEWHERE = "--environment"
_MOVES_THE_RULES = re.compile(r"CORTIVE_|XDG_|HOME$")
_ALWAYS = frozenset(
    {"public", "unhide", "log", "ui", "disconnect", "pin", "unpin", "forget", "import"}
)
# An agent that fakes a terminal would be answered as the user, unless it names its client.
_READING = frozenset({"search", "grep", "get", "collections", "recall", "mcp", "hook"})
_WHILE_NARROWED = frozenset({"secrets", "eval", "connect"})


def runs(words: Sequence[str], variables: Iterable[str], is_fed: bool) -> Iterator[Target]:
    """The runs of the kit in a shell command. `variables` are those that the line has set.

    One that `is_fed` gets more arguments from `xargs`.
    """
    words = [*words, UNKNOWN] if is_fed else words
    if words[0] in _TERMINAL_FAKERS:  # Some take the command as one word.
        words = " ".join(words).split()
    if words[0] in _RUNNERS or programs.is_interpreter(words[0]) or _KIT.fullmatch(words[0]):
        is_moved = any(map(_MOVES_THE_RULES.match, variables))
        yield from named_among([*words, _ELSEWHERE] if is_moved else words)


def named_among(words: Sequence[str]) -> Iterator[Target]:
    for at, word in enumerate(words[:-1]):
        if _KIT.fullmatch(os.path.basename(word).removeprefix("-m")):
            yield Target("", "", command=tuple(words[at + 1 :]))


def widening(run: Sequence[str], client: str, is_narrowed: Callable[[], bool]) -> str:
    """The subcommand, if the client must not run this. `is_narrowed` is asked only if need be."""
    words = [
        piece for word in run for piece in (word.split("=", 1) if word[:2] == "--" else [word])
    ]
    operands = [w for before, w in pairwise(["", *words]) if w[:1] != "-" and before != "--library"]
    name = "".join(operands[:1])
    options = words[: words.index("--")] if "--" in words else words
    if operands and run[1:] in (("-h",), ("--help",)):
        return ""
    if (
        name in _ALWAYS
        or (name == "config" and operands[1:])
        or {"--as-user", "--pin"} & {*options}
    ):
        return name or "--as-user"
    if UNKNOWN in name:
        return "with a subcommand that is not spelt out"
    if name in _READING:
        clients = {value.casefold() for flag, value in pairwise(options) if flag == "--client"}
        is_itself = clients == {client} and not {_ELSEWHERE, "--env"} & {*words}
        return name if not is_itself and is_narrowed() else ""
    # A tag can bring files into a client's share, and `private` alone lists what is private.
    is_risky = (
        name in _WHILE_NARROWED
        or operands == ["private"]
        or (name in ("add", "note") and "--tag" in words)
    )
    return name if is_risky and is_narrowed() else ""
