"""layout.pdf and ligatures.pdf were written by WeasyPrint 54, and greetings.pdf by LibreOffice."""

import pytest

from support.documents import drawn, headings, lines, pages, pdf, read
from support.own_library import SAMPLES

LEFT = [
    "The ferry leaves the northern pier at",
    "nine and crosses the bay to a small",
    "island with a café.",
]
RIGHT = [
    "The lighthouse was built on the cape",
    "in a single summer and is open to all",
    "who climb the hill.",
]
ROWS = [("Site", "User", "Password"), ("bank", "anna", "Tulip77"), ("club", "", "Maple41")]


@pytest.fixture
def reading(own):
    return lambda *contents, **options: read(own.write("a.pdf", pdf(*contents, **options)))


def placed(columns, step=200):
    return [
        (50 + step * column, 700 - 12 * row, text)
        for column, texts in enumerate(columns)
        for row, text in enumerate(texts)
        if text
    ]


def by_rows(texts):
    return sorted(texts, key=lambda text: -text[1])


@pytest.mark.parametrize("title", ["Deposit", "2.1 Deposit", "2.1.\xa0Deposit"])
def test_every_page_has_a_place_and_the_outline_names_the_headings(reading, title):
    entry = f"/Title<FEFF{title.encode('utf-16-be').hex()}>/Dest[7 0 R/Fit]"
    document = reading(
        drawn((50, 700, "Cover")),
        "",
        drawn((50, 700, "2.1"), (90, 700, "Deposit"), (50, 688, "It is held by the bank.")),
        "",
        catalog="/Outlines 90 0 R",
        objects=f"90 0 obj<</First 91 0 R>>endobj 91 0 obj<<{entry}>>endobj",
    )
    assert pages(document) == ["Cover", "", "2.1 Deposit\n\nIt is held by the bank.", ""]
    assert headings(document) == [("2.1 Deposit", 1)]


@pytest.mark.parametrize("order", [list, by_rows])
@pytest.mark.parametrize("columns", [[LEFT, RIGHT], [LEFT, RIGHT, LEFT]])
def test_each_column_is_whole_however_it_was_drawn(reading, order, columns):
    title = "A title that is long enough to reach across the gap between the columns"
    document = reading(drawn((50, 740, title), *order(placed(columns, 180))))
    assert lines(document) == [title, *map(" ".join, columns)]


def test_a_sentence_goes_on_in_the_next_column(reading):
    first, second = (
        [*LEFT[:2], "island, which has a little light-"],
        ["house on its cape that is", *RIGHT[1:]],
    )
    assert "a little lighthouse on its cape" in reading(drawn(*placed([first, second]))).text


def test_prose_is_not_woven_with_a_listing_beside_it(reading):
    prose = LEFT[1:2] * 20
    document = reading(drawn(*placed([prose, [f"x{number}" for number in range(20)]])))
    assert " ".join(prose) in document.text


@pytest.mark.parametrize("order", [list, by_rows])
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 750 0 cm "])
def test_a_table_keeps_its_rows_however_it_was_drawn(reading, order, turn):
    document = reading(turn + drawn(*order(placed(zip(*ROWS, strict=True), 100))))
    assert lines(document) == [" | ".join(row) for row in ROWS]


@pytest.mark.parametrize(("colon", "between"), [(":", ": "), ("", " | "), (": ________", ": ")])
@pytest.mark.parametrize("count", [1, 3])
def test_all_labels_and_then_all_values(reading, colon, between, count):
    labels = ["Password", "Name of the tenant", "Street"][:count]
    values = ["Tulip77", "Ann Lee", "12 Harbour Street, second floor"][:count]
    document = reading(drawn(*placed([[label + colon for label in labels], values], 160)))
    assert lines(document) == [between.join(pair) for pair in zip(labels, values, strict=True)]


def test_a_table_with_even_gaps_is_no_justified_text(reading):
    columns = [[str(1000 * column + row) for row in range(12)] for column in range(1, 6)]
    assert lines(reading(drawn(*by_rows(placed(columns, 36))))) == [
        " | ".join(row) for row in zip(*columns, strict=True)
    ]


def test_a_field_takes_the_label_that_is_printed_for_it(reading):
    widgets = [
        "/Parent 90 0 R/Rect[150 695 300 712]",
        "/FT/Tx/T(Text2)/V(Ann Lee)/Rect[50 630 300 645]",
        "/FT/Btn/T(Pets)/V/Off/Rect[50 600 60 610]",
    ]
    document = reading(
        drawn((50, 700, "Password"), (50, 650, "Tenant")),
        page="/Annots[91 0 R 92 0 R 93 0 R]",
        catalog="/AcroForm<</Fields[90 0 R 92 0 R 93 0 R]>>",
        objects="90 0 obj<</FT/Tx/T(Text1)/V(Tulip77)/Kids[91 0 R]>>endobj "
        + "".join(f"{n} 0 obj<</Subtype/Widget{w}>>endobj " for n, w in enumerate(widgets, 91)),
    )
    assert lines(document)[2:] == ["Password: Tulip77", "Tenant: Ann Lee"]


@pytest.mark.parametrize(
    ("instruction", "text"),
    [
        (
            "[(Pr)-100(¨)440(ufung der caf)-100(´)440(e cr)-100(`)440(eme)]TJ",
            "Prüfung der café crème",
        ),
        ("[(Franc)420(¸)-90(ois)]TJ", "François"),
        ("(Pr¨ufung)Tj", "Prüfung"),
        ("(it´s `echo` time, xˆy)Tj", "it´s `echo` time, xˆy"),
        ("(Ihre S t r o m r e c h n u n g kommt)Tj", "Ihre Stromrechnung kommt"),
        ("(N E W   Y O R K)Tj", "NEW YORK"),
        ("(a b c d e, 1 2 3 4, n k m j)Tj", "a b c d e, 1 2 3 4, n k m j"),
    ],
)
def test_separate_accents_and_spaced_letters(reading, instruction, text):
    assert reading(f"BT/F 10 Tf 50 700 Td {instruction} ET").text == text


def test_right_to_left_text_is_in_the_order_of_reading():
    assert lines(read(SAMPLES / "greetings.pdf")) == [
        "שלום עולם (בית גדול) מחיר 12.50 שקל.",
        "The word حَبيبي means my dear, and שלום עולם is a greeting.",
        "Stromrechnung vom Januar",
    ]
    assert set(read(SAMPLES / "ligatures.pdf").text.split()) == {"حَبيبي", "habibi"}


def test_justified_columns_above_a_table_with_wrapped_and_merged_cells():
    _, ferry, lighthouse, _, *rows, after = read(SAMPLES / "layout.pdf").text.split("\n\n")
    assert " ".join(ferry.split()).endswith(
        "until noon. Bicycles travel free of charge on weekdays."
    )
    assert " ".join(lighthouse.split()).startswith("The lighthouse was built in 1874 and is open")
    assert rows[0].split("\n") == [
        "Site | Login details | Password | Note",
        "Money |  |  | ",
        "Savings bank of the north | anna@example.com second line | Tulip-77-xq"
        " | Call first and ask for Bo at the front desk",
        "club |  | Maple-41-zr | ",
        "gym | bo | Cedar-93-kw | Only in winter when it is cold",
    ]
    assert after.startswith("After the table")


def test_the_narrow_spaces_of_a_tight_line_are_found(reading):
    words = "[(The)-150(role)-150(of)-100(mentorship)-100(in)-150(p)-25(ost)-100(work)]TJ"
    assert reading(f"BT/F 10 Tf 50 700 Td {words} ET").text == "The role of mentorship in post work"


def test_a_bracket_after_a_superscript_starts_no_list(reading):
    head = drawn((50, 700, "Land"), (120, 700, "Area \\(km")) + " BT/F 7 Tf 160 704.4 Td(2)Tj ET "
    rest = drawn((164, 700, "\\)"), (182, 700, "Capital"), (260, 700, "Language"))
    row = drawn((50, 686, "Peru"), (120, 686, "1285"), (182, 686, "Lima"), (260, 686, "Spanish"))
    assert lines(reading(f"{head}{rest} {row}")) == [
        "Land | Area (km 2) | Capital | Language",
        "Peru | 1285 | Lima | Spanish",
    ]
