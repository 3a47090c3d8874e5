import io
import json
import os
import tempfile
import types
import zipfile
from email.message import EmailMessage

import pytest

from cortive_kit import Kit, hookimpl
from cortive_kit.files import Document, Importer, Part, _members
from cortive_plugins.importers import zip as zips
from support.own_library import SAMPLES, OwnLibrary, counts, reasons

PAGE_ID = "0123456789abcdef" * 2


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name, (2024, 3, 5, 12, 0, 0)), content, method)
    return data.getvalue()


def with_importer(tmp_path, importer, **settings):
    plugin = types.SimpleNamespace(cortive_importers=hookimpl(lambda: [importer]))
    return OwnLibrary(tmp_path / "Notes", [plugin], **settings)


def mail(subject, rest="\nHello"):
    return f"From: a@example.com\nSubject: {subject}\nMessage-ID: <{subject}>\n{rest}\n"


def test_a_zip_gives_what_its_folder_would(own, tmp_path):
    members = {
        f"Trips {PAGE_ID}/Ghent {PAGE_ID}.md": "The ferry leaves at six. #travel",
        "Ferry.textbundle/text.markdown": "# Ferry\nBook early.",
        "Takeout/Mail/All.mbox": "".join(f"From a 12:00\n{mail(s)}\n" for s in ("One", "Two")),
        "Takeout/Drive/house.docx": (SAMPLES / "house.docx").read_bytes(),
        "page.html": "<title>Page</title><p>A page.</p>",
        "page_files/frame.html": "<p>noise</p>",
        "__MACOSX/._a.md": "noise",
        ".trash/old.md": "noise",
        "app/node_modules/x/README.md": "noise",
        "drafts/plan.md": "noise",
        "run.py": "print()",
        "id_rsa.txt": "noise",
    }
    unpacked = OwnLibrary(tmp_path / "export", library=str(tmp_path / "other.db"))
    for name, content in members.items():
        unpacked.write(name, content)
    options = {"exclude": ["drafts"], "include": ["*.py"]}
    changes = own.files.add(file := own.write("export.zip", zipped(members)), **options)
    assert reasons(changes) == reasons(unpacked.add(**options)) != {}

    def held(library, top):
        return sorted(
            (c["title"], c["content"], c["source"], c["tags"], c["url"].removeprefix(top.as_uri()))
            for c in library.captures()
        )

    assert held(own, file) == held(unpacked, unpacked.folder) and changes.added == 7
    assert own.query("SELECT timestamp FROM captures WHERE title = 'Ghent'")[0][0] < "2024-03-07"
    own.assert_whole()


def test_a_bear_backup_gives_its_notes_with_their_dates_and_without_its_trash(own):
    members = {}
    for name, trashed in (("Ferry", 0), ("Old", 1)):
        details = {"trashed": trashed, "creationDate": "2021-06-07T08:00:00Z"}
        members[f"Notes/{name}.textbundle/text.md"] = "Book early."
        members[f"Notes/{name}.textbundle/info.json"] = json.dumps({"net.shinyfrog.bear": details})
    own.files.add(own.write("Notes.bear2bk", zipped(members)))
    assert own.query("SELECT title, timestamp FROM captures") == [
        ("Ferry", "2021-06-07T08:00:00+00:00")
    ]


def test_only_members_that_changed_are_read_and_ids_stay(tmp_path):
    def read(file):
        with open(tmp_path / "log", "a") as log:
            log.write(file.text())
        return Document(file.text())

    own = with_importer(tmp_path, Importer("x", [".x"], read))
    own.write("a.zip", zipped({"a.x": "a", "b.x": "b", "c.x": "c"}))
    own.add()
    before = own.ids()
    own.write("a.zip", zipped({"a.x": "a", "b.x": "B", "d.x": "d"}))
    assert counts(own.files.sync()) == {"added": 1, "updated": 1, "unchanged": 1, "removed": 1}
    assert (tmp_path / "log").read_text() == "abcBd" and own.ids()["b"] == before["b"]


def test_a_new_importer_or_pattern_reaches_a_zip_that_was_read(own, tmp_path):
    own.write("a.zip", zipped({"a.md": "one", "b.x": "two", "c.mp9": ""}))
    (warning,) = own.add().warnings
    assert warning == f"No importer reads 2 of the files in {own.folder}/a.zip (.x, .mp9)."
    own = with_importer(tmp_path, Importer("x", [".x"], lambda file: Document(file.text())))
    assert counts(own.files.sync()) == {"added": 1, "unchanged": 1}
    own.files.sync(exclude=["a.md"])
    assert own.titles() == ["b"]


def test_an_importer_sees_the_path_and_the_siblings_and_keys_do_not_clash(tmp_path):
    def days(file):
        users = json.loads(file.beside("../users.json").text())
        assert file.beside("nothing.json") is None
        said = f"{users['U1']} in {'/'.join(file.path.parts[-3:])}"
        yield Part("same", said, lambda: Document(said, title=said))

    own = with_importer(tmp_path, Importer("day", [".day"], days))
    own.write("s.zip", zipped({"a/1.day": "", "users.json": '{"U1": "Jo"}', "z/1.day": ""}))
    own.add()
    assert own.titles() == ["Jo in s.zip/a/1.day", "Jo in s.zip/z/1.day"]


def test_a_damaged_member_costs_only_itself(own):
    members = {"a.md": "one", "b.md": "rotten", "c.pdf": "%PDF", "d.zip": "PK", "e.md": "two"}
    file = own.write("a.zip", zipped(members, zipfile.ZIP_STORED).replace(b"rotten", b"rottex"))
    skips = dict(own.add().skips)
    assert [*skips] == [str(file / name) for name in ("b.md", "c.pdf", "d.zip")]
    assert skips[str(file / "b.md")] == "it is damaged" and own.titles() == ["a", "e"]
    own.assert_whole()


@pytest.mark.slow
def test_a_member_that_ends_the_process_costs_only_itself(tmp_path):
    def parts(file):
        yield Part("first", "", lambda: Document("first", title="first"))
        os.kill(os.getpid(), 9)

    def read(file):
        return parts(file) if file.data else os.kill(os.getpid(), 9)

    own = with_importer(tmp_path, Importer("x", [".x"], read))
    own.write("a.zip", zipped({"a.md": "one", "b.x": "", "c.x": "parts", "d.md": "two"}))
    assert [*reasons(own.add())] == ["b.x", "c.x"] and own.titles() == ["a", "d", "first"]


def test_names_stay_inside_and_nothing_is_left_on_the_disk(own, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "scratch"))
    scratch.mkdir()
    names = ["../../up.md", "/top.md", "win\\dows.md", "why?.md", "n" * 300 + ".md", "cafXX.md"]
    data = zipped(dict.fromkeys(names, "text")).replace(b"XX", "é".encode())
    assert counts(own.files.add(own.write("a.zip", data))) == {"added": 6}
    assert {"up", "top", "dows", "why?", "café"} < {*own.titles()} and not os.listdir(scratch)


def test_limits_count_the_zips_inside_too(own):
    nested = zipped({"deepest.md": "text"})
    for level in "cba":
        nested = zipped({f"{level}.md": "text", f"{level}.zip": nested})
    assert reasons(own.files.add(own.write("deep.zip", nested))) == {
        "c.zip": "it lies more than 3 archives deep"
    }
    assert own.titles() == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("limit", "reason"), [("MEMBERS", "more than 0 members"), ("MEGABYTES", "unpacks to over")]
)
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit, reason):
    monkeypatch.setattr(_members, f"MAX_{limit}", 0)
    own = with_importer(tmp_path, Importer("z", [".z"], zips._members, archive=True, isolate=False))
    assert reason in own.refusal("a.z", zipped({"a.md": "0" * 1_000_000}))


def test_a_zip_that_is_attached_to_a_mail_is_read(own):
    message = EmailMessage()
    message["Subject"] = "Papers"
    message.add_attachment(
        zipped({"a.md": "quokka", "b.txt": "wombat"}), "application", "zip", filename="p.zip"
    )
    own.imported("a.eml", bytes(message))
    assert own.found("quokka") == own.found("wombat") == ["Papers"]


def test_a_removed_member_or_folder_stays_out(own):
    members = {"Diary/a.md": "quokka", "Diary two/b.md": "two", "c.md": "wombat"}
    file = own.write("a.zip", zipped(members))
    own.add()
    assert own.files.remove(file / "Diary", (file / "c.md").as_uri()).removed == 2
    own.write("a.zip", zipped(members | {"Diary/new.md": "quokka"}))
    own.files.sync(reread=True)
    assert own.titles() == ["b"] and not own.holds("quokka") and not own.holds("wombat")
    own.files.remove(file)
    assert own.files.add(file).added == 4


@pytest.mark.parametrize("target", ["{}/Diary", "{}/Diary/day.md", "Diary"])
def test_a_folder_or_member_can_be_private_and_stays_so(own, target):
    members = {"Diary/day.md": "The ferry made me sad.", "plan.md": "The ferry leaves at six."}
    file = own.write("a.zip", zipped(members))
    with Kit.open() as kit:

        def found():
            return [(hit.path, hit.line) for hit in kit.search("ferry").results]

        kit.files.add(own.folder)
        assert len(found()) == 2
        kit.privacy.make_private(target.format(file))
        assert found() == [(str(file / "plan.md"), 1)]
        file = file.rename(own.folder / "b.zip")
        kit.files.sync()
        assert found() == [(str(file / "plan.md"), 1)]
        own.folder.rename(moved := own.folder.with_name("Moved"))
        kit.files.add(moved)
        assert found() == [(str(moved / "b.zip" / "plan.md"), 1)]
