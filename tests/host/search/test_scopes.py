"""Search within a collection, a tag or a folder."""

import pytest

from support.notes import names
from support.replies import ids

FILES = {
    "Recipes/Soups/leek.md": "---\ntags: [Winter/cold, quick meals]\n---\nSimmer the pot.",
    "Recipes/Soups and stews/goulash.md": "A heavy pot. #winter",
    "Recipes/crêpes.md": "A pan, not a pot. #wintergreen",
    "Garden/Soups 100%/basil.md": "One pot each.",
    "Küche/kettle.md": "Descale the pot.",
}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"folder": "soups"}, "leek"),
        ({"folder": "Recipes/"}, "leek goulash crêpes"),
        ({"folder": "recipes/soups"}, "leek"),
        ({"folder": "Soups 100%"}, "basil"),
        ({"folder": "KÜCHE"}, "kettle"),
        ({"folder": "Sou"}, ""),
        ({"folder": "/Recipes"}, ""),
        ({"tag": "#Winter"}, "leek goulash"),
        ({"tag": "winter/cold"}, "leek"),
        ({"tag": "cold"}, ""),
        ({"tag": "quick meals"}, "leek"),
        ({"tag": "winter", "folder": "Soups and stews"}, "goulash"),
        ({"collection": "soups"}, "leek"),
    ],
    ids=str,
)
def test_a_filter_names_whole_things_in_any_case(notes, arguments, expected):
    kit = notes(FILES)
    for query in ("pot", "*"):
        found = kit.search(query, **arguments)
        assert {*names(found)} == {f"{name}.md" for name in expected.split()}
        assert found or "filters" in found.hint


def test_a_folder_may_be_a_path(notes, tmp_path, cli, monkeypatch):
    kit = notes(FILES)
    (tmp_path / "user" / "link").symlink_to(tmp_path / "Notes" / "Garden")
    for folder in (tmp_path / "Notes" / "Garden", "~/link", f"{tmp_path}/Notes/Küche/../Garden/"):
        assert names(kit.search("pot", folder=folder)) == ["basil.md"]
    assert len(kit.search("pot", folder="/")) == len(FILES)
    monkeypatch.chdir(tmp_path / "Notes" / "Garden")
    shown = cli("search", "pot", "--folder", ".")[1]
    assert ("basil" in shown, "leek" in shown) == (True, False)


def test_the_added_folders_names_are_searched_and_those_above_are_not(notes, tmp_path):
    kit = notes(FILES)
    assert "leek.md" in names(kit.search("soups"))
    assert not kit.search(tmp_path.parent.name.partition("-")[0])


@pytest.mark.parametrize("ranker", ["documented", "bm25"])
@pytest.mark.parametrize("index", [True, False])
def test_they_apply_before_ranking(library, open_kit, ranker, index):
    with library.batch():
        for number in range(600):
            library.add(f"file file file {number}", title="file")
        weak = library.add(f"file {'x ' * 200}", tags=["tax"], collection="Money", days_ago=900)
    kit = open_kit(ranker=ranker, index=index)
    assert (
        ids(kit.search("file", tag="tax")) == ids(kit.search("file", collection="money")) == [weak]
    )


def test_a_copy_outside_the_filter_does_not_hide_the_one_inside(notes):
    kit = notes({"A/one.md": "The ferry leaves.", "B/two.md": "The ferry leaves."})
    for query in ("ferry", "*"):
        assert [names(kit.search(query, folder=name)) for name in "AB"] == [["one.md"], ["two.md"]]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"collection": "Nope"}, "Money"),
        ({"tag": ["a"]}, "tag must be"),
        ({"folder": {}}, "folder must be"),
        ({"folder": "/a\0b"}, "folder"),
    ],
)
def test_a_wrong_filter_is_named(library, kit, arguments, says):
    library.add("file", collection="Money")
    assert says in kit.call_tool("cortive_search", {"query": "file", **arguments})["error"]


@pytest.mark.parametrize("argument", ["tag", "folder"])
@pytest.mark.parametrize("value", ["a\ud800", "/a\ud800", "%", "'", "#", "~nobody-at-all"])
def test_an_odd_name_matches_nothing(library, kit, argument, value):
    library.add("file", tags=["tax"])
    reply = kit.call_tool("cortive_search", {"query": "file", argument: value})
    assert reply.get("count") == 0, reply
