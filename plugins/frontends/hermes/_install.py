"""Finds the Hermes on this machine: its command, its home, and the interpreter that runs it."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from cortive_kit import KitError, Settings

from .._options import options_of

_SCRIPT_SECONDS = 90
_HAS_HERMES = "import importlib.util as u; raise SystemExit(not u.find_spec('hermes_constants'))"
# The launcher has to be given a module to run. This one does nothing, and our script follows it.
_ASK_LAUNCHER = ("--print-runtime-command", "--module", "keyword")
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
        self._chosen = options_of("hermes", settings)["python"]

    def run(self, script: str, **arguments: Any) -> dict[str, Any]:
        file = Path(__file__).with_name("_scripts") / f"{script}.py"
        *words, code = self.runtime
        code += f"\nimport runpy; runpy.run_path({str(file)!a}, run_name='__main__')"
        done = self._run([*words, code], json.dumps(arguments))
        try:
            return dict(json.loads(done.stdout.splitlines()[-1]))
        except (IndexError, ValueError):
            cause = done.stderr.strip().rpartition("\n")[2][:200]
            raise KitError(f"Hermes's Python, {words[0]}, failed: {cause}") from None

    @cached_property
    def runtime(self) -> list[str]:
        """A command that ends with `-c CODE`, after which code Hermes can be imported."""
        found = command()
        if not (found or self._chosen):
            raise KitError("There is no `hermes` on PATH. Install Hermes Agent, or add it to PATH.")
        if self._chosen:
            runtime = self._first_with_hermes([Path(self._chosen).expanduser()])
        else:
            # An install that was upgraded may have left its old environment in the usual place.
            runtime = (
                self._first_with_hermes(_named_in(Path(str(found)), hops=3))
                or self._from_launcher(str(found))
                or self._first_with_hermes(_usual_interpreters())
            )
        if runtime:
            return runtime
        raise KitError(
            f"Cannot find the Python that runs {found or 'Hermes'}. "
            "Give its path as `python` under [frontends.hermes] in config.toml."
        )

    def _first_with_hermes(self, interpreters: Iterable[Path]) -> list[str] | None:
        for python in filter(shutil.which, map(str, interpreters)):
            if not self._run([python, "-I", "-c", _HAS_HERMES]).returncode:
                return [python, "-I", "-c", ""]
        return None

    def _from_launcher(self, launcher: str) -> list[str] | None:
        """A managed install runs a bare Python, to which a bootstrap adds the dependencies."""
        try:
            words = json.loads(self._run([launcher, *_ASK_LAUNCHER]).stdout.splitlines()[-1])
        except (OSError, IndexError, ValueError):
            return None
        return words if isinstance(words, list) and words[-2:-1] == ["-c"] else None

    def _run(self, words: list[str], data: str = "") -> subprocess.CompletedProcess[str]:
        try:
            return subprocess.run(
                words,
                input=data,
                env={**os.environ, "HERMES_HOME": str(self.home)},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=_SCRIPT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise KitError(f"{words[0]} gave no answer within {_SCRIPT_SECONDS} s.") from None


def _usual_home() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local") / "hermes"
    return Path.home() / ".hermes"


def _usual_interpreters() -> Iterator[Path]:
    for environment in ("venv", ".venv"):
        yield from (_usual_home() / "hermes-agent" / environment).glob("*/python*")
    yield Path(sys.executable)


def _named_in(program: Path, hops: int) -> Iterator[Path]:
    """Candidates, best first. The command may be an entry point, a link or a wrapper script."""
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
