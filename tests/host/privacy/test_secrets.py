import base64
import json
import shutil
import stat
from pathlib import Path
from urllib.parse import quote

import pytest

from cortive_kit import KitError, Redactor, UsageError
from cortive_kit.text import HIDDEN
from support.replies import plugin

PASSWORD = "Plum7-" + "tiger-Kettle42"
SAMPLES = Path(__file__).parents[2] / "samples" / "privacy"
MISSED = "green kettle & co"


def test_the_listing_has_places_and_no_value(library, kit):
    library.add(f"Intro.\nwifi password: {PASSWORD}", id="wifi", title="Lounge")
    library.add(f"I told Anna {PASSWORD.lower()[::-1]}.", id="chat")
    listed = kit.privacy.secrets()
    assert [(each["capture"], each["rule"] == "repeat") for each in listed] == [
        ("wifi", False),
        ("chat", True),
    ]
    assert PASSWORD not in json.dumps(listed)
    assert all(
        kit.get(each["capture"], each["offset"]).content.startswith(HIDDEN) for each in listed
    )


@pytest.mark.parametrize("value", [MISSED, "marmalade", "4821", "Żółw", "秘密の言葉"])
@pytest.mark.parametrize("index", [True, False])
def test_hide_reaches_a_running_kit(library, open_kit, value, index):
    library.add(f"The thing is {value} as ever", id="a", title=value, collection=f"On {value}")
    server, user = open_kit(index=index), open_kit(index=index)
    assert server.search(value).count == 1
    assert server.mask(value) == value
    id = user.privacy.hide(f"{value}\n")
    assert server.search(value).count == 0
    shown = [server.get("a"), server.collections(), server.search("thing")]
    assert value not in json.dumps([each.to_dict() for each in shown], ensure_ascii=False)
    assert server.mask(f"cat: {value}") == server.redact(f"cat: {value}") == f"cat: {HIDDEN}"
    assert {(each["id"], each["rule"]) for each in user.privacy.secrets()} == {(id, "hide")}
    user.privacy.unhide(id)
    assert (server.search(value).count, server.mask(value)) == (1, value)


def test_a_hidden_value_is_known_in_every_spelling_and_without_a_library(open_kit, library):
    library.path.unlink()
    kit = open_kit()
    kit.privacy.hide(MISSED)
    encoded = base64.b64encode(f"me:{MISSED}".encode()).decode()
    for spelling in (quote(MISSED), MISSED.encode().hex(), MISSED[::-1], MISSED.upper(), encoded):
        assert HIDDEN in kit.mask(f"saw {spelling} here")
    assert [each["capture"] for each in kit.privacy.secrets()] == [None]


def test_a_hidden_value_is_spelt_out_in_no_file_of_the_kit(library, open_kit, home):
    library.add("The thing is marmalade, as ever")
    kit = open_kit(client="codex")
    kit.search("marmalade thing")
    kit.recall("What did I save about marmalade?", conversation="one")
    kit.privacy.hide("marmalade")
    files = [file for file in home.rglob("*") if file.is_file()]
    assert not [file for file in files if b"marmalade" in file.read_bytes()]
    stored = (home / "data/privacy/secrets.json").read_text()
    assert base64.b64encode(b"marmalade").decode() not in kit.mask(stored)
    assert kit.privacy.log()[0]["query"] == f"{HIDDEN} thing"
    for file in (home / "data/privacy").iterdir():
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert kit.guard("terminal", {"command": f"cat {file}"})


def test_neither_command_rescans_captures_without_secrets(library, open_kit):
    scanned = []
    kit = open_kit(plugins=[plugin("redactor", Redactor("spy", lambda t: scanned.append(t) or []))])
    library.add("The thing is marmalade")
    library.add(f"lounge password: {PASSWORD}")
    library.add("Some other note")
    kit.index()
    scanned.clear()
    kit.privacy.hide("marmalade")
    kit.privacy.unhide(
        next(each["id"] for each in kit.privacy.secrets() if each["capture"] == "c2")
    )
    kit.index()
    assert [text for text in scanned if "lounge" in text]
    assert not [text for text in scanned if "other" in text]


def test_unhide_releases_one_value_everywhere(library, open_kit):
    other = "Fig3-" + "otter-Lantern77"
    library.add(f"wifi password: {PASSWORD}\nrouter password: {other}", id="wifi")
    library.add(f"I told Anna {PASSWORD}.", id="chat")
    server, user = open_kit(), open_kit()
    assert server.mask(PASSWORD) == HIDDEN
    first, second, _ = user.privacy.secrets()
    with pytest.raises(KitError, match="Nothing was changed"):
        user.privacy.unhide(first["id"], lambda places: False)
    assert PASSWORD not in server.get("wifi").content
    assert user.privacy.unhide(first["id"]) == 2
    assert server.get("wifi").content == f"wifi password: {PASSWORD}\nrouter password: {HIDDEN}"
    assert (server.search(PASSWORD).count, server.mask(PASSWORD)) == (2, PASSWORD)
    assert [each["id"] for each in user.privacy.secrets()] == [second["id"]]
    user.privacy.hide(PASSWORD)
    assert PASSWORD not in server.get("wifi").content


def test_an_id_lapses_when_its_capture_is_edited(library, kit):
    library.add(f"password: {PASSWORD}", id="a")
    [find] = kit.privacy.secrets()
    library.edit("a", content=f"password: {PASSWORD[::-1]}\nChanged.")
    with pytest.raises(KitError, match="No secret has the id"):
        kit.privacy.unhide(find["id"])


def test_deleting_the_store_hides_what_was_released(library, kit, home):
    library.add(f"password: {PASSWORD}", id="a")
    kit.privacy.unhide(kit.privacy.secrets()[0]["id"])
    assert PASSWORD in kit.get("a").content
    (home / "data/privacy/secrets.json").unlink()
    assert PASSWORD not in kit.get("a").content


def test_a_damaged_store_withholds_the_text(library, open_kit, home):
    library.add("The thing is marmalade", id="a")
    open_kit().privacy.hide("marmalade")
    (home / "data/privacy/secrets.json").write_bytes(b"x" * 32)
    kit = open_kit()
    for call in (lambda: kit.get("a"), lambda: kit.mask("marmalade"), lambda: kit.redact("text")):
        with pytest.raises(KitError, match="withheld"):
            call()


@pytest.mark.parametrize("sample", ["choices-1", "secrets-2"])
def test_each_format_opens_and_ends_as_format_2_without_a_key(library, open_kit, home, sample):
    folder = shutil.copytree(SAMPLES / sample, home / "data/privacy")
    library.add("marmalade on toast\npassword: Changeme-2024x", id="a")
    for _ in range(2):
        assert open_kit().get("a").content == f"{HIDDEN} on toast\npassword: Changeme-2024x"
    now, expected = (
        json.loads((at / "secrets.json").read_bytes()) for at in (folder, SAMPLES / "secrets-2")
    )
    assert now | {"revision": ""} == expected | {"revision": ""}
    assert not (folder / "secrets.key").exists()


def test_format_1_with_a_wrong_key_is_left_alone_and_withholds_the_text(kit, home):
    folder = shutil.copytree(SAMPLES / "choices-1", home / "data/privacy")
    (folder / "secrets.key").write_bytes(b"x" * 32)
    with pytest.raises(KitError, match="withheld"):
        kit.redact("marmalade")
    assert json.loads((folder / "secrets.json").read_bytes())["format"] == 1
    assert (folder / "secrets.key").exists()


@pytest.mark.parametrize("value", ["", " \n", "ab", "x" * 4001, None])
def test_a_value_that_cannot_be_hidden(kit, value):
    with pytest.raises(UsageError):
        kit.privacy.hide(value)
