"""The page is the user's alone."""

import socket
import subprocess

import pytest

from cortive_plugins.frontends.ui import _access, _app


@pytest.mark.slow
def test_nothing_is_served_without_the_key_or_to_another_site(page, user, tmp_path):
    name = page.cookie.partition("=")[0]
    for path in [*_app.SCREENS, "/static/page.css", "/nowhere"]:
        for wrong in ("", f"{name}=", f"{name}=é", f"{page.cookie}x"):
            assert page.request("GET", path, Cookie=wrong).status == 401
        assert page.request("GET", path, Host="other.test").status == 403
        assert page.request("GET", path, Origin="http://other.test").status == 403
        assert page.request("GET", path, Sec_Fetch_Site="same-site").status == 403
    assert page.request("GET", "/?key=guess", Cookie="").status == 401
    for path in _app.CHANGES:
        assert page.get(path, text="I prefer tea").status == 405
        for origin in ("", "null", "http://127.0.0.1:1"):
            assert page.request("POST", path, "text=I+prefer+tea", Origin=origin).status == 403
        assert page.request("POST", path, "text=x", Origin=page.origin, Cookie="").status == 401
    assert user.memory.search().entries == []

    welcome = page.get("/", key=page.key)
    assert welcome.headers["Location"] == "/"
    assert {"HttpOnly", "SameSite=strict"} <= set(welcome.headers["Set-Cookie"].split("; "))
    for answer in (welcome, page.get("/"), page.get("/nowhere")):
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
    assert page.host.startswith("127.0.0.1:")
    assert subprocess.run(["grep", "-rqFe", page.key, tmp_path]).returncode == 1


@pytest.mark.slow
def test_a_change_leads_back_only_to_a_screen_and_has_a_limit(page):
    for back, led in (("/memory?view=pinned",) * 2, ("//other.test/", "/"), ("http://[", "/")):
        assert page.post("/memory/save", text="I prefer tea", back=back).headers["Location"] == led
    assert page.post("/memory/save", text="x" * 100_001).status == 413


def test_the_key_on_the_browsers_command_line_works_once():
    access = _access.Access(None, 8800)
    key = access.single_use_address.rpartition("=")[2]
    assert [access._accepts(given) for given in (key, key, "")] == [True, False, False]


def test_an_agent_cannot_start_it(cli, kit, monkeypatch):
    assert kit.guard("terminal", {"command": "cortive-kit ui --no-browser"})
    monkeypatch.setenv("CLAUDECODE", "1")
    status, output, error = cli("ui", "--no-browser")
    assert (status, output, "Only the user" in error) == (1, "", True)


def test_a_port_that_is_taken_or_impossible_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in cli("ui", "--port", taken.getsockname()[1])[2]
    assert "from 0 to 65535" in cli("ui", "--port", 70_000)[2]
