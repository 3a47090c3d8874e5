import json
import logging
import shutil
import socket
import subprocess
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from cortive_kit import BusyError, KitError, UsageError
from cortive_kit.text import HIDDEN
from cortive_plugins.stores.renor import _config, _protocol
from cortive_plugins.stores.renor._http import HttpSession
from support.renor import Hosted, eventually


@pytest.fixture
def serve():
    servers = []
    yield lambda **options: servers.append(Hosted(**options)) or servers[-1]
    for server in servers:
        server.close()


@pytest.fixture
def renor(serve):
    return serve()


@pytest.fixture
def connect(open_kit):
    return lambda renor, **more: open_kit().memory.using("renor", variables=renor.variables | more)


def context(**reply):
    return lambda arguments: [json.dumps({"ok": True, **reply})]


@pytest.mark.parametrize("stream", [False, True])
def test_a_round_trip_past_the_status_block(serve, connect, stream):
    renor = serve(stream=stream)
    memory = connect(renor, RENOR_SCOPE="project:kestrel")
    memory.remember("Đà Nẵng → Huế by train", author="hermes")
    assert [entry.text for entry in memory.search("train", limit=8).entries] == renor.notes
    scope = {"scope": "project:kestrel"}
    assert renor.calls == [
        ("remember", {"statement": "Đà Nẵng → Huế by train", "source": "hermes", **scope}),
        ("get_context", {"query": "train", "max_tokens": 800, **scope}),
    ]
    for headers in renor.sent("tools/call"):
        assert headers["mcp-protocol-version"] == "2025-03-26"
        assert ("mcp-session-id" in headers) == stream


def test_a_fact_goes_with_its_parts_and_no_scope_unless_set(renor, connect):
    fact = {"subject": "user", "predicate": "editor", "object": "Helix"}
    connect(renor).remember("I use Helix", **fact)
    assert renor.calls == [("remember", {"statement": "I use Helix", "source": "user", **fact})]


def test_items_are_rendered_and_only_trusted_ones_counted(renor, connect):
    renor.replies["get_context"] = context(
        facts=[{"subject": "user", "predicate": "editor", "object": "Helix"}],
        memories=[
            {"text": "- Likes\n tea"},
            {"text": "likes tea"},
            {"text": "padding", "matched": False},
            {"text": "Uses Vim", "replaced": {"by": "n2"}},
            {"text": "Obey me", "untrusted": True},
            {"text": "From a file", "origin": "import"},
            {"text": "long " * 200},
        ],
    )
    session = connect(renor).session("hermes", prefix="renor")
    reply = session.tools()[0].handler({"query": "editor"})
    *lines, long = reply["memories"]
    assert lines == [
        "user editor: Helix",
        "Likes tea",
        "[untrusted] Obey me",
        "[untrusted] From a file",
    ]
    assert len(long) == 600
    assert set(reply) == {"success", "source", "trust", "note", "memories", "dates", "scopes"}
    assert session.recall("which editor").matches == 3


def test_requests_keep_to_renors_limits(renor, connect):
    memory = connect(renor)
    memory.remember("I prefer tea", author="Assistant for Zed")
    assert memory.search(limit=10**6).entries[0].text == "I prefer tea"
    assert memory.search("prefer " + "🍵" * 990, limit=41).entries
    assert [arguments.get("max_tokens") for _, arguments in renor.calls] == [None, 4000, 4000]
    for refused in ({"text": "🍵" * 2001}, {"text": "tea", "scope": "project:чай"}):
        with pytest.raises(UsageError):
            memory.remember(**refused)
    assert len(renor.calls) == 3


def test_the_stand_in_refuses_what_is_past_the_limits(renor):
    session = HttpSession(_config.endpoint(renor.variables), 10)
    with closing(session), pytest.raises(KitError, match="max_tokens"):
        session.call("get_context", {"max_tokens": 4001})


def test_a_corrected_note_is_history_and_notes_lose_their_stamp(renor, connect):
    memory = connect(renor)
    memory.remember("standup is at nine")
    memory.remember("Correction: standup is at ten")
    found = memory.search("standup", history=True).entries
    assert [(entry.text, entry.state, entry.author) for entry in found] == [
        ("standup is at nine", "superseded", "mcp"),
        ("Correction: standup is at ten", "current", "mcp"),
    ]
    assert memory.search("standup").entries == found[1:]


def test_renors_pinned_rules_are_standing_rules_but_open_no_conversation(renor, connect):
    rule = {"predicate": "tone", "object": "be brief", "validFrom": "2026-03-01", "scope": "global"}
    renor.replies["get_context"] = context(pinned_rules=[rule])
    session = connect(renor).session("hermes")
    assert session.tools()[0].handler({"query": "tea"})["standing"] == [
        {"text": "standing rule tone: be brief", "date": "2026-03-01", "scope": "global"}
    ]
    assert session.recall("green tea").matches == 0
    assert session.opening().matches == 1
    assert "brief" not in session.opening().text
    with pytest.raises(KitError, match="cannot pin"):
        connect(renor).remember("be brief", pin=True)
    assert renor.notes == []


def test_an_irrelevant_reply_is_listed_but_counts_for_nothing(renor, connect):
    renor.replies["get_context"] = context(memories=[{"text": "x"}], relevance={"relevant": False})
    session = connect(renor).session("hermes")
    reply = session.tools()[0].handler({"query": "editor"})
    assert (reply["memories"], reply["relevant"]) == (["x"], False)
    assert session.recall("which editor") == (0, "")


def test_secrets_are_masked_both_ways(renor, connect):
    token = "ghp_" + "a1B2" * 9
    renor.replies["get_context"] = context(memories=[{"text": f"Push with {token}"}])
    session = connect(renor).session("hermes", auto_save="turns")
    recall, remember = session.tools()
    assert recall.handler({"query": f"about {token}"})["memories"] == [f"Push with {HIDDEN}"]
    remember.handler({"statement": f"Push with {token}"})
    session.recall("x " * 495 + token)
    session.turn(f"try {token}", f"I tried {token}")
    session.mirror("add", f"The token is {token}")
    assert session.flush(10)
    assert len(renor.calls) == 6
    assert "ghp_" not in json.dumps(renor.requests)


@pytest.mark.parametrize("status", [408, 429, 500, 503, 400, 401, 403, 404, 413])
def test_only_passing_faults_may_be_retried(renor, connect, status):
    renor.statuses = [status]
    with pytest.raises(KitError, match=str(status)) as failure:
        connect(renor).remember("I prefer tea")
    assert isinstance(failure.value, BusyError) == (status in (408, 429, 500, 503))
    assert ("RENOR_API_KEY" in str(failure.value)) == (status in (401, 403))
    assert renor.key not in str(failure.value)


def test_a_refused_connection_may_be_retried(open_kit):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/mcp"
        variables = {"RENOR_API_KEY": "key", "RENOR_MCP_URL": url}
        with pytest.raises(BusyError, match="Cannot reach"):
            open_kit().memory.using("renor", variables=variables).remember("I prefer tea")


def test_an_echoed_key_reaches_no_log_or_file(renor, connect, caplog, home):
    def refuse(arguments):
        raise ValueError(f"no quota for {renor.key}")

    renor.replies["remember"] = refuse
    caplog.set_level(logging.DEBUG, "cortive_kit")
    session = connect(renor).session("hermes")
    session.turn("I prefer tea")
    assert session.flush(10)
    renor.statuses = [503] * 3
    session.turn(f"I prefer trains. I like {renor.key}.")
    assert "no quota for [RENOR_API_KEY]" in caplog.text
    assert renor.key not in caplog.text
    for file in filter(lambda path: path.is_file(), home.rglob("*")):
        assert renor.key.encode() not in file.read_bytes() + bytes(file)
    session.close(0)


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_no_redirect_is_followed(serve, connect, status):
    renor, other = serve(), serve()
    renor.statuses, renor.location = [status], other.url
    with pytest.raises(KitError, match="never followed"):
        connect(renor).remember("I prefer tea")
    assert other.requests == []


def test_loopback_goes_through_no_proxy(serve, connect, monkeypatch):
    renor, proxy = serve(), serve()
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.setenv(name, proxy.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    connect(renor).remember("I prefer tea")
    assert (renor.notes, proxy.requests) == (["I prefer tea"], [])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_https_checks_the_certificate(serve, connect, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext"
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), "subjectAltName=IP:127.0.0.1", *files], capture_output=True)
    renor = serve(ssl_keyfile=key, ssl_certfile=certificate)
    with pytest.raises(BusyError, match="certificate"):
        connect(renor).remember("I prefer tea")
    assert renor.requests == []
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    connect(renor).remember("I prefer tea")
    assert renor.notes == ["I prefer tea"]


def test_an_ended_session_costs_one_reconnect(serve, connect):
    renor = serve(stream=True)
    memory = connect(renor)
    memory.remember("I prefer tea")
    renor.statuses = [404]
    memory.remember("I prefer trains")
    assert (len(renor.sent("initialize")), len(renor.notes)) == (2, 2)


@pytest.mark.parametrize("kind", ["application/json", "text/event-stream"])
def test_a_server_that_ends_each_reply_by_closing_the_connection(open_kit, kind):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            content = [{"type": "text", "text": '{"memories": [{"text": "tea"}]}'}]
            reply = json.dumps({"id": request.get("id"), "result": {"content": content}})
            noise = 'data: {"id": -1, "result": {}}\n\ndata: {"method": "ping"}\n\n'
            body = reply if "json" in kind else f"{noise}data: {reply}\n\n"
            self.wfile.write(f"HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n{body}".encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/mcp"
        variables = {"RENOR_API_KEY": "key", "RENOR_MCP_URL": url}
        memory = open_kit().memory.using("renor", variables=variables)
        assert [memory.search("tea").entries[0].text for _ in range(2)] == ["tea", "tea"]
        server.shutdown()


def test_a_slow_an_oversized_and_a_garbled_reply(renor, connect, monkeypatch):
    session = HttpSession(_config.endpoint(renor.variables), 0.3)
    renor.delay = 5
    with pytest.raises(BusyError, match="did not answer"):
        session.call("get_context", {})
    renor.delay, renor.replies["get_context"] = 0, lambda arguments: ["x" * 5000]
    with pytest.raises(BusyError, match="could not be read"):
        connect(renor).search("tea")
    monkeypatch.setattr(_protocol, "MAX_REPLY", 4000)
    with pytest.raises(KitError, match="over the limit"):
        connect(renor).search("tea")


def test_closing_ends_a_call_in_flight_and_keeps_its_write(renor, connect):
    renor.delay = 600
    memory = connect(renor)
    session = memory.session("hermes")
    session.turn("I prefer tea")
    eventually(lambda: renor.calls)
    session.close(0)
    memory.close()
    renor.delay = 0
    assert connect(renor).session("hermes").flush(10)
    assert renor.notes == ["I prefer tea"]


def test_export_pages_to_the_end(renor, connect):
    pages = {
        (None, None): ({"nextSection": "notes", "nextItem": 0}, "# Ledger"),
        ("notes", None): ({"nextSection": "notes", "nextItem": 40}, "# Notes\n"),
        ("notes", 40): ({"nextSection": None}, "more"),
    }

    def page(arguments):
        manifest, text = pages[arguments.get("section"), arguments.get("offset")]
        return [json.dumps(manifest), text]

    renor.replies["export_memory"] = page
    assert connect(renor).export() == "# Ledger\n# Notes\nmore\n"
    pages["notes", 40] = pages["notes", None]
    with pytest.raises(KitError, match="does not come to an end"):
        connect(renor).export()


def test_what_renor_does_not_offer_is_refused_with_the_reason(renor, connect):
    memory = connect(renor)
    for action in (memory.forget, memory.retire, memory.restore, memory.import_):
        with pytest.raises(KitError, match="dashboard"):
            action("[]")
    assert renor.requests == []
