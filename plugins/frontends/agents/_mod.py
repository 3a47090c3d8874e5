"""Claude Code's mod, which masks what its settings hooks never see. It loads as a skill would."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from ._script import Script

_MANIFEST = {"name": "cortive-kit", "description": "Hides secrets and private text from the model"}


def script(claude_folder: Path) -> Script:
    folder = claude_folder / "skills" / "cortive-kit"
    beside = {
        folder / ".claude-plugin" / "plugin.json": json.dumps(_MANIFEST),
        folder / "hooks" / "hooks.json": json.dumps({"modules": ["./register.js"]}),
    }
    return Script(folder / "hooks" / "register.js", "claude-code.js.tmpl", beside)


def remove(mod: Script, dry_run: bool) -> Iterator[str]:
    yield from mod.remove(dry_run)
    hooks, folder, skills = mod.path.parents[:3]
    for each in () if dry_run else (hooks, folder / ".claude-plugin", folder, skills):
        with contextlib.suppress(OSError):  # It holds something of the user's.
            each.rmdir()
