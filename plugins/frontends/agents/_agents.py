"""Where each agent keeps its configuration, and what it expects there."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ._version import Versions


class Hooks(NamedTuple):
    """An agent's hooks. `file` is in its folder, or in `folder`. `second` is one in its own unit.

    `ending` follows the command in a POSIX shell. On Windows the shell is PowerShell, which some
    take only if the hook `names_shell`. In a file that `is_flat`, an event lists its handlers
    themselves, not groups of them.
    """

    file: str
    events: tuple[str, ...] = ("UserPromptSubmit", "PreToolUse", "SessionStart", "PostToolUse")
    second: int = 1
    names_shell: bool = False
    ending: str = ""
    is_flat: bool = False
    folder: Callable[[], Path] | None = None
    recalls: bool = True


class Grants(NamedTuple):
    """The list, in the hooks' file, of the tools that need no approval, and our tools' prefix."""

    path: tuple[str, str]
    prefix: str


class Preset(NamedTuple):
    """A setting of the agent's that `connect` writes unless the user has, and what that does."""

    path: tuple[str, ...]
    value: object
    effect: str


class Agent(NamedTuple):
    """One agent. `servers` is the key under which `server_file` lists the MCP servers.

    So that a key is passed on without being copied, `reference` is how that file refers to a
    variable, or `forwards` is the field that lists the variables to pass.

    So that the first turn has the tools, `eager` is a field of the server's entry to switch on.
    """

    name: str
    folder: Callable[[], Path]
    server_file: Callable[[Path], Path]
    next_step: str
    program: str = ""
    servers: str = "mcpServers"
    names_transport: bool = False
    reference: str = ""
    forwards: str = ""
    hooks: Hooks | None = None
    grants: Grants | None = None
    eager: str = ""
    preset: Preset | None = None
    has_mod: bool = False
    versions: Versions = Versions()


def _folder(variable: str, default: Path) -> Path:
    return Path(os.path.abspath(os.path.expanduser(os.environ.get(variable) or default)))


def _app_folder(name: str) -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / name
    if sys.platform == "win32":
        return _folder("APPDATA", Path.home() / "AppData" / "Roaming") / name
    return _folder("XDG_CONFIG_HOME", Path.home() / ".config") / name


def opencode_folder() -> Path:
    return _folder("XDG_CONFIG_HOME", Path.home() / ".config") / "opencode"


def _copilot_folder() -> Path:
    return _folder("COPILOT_HOME", Path.home() / ".copilot")


def _claude_desktop_folder() -> Path:
    # The packaged Windows app reads its private copy of the roaming folder.
    packages = _folder("LOCALAPPDATA", Path.home() / "AppData" / "Local") / "Packages"
    private = packages / "Claude_pzs8sxrjxfjjc" / "LocalCache" / "Roaming" / "Claude"
    return private if private.is_dir() else _app_folder("Claude")


AGENTS = (
    Agent(
        "claude-code",
        lambda: _folder("CLAUDE_CONFIG_DIR", Path.home() / ".claude"),
        lambda _: _folder("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json",
        "Start a new Claude Code session.",
        program="claude",
        names_transport=True,
        reference="${%s:-}",
        hooks=Hooks("settings.json", names_shell=True),
        grants=Grants(("permissions", "allow"), "mcp__cortive__"),
        eager="alwaysLoad",
        has_mod=True,
        versions=Versions((2, 1, 290), (3,)),
    ),
    Agent(
        "claude-desktop",
        _claude_desktop_folder,
        lambda folder: folder / "claude_desktop_config.json",
        "Quit Claude Desktop, and open it again.",
    ),
    Agent(
        "codex",
        lambda: _folder("CODEX_HOME", Path.home() / ".codex"),
        lambda folder: folder / "config.toml",
        "Start Codex, and trust the hooks under /hooks: until then it skips them.",
        program="codex",
        servers="mcp_servers",
        forwards="env_vars",
        hooks=Hooks("hooks.json"),
        # The entry's own `required` would keep Codex from starting once the kit is gone.
        # The odd figure tells the kit's value from one of the user's.
        preset=Preset(
            ("mcp_optional_startup_grace_ms",),
            10_001,
            "A first turn waits up to 10 s for MCP servers to start",
        ),
        versions=Versions((0, 177)),
    ),
    Agent(
        "copilot",
        _copilot_folder,
        lambda folder: folder / "mcp-config.json",
        "Start Copilot CLI again.",
        program="copilot",
        names_transport=True,
        reference="${%s}",
        hooks=Hooks(
            "hooks/cortive.json",
            ("userPromptTransformed", "PreToolUse", "SessionStart", "PreCompact", "PostToolUse"),
            # Any other status refuses the call, and a shell gives 127 once the kit is gone.
            ending=" || true",
            is_flat=True,
        ),
        versions=Versions((1, 0, 102), (2,)),
    ),
    Agent(
        "cursor",
        lambda: Path.home() / ".cursor",
        lambda folder: folder / "mcp.json",
        "Restart Cursor.",
        program="cursor",
        reference="${env:%s}",
        hooks=Hooks(
            "hooks.json",
            ("beforeSubmitPrompt", "preToolUse", "sessionStart", "beforeReadFile", "postToolUse"),
            is_flat=True,
        ),
    ),
    Agent(
        "gemini",
        lambda: _folder("GEMINI_CLI_HOME", Path.home()) / ".gemini",
        lambda folder: folder / "settings.json",
        "Start Gemini CLI in a folder that it trusts.",
        program="gemini",
        reference="${%s}",
        hooks=Hooks(
            "settings.json",
            ("BeforeAgent", "BeforeTool", "PreCompress", "AfterTool", "BeforeModel"),
            second=1000,
            # Any status above 1 blocks the prompt, and a shell gives 127 once the kit is gone.
            ending=" || exit 1",
        ),
        # The entry's own `trust` would cover the writing tools too.
        grants=Grants(("tools", "allowed"), "mcp_cortive_"),
        preset=Preset(
            ("context", "includeDirectoryTree"),
            False,
            "A conversation begins without a listing of the folder, which could name private files",
        ),
        versions=Versions((0, 72)),
    ),
    Agent(
        "vscode",
        lambda: _app_folder("Code") / "User",
        lambda folder: folder / "mcp.json",
        "Restart VS Code, and trust the server when it asks.",
        program="code",
        servers="servers",
        names_transport=True,
        reference="${env:%s}",
        # Copilot CLI runs this file too, so it has no recall, which would come twice.
        hooks=Hooks(
            "hooks/cortive-vscode.json",
            ("PreToolUse", "PostToolUse", "UserPromptSubmit"),
            ending=" || true",
            is_flat=True,
            folder=_copilot_folder,
            recalls=False,
        ),
    ),
)
