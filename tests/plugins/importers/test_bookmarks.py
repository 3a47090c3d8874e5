import json

import pytest

from support.own_library import SAMPLES, counts

EXPORT = (SAMPLES / "bookmarks.html").read_text("utf-8")
ADDRESS = "https://example.com/ferry?a=1&b=2"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_address_is_a_capture_with_its_title_folder_and_date(own, encoding):
    own.write("saved.HTML", EXPORT.encode(encoding))
    assert counts(own.add()) == {"added": 2}
    ferry, tea = own.captures()
    assert (ferry["title"], ferry["url"], ferry["source"]) == (
        "Ferry & café",
        ADDRESS,
        "bookmark_import",
    )
    assert ferry["content"].split("\n") == [
        *("Ferry & café", "Leaves at nine", ADDRESS, "Folder: Bar / Travel", "Folder: Bar")
    ]
    assert (ferry["timestamp"], ferry["tags"]) == (
        "2024-03-05T09:00:00+00:00",
        ["sea", "Travel", "Bar"],
    )
    assert tea["content"] == "Tea\nhttps://example.org/tea"


def test_a_bookmark_keeps_its_id_when_its_folder_is_renamed(own):
    own.write("saved.html", EXPORT)
    own.add()
    before = own.ids()
    own.write("saved.html", EXPORT.replace("Travel", "Trips"))
    assert counts(own.files.sync()) == {"updated": 1, "unchanged": 1} and own.ids() == before


CHROME = {"name": "Ferry", "url": ADDRESS, "date_added": "13354102800000000"}
FIREFOX = {"title": "Ferry", "uri": ADDRESS, "dateAdded": 1709629200000000}
MENU = {"type": "text/x-moz-place-container", "title": "Bar", "children": [FIREFOX]}


@pytest.mark.parametrize(
    ("name", "tree"),
    [
        ("Bookmarks", {"roots": {"bookmark_bar": {"name": "Bar", "children": [CHROME]}}}),
        ("bookmarks.json", {"title": "", "children": [MENU]}),
    ],
)
def test_the_browsers_own_json(own, name, tree):
    capture = own.imported(name, json.dumps(tree))
    assert capture["content"] == f"Ferry\n{ADDRESS}\nFolder: Bar"
    assert capture["timestamp"] == "2024-03-05T09:00:00+00:00"


def test_an_export_needs_no_doctype_but_a_page_of_links_is_no_export(own):
    assert own.imported("a.html", EXPORT.partition(">")[2])["url"] == ADDRESS
    page = '<html><body><dl><dt><a href="one.html">Chapter one</a></dl></body></html>'
    assert own.imported("b.html", page)["source"] == "html_import"
