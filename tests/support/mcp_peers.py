"""Runs the kit's MCP server, and the official clients against it."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

from .envs import environment

SERVER = [sys.executable, "-m", "cortive_kit", "mcp"]
CLIENTS = {"mcp-1": "mcp==1.26.0", "mcp-2": "mcp>=2,<3"}
_NOISE = """\
import atexit, os, subprocess, sys
from cortive_kit import Redactor, hookimpl

def shout():
    print("noise")
    print("noise", file=sys.__stdout__)
    os.write(1, b"noise\\n")

shout()
atexit.register(shout)

@hookimpl
def cortive_frontends():
    return shout() or ()

@hookimpl
def cortive_redactors():
    subprocess.run("echo noise; cat", shell=True)
    yield Redactor("extra", lambda text: shout() or ())
"""


def converse(client, sessions, **server):
    """The results of each session's steps, as `mcp_client` describes them."""
    python = environment(client, CLIENTS[client]) / "python"
    done = subprocess.run(
        [python, "-P", Path(__file__).with_name("mcp_client.py")],
        input=json.dumps({**server, "sessions": sessions}, default=str),
        capture_output=True,
        text=True,
        timeout=180,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@contextlib.contextmanager
def http_server(*words):
    """Serves on a free loopback port, and gives the `url` and the `token`."""
    command = [*SERVER, "--http", "--port", "0", *map(str, words)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stderr.readline().removeprefix("Serving ").strip()
            assert url.startswith("http://127.0.0.1:"), url
            file = server.stderr.readline().partition("token in ")[2].strip()
            yield {"url": url, "token": Path(file).read_text().strip()}
        finally:
            server.kill()


def install_plugin(monkeypatch, folder, source=_NOISE):
    """Makes child processes find a third party's plugin. By default it prints wherever it can."""
    info = folder / "extra-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: extra\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[cortive_kit]\nextra = extra\n")
    (folder / "extra.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(folder))
