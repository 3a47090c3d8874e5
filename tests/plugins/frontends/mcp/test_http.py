"""Who may use the HTTP server. It only ever listens on loopback here."""

import contextlib
import http.client
import socket
import stat
from urllib.parse import urlsplit

import pytest

from cortive_plugins.frontends.mcp import _http
from support.mcp_peers import http_server

PING = b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}'


def status(server, body=PING, **changes):
    headers = {
        "Authorization": f"Bearer {server['token']}",
        "Content-Type": "application/json",
        "Accept": "application/json, text/event-stream",
        **{name.replace("_", "-"): value for name, value in changes.items()},
    }
    with contextlib.closing(http.client.HTTPConnection(urlsplit(server["url"]).netloc)) as client:
        client.request("POST", "/mcp", body, {k: v for k, v in headers.items() if v})
        return client.getresponse().status


@pytest.fixture
def not_serving(monkeypatch):
    monkeypatch.setattr(_http.Address, "listen", lambda _: socket.create_server(("127.0.0.1", 0)))
    monkeypatch.setattr(_http.uvicorn.Server, "run", lambda server, sockets: None)


@pytest.mark.slow
def test_token_host_origin_and_size_are_checked(home):
    home.mkdir()
    (home / "config.toml").write_text('[frontends.mcp]\nhosts = ["desk.test"]\n')
    with http_server() as server:
        assert status(server) == 200
        assert status(server, Authorization=f"bearer {server['token']}") == 200
        for wrong in ("", "Bearer", "Bearer é", f"Bearer {server['token']}x", server["token"]):
            assert status(server, Authorization=wrong) == 401
        for version in ("2025-06-18", "2026-07-28"):
            assert status(server, Host="other.test", MCP_Protocol_Version=version) == 421
            assert status(server, Origin="http://other.test", MCP_Protocol_Version=version) == 403
        assert status(server, Origin="http://localhost.other.test") == 403
        assert status(server, Host="desk.test:80", Origin="http://localhost:6274") == 200
        assert status(server, b"", Content_Length=str(5 * 1024 * 1024)) == 413
        assert status(server, b"{oops") == 400


def test_the_token_is_owner_only_and_lasts(cli, home, not_serving):
    file = home / "data" / "mcp-token"
    _, output, error = cli("mcp", "--http")
    token = file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert token.strip() not in output + error and "Warning" not in error
    assert cli("mcp", "--http")[0] == 0 and file.read_text() == token

    file.write_text("short")
    assert "16 to 1,024" in cli("mcp", "--http")[2]
    file.chmod(0o644)
    assert "Others can read" in cli("mcp", "--http")[2]


def test_another_address_needs_the_flag_and_gets_a_warning(cli, not_serving):
    code, _, error = cli("mcp", "--http", "--host", "0.0.0.0")
    assert code == 2 and "--allow-remote" in error
    code, _, error = cli("mcp", "--http", "--host", "0.0.0.0", "--allow-remote")
    assert code == 0 and error.startswith("Warning")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--port", "9000"], "need --http"),
        (["--http", "--port", "70000"], "from 0 to 65535"),
        (["--http", "--host", ""], "an IP address"),
    ],
)
def test_wrong_usage_is_explained(cli, not_serving, words, cause):
    code, _, error = cli("mcp", *words)
    assert code == 2 and cause in error


def test_a_port_in_use_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, error = cli("mcp", "--http", "--port", taken.getsockname()[1])
    assert code == 1 and "already in use" in error
