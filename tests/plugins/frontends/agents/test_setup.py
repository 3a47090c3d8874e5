"""What `connect`, `disconnect` and `doctor` do with an agent's files."""

import json
import shlex
import stat
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from cortive_kit import Kit
from cortive_plugins.frontends.agents import _file, _jsonc, _launch, _opencode, _setup
from cortive_plugins.frontends.agents._agents import AGENTS

pytestmark = pytest.mark.usefixtures("no_probe")

APPS = "Library/Application Support" if sys.platform == "darwin" else ".config"
SERVERS = {
    "claude-code": (".claude.json", "mcpServers"),
    "claude-desktop": (f"{APPS}/Claude/claude_desktop_config.json", "mcpServers"),
    "codex": (".codex/config.toml", "mcp_servers"),
    "copilot": (".copilot/mcp-config.json", "mcpServers"),
    "cursor": (".cursor/mcp.json", "mcpServers"),
    "gemini": (".gemini/settings.json", "mcpServers"),
    "vscode": (f"{APPS}/Code/User/mcp.json", "servers"),
}
HOOKS = {
    "claude-code": (
        ".claude/settings.json",
        ["UserPromptSubmit", "PreToolUse", "SessionStart", "PostToolUse"],
        10,
    ),
    "codex": (
        ".codex/hooks.json",
        ["UserPromptSubmit", "PreToolUse", "SessionStart", "PostToolUse"],
        10,
    ),
    "gemini": (
        ".gemini/settings.json",
        ["BeforeAgent", "BeforeTool", "PreCompress", "AfterTool", "BeforeModel"],
        10_000,
    ),
}
JSONC = """\
// Réglages
{
    "theme": "dark", /* not "light" */
    "mcpServers": {
        "other": {"url": "https://example.org//mcp"}, // keep
    },
    "hooks": {
        "BeforeAgent": [{"hooks": [{"type": "command", "command": "say hook"}]}]
    },
}
"""
TOML = """\
# Réglages
model = "o3"  # the usual

[mcp_servers.other]
command = "other"

# About profiles
[profiles.fast]
model = "mini"
"""


def write(file, text, encoding="utf-8"):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode(encoding))
    return file


def read(file):
    return (tomllib if file.suffix == ".toml" else _jsonc).loads(file.read_text())


def server(user, client):
    name, key = SERVERS[client]
    return read(user / name)[key]["cortive"]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def checks():
    frontend = next(f for f in Kit.open().frontends() if f.name == "agents")
    return {check.name: check for check in frontend.checks(Kit.open())}


@pytest.mark.parametrize("client", SERVERS)
def test_connect_can_be_run_twice_and_undone(cli, user, home, client):
    assert cli("connect", client)[0] == 0
    entry, once = server(user, client), contents(user)
    assert (user / entry["command"]).is_file() and entry["command"].startswith("/")
    assert entry["args"][-3:] == ["mcp", "--client", client]
    assert entry["env"] == {"CORTIVE_KIT_HOME": str(home), "CORTIVE_KIT_DOWNLOAD": "False"}
    assert ("type" in entry) == (client in ("claude-code", "copilot", "vscode"))
    assert checks()[client].state == "ok"

    assert "up to date" in cli("connect", client)[1]
    assert contents(user) == once

    assert cli("disconnect", client)[0] == 0
    assert contents(user) == {}
    assert cli("disconnect", client)[:2] == (0, f"{client} is not connected.\n")


@pytest.mark.parametrize("client", HOOKS)
def test_hooks_are_registered_in_the_clients_own_terms(cli, user, client):
    name, events, timeout = HOOKS[client]
    cli("connect", client, "--memory")
    hooks = read(user / name)["hooks"]
    assert list(hooks) == events
    last = "manual" if client == "gemini" else "startup|clear|compact"
    masking = len(events) - 3
    matchers = [group.get("matcher") for [group] in hooks.values()]
    assert matchers == [None, None, last] + [None] * masking
    times = [group["hooks"][0]["timeout"] / timeout for [group] in hooks.values()]
    assert times == [1, 1, 1] + [6] * masking
    for [group] in hooks.values():
        [handler] = group["hooks"]
        assert handler["type"] == "command"
        assert {"hook", "--memory"} <= set(shlex.split(handler["command"]))
        assert "--auto-save" not in handler["command"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("client", "text", "encoding"),
    [
        *(("gemini", JSONC, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(("gemini", text, "utf-8") for text in ("", "{}", '{"mcpServers": null, "hooks": {}}')),
        ("codex", TOML, "utf-8"),
        ("codex", TOML, "utf-8-sig"),
        ("codex", TOML.rstrip(), "utf-8"),
        ("codex", 'mcp_servers = {other = {command = "x"}} # inline\n', "utf-8"),
        ("codex", 'mcp_servers.other.command = "x"\n', "utf-8"),
        ("codex", '[mcp_servers]\nother = {command = "x"}\n', "utf-8"),
    ],
)
def test_a_file_keeps_its_form_and_is_restored_to_the_byte(
    cli, user, client, text, encoding, newline
):
    file = write(user / SERVERS[client][0], text.replace("\n", newline), encoding)
    original = file.read_bytes()
    assert cli("connect", client)[0] == 0
    assert cli("connect", client, "--memory")[0] == 0

    edited = file.read_bytes().decode(encoding)
    value = (tomllib if client == "codex" else _jsonc).loads(edited)
    assert value[SERVERS[client][1]]["cortive"]["args"][-1] == "--memory"
    characters = iter(edited)
    assert all(character in characters for character in text.replace("null", ""))
    assert "\n" not in text or "\n" not in edited.replace(newline, "")
    assert file.with_name(f"{file.name}.cortive-kit.bak").read_bytes() == original

    assert cli("disconnect", client)[0] == 0
    assert file.read_bytes() == original


def test_disconnect_keeps_what_was_added_to_json_since(cli, user):
    file = write(user / ".gemini/settings.json", JSONC)
    cli("connect", "gemini")
    file.write_text(file.read_text().replace("dark", "blue"))
    cli("disconnect", "gemini")
    assert file.read_text() == JSONC.replace("dark", "blue")


def test_disconnect_keeps_what_was_added_to_toml_since(cli, user):
    file = write(user / ".codex/config.toml", TOML)
    cli("connect", "codex")
    later = '# Trusted later\n[projects."/a"]\ntrust_level = "trusted"\n'
    file.write_text(f"{file.read_text()}\n{later}")
    cli("disconnect", "codex")
    assert file.read_text() == f"{TOML}\n{later}"


def test_a_users_additions_to_the_entries_survive(cli, user):
    cli("connect", "gemini", "--memory")
    file = user / ".gemini/settings.json"
    value = read(file)
    value["mcpServers"]["cortive"].update(trust=True, command="/old/bin/cortive-kit")
    value["mcpServers"]["cortive"]["env"].update(LANG="de", CORTIVE_KIT_LIMIT="9")
    value["hooks"]["BeforeAgent"][0]["hooks"].append({"command": "mine"})
    value["hooks"]["BeforeTool"] *= 2
    file.write_text(json.dumps(value))
    assert checks()["gemini"][1:] == (
        "problem",
        "/old/bin/cortive-kit is gone. Run: cortive-kit connect gemini",
    )

    cli("connect", "gemini")
    entry = server(user, "gemini")
    assert entry["trust"] and sorted(entry["env"]) == [
        "CORTIVE_KIT_DOWNLOAD",
        "CORTIVE_KIT_HOME",
        "LANG",
    ]
    assert "--memory" not in file.read_text() and len(read(file)["hooks"]["BeforeTool"]) == 1

    cli("disconnect", "gemini")
    assert read(file) == {"hooks": {"BeforeAgent": [{"hooks": [{"command": "mine"}]}]}}


@pytest.mark.parametrize(
    ("client", "name", "text", "cause"),
    [
        ("cursor", ".cursor/mcp.json", '{\n"a": oops}', "line 2"),
        ("cursor", ".cursor/mcp.json", "[]", "does not hold an object"),
        ("cursor", ".cursor/mcp.json", "[" * 100_000, "recursion"),
        ("cursor", ".cursor/mcp.json", '{"mcpServers": []}', "'mcpServers' is not an object"),
        ("cursor", ".cursor/mcp.json", '{"mcpServers": {"cortive": {"url": "x"}}}', "another"),
        ("claude-code", ".claude/settings.json", '{"hooks": {"PreToolUse": {}}}', "not a list"),
        ("codex", ".codex/config.toml", "model = o3", "line 1"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_edited_leaves_all_alone(cli, user, client, name, text, cause):
    file = write(user / name, text)
    status, _, error = cli("connect", client)
    assert status == 1 and str(file) in error and cause in error
    cli("disconnect", client)
    assert contents(user) == {file: text.encode()}


def test_a_change_by_the_agent_meanwhile_is_not_overwritten(cli, user, monkeypatch):
    file = write(user / ".cursor/mcp.json", "{}")
    save = _file.ConfigFile.save
    monkeypatch.setattr(_file.ConfigFile, "save", lambda f: (file.write_text('{"a": 1}'), save(f)))
    assert "another program changed it" in cli("connect", "cursor")[2]
    assert read(file) == {"a": 1}


def test_a_link_and_its_mode_are_kept(cli, user):
    target = write(user / "dotfiles/mcp.json", "{}")
    target.chmod(0o664)
    link = user / ".cursor/mcp.json"
    link.parent.mkdir()
    link.symlink_to(target)
    cli("connect", "cursor")
    assert link.is_symlink() and "cortive" in read(target)["mcpServers"]
    assert stat.S_IMODE(target.stat().st_mode) == 0o664
    assert list(target.parent.iterdir()) == [target]
    assert stat.S_IMODE(link.with_name("mcp.json.cortive-kit.bak").stat().st_mode) == 0o600


def test_a_dry_run_writes_nothing(cli, user):
    assert "Would change" in cli("connect", "claude-code", "--dry-run")[1]
    assert list(user.iterdir()) == []
    cli("connect", "claude-code")
    connected = contents(user)
    assert "Would change" in cli("disconnect", "claude-code", "--dry-run")[1]
    assert contents(user) == connected


@pytest.mark.parametrize(
    ("client", "variable", "names"),
    [
        ("claude-code", "CLAUDE_CONFIG_DIR", {".claude.json", "settings.json", "skills"}),
        ("copilot", "COPILOT_HOME", {"mcp-config.json", "hooks"}),
        ("codex", "CODEX_HOME", {"config.toml", "hooks.json"}),
        ("gemini", "GEMINI_CLI_HOME", {".gemini"}),
    ],
)
def test_a_moved_folder_is_honoured(cli, user, monkeypatch, client, variable, names):
    monkeypatch.setenv(variable, str(user / "moved"))
    cli("connect", client)
    assert {file.name for file in (user / "moved").iterdir()} == names


@pytest.mark.parametrize(
    ("client", "field", "passed"),
    [("cursor", "env", "${env:RENOR_API_KEY}"), ("codex", "env_vars", "RENOR_API_KEY")],
)
def test_the_renor_key_is_passed_on_but_never_copied(cli, user, monkeypatch, client, field, passed):
    key = "k" * 24
    monkeypatch.setenv("CORTIVE_KIT_STORE", "renor")
    monkeypatch.setenv("RENOR_MCP_URL", "http://127.0.0.1:1/mcp")
    monkeypatch.setenv("RENOR_API_KEY", key)
    output = cli("connect", client, "--memory")[1]
    assert passed in str(server(user, client)[field])
    assert server(user, client)["env"]["RENOR_MCP_URL"] == "http://127.0.0.1:1/mcp"
    assert key not in output + str(contents(user))


def test_without_the_extra_the_hooks_are_still_set_up(cli, user, monkeypatch):
    monkeypatch.setattr(_setup, "has_sdk", lambda: False)
    status, _, error = cli("connect", "claude-code")
    assert status == 1 and "cortive-kit[mcp]" in error
    written = {file.name for file in contents(user)}
    assert {"settings.json", "register.js"} <= written and ".claude.json" not in written
    assert "has the hooks but not the server" in checks()["claude-code"].detail


def test_on_windows_each_hook_is_written_for_powershell(kit, monkeypatch):
    for module in (_launch, _setup):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32", executable="python"))
    quoted = _launch.shell_line(["C:\\O'Neil Ng\\kit.exe", "hook"], " || true")
    assert quoted == "& 'C:\\O''Neil Ng\\kit.exe' 'hook'"
    choices = SimpleNamespace(memory=False, auto_save=False)
    for agent in (agent for agent in AGENTS if agent.hooks):
        for handler in _setup._hooks(agent, kit, choices).values():
            assert handler["command"].startswith("& '")
            assert handler.get("shell") == ("powershell" if agent.name == "claude-code" else None)


def test_all_that_are_found_are_connected_although_one_cannot_be(cli, user, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "No agent was found" in cli("connect", "--all")[2]
    for folder in (".codex", ".cursor", ".gemini"):
        (user / folder).mkdir()
    (user / ".cursor/mcp.json").write_text("{oops")
    status, _, error = cli("connect", "--all")
    assert status == 1 and "cursor: Cannot use" in error
    assert [checks()[name].state for name in ("codex", "gemini")] == ["ok", "ok"]
    assert not (user / ".claude").exists() and cli("connect", "--all", "codex")[0] == 2


@pytest.mark.parametrize(
    ("client", "program", "printed", "state"),
    [
        ("claude-code", "claude", "2.1.358 (Claude Code)", "ok"),
        ("claude-code", "claude", "2.1.9 (Claude Code)", "problem"),
        ("claude-code", "claude", "Segmentation fault", "note"),
        ("opencode", "opencode", "opencode v2.2.5", "ok"),
        ("opencode", "opencode", "0.15.0", "problem"),
        ("opencode", "opencode", "opencode v3.0.0", "note"),
    ],
)
def test_doctor_goes_by_the_agents_version(cli, user, monkeypatch, client, program, printed, state):
    monkeypatch.setattr(_opencode, "probe", lambda command, variables: "")
    (user / program).write_text(f"#!/bin/sh\necho '{printed}'\n")
    (user / program).chmod(0o700)
    monkeypatch.setenv("PATH", str(user))
    cli("connect", client)
    assert checks()[client].state == state


def test_a_connection_without_the_mod_is_not_ok(cli, user):
    cli("connect", "claude-code", "--memory")
    (user / ".claude/skills/cortive-kit/hooks/hooks.json").unlink()
    assert checks()["claude-code"].detail.endswith("connect claude-code --memory")
    cli("disconnect", "claude-code")
    assert not (user / ".claude/skills").exists()


@pytest.mark.parametrize(
    ("client", "table", "key", "prefix"),
    [
        ("claude-code", "permissions", "allow", "mcp__cortive__"),
        ("gemini", "tools", "allowed", "mcp_cortive_"),
    ],
)
def test_only_the_read_only_tools_are_granted(cli, user, kit, client, table, key, prefix):
    file = write(user / HOOKS[client][0], json.dumps({table: {key: ["mine"]}}))
    with_memory = [*kit.tools(), *kit.memory.tools("test")]
    for flags, tools in ((["--auto-save"], with_memory), ([], kit.tools())):
        names = [tool.name for tool in tools if tool.read_only]
        assert f"Allowed without asking: {', '.join(names)}." in cli("connect", client, *flags)[1]
        assert read(file)[table][key] == ["mine", *(prefix + name for name in names)]
    assert "trust" not in server(user, client)
    file.write_text(file.read_text().replace("mine", "yours"))
    cli("disconnect", client)
    assert read(file) == {table: {key: ["yours"]}}


def test_codex_waits_for_the_server_unless_the_user_chose_otherwise(cli, user):
    key, file = "mcp_optional_startup_grace_ms", user / ".codex/config.toml"
    assert key in cli("connect", "codex")[1]
    assert read(file)[key] > 5000 and "required" not in server(user, "codex")
    write(file, f"{key} = 50\n")
    assert key not in cli("connect", "codex")[1]
    assert checks()["codex"].state == "ok"
    cli("disconnect", "codex")
    assert read(file) == {key: 50}


@pytest.mark.parametrize(
    "own", [{}, {"includeDirectoryTree": True}, {"includeDirectoryTree": False}]
)
def test_gemini_lists_no_folder_unless_the_user_chose_otherwise(cli, user, own):
    write(file := user / ".gemini/settings.json", json.dumps({"context": own}))
    assert cli("connect", "gemini")[0] == 0
    assert read(file)["context"] == {"includeDirectoryTree": False, **own}
    cli("disconnect", "gemini")
    assert read(file) == {"context": own}


def test_doctor_says_what_a_released_connection_lacks(cli, user):
    words = [sys.executable, "-m", "cortive_kit"]
    entry = {"type": "stdio", "command": words[0], "args": [*words[1:], "mcp", "--memory"]}
    write(user / ".claude.json", json.dumps({"mcpServers": {"cortive": entry}}))
    group = [{"hooks": [{"type": "command", "command": shlex.join([*words, "hook", "--memory"])}]}]
    hooks = {"hooks": {"UserPromptSubmit": group, "PreToolUse": group}}
    write(user / ".claude/settings.json", json.dumps(hooks))
    _, state, detail = checks()["claude-code"]
    assert state == "note" and detail.endswith("connect claude-code --memory")
    assert all(part in detail for part in ("without the hooks", "PostToolUse"))
    cli("connect", "claude-code", "--memory")
    assert checks()["claude-code"].state == "ok"


def test_cursors_hooks_are_listed_flat_beside_the_users(cli, user):
    mine = {"version": 1, "hooks": {"preToolUse": [{"command": "mine"}]}}
    cli("connect", "cursor")
    file = user / ".cursor/hooks.json"
    assert read(file)["version"] == 1
    write(file, json.dumps(mine))
    cli("connect", "cursor")
    hooks = read(file)["hooks"]
    assert len(hooks) == 5 and all("--client cursor" in h[-1]["command"] for h in hooks.values())
    file.write_text(file.read_text() + "\n")
    cli("disconnect", "cursor")
    assert read(file) == mine


def test_opencodes_plugin_is_written_checked_and_removed(cli, user, monkeypatch):
    monkeypatch.setattr(_opencode, "probe", lambda command, variables: "")
    file = user / ".config/opencode/plugins/cortive.js"
    assert "Would change" in cli("connect", "opencode", "--dry-run")[1] and not file.exists()
    assert cli("connect", "opencode")[0] == 0 and checks()["opencode"].state == "ok"
    assert "up to date" in cli("connect", "opencode")[1]
    write(file, (Path(__file__).parents[3] / "samples/opencode-plugin-1.js").read_text())
    assert "is gone" in checks()["opencode"].detail
    assert cli("disconnect", "opencode")[0] == 0 and contents(user) == {}
    for text in ("// mine", "// cortive-kit's plugin for OpenCode, format 2."):
        write(file, text)
        assert cli("connect", "opencode")[0] == cli("disconnect", "opencode")[0] == 1
        assert file.read_text() == text
