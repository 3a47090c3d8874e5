"""Runs a subcommand in this process, and turns its errors into messages and exit statuses."""

from __future__ import annotations

import contextlib
import io
import json
import os
import sys
from collections.abc import Iterator

from . import __version__
from ._contract.errors import KitError, UsageError
from ._contract.frontends import Command
from ._contract.registry import Registry, installed, is_built_in
from ._contract.settings import Settings
from ._kit import Kit
from ._service import commands


def run(words: list[str], given: bytes, waited: float) -> int:
    """`given` is what was read of standard input for a resident, in `waited` seconds."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(OSError, ValueError):
                stream.reconfigure(encoding="utf-8", errors="replace")
    command = None
    try:
        with _stdout_to_stderr():
            registry = _first_registry()
            command = commands.find(registry, words)
        if command:
            status = _run(command, words[1:], registry, given=given, waited=waited)
        else:
            status = _overview(registry, words)
        sys.stdout.flush()
    except KitError as error:
        status = 2 if isinstance(error, UsageError) else 1
        _report(str(error), "--json" in words)
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else 1
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        status = 0
    except Exception as error:
        if os.environ.get("CORTIVE_KIT_DEBUG"):
            raise
        status = 1
        _report(_unexpected(error), "--json" in words)
    # Status 2 from a hook blocks the user's prompt, even if the hook's own plugin is what failed.
    never_fails = command.never_fails if command else words[:1] == ["hook"]
    return 0 if never_fails else status


@contextlib.contextmanager
def _stdout_to_stderr() -> Iterator[None]:
    """Keep what a plugin prints on import out of JSON output and protocol streams."""
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


def _first_registry() -> Registry:
    """Bad settings are reported once the command is known, since `hook` must not fail on them."""
    try:
        return Registry(Settings({}, {}), ())
    except UsageError:
        return Registry(Settings({}, {}, stored=False), (), [*filter(is_built_in, installed())])


def _run(command: Command, words: list[str], registry: Registry, **relayed: object) -> int:
    args = commands.parse(command, words)
    if command.answer:
        vars(args).update(relayed, has_bad_settings=False)
    try:
        settings = commands.settings_for(args)
    except UsageError as error:
        if not command.answer:
            raise
        # A hook that just gave up would let every tool call through.
        _report(str(error), as_json=False)
        settings, args.has_bad_settings = commands.stand_in(args, str(error)), True
    # The plugins get the command's own settings, which are known only now.
    with Kit(settings, Registry(settings, (), registry.entry_points)) as kit:
        return command.run(kit, args) or 0


def _overview(registry: Registry, words: list[str]) -> int:
    from ._service.usage import overview
    from .text import did_you_mean

    if words[:1] == ["--version"]:
        print(f"cortive-kit {__version__}")
        return 0
    every = [command for frontend in registry.each("frontend") for command in frontend.commands]
    if words and words[0] not in ("-h", "--help", "help"):
        guess = did_you_mean(words[0], [*(command.name for command in every), "--version"])
        broken = "".join(f" {failure}" for failure in registry.failures("frontend").values())
        raise UsageError(
            f"Unknown command {words[0]!r}.{guess} `cortive-kit --help` lists them.{broken}"
        )
    print(overview(every), file=sys.stdout if words else sys.stderr)
    return 0 if words else 2


def _unexpected(error: Exception) -> str:
    # Any other error's message might quote saved text.
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    return f"Unexpected {type(error).__name__}. Set CORTIVE_KIT_DEBUG=1 to see where."


def _report(message: str, as_json: bool) -> None:
    from ._service.usage import complain
    from .text import inert

    if as_json:
        print(inert(json.dumps({"success": False, "error": message}, ensure_ascii=False)))
    complain(f"cortive-kit: {message}")
