"""lease.docx was written by LibreOffice Writer 7.4."""

import docx
import pytest

from cortive_kit import KitError
from cortive_kit.files import SourceFile
from cortive_plugins.importers import _package
from cortive_plugins.importers.word import _document
from support.documents import zipped
from support.own_library import SAMPLES

LEASE = (SAMPLES / "lease.docx").read_bytes()


def test_a_real_document_gives_all_that_its_reader_sees(own):
    capture = own.imported("lease.DOCX", LEASE)
    assert (capture["title"], capture["source"]) == ("Harbour Street lease", "docx_import")
    assert capture["tags"] == ["flat", "contract"]
    assert capture["timestamp"] == "2024-03-06T11:00:00+00:00"
    assert [line for line in capture["content"].split("\n") if line] == [
        "Lease for the flat",
        "The office confirms that the deposit is held by Zoë Müller.",
        "The term is eighteen months. See the house rules.",
        "Item | Amount",
        "Rent | 950 €",
        "The boiler is serviced every October.",
        "Keys are with the caretaker.",
        "Ask about the bicycle shed.",
        "Pets need written consent.",
        "Quayside Lettings",
    ]


def test_a_generated_document_has_its_heading_as_title_and_not_its_templates_date(tmp_path):
    document = docx.Document()
    document.add_heading("Minutes", 1)
    document.add_paragraph("one\ttwo\nthree")
    document.save(tmp_path / "a.docx")
    found = _document.read(SourceFile(tmp_path / "a.docx"))
    assert (found.title, found.date, found.text) == ("Minutes", None, "Minutes\n\none\ttwo\nthree")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (LEASE[:3000], "damaged"),
        (b"", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
        (zipped({"xl/workbook.xml": "<a/>"}), "not a Word file"),
        (zipped({"word/document.xml": bytes(1_000_001)}), "unpacks to more than 1 MB"),
    ],
    ids=["cut off", "empty", "encrypted", "spreadsheet", "too large"],
)
def test_refusals(own, monkeypatch, data, reason):
    monkeypatch.setattr(_package, "MAX_XML_MEGABYTES", 1)
    with pytest.raises(KitError, match=reason):
        _document.read(SourceFile(own.write("a.docx", data)))


def test_an_entity_brings_in_no_other_file(own):
    other = own.write("other", "private words")
    xml = (
        f'<!DOCTYPE d [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
        f'<document xmlns="{_document._STRICT_NAMESPACE.decode()}">'
        "<p><r><t>a&e;</t></r></p></document>"
    )
    file = own.write("a.docx", zipped({"word/document.xml": xml}))
    assert _document.read(SourceFile(file)).text == "a"
