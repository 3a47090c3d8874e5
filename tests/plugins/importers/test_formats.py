"""What holds for every document format.

house.*, talk.* and sums.* were written by LibreOffice 7.4, but house.epub by pandoc 2.17.
"""

import pytest

from cortive_kit import Kit, KitError
from cortive_plugins.importers import _blocks, _package
from support.documents import headings, lines, pages, read, zipped
from support.own_library import SAMPLES, reasons

TEXTS = ["house.docx", "house.odt", "house.rtf", "house.epub", "house.pdf"]
SLIDES = ["talk.pptx", "talk.odp"]
SHEETS = ["sums.xlsx", "sums.ods", "sums.xls"]
PACKAGES = [name for name in TEXTS + SLIDES + SHEETS if name[-3:] not in ("rtf", "pdf", "xls")]


@pytest.mark.parametrize("name", TEXTS)
def test_a_text_keeps_its_headings_numbers_and_rows(name):
    document = read(SAMPLES / name)
    assert document.title == "House book"
    assert headings(document)[-4:] == [
        ("The flat", 1),
        ("Rules", 2),
        ("Logins", 2),
        ("The garden", 1),
    ]
    assert "3. Pay on the first day.\n4. Keep the stairs clear.\na. No prams." in document.text
    assert (
        "\n\nSite | User | Password\nbank | anna | Tulip-77-xq\nclub |  | Maple-41-zr\n"
        " | bo and guests | Cedar-93-kw\n\n"
    ) in document.text
    for words in ("Zoë Müller", "Ключи у соседа", "天気予報", "Measured in spring."):
        assert words in document.text


@pytest.mark.parametrize("name", TEXTS[:4])
def test_a_power_is_not_more_digits(name):
    assert "12 m^2 and the tank holds 10^3 litres of H2O." in read(SAMPLES / name).text


@pytest.mark.parametrize("name", ["house.docx", "house.odt", "house.epub"])
def test_equations(name):
    assert (
        "pays 3/4 of the water, and the rent rises by √(x^2+1) percent" in read(SAMPLES / name).text
    )


@pytest.mark.parametrize("name", SLIDES)
def test_a_slide_is_a_page_with_its_notes(name):
    document = read(SAMPLES / name)
    cover, pier, logins = pages(document)
    assert document.title == cover == "Harbour plans"
    assert "Holds 10^3 people" in pier
    assert pier.endswith("Notes:\nMention the grant from the council.")
    assert logins.endswith("\nbank | anna | Tulip-77-xq\nclub |  | Maple-41-zr")
    assert headings(document) == [("Harbour plans", 1), ("The new pier", 1), ("Logins", 1)]


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_is_a_table_of_what_its_cells_show(name):
    document = read(SAMPLES / name)
    assert headings(document) == [("Costs", 1), ("Logins", 1)]
    assert lines(document) == [
        "Costs",
        "Item | Due | Amount | Share | Post code",
        "Rent | 2024-03-05 | 950 | 15% | 01067",
        "Water and heat |  | 0.3 |  | ",
        "Sum |  | 950.3 |  | ",
        "Logins",
        "Site | User | Password",
        "Money |  | ",
        "bank | anna | Tulip-77-xq",
        "club and gym |  | Maple-41-zr",
        " | bo | Cedar-93-kw",
        "Rises in June.",
    ]


@pytest.mark.thorough
def test_a_damaged_file_costs_only_itself_and_no_file_changes(own):
    good = {name: (SAMPLES / name).read_bytes() for name in TEXTS + SLIDES + SHEETS}
    bad = {f"cut {name}": good[name][:2000] for name in PACKAGES}
    bad |= {f"noise.{kind}": b"not what it says" for kind in ("rtf", "xls", "ipynb", "canvas")}
    for name, data in (good | bad).items():
        own.write(name, data)
    skipped = reasons(own.add())
    assert skipped.keys() == bad.keys()
    assert all("damaged" in reason for reason in skipped.values())
    assert {capture["source"].removesuffix("_import") for capture in own.captures()} == {
        name.partition(".")[2] for name in good if name != "sums.xls"
    }
    assert {file.name: file.read_bytes() for file in own.folder.iterdir()} == good | bad


@pytest.mark.thorough
def test_no_password_in_a_table_comes_out(own):
    for name in (*TEXTS, *SLIDES, *SHEETS, "layout.pdf"):
        own.write(name, (SAMPLES / name).read_bytes())
    with Kit.open() as kit:
        texts = [kit.get(each).content for each in kit.files.add(own.folder).ids]
    assert len(texts) == 11
    for text in texts:
        assert "Site | " in text
        assert not any(word in text for word in ("Tulip", "Maple", "Cedar"))


@pytest.mark.parametrize("name", PACKAGES)
@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [
        ("MAX_MEMBERS", 3, "more than 3 parts"),
        ("MAX_XML_MEGABYTES", 0, "text unpacks to more than 0 MB"),
        ("MAX_UNPACKED_MEGABYTES", 0, "it unpacks to more than 0 MB"),
    ],
)
def test_the_limits_of_a_package(monkeypatch, name, limit, value, reason):
    monkeypatch.setattr(_package, limit, value)
    with pytest.raises(KitError, match=reason):
        read(SAMPLES / name)


@pytest.mark.parametrize("name", TEXTS + SLIDES + SHEETS)
def test_the_limit_on_cells(monkeypatch, name):
    monkeypatch.setattr(_blocks, "MAX_CELLS", 5)
    with pytest.raises(KitError, match="more than 5 cells"):
        read(SAMPLES / name)


def locking(part):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{part}"/></encryption>'}


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("sums.xlsx", None),
        ("talk.pptx", None),
        ("house.odt", {"META-INF/manifest.xml": "<manifest:encryption-data/>"}),
        ("house.epub", locking("EPUB/text/ch001.xhtml")),
    ],
)
def test_encrypted_files_are_named_as_such(own, name, parts):
    data = zipped(parts, SAMPLES / name) if parts else b"\xd0\xcf\x11\xe0" + bytes(600)
    with pytest.raises(KitError, match="it is encrypted"):
        read(own.write(name, data))


def test_a_book_with_a_locked_font_and_a_lost_chapter_gives_the_rest(own):
    parts = locking("EPUB/font.otf") | {"EPUB/text/ch001.xhtml": None}
    document = read(own.write("a.epub", zipped(parts, SAMPLES / "house.epub")))
    assert lines(document) == [
        "House book",
        "The garden",
        "The shed is painted every third summer.",
    ]
    assert "lacks some of its chapters" in document.warning


@pytest.mark.parametrize("suffix", ["pptx", "xlsx", "odt", "epub"])
def test_a_package_of_another_kind(own, suffix):
    with pytest.raises(KitError, match=r"not an? "):
        read(own.write(f"a.{suffix}", (SAMPLES / "house.docx").read_bytes()))
