"""The records of a frontend: its subcommands, the clients it connects, and its checks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

# A `cortive_kit.Kit`. The facade is built on this contract, which therefore cannot import it.
Kit: TypeAlias = Any


@dataclass(frozen=True, eq=False)
class Command:
    """A subcommand of `cortive-kit`. `run` returns the exit status, or None for 0.

    The host adds `--library` and `--json` to what `configure` adds, and turns a `KitError` into a
    message. With `never_fails` the exit status is 0 whatever goes wrong, wrong usage included.

    `--help` lists it under its `group`: `files`, `find`, `agents`, `privacy`, `memory`, `upkeep`,
    `plugins`, or a heading of your own.

    `answer` lets a resident stand in for `hook`: it gets the caller's standard input, and gives
    the output. If it raises, `run` runs in the caller's own process. There `args.given` is what was
    read of the input already, and `args.waited` the seconds that the resident cost.
    """

    name: str
    help: str
    run: Callable[[Kit, Namespace], int | None]
    _: KW_ONLY
    configure: Callable[[ArgumentParser], object] | None = None
    examples: Sequence[str] = ()
    group: str = ""
    never_fails: bool = False
    answer: Callable[[Kit, Namespace, bytes], str] | None = None


@dataclass(frozen=True, eq=False)
class Client:
    """An agent that `connect` and `disconnect` set up. Both yield lines that say what they did.

    Their arguments hold `dry_run`, `memory`, `auto_save` and `provider`. `found` says whether the
    agent is on this machine.
    """

    name: str
    connect: Callable[[Kit, Namespace], Iterable[str]]
    disconnect: Callable[[Kit, Namespace], Iterable[str]]
    found: Callable[[], bool]


class Check(NamedTuple):
    """One line of `doctor`. The detail of a problem says how to mend it."""

    name: str
    state: Literal["ok", "note", "problem"]
    detail: str


@dataclass(frozen=True, eq=False)
class Frontend:
    """A way in to the kit. Keep its module light: it is imported to list the subcommands."""

    name: str
    _: KW_ONLY
    commands: Sequence[Command] = ()
    clients: Sequence[Client] = ()
    checks: Callable[[Kit], Iterable[Check]] | None = None
