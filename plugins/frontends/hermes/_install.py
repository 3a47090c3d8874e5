"""Finds the Hermes on this machine: its command, its home, and the interpreter that runs it."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from cortive_kit import KitError, Settings

_SCRIPT_SECONDS = 90
_HAS_HERMES = "import importlib.util as u; raise SystemExit(not u.find_spec('hermes_constants'))"
_NAMED_PROGRAM = re.compile(
    r"""["'](/[^"'\n]*/(?:python[\d.]*|hermes))["']|(/[^\s"']*/(?:python[\d.]*|hermes))(?!\S)"""
)


def command() -> str | None:
    return shutil.which("hermes")


def home() -> Path:
    """The home that a plain `hermes` would use, which `hermes profile use` can change."""
    root = Path(os.environ.get("HERMES_HOME", "").strip() or _usual_home()).expanduser().absolute()
    try:
        active = (root / "active_profile").read_text(encoding="utf-8").strip()
    except (OSError, ValueError):
        return root
    return root / "profiles" / active if active and (root / "profiles" / active).is_dir() else root


class Hermes:
    """Runs the scripts of `_scripts` in Hermes's environment, and changes nothing there."""

    def __init__(self, settings: Settings) -> None:
        self.home = home()
        self._chosen = settings.options("frontends.hermes", python="")["python"]

    def run(self, script: str, **arguments: Any) -> dict[str, Any]:
        file = Path(__file__).with_name("_scripts") / f"{script}.py"
        done = self._run(self.python, [str(file)], json.dumps(arguments))
        try:
            return dict(json.loads(done.stdout.splitlines()[-1]))
        except (IndexError, ValueError):
            cause = done.stderr.strip().rpartition("\n")[2][:200]
            raise KitError(f"Hermes's Python, {self.python}, failed: {cause}") from None

    @cached_property
    def python(self) -> str:
        found = command()
        if not (found or self._chosen):
            raise KitError("There is no `hermes` on PATH. Install Hermes Agent, or add it to PATH.")
        chosen = [Path(self._chosen).expanduser()] if self._chosen else None
        for python in map(str, chosen or _interpreters(Path(found or ""))):
            if shutil.which(python) and not self._run(python, ["-c", _HAS_HERMES]).returncode:
                return python
        raise KitError(
            f"Cannot find the Python that runs {found or 'Hermes'}. "
            "Give its path as `python` under [frontends.hermes] in config.toml."
        )

    def _run(
        self, python: str, words: list[str], data: str = ""
    ) -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                [python, "-I", *words],
                input=data,
                env={**os.environ, "HERMES_HOME": str(self.home)},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_SCRIPT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise KitError(f"{python} gave no answer within {_SCRIPT_SECONDS} s.") from None


def _usual_home() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local") / "hermes"
    return Path.home() / ".hermes"


def _interpreters(program: Path) -> Iterator[Path]:
    """Candidates, best first. The command may be an entry point, a link or a wrapper script."""
    yield from _named_in(program, hops=3)
    for environment in ("venv", ".venv"):
        yield from (_usual_home() / "hermes-agent" / environment).glob("*/python*")
    yield Path(sys.executable)


def _named_in(program: Path, hops: int) -> Iterator[Path]:
    try:
        with open(program, "rb") as stream:
            head = os.fsdecode(stream.read(4096))
    except (OSError, ValueError):
        head = ""
    for match in _NAMED_PROGRAM.finditer(re.sub(r"\$HOME|\$\{HOME\}", lambda _: _user(), head)):
        named = Path(match[1] or match[2])
        if named.name != "hermes":
            yield named
        elif hops:
            yield from _named_in(named, hops - 1)
    yield program.resolve().with_name("python.exe" if sys.platform == "win32" else "python")


def _user() -> str:
    return str(Path.home())
