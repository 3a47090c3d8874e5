"""The command that an agent is to run, such that it sees what this process sees.

Agents start it from any folder, with almost no environment.
"""

from __future__ import annotations

import os
import shlex
import shutil
import sys
import sysconfig
from argparse import Namespace
from collections.abc import Sequence

from cortive_kit import Settings
from cortive_kit.memory import VARIABLES

KEY = "RENOR_API_KEY"
_FOLDERS = ("CORTIVE_KIT_HOME", "RENOR_VAULT_PATH")
_XDG_FOLDERS = ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")


def server_words(settings: Settings, client: str, args: Namespace) -> list[str]:
    return [*_command(settings, "mcp"), "--client", client, *["--memory"] * args.memory]


def hook_words(settings: Settings, client: str, args: Namespace) -> list[str]:
    words = [*_command(settings, "hook"), "--client", client]
    words += ["--memory"] * args.memory + ["--auto-save"] * args.auto_save
    for name, value in variables(settings).items():
        words += ["--env", f"{name}={value}"]
    return words


def _command(settings: Settings, subcommand: str) -> list[str]:
    script = shutil.which("cortive-kit", path=sysconfig.get_path("scripts"))
    # Without -P, Python would import modules from whatever project the agent is working in.
    program = [script] if script else [sys.executable, "-P", "-m", "cortive_kit"]
    library = ["--library", settings["library"]] if _is_passing(settings, "library") else []
    return [*program, subcommand, *library]


def variables(settings: Settings) -> dict[str, str]:
    """The variables that shape this kit. What config.toml sets is left to it, and so can change."""
    found = {name: os.environ[name] for name in _XDG_FOLDERS if os.environ.get(name)}
    for name, value in sorted(os.environ.items()):
        if value and name in _FOLDERS:
            found[name] = os.path.abspath(os.path.expanduser(value))
        elif value and name in VARIABLES and is_carried(name):
            found[name] = value
    for name, (value, _) in settings.describe().items():
        if name != "library" and _is_passing(settings, name):
            text = ",".join(value) if isinstance(value, tuple) else str(value)
            found[f"CORTIVE_KIT_{name.upper()}"] = text
    return found


def is_carried(name: str) -> bool:
    """Whether `connect` writes this variable. It never writes the key.

    Nothing that an agent starts downloads a model, so that setting is of no use there.
    """
    is_left_out = name in (KEY, "CORTIVE_KIT_DOWNLOAD")
    return not is_left_out and (name.startswith("CORTIVE_") or name in (*VARIABLES, *_XDG_FOLDERS))


def shell_line(words: Sequence[str], ending: str = "") -> str:
    """The command as one line, for the shell in which an agent runs its hooks.

    `ending` follows it in a POSIX shell.
    """
    if sys.platform != "win32":
        return shlex.join(words) + ending
    return "& " + " ".join("'" + word.replace("'", "''") + "'" for word in words)


def _is_passing(settings: Settings, name: str) -> bool:
    """Whether a setting would be gone in another process."""
    return settings.describe()[name][1] in ("an argument", "the environment")
