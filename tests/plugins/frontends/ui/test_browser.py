"""The page in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs chromium")]
MARKUP = """"'><img src=x onerror="window.ran=1"><b id=planted>{{ 7*7 }} ferry"""
expect.set_options(timeout=30_000)


@pytest.fixture
def tab(page):
    """It fails the test if a script errs, the policy is broken, or another address is asked."""
    faults = []
    with sync_playwright() as playwright:
        no_other_host = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[no_other_host])
        tab = browser.new_page(base_url=page.origin)
        tab.on("pageerror", faults.append)
        tab.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        tab.on("request", lambda r: r.url.startswith(f"{page.origin}/") or faults.append(r.url))
        tab.goto(page.address)
        yield tab
        browser.close()
    assert faults == []


def test_by_keyboard_from_a_question_to_its_passage(tab, page):
    assert tab.url == f"{page.origin}/" and tab.evaluate("document.cookie") == ""
    expect(tab.get_by_label("Message")).to_be_focused()
    tab.keyboard.type("when does the last ferry leave?")
    tab.keyboard.press("Enter")
    expect(tab.locator("#given")).to_contain_text("01:20")
    tab.locator("#found").get_by_role("link", name="Lisbon ferry").press("Enter")
    expect(tab.locator("#passage")).to_contain_text("01:20")


def test_activity_is_live_and_makes_a_source_private(tab, user):
    tab.goto("/activity")
    agent = user.as_agent("codex")
    agent.recall("when does the last ferry leave?")
    tab.get_by_role("button", name="Make private: Lisbon ferry").click()
    expect(tab.get_by_role("status")).to_contain_text("Now private: Lisbon ferry")
    assert not agent.search("ferry")

    tab.goto("/library/private")
    for answer, count in (("Cancel", 0), ("Make public", 1)):
        tab.get_by_role("listitem").filter(has_text="ferry.md").get_by_role("button").click()
        tab.get_by_role("dialog").get_by_text(answer).click()
        expect(tab.get_by_role("dialog")).to_be_hidden()
        assert len(agent.search("ferry")) == count


def test_a_refused_change_keeps_what_was_typed(tab):
    tab.goto("/memory")
    tab.get_by_label("A new memory").fill(typed := "word " * 2000)
    tab.get_by_role("button", name="Remember").click()
    expect(tab.locator("#notice.fault")).to_contain_text("characters")
    expect(tab.get_by_label("A new memory")).to_have_value(typed)


def test_saved_text_stays_text_and_every_screen_fits_a_phone(tab, user, notes):
    (folder := notes / MARKUP).mkdir()
    text = f"# {MARKUP}\n\n{MARKUP} password: Tulip-Harbour-92 {MARKUP}</pre>\n{'long' * 100}"
    (folder / f"{MARKUP}.md").write_text(text)
    (folder / f"{MARKUP}.pdf").write_bytes(b"%PDF-1.4 and no more")
    (folder / f"{MARKUP}.txt").write_text("private: true\nNothing more.")
    user.files.sync()
    user.memory.remember(MARKUP)
    found = user.as_agent("codex").search(MARKUP)[0]
    tab.goto("/library")
    tab.get_by_role("link", name="planted").click()
    screens = [tab.url, f"/library/capture?id={found.id}", "/?message=planted+ferry"]
    screens += ["/activity", "/library", "/library/private", "/library/skipped"]
    tab.set_viewport_size({"width": 360, "height": 700})
    for screen in (*screens, "/secrets", "/memory"):
        tab.goto(screen)
        expect(tab.locator("main")).to_contain_text("<b id=planted>{{ 7*7 }}")
        assert tab.locator("#planted, main img").count() == 0, screen
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, screen
        unnamed = "main :is(input:not([type=hidden]), select, textarea):not([aria-label], label *)"
        assert tab.locator(unnamed).count() == 0, screen
