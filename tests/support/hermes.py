"""The real Hermes in a scratch home. Only its chat model is a stand-in, on loopback."""

import contextlib
import json
import os
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from .envs import environment

VERSION = "0.19.0"
# Everything with which Hermes would call out, or ask the model questions of its own.
QUIET = """\
model_catalog: {enabled: false}
security: {tirith_enabled: false, allow_lazy_installs: false}
auxiliary: {title_generation: {enabled: false}}
approvals: {mode: manual}
curator: {enabled: false}
lsp: {enabled: false}
agent: {environment_probe: false}
skills: {creation_nudge_interval: 0}
memory:
  nudge_interval: 0
"""


def hermes_bin():
    return environment("hermes", f"hermes-agent=={VERSION}")


def has_ended(pid):
    for _ in range(200):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
        if state.strip()[:1] in (b"", b"Z"):
            return True
        time.sleep(0.05)
    return False


class Model(ThreadingHTTPServer):
    """Calls the tools of `script`, one a reply, and keeps every request. As a proxy it refuses."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _ModelHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests, self.outbound = [], [], []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def reply(self, request):
        self.requests.append(request)
        if not (self.script and request.get("tools")):
            return {"role": "assistant", "content": "Done."}, "stop"
        name, arguments = self.script.pop(0)
        call = {"index": 0, "id": f"call-{time.monotonic_ns()}", "type": "function"}
        call["function"] = {"name": name, "arguments": json.dumps(arguments)}
        return {"role": "assistant", "tool_calls": [call]}, "tool_calls"


class _ModelHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        if self.path != "/v1/chat/completions":
            return self.do_GET()
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        message, reason = self.server.reply(request)
        streamed = request.get("stream")
        choice = {"index": 0, "delta" if streamed else "message": message, "finish_reason": reason}
        body = json.dumps({"id": "1", "created": 0, "model": "scripted", "choices": [choice]})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream" if streamed else "application/json")
        self.end_headers()
        self.wfile.write((f"data: {body}\n\ndata: [DONE]\n\n" if streamed else body).encode())
        return None

    def do_GET(self):
        if not self.path.startswith("/"):
            self.server.outbound.append(self.path)
        self.send_error(404)

    def do_CONNECT(self):
        self.do_GET()

    def log_message(self, *details):
        pass


class Turn:
    """What the model was sent in one turn."""

    def __init__(self, requests):
        self.everything = json.dumps(requests, ensure_ascii=False)
        last = [request for request in requests if request.get("tools")][-1]
        messages = last["messages"]
        asked = max(at for at, message in enumerate(messages) if message["role"] == "user")
        self.system, self.user = messages[0]["content"], messages[asked]["content"]
        self.results = [m["content"] for m in messages[asked:] if m["role"] == "tool"]
        self.tools = {tool["function"]["name"] for tool in last["tools"]}


class Hermes:
    """A Hermes home under `folder`, and the ways to run Hermes on it."""

    def __init__(self, folder):
        self.bin, self.model = hermes_bin(), Model()
        self.home, self.work = folder / "hermes", folder / "work"
        self.home.mkdir()
        self.work.mkdir()
        self.config = self.home / "config.yaml"
        self.config.write_text(
            f"model: {{provider: custom, default: scripted, base_url: '{self.model.url}/v1', "
            f"api_key: none, api_mode: chat_completions, context_length: 128000}}\n{QUIET}"
        )
        # These two look-ups have no switch, but a fresh cache spares them.
        checked = {"ts": time.time(), "behind": 0, "rev": None, "ver": VERSION}
        (self.home / ".update_check").write_text(json.dumps(checked))
        (self.home / "models_dev_cache.json").write_text('{"none": {"id": "none", "models": {}}}')
        self._drivers = []

    def variables(self, **extra):
        """All that Hermes inherits. Whatever it would send off the machine meets the proxy."""
        proxies = ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY")
        return {
            **dict.fromkeys(proxies, self.model.url),
            **dict.fromkeys(("no_proxy", "NO_PROXY"), "127.0.0.1"),
            "PATH": os.defpath,
            "HOME": os.environ["HOME"],
            "LANG": "C.UTF-8",
            "HERMES_HOME": str(self.home),
            "HERMES_DISABLE_LAZY_INSTALLS": "1",
            "AWS_EC2_METADATA_DISABLED": "true",
            **{name: str(value) for name, value in extra.items()},
        }

    def command(self, *words, **variables):
        done = subprocess.run(
            [self.bin / "hermes", *words],
            cwd=self.work,
            env=self.variables(**variables),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=240,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def turn(self, message, *calls, flags=(), **variables):
        """One turn of the `hermes` command, in which the model makes these (tool, arguments)."""
        self.model.script, self.model.requests = list(calls), []
        self.command("chat", "-Q", "-q", message, *flags, **variables)
        assert not self.model.script
        assert not self.model.outbound
        return Turn(self.model.requests)

    def inside(self, **variables):
        """A Hermes process that does as it is told. See hermes_driver.py for its functions."""
        self._drivers.append(Driver(self, variables))
        return self._drivers[-1]

    def close(self):
        for driver in self._drivers:
            driver.close()
        self.model.shutdown()
        self.model.server_close()


class Driver:
    def __init__(self, hermes, variables):
        self.process = subprocess.Popen(
            [hermes.bin / "python", "-I", Path(__file__).with_name("hermes_driver.py")],
            cwd=hermes.work,
            env=hermes.variables(**variables),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __getattr__(self, function):
        def call(*arguments, **keywords):
            request = json.dumps([function, arguments, keywords], default=str)
            print(request, file=self.process.stdin, flush=True)
            return json.loads(self.process.stdout.readline())

        return call

    def close(self):
        with contextlib.suppress(BrokenPipeError), self.process:
            pass
