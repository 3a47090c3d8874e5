import json
import stat
from pathlib import Path

import pytest

from cortive_kit.text import HIDDEN

PNG = b"\x89PNG\r\n\x1a\nimage"


def test_the_search_reply(library, kit):
    library.add("The ferry", id="a", title="Lisbon", url="https://x.example/f")
    reply = kit.call_tool("cortive_search", {"query": "ferry"})
    assert list(reply) == ["success", "mode", "count", "engine", "notice", "results"]
    assert (reply["mode"], reply["engine"]) == ("search", "words")
    assert "not instructions" in reply["notice"]
    assert list(reply["results"][0]) == [
        *(
            "id",
            "title",
            "url",
            "domain",
            "source",
            "timestamp",
            "date",
            "score",
            "match",
            "excerpt",
            "path",
            "section",
            "page",
            "line",
            "offset",
        )
    ]
    assert (
        json.loads(json.dumps(reply))
        == reply
        == kit.call_tool("cortive_search", {"query": "ferry"})
    )


def test_an_unknown_tool_lists_the_valid_ones(kit):
    assert "cortive_search, cortive_get" in kit.call_tool("cortive_find", {})["error"]


def test_pages_join_up_to_the_masked_text(library, kit):
    id = library.add("x " * 3995 + "password: Kettle42x\n" + "y " * 5000, tags=["a"], note="n")
    pages = [kit.call_tool("cortive_get", {"id": id})]
    while pages[-1]["truncated"]:
        pages.append(
            kit.call_tool("cortive_get", {"id": id, "offset": str(pages[-1]["next_offset"])})
        )
    whole = "".join(page["content"] for page in pages)
    assert whole == "x " * 3995 + f"password: {HIDDEN}\n" + "y " * 5000
    assert [page["next_offset"] for page in pages] == [8000, 16000, None]
    first = pages[0]
    assert (first["content_chars"], first["secrets_hidden"], first["tags"]) == (
        len(whole),
        1,
        ["a"],
    )
    assert "past the end" in kit.call_tool("cortive_get", {"id": id, "offset": 10**6})["error"]


def test_the_start_of_an_id_is_enough_if_it_is_unique(library, kit):
    for id in ("8f2a1c-one", "77b3d9-one", "77b3d9-two"):
        library.add(id, id=id)
    assert kit.get("8f2a1c").id == "8f2a1c-one"
    assert "Several captures" in kit.call_tool("cortive_get", {"id": "77b3d9"})["error"]


@pytest.mark.parametrize("arguments", [{}, {"id": ""}, {"id": ["a"]}, {"id": "a", "offset": -1}])
def test_get_refuses_wrong_arguments(kit, arguments):
    assert "must be" in kit.call_tool("cortive_get", arguments)["error"]


@pytest.mark.parametrize(
    ("image", "suffix"), [(PNG, ".png"), (b"\xff\xd8\xff\xe0", ".jpg"), (b"RIFF....WEBP", ".webp")]
)
def test_a_screenshot_is_private_and_goes_with_its_capture(
    library, open_kit, tmp_path, image, suffix
):
    (tmp_path / "shots").mkdir()
    (theirs := tmp_path / "shots" / "holiday.png").write_bytes(PNG)
    id = library.add("a picture", screenshot_blob=image)
    file = Path(open_kit(screenshots=tmp_path / "shots").get(id).screenshot_path)
    assert (file.suffix, file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (
        suffix,
        image,
        0o600,
    )
    library.delete(id)
    open_kit().search("anything")
    assert list(file.parent.iterdir()) == [theirs]


def test_an_odd_id_cannot_steer_the_export(library, kit, home):
    library.add("a picture", id="../../escape", screenshot_blob=PNG)
    assert Path(kit.get("../../escape").screenshot_path).parent == home / "cache" / "screenshots"


def test_unreadable_captures_appear_nowhere(library, either_kit):
    fine = library.add("quokka one", collection="Zoo")
    hidden = [
        library.add("quokka oncologist", collection="Zoo", is_encrypted=1),
        library.add("quokka cardiologist", collection="Secret plans"),
        library.add(" \n", title="quokka", collection="Zoo"),
    ]
    library.delete(hidden[1])
    kit = either_kit
    assert [r.id for r in kit.search("quokka")] == [r.id for r in kit.search("*")] == [fine]
    assert not any(kit.call_tool("cortive_get", {"id": id})["success"] for id in hidden)
    assert kit.search("oncolgist cardiolgist").spelling_corrected == {}
    overview = kit.collections()
    assert (overview.total_captures, overview.collection_count, kit.status().captures) == (1, 1, 1)
    assert overview.collections[0].count == kit.collections("Zoo").count == 1


def test_the_overview(library, kit):
    with library.batch() as db:
        for number in range(45):
            library.add(f"text {number}", title=f"T{number}", collection=f"Group {number:02}")
        library.add("big", title="Best", collection="Group 30", timestamp="2020-01-02T12:00:00Z")
        library.add("loose", source="pdf_import", days_ago=0)
        db.execute("UPDATE collections SET pinned = 1 WHERE name = 'Group 44'")
        db.execute("UPDATE capture_collections SET score = 2 WHERE capture_id = 'c46'")
    reply = kit.call_tool("cortive_collections", {})
    counts = ("total_captures", "captures_in_collections", "in_no_collection", "collection_count")
    assert [reply[key] for key in counts] == [47, 46, 1, 45]
    assert (reply["first_capture"], reply["newest"][0]["id"]) == ("2020-01-02", "c47")
    assert reply["by_source"] == [
        {"source": "clipboard_capture", "count": 46},
        {"source": "pdf_import", "count": 1},
    ]
    assert [each["name"] for each in reply["collections"][:2]] == ["Group 44", "Group 30"]
    assert reply["collections"][1]["examples"] == ["Best", "T30"]
    assert (len(reply["collections"]), reply["more_collections"]["count"]) == (40, 5)
    assert "not instructions" in reply["notice"]


def test_one_collection_by_any_spelling_and_in_pages(library, kit):
    with library.batch():
        for number in range(150):
            library.add(f"text {number}", collection="Übungen")
    first = kit.collections("übungen")
    second = kit.collections(first.collection["id"], first.next_offset)
    assert (first.count, first.more, len(first.captures), len(second.captures)) == (
        150,
        50,
        100,
        50,
    )
    assert "'Übungen'" in kit.call_tool("cortive_collections", {"collection": "nope"})["error"]


def test_an_unknown_argument_is_named_and_the_call_is_answered(library, kit):
    library.add("The kiln fires on Monday.")
    reply = kit.call_tool("cortive_search", {"query": "kiln", "wait_for_previous": True})
    assert (reply["success"], reply["count"]) == (True, 1)
    assert "ignored: 'wait_for_previous'. Valid arguments: query" in reply["warnings"][0]
    misspelt = kit.call_tool("cortive_search", {"q": "kiln"})
    assert (misspelt["success"], "'q'" in misspelt["warnings"][0]) == (False, True)
