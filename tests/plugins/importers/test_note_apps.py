import base64
import json

import pytest

from cortive_kit.files import SourceFile
from cortive_plugins.importers.note_apps import _evernote
from support.documents import zipped
from support.own_library import counts, reasons


def note(title, body, more=""):
    content = f'<![CDATA[<?xml version="1.0"?><en-note>{body}</en-note>]]>'
    created = "<created>20240305T090000Z</created>"
    return f"<note><title>{title}</title><content>{content}</content>{created}{more}</note>"


def export(*notes):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<en-export>{"".join(notes)}</en-export>'


def test_a_note_of_evernote_with_its_table_tasks_and_attachment(own):
    body = (
        '<div><en-todo checked="true"/>Tent</div><en-crypt cipher="AES">bm9pc2U=</en-crypt>'
        "<table><tr><td>Site</td><td>Password</td></tr><tr><td>bank</td><td>x</td></tr></table>"
    )
    more = (
        "<tag>trips</tag><task><title>Book</title></task>"
        f"<resource><data>{base64.b64encode(b'Pier 2').decode()}</data><mime>text/plain</mime>"
        "<resource-attributes><file-name>a.txt</file-name></resource-attributes></resource>"
    )
    capture = own.imported("a.enex", export(note("Café&nbsp;&amp;\b bay", body, more)))
    assert capture["content"] == (
        "[x] Tent\n(encrypted)\n\nSite | Password\nbank | x\n\n- Book\n\n"
        "Attachment: a.txt\n\nPier 2"
    )
    assert (capture["title"], capture["tags"]) == ("Café & bay", ["trips"])
    assert capture["timestamp"] == "2024-03-05T09:00:00+00:00"


def test_damage_costs_only_its_note(own):
    notes = [note("One", "a"), note("Two", "b", "<tag>"), note("Three", "c"), note("Four", "d")]
    own.write("a.enex", export(*notes)[:-30])
    found = {skip.reason for skip in own.add().skips}
    assert found == {"part 2 of it, as it is damaged", "it is cut short, or not in UTF-8"}
    assert own.titles() == ["One", "Three"]


@pytest.mark.parametrize("piece", [1, 5, 1000])
def test_notes_are_cut_alike_wherever_the_pieces_end(own, monkeypatch, piece):
    monkeypatch.setattr(_evernote, "_PIECE", piece)
    notes = [note("A", "x" * size) for size in range(9)]
    file = SourceFile(own.write("a.enex", export(*notes)))
    assert [each.decode() for each in _evernote._notes(file)] == notes


@pytest.mark.parametrize("is_zipped", [False, True])
def test_each_note_of_keep_comes_once_and_its_trash_never(own, is_zipped):
    fields = {"isTrashed": False, "isPinned": False, "userEditedTimestampUsec": 1709629200 * 10**6}
    items = [{"text": "Tent", "isChecked": True}, {"text": "Stove", "isChecked": False}]
    notes = {
        "Pack": {"title": "Pack", "listContent": items, "labels": [{"name": "trips"}]},
        "Old": {"textContent": "noise", "isTrashed": True},
    }
    files = {f"Keep/{name}.json": json.dumps(fields | each) for name, each in notes.items()}
    files |= {f"Keep/{name}.html": "<p>noise</p>" for name in notes}
    for name, data in ({"takeout.zip": zipped(files)} if is_zipped else files).items():
        own.write(name, data)
    changes = own.add()
    (capture,) = own.captures()
    assert (capture["content"], capture["tags"]) == ("- [x] Tent\n- Stove", ["trips"])
    assert (capture["source"], capture["timestamp"]) == ("keep_import", "2024-03-05T09:00:00+00:00")
    assert counts(changes) == {"added": 1, "skipped": 3}
    assert reasons(changes).keys() == {"Old.json", "Old.html"}
    assert reasons(changes)["Old.html"].endswith("(1 more too)")


def test_a_note_can_say_that_it_is_private(own):
    keep = json.dumps(
        {"isTrashed": False, "isPinned": False, "textContent": "private: true\nDiary"}
    )
    evernote = export(note("A", "<div>private: true</div><div>Diary</div>"))
    for name, content in (("a.json", keep), ("a.enex", evernote)):
        assert json.loads(own.imported(name, content)["kit_layout"])["private"]
