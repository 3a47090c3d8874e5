"""The bytes on the wire."""

import json
import signal
import subprocess

import pytest

from support.mcp_peers import SERVER, install_plugin

pytestmark = pytest.mark.slow

HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "Test Client", "version": "1"},
}


def line(method, params=None, **rest):
    message = {"jsonrpc": "2.0", "method": method, "params": params or {}, **rest}
    return json.dumps(message, ensure_ascii=False).encode(errors="backslashreplace") + b"\r\n"


def call(id, name, /, **arguments):
    return line("tools/call", {"name": name, "arguments": arguments}, id=id)


def exchange(library, *lines):
    """Sends all and closes the input at once. Gives the replies, and standard error."""
    opening = [line("initialize", HELLO, id=0), line("notifications/initialized")]
    done = subprocess.run(
        [*SERVER, "--memory", "--library", library.path],
        input=b"".join([*opening, *lines]),
        capture_output=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return [json.loads(reply.decode()) for reply in done.stdout.splitlines()], done.stderr


def test_only_protocol_comes_out_whatever_plugins_and_locale(
    saved, open_kit, home, tmp_path, monkeypatch
):
    install_plugin(monkeypatch, tmp_path / "site")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}.items():
        monkeypatch.setenv(name, value)
    home.mkdir()
    (home / "config.toml").write_text("[frontends.mcp]\nimages = false\n")
    replies, error = exchange(
        saved,
        call(1, "cortive_get", id="ferry"),
        call(2, "memory_remember", statement="Nẵng → Huế"),
    )
    results = {reply["id"]: reply["result"] for reply in replies}
    assert sorted(results) == [0, 1, 2] and b"noise" in error
    [block] = results[1]["content"]
    assert "Đà Nẵng → Huế" in block["text"]
    [entry] = open_kit().memory.search().entries
    assert entry.text == "Nẵng → Huế" and "client" in entry.author.lower()


def test_every_request_gets_a_reply_however_bad(saved):
    huge = "ferry " * 800_000
    replies, _ = exchange(
        saved,
        b"\n{not json\n[]\n",
        b"[" * 100_000 + b"\n",
        line("no/such", id=1),
        line("tools/call", {"name": 5}, id=2),
        call(3, "cortive_search", query="ferry \ud83d"),
        line("ping", id=4).replace(b"2.0", b"1.0"),
        call("last", "cortive_search", query=huge),
        b'{"id": 5, ' + line("tools/call", {"id": 99, "query": huge})[1:],
        call(6, "cortive_search", query="ferry").replace(b"ferry", b"ferry \xff").rstrip(),
    )
    assert [r["error"]["code"] for r in replies if r["id"] is None] == [-32700, -32600, -32700]
    by_id = {reply["id"]: reply for reply in replies}
    assert set(by_id) == {None, 0, 1, 2, 3, 4, "last", 5, 6}
    assert "larger than 4 MB" in by_id["last"]["error"]["message"]
    assert [by_id[id]["result"]["structuredContent"]["count"] for id in (3, 6)] == [1, 1]


def test_ctrl_c_ends_it_while_the_input_is_open():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(SERVER, **pipes, bufsize=0) as server:
        server.stdin.write(line("initialize", HELLO, id=0))
        assert b"serverInfo" in server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == -signal.SIGINT
