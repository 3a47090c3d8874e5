"""`get` by a path or a title."""

import pytest

from cortive_kit import Kit, KitError
from cortive_kit.text import HIDDEN

FILES = {
    "Travel/lisbon-ferry.md": "# Crossing the Tejo\nboat",
    "Travel/index.md": "# Trips\ntrips",
    "Diary/index.md": "# Monday\ndiary",
    "68 Bits of Advice.md": "advice",
    "Café.md": "coffee",
    "router.md": "# Router password: Kettle42x\nrouter",
}


@pytest.fixture
def own(tmp_path):
    for name, text in FILES.items():
        (file := tmp_path / "user" / "Notes" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    with Kit.open() as kit:
        kit.files.add("~/Notes")
        yield kit


def error(kit, name):
    with pytest.raises(KitError) as caught:
        kit.get(name)
    return str(caught.value)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("~/Notes/Travel/lisbon-ferry.md", "boat"),
        ("Travel/lisbon-ferry.md", "boat"),
        ("LISBON-FERRY", "boat"),
        ("crossing  the tejo", "boat"),
        ("Diary/index.md", "diary"),
        ("68 Bits of Advice.md", "advice"),
        ("Cafe\u0301.md", "coffee"),
    ],
)
def test_a_path_its_end_or_a_title_names_a_capture(own, name, ending):
    assert own.get(name).content.endswith(ending)
    assert own.call_tool("cortive_get", {"id": name})["content"].endswith(ending)


def test_a_part_of_a_name_is_no_name(own):
    for name in ("ferry.md", "Crossing", "/Travel/lisbon-ferry.md", "Travel", "/", "."):
        assert error(own, name).startswith("No capture has")


def test_of_several_the_one_in_this_folder_wins_or_all_are_listed(own, tmp_path, monkeypatch):
    assert sorted(line.split('"')[1] for line in error(own, "index.md").split("\n")[1:]) == [
        "Monday",
        "Trips",
    ]
    monkeypatch.chdir(tmp_path / "user" / "Notes" / "Travel")
    assert own.get("index.md").title == "Trips"


def test_a_private_file_is_as_one_that_does_not_exist(own):
    own.privacy.make_private("~/Notes/Diary")
    assert own.get("index.md").title == "Trips"
    assert error(own, "Monday") == error(own, "Friday").replace("Friday", "Monday")
    assert error(own, "Diary/index.md") == error(own, "Dairy/index.md").replace("Dairy", "Diary")
    assert own.as_user().get("Monday").content.endswith("diary")


def test_a_right_guess_at_a_secret_in_a_title_is_as_a_wrong_one(own):
    assert own.get("router.md").title == f"Router password: {HIDDEN}"
    right, wrong = (error(own, f"Router password: {guess}") for guess in ("Kettle42x", "Teapot77y"))
    assert right == wrong.replace("Teapot77y", "Kettle42x")
