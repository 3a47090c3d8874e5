"""What each screen shows and changes, with no script."""

import json

import pytest

from cortive_plugins.frontends._recall import block
from cortive_plugins.frontends.ui import _app
from support.page import running_page

pytestmark = pytest.mark.slow
QUESTION = "when does the last ferry leave?"


def test_an_empty_home_shows_how_to_begin_and_gets_no_library(home):
    with running_page() as page:
        for path in _app.SCREENS.keys() - {"/library/folder", "/library/capture"}:
            assert page.get(path).status == 200, path
        for path in ("/", "/library", "/health"):
            assert "cortive-kit add ~/Notes" in page.get(path).text()
    assert not (home / "data" / "library.db").exists()


def test_ask_shows_what_the_agent_would_get_and_what_is_kept_and_logs_nothing(page, user):
    asked = page.get("/", message=QUESTION, agent="codex")
    assert user.privacy.log() == []
    given = " ".join(block(user.as_agent("codex").recall(QUESTION)).split())
    assert "01:20" in given and given in asked.text("given")
    assert "seasick" in asked.text("kept") and "seasick" not in asked.text("found")
    assert "<mark>ferry</mark>" in asked.html and "It sees 2 of 3" in asked.text()
    assert "would be given nothing" in page.get("/", message="commit and push").text("given")


def test_a_capture_opens_at_its_passage(page, user, notes):
    filler = "".join(f"Line {n} says little.\n\n" for n in range(2000))
    (notes / "long.md").write_text(f"{filler}# Keys\n\nThe spare key is with Okafor.\n\n{filler}")
    user.files.sync()
    [found] = user.search("Okafor")
    assert "Okafor" in page.get("/library/capture", id=found.id, at=found.offset).text("passage")
    (notes / "long.md").write_text("Shorter now.")
    user.files.sync()
    assert "Shorter now." in page.get("/library/capture", id=found.id, at=found.offset).text()


def test_activity_has_titles_passages_and_refusals_newest_first(page, user, notes, cli):
    user.as_agent("codex").recall(QUESTION)
    user.as_agent("gemini").guard("terminal", {"command": f"cat {notes}/Diary/monday.md"})
    text = page.get("/activity").text()
    assert (
        text.index("gemini was refused")
        < text.index("That is private.")
        < text.index("Lisbon ferry")
        < text.index("01:20")
    )
    for chosen in ({"client": "codex"}, {"action": "recall"}, {"words": "LAST ferry"}):
        text = page.get("/activity", **chosen).text()
        assert "01:20" in text and "That is private." not in text
    assert "No request fits" in page.get("/activity", day="2001-01-01").text()
    assert "Lisbon ferry" in cli("log")[1]


@pytest.mark.parametrize("action", ["recall", "get"])
def test_activity_shows_every_passage_that_was_given_and_no_other(page, user, notes, action):
    sections = [f"# Day {n}\n\n" + f"We walked along trail{n} until dusk. " * 15 for n in range(12)]
    sections[2] += "The funicular ticket costs four euros."
    sections[9] += "A funicular ticket is sold at the kiosk."
    (notes / "trip.md").write_text("\n\n".join(sections))
    user.files.add(notes)
    agent = user.as_agent("codex")
    if action == "recall":
        given = agent.recall("What did I save about the funicular ticket?").text
    else:
        given = agent.get(str(notes / "trip.md"), query="funicular ticket").content
    shown = page.get("/activity").text()
    assert "four euros" in given and "at the kiosk" in given and "trail5" not in given
    for sign in ("four euros", "at the kiosk", *(f"trail{n} " for n in range(12))):
        assert shown.count(sign) == given.count(sign)


def test_private_takes_one_click_and_public_a_confirmation(page, user, notes):
    agent, target = user.as_agent("codex"), f"path:{notes / 'Travel'}"
    assert "Every agent 2 of 3" in page.get("/library").text()
    assert page.post("/library/make-private", target=target).status == 303
    assert not agent.search("ferry") and "Every agent 1 of 3" in page.get("/library").text()
    assert "Travel" in page.get("/library/private").text()
    assert "Let agents see this?" in page.post("/library/make-public", target=target).text()
    assert not agent.search("ferry")
    page.post("/library/make-public", target=target, confirmed="yes")
    assert [found.title for found in agent.search("ferry")] == ["Lisbon ferry"]


def test_the_library_says_what_was_skipped_and_what_a_narrowed_agent_sees(page, notes, cli):
    (notes / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    assert cli("config", "set", "clients.codex.folders", notes / "Travel")[0] == 0
    page.post("/library/read")
    assert "broken.pdf" in page.get("/library/skipped").text()
    assert "codex 1 of 3" in page.get("/library").text()


def test_a_secret_is_shown_amid_its_text_and_no_screen_has_its_value(page, user):
    [find], [router] = user.privacy.secrets(), user.search("router")
    user.as_agent("codex").search("Gl4cier-Mq77 router")
    assert "Wi-Fi password: hidden" in page.get("/secrets").text()
    for path in _app.SCREENS:
        assert "Gl4cier" not in page.get(path, message="guest password", id=router.id).html
    assert "Gl4cier" not in page.post("/secrets/release", id=find["id"]).html
    assert "Gl4cier" not in user.get(router.id).content
    page.post("/secrets/release", id=find["id"], confirmed="yes")
    page.post("/secrets/hide", value="Harbour")
    content = user.get(router.id).content
    assert "Gl4cier" in content and "Harbour" not in content + page.get("/secrets").html


def test_a_memory_is_added_corrected_pinned_retired_restored_and_forgotten(page, user):
    def texts():
        return [entry.text for entry in user.memory.search().entries]

    page.post("/memory/save", text="Bins go out on Monday")
    page.post("/memory/save", id=user.memory.search().entries[0].id, text="Bins go out on Friday")
    [entry] = user.memory.search().entries
    assert "Monday" in page.get("/memory", view="history", words="bins").text()
    page.post("/memory/pin", id=entry.id)
    assert "Friday" in page.get("/memory", view="pinned").text()
    page.post("/memory/unpin", id=entry.id)
    assert not user.memory.pinned()
    page.post("/memory/retire", id=entry.id)
    assert texts() == []
    page.post("/memory/restore", id=entry.id)
    assert "for good?" in page.post("/memory/forget", id=entry.id).text()
    assert texts() == ["Bins go out on Friday"]
    page.post("/memory/forget", id=entry.id, confirmed="yes")
    assert user.memory.get(entry.id) is None
    assert "That memory is gone" in page.post("/memory/retire", id=entry.id).text()


@pytest.mark.parametrize(("change", "left"), [("keep-both", 2), ("retire", 1)])
def test_a_conflict_is_settled(page, user, change, left):
    older = user.memory.remember("my bank is Monzo").id
    user.memory.remember("my bank is Starling")
    text = page.get("/memory/conflicts").text()
    assert "Monzo" in text and "Starling" in text
    page.post(f"/memory/{change}", id=older)
    assert "No conflict" in page.get("/memory/conflicts").text()
    assert len(user.memory.search().entries) == left


def test_lists_are_paged_and_a_bad_address_gets_a_sentence(page, user):
    user.memory.import_(json.dumps([f"Parcel {n} went out" for n in range(45)]))
    counts = [page.get("/memory", page=n).text().count("went out") for n in (1, 3, 4)]
    assert counts == [20, 5, 0]
    for path, fields, said in (
        ("/memory", {"page": "-1"}, "whole number"),
        ("/activity", {"day": "soon"}, "must be a date"),
        ("/library/capture", {"id": "nothing"}, "nothing"),
        ("/library/folder", {"id": "nothing"}, "nothing"),
    ):
        answer = page.get(path, **fields)
        assert (answer.status, said in answer.text("fault")) == (400, True)


def test_health_has_what_doctor_says(user, home):
    (home / "config.toml").write_text('disable = ["redactor.nosuch"]')
    with running_page() as page:
        while "Checking" in (text := page.get("/health").text()):
            pass
    assert "No plugin is named 'redactor.nosuch'" in text and "3 captures" in text
