"""lease.pdf and locked.pdf were written by LibreOffice Writer 7.4, and ferry.pdf by Chromium."""

import io
import shutil

import pypdfium2
import pytest

from cortive_kit import KitError
from cortive_kit.files import SourceFile
from cortive_plugins.importers import _built_in
from cortive_plugins.importers._hyphens import mend_hyphens
from cortive_plugins.importers._ocr import Ocr
from cortive_plugins.importers.pdf import _document
from support.documents import pages, read
from support.own_library import SAMPLES, OwnLibrary, counts, reasons

LEASE = (SAMPLES / "lease.pdf").read_bytes()


def one_page(text, extra="", info=""):
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        f"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R{extra}"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<<>>stream\nBT/F 9 Tf 9 TL 9 50 Td({text})Tj ET\nendstream endobj\n"
        f"5 0 obj<<{info}>>endobj\ntrailer<</Root 1 0 R/Info 5 0 R>>"
    )


def test_real_documents_among_bad_ones(own):
    for name in ("lease.pdf", "ferry.pdf", "locked.pdf"):
        own.write(name.upper(), (SAMPLES / name).read_bytes())
    own.write("cut.pdf", LEASE[:500])
    assert reasons(own.add()) == {
        "LOCKED.PDF": "it is encrypted with a password",
        "cut.pdf": "it is damaged, or not a PDF",
    }
    ferry, lease = sorted(own.captures(), key=lambda capture: capture["title"])
    assert (lease["title"], lease["source"]) == ("Harbour Street lease", "pdf_import")
    for words in ("deposit is held by Zoë Müller", "Rent | 950 €", "boiler", "bicycle shed"):
        assert words in lease["content"]
    assert "The office closes at five" in ferry["content"]
    assert "identification card" in ferry["content"]


def test_nuls_fields_and_metadata(own):
    field = "/Annots[<</Type/Annot/Subtype/Widget/T(Tenant)/V(Ann Lee)/Rect[0 0 9 9]>>]"
    info = "/Title(Microsoft Word - x.doc)/CreationDate(D:20240305100000+01'00')"
    capture = own.imported("form.pdf", one_page(r"gate\000code docu-)Tj T*(ment", field, info))
    assert capture["content"] == "gate code document\nTenant: Ann Lee"
    assert (capture["title"], capture["timestamp"]) == ("form", "2024-03-05T09:00:00+00:00")


def test_a_broken_word_is_joined_but_a_code_keeps_its_hyphen():
    text = "A docu\ufffement, nas\ufffe02, ab-cd\ufffeef, well-\nknown and well-known."
    assert mend_hyphens(text) == "A document, nas-02, ab-cd-ef, well-known and well-known."


def test_too_many_pages_are_refused(own, monkeypatch):
    monkeypatch.setattr(_document, "MAX_PAGES", 1)
    with pytest.raises(KitError, match="more than 1 pages"):
        _document.read(SourceFile(SAMPLES / "lease.pdf"), Ocr(own.settings))


def test_without_the_extra_the_file_waits_for_it(own, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(_built_in, "find_spec", lambda name: None)
        (skip,) = own.files.add(own.write("a.pdf", LEASE).parent).skips
        assert '"cortive-kit[files]"' in skip.reason
    assert counts(OwnLibrary(own.folder).files.sync()) == {"added": 1}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_scanned_pages_are_read_once_tesseract_is_there(own, monkeypatch):
    scan, mixed = io.BytesIO(), pypdfium2.PdfDocument(one_page("Typed cover").encode())
    picture = pypdfium2.PdfDocument(LEASE)[1].render(scale=2).to_pil()
    picture.save(scan, "PDF", resolution=144)
    own.write("scan.pdf", scan.getvalue())
    mixed.import_pages(pypdfium2.PdfDocument(scan.getvalue()))
    mixed.save(own.folder / "mixed.pdf")
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        changes = own.add()
    assert reasons(changes) == {"scan.pdf": "it has scanned pages, and Tesseract is not installed"}
    assert "mixed.pdf was read: it has scanned pages" in changes.warnings[0]
    assert counts(OwnLibrary(own.folder).files.sync()) == {"added": 1, "updated": 1}
    assert own.found("boiler is serviced") == ["mixed", "scan"]
    assert own.found("Typed cover") == ["mixed"]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_scan_in_tiff_has_pages_too(tmp_path):
    first, second = (page.render(scale=2).to_pil() for page in pypdfium2.PdfDocument(LEASE))
    first.save(tmp_path / "scan.tiff", save_all=True, append_images=[second])
    lease, boiler = pages(read(tmp_path / "scan.tiff"))
    assert "deposit" in lease
    assert "boiler" in boiler


@pytest.mark.parametrize("title", [r"\(anonymous\)", "[untitled]", "unspecified"])
def test_a_title_that_a_program_filled_in_gives_way_to_the_name(own, title):
    assert own.imported("bill.pdf", one_page("Words", "", f"/Title({title})"))["title"] == "bill"
