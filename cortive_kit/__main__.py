"""The `cortive-kit` command: it finds the subcommand among the frontends, and runs it."""

from __future__ import annotations

import argparse
import contextlib
import gc
import io
import json
import os
import sys
from collections.abc import Iterator, Sequence

from . import __version__
from ._contract.errors import KitError, UsageError
from ._contract.frontends import Command
from ._contract.registry import Registry
from ._contract.settings import Settings
from ._kit import Kit

_LEADING_FLAGS = {"--json": 1, "--library": 2}


def main(argv: Sequence[str] | None = None) -> int:
    if argv is not None:
        return _main(list(argv))
    # The process is ours, and most of what it makes lives to its end: collecting that is waste.
    gc.set_threshold(50_000)
    status = _main(sys.argv[1:])
    gc.freeze()
    return status


def _main(words: list[str]) -> int:
    words = _subcommand_first(words)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(OSError, ValueError):
                stream.reconfigure(encoding="utf-8", errors="replace")
    command = None
    try:
        with _stdout_to_stderr():
            registry = _first_registry()
            command = _find(registry, words)
        status = _run(command, words[1:], registry) if command else _overview(registry, words)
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


def _subcommand_first(words: list[str]) -> list[str]:
    """Let `--library` and `--json` stand before the subcommand as well as after it."""
    at = 0
    while at < len(words) and (flag := words[at].partition("="))[0] in _LEADING_FLAGS:
        at += 1 if flag[1] else _LEADING_FLAGS[flag[0]]
    return [*words[at : at + 1], *words[:at], *words[at + 1 :]]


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
        return Registry(Settings({}, {}, stored=False), (), built_ins_only=True)


def _find(registry: Registry, words: list[str]) -> Command | None:
    commands = (command for frontend in registry.each("frontend") for command in frontend.commands)
    return next((command for command in commands if [command.name] == words[:1]), None)


def _run(command: Command, words: list[str], registry: Registry) -> int:
    examples = "".join(f"\n  cortive-kit {example}" for example in command.examples)
    parser = argparse.ArgumentParser(
        prog=f"cortive-kit {command.name}",
        description=command.help,
        epilog=examples and f"examples:{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if command.configure:
        command.configure(parser)
    parser.add_argument("--library", metavar="FILE", help="use this library alone")
    parser.add_argument("--json", action="store_true", help="print the reply as JSON")
    plain = "--" in words or command.never_fails
    args = parser.parse_args(words) if plain else parser.parse_intermixed_args(words)
    given = {name[8:]: value for name, value in vars(args).items() if name.startswith("setting_")}
    settings = Settings({"library": args.library, **given}, {})
    with Kit(settings, registry.with_settings(settings)) as kit:
        return command.run(kit, args) or 0


def _overview(registry: Registry, words: list[str]) -> int:
    if words[:1] == ["--version"]:
        print(f"cortive-kit {__version__}")
        return 0
    commands = [command for frontend in registry.each("frontend") for command in frontend.commands]
    if words and words[0] not in ("-h", "--help", "help"):
        choices = ", ".join(sorted(command.name for command in commands))
        broken = "".join(f" {failure}" for failure in registry.failures("frontend").values())
        raise UsageError(f"Unknown command {words[0]!r}. Valid choices: {choices}.{broken}")
    lines = [
        "usage: cortive-kit COMMAND [--library FILE] [--json] ...",
        "\nPrivate, local recall over what you have saved.\n\ncommands:",
        *(f"  {command.name:<13}{command.help}" for command in commands),
        '\nexamples:\n  cortive-kit add ~/Notes\n  cortive-kit search "lisbon ferry"',
        "  cortive-kit search --help",
    ]
    print("\n".join(lines), file=sys.stdout if words else sys.stderr)
    return 0 if words else 2


def _unexpected(error: Exception) -> str:
    # Any other error's message might quote saved text.
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    return f"Unexpected {type(error).__name__}. Set CORTIVE_KIT_DEBUG=1 to see where."


def _report(message: str, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"success": False, "error": message}, ensure_ascii=False))
    print(f"cortive-kit: {message}", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
