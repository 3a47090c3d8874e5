"""Addresses are judged on their parsing alone: nothing here makes a request."""

import sys

import pytest

from cortive_kit import UsageError
from cortive_plugins.stores.renor import _config
from cortive_plugins.stores.renor._http import _proxy


@pytest.mark.parametrize(
    "url",
    [
        _config.DEFAULT_URL,
        "https://memory.example:8443/mcp?workspace=1",
        "http://127.0.0.1:8000/mcp",
        "http://127.8.9.10/mcp",
        "http://[::1]:8000/mcp",
    ],
)
def test_accepted_addresses(url):
    assert _config.checked_url(url).geturl() == url


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://memory.example/mcp", "https://"),
        ("http://localhost:8000/mcp", "https://"),
        ("http://127.1/mcp", "https://"),
        ("http://2130706433/mcp", "https://"),
        ("http://127.0.0.1.example/mcp", "https://"),
        ("http://0.0.0.0/mcp", "https://"),
        ("http://[::ffff:127.0.0.1]/mcp", "https://"),
        ("ftp://127.0.0.1/mcp", "https://"),
        ("https://ana:hunter2@memory.example/mcp", "user name or password"),
        ("http://hunter2@127.0.0.1/mcp", "user name or password"),
        ("https://@memory.example/mcp", "user name or password"),
        ("https://memory.example:hunter2/mcp", "not a valid"),
        ("https://memory.example:0/mcp", "not a valid"),
        ("https://memory.example/m cp", "not a valid"),
        ("https://memory.exa\nmple/mcp", "not a valid"),
        ("https://memory..example/mcp", "not a valid"),
        ("memory.example/mcp", "not a valid"),
        ("https:///mcp", "not a valid"),
        ("https://[::1/mcp", "not a valid"),
    ],
)
def test_refused_addresses_are_never_quoted(url, reason):
    with pytest.raises(UsageError, match=reason) as refusal:
        _config.checked_url(url)
    assert "hunter2" not in str(refusal.value)


def test_a_pasted_key_is_tidied_and_never_shown():
    address = {"RENOR_MCP_URL": "http://127.0.0.1:9/mcp"}
    endpoint = _config.endpoint({**address, "RENOR_API_KEY": " Bearer hunter2\n"})
    assert endpoint.key == "hunter2"
    assert "hunter2" not in repr(endpoint)
    with pytest.raises(UsageError, match="Paste it again") as refusal:
        _config.endpoint({**address, "RENOR_API_KEY": "hunter2\r\nX-Other: 1"})
    assert "hunter2" not in str(refusal.value)


def test_only_other_machines_are_reached_through_a_proxy(monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "inside.example")
    monkeypatch.setenv("https_proxy", "proxy.example:3128")
    assert _proxy("memory.example").port == 3128
    assert [_proxy(host) for host in ("127.0.0.1", "::1", "inside.example")] == [None] * 3


def test_commands_split_as_the_system_writes_them():
    assert _config.split_command(r'"C:\Program Files\node.exe" C:\renor\cli.js mcp', True) == [
        r"C:\Program Files\node.exe",
        r"C:\renor\cli.js",
        "mcp",
    ]
    assert _config.split_command(r"'/my node' a\ b #1", False) == ["/my node", "a b", "#1"]
    with pytest.raises(UsageError, match="never closed"):
        _config.split_command("node 'cli.js", False)


@pytest.mark.parametrize(
    ("allow", "is_off"), [("", True), ("0", True), ("1", False), ("Yes", False)]
)
def test_sharing_is_off_unless_allowed(allow, is_off, tmp_path):
    variables = {"RENOR_ENGINE_COMMAND": f'"{sys.executable}"', "RENOR_ALLOW_SHARING": allow}
    environment = _config.program(variables).environment
    assert environment.get("RENOR_SHARING") == ("off" if is_off else None)
    assert environment.get("DO_NOT_TRACK") == ("1" if is_off else None)
    assert environment["VAULT_PATH"] == str(tmp_path / "user" / ".renor")


def test_what_is_missing_is_named(open_kit):
    memory = open_kit().memory
    assert "RENOR_API_KEY" in memory.using("renor", variables={}).problem()
    no_program = memory.using("renor", variables={"RENOR_ENGINE_COMMAND": "no-such-engine mcp"})
    assert "not found" in no_program.problem()
    assert (
        memory.using("renor", variables={"RENOR_API_KEY": " "}, fallback="local").store == "local"
    )
