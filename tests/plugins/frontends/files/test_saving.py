import gzip
import json
import socket
import threading
import time
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from matplotlib.figure import Figure

from cortive_plugins.frontends.files import _download

HTML = {"Content-Type": "text/html"}
PAGE = b"""<html><head><title>Ferry times</title><link rel="canonical" href="https://other.example/">
</head><body><p>The ferry leaves at six.</p>
<img src="/picture.png"><a href="/more"></a></body></html>"""


@pytest.fixture
def site(monkeypatch):
    """Serves `pages` on loopback: a status, headers, and bytes or a function that writes them."""
    monkeypatch.setenv("no_proxy", "*")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.path)
            status, headers, body = server.pages.get(self.path, (404, {}, b""))
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            body(self.wfile) if callable(body) else self.wfile.write(body)

        def log_message(self, *message):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        server.pages = {"/page": (200, HTML, PAGE)}
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def results(cli, query):
    return json.loads(cli("search", query, "--json")[1])["results"]


def test_a_note_is_saved_found_and_removed(cli, own):
    assert cli("note", "buy", "oat milk", "--tag", "shop")[0] == 0
    assert "1 unchanged" in cli("note", "buy oat milk", "--tag", "shop")[1]
    (found,) = results(cli, "milk")
    assert (found["title"], own.captures()[0]["tags"]) == ("buy oat milk", ["shop"])
    assert cli("note", " ")[0] == 2 and cli("remove", found["id"])[0] == 0


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["buy oat milk"], "cortive-kit note 'buy oat milk'"),
        (["call", "Jo", "on", "3/4."], "cortive-kit note 'call Jo on 3/4.'"),
        (["a long thought " * 30], "cortive-kit note 'a long"),
        (["example.com/ferry"], "cortive-kit add https://example.com/ferry"),
        (["my lease.pdf"], "Nothing was added.\n"),
    ],
)
def test_add_says_what_was_probably_meant(cli, words, hint):
    status, _, error = cli("add", *words)
    assert status == 1 and hint in error


def test_a_page_is_saved_with_its_address_and_replaced_by_the_next_download(cli, own, site):
    url = f"{site.url}/page"
    assert cli("add", url, "--tag", "trip")[0] == 0 and site.requests == ["/page"]
    (found,) = results(cli, "ferry")
    assert (found["title"], found["url"], found["source"]) == ("Ferry times", url, "html_import")
    age = datetime.now(UTC) - datetime.fromisoformat(own.captures()[0]["timestamp"])
    assert age.days == 0
    site.pages["/page"] = 200, HTML, PAGE.replace(b"six", b"nine")
    cli("sync")
    assert site.requests == ["/page"] and "1 updated" in cli("add", url)[1]
    (capture,) = own.captures()
    assert (capture["id"], capture["tags"]) == (found["id"], ["trip"])
    assert capture["content"] == "The ferry leaves at nine."
    assert cli("remove", url)[0] == 0 and not own.holds("nine")


def test_a_pdf_is_known_by_its_bytes_and_cited_by_page(cli, site, tmp_path):
    figure = Figure(figsize=(4, 1))
    figure.text(0.1, 0.5, "The lease ends in May")
    figure.savefig(file := tmp_path / "a.pdf")
    headers = {"Content-Disposition": 'attachment; filename="../Lease"'}
    site.pages["/get?id=1"] = 200, headers, file.read_bytes()
    cli("add", f"{site.url}/get?id=1")
    (found,) = results(cli, "lease")
    assert (found["title"], found["source"], found["page"]) == ("Lease", "pdf_import", 1)


def test_encodings_of_the_address_and_the_reply(cli, own, site):
    headers = {"Content-Type": "text/html; charset=koi8-r", "Content-Encoding": "gzip"}
    site.pages["/caf%C3%A9%20a"] = 200, headers, gzip.compress("<p>да</p>".encode("koi8-r"))
    cli("add", f"{site.url}/café a#top")
    assert [(c["title"], c["content"]) for c in own.captures()] == [("café a", "да")]


@pytest.mark.parametrize(("status", "kept"), [(301, "/page"), (302, "/old")])
def test_only_a_permanent_redirect_changes_the_address(cli, own, site, status, kept):
    site.pages["/old"] = status, {"Location": "/page"}, b""
    cli("add", f"{site.url}/old")
    assert own.captures()[0]["url"] == site.url + kept


def drip(stream):
    for _ in range(15):
        stream.write(b" ")
        time.sleep(0.1)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ((404, HTML, PAGE), "the server answered 404 Not Found"),
        ((302, {"Location": "/bad"}, b""), "redirects more than 10 times"),
        ((302, {"Location": "file:///page.html"}, b""), "not on the web"),
        ((200, HTML | {"Content-Length": "2000000"}, b""), "it is over 1 MB"),
        ((200, HTML, bytes(1_000_001)), "it is over 1 MB"),
        ((200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(bytes(2_000_000))), "over 1 MB"),
        ((200, HTML | {"Content-Length": "9000"}, PAGE), "cut short"),
        ((200, HTML, drip), "it took more than 1 seconds"),
        ((200, {"Content-Type": "video/mp4"}, b"film"), "no importer reads .mp4 files"),
        ((200, {"Content-Type": "application/pdf"}, PAGE), "damaged"),
        ((200, HTML, b"<script>draw()</script>"), "it holds no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_failure_has_its_reason_and_saves_nothing(cli, own, site, monkeypatch, reply, reason):
    monkeypatch.setattr(_download, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(_download, "MAX_SECONDS", 1 if "seconds" in reason else 30)
    site.pages["/bad"] = reply
    status, _, error = cli("add", f"{site.url}/bad")
    assert status == 1 and reason in error and not own.files.library.exists()


def test_a_closed_port_a_login_and_a_way_into_the_users_network(cli, site, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert "connection failed" in cli("add", f"http://127.0.0.1:{unheard.getsockname()[1]}")[2]
    error = cli("add", site.url.replace("//", "//jo:otter@"))[2]
    assert "does not log in" in error and "otter" not in error
    assert _download._is_local(site.url)
    monkeypatch.setattr(_download, "_is_local", lambda url: url.endswith("/page"))
    site.pages["/outside"] = 302, {"Location": "/page"}, b""
    assert "your own network" in cli("add", f"{site.url}/outside")[2]
    assert site.requests == ["/outside"]


def test_one_failing_address_costs_only_itself(cli, own, site):
    status, output, _ = cli("add", own.write("a.md", "one"), f"{site.url}/no", f"{site.url}/page")
    assert status == 1 and "2 added" in output and f"Skipped {site.url}/no" in output


def test_an_agent_fetches_nothing(cli, site, monkeypatch):
    monkeypatch.setenv("CLAUDECODE", "1")
    assert "Only the user may" in cli("add", f"{site.url}/page")[2] and not site.requests
