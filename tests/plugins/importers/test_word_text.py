"""Numbering, equations, tables and fields, in the XML that ECMA-376 gives for them."""

import pytest

from cortive_plugins.importers.word._styles import NAMESPACE
from support.documents import headings, lines, read, zipped
from support.own_library import SAMPLES

MATH = "http://schemas.openxmlformats.org/officeDocument/2006/math"
LEVELS = [
    ("upperRoman", "Article %1", ""),
    ("decimal", "%1.%2", "<w:isLgl/>"),
    ("lowerLetter", "(%3)", ""),
]
NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>{more}'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (style, text, more) in enumerate(LEVELS)
    )
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0">'
    '<w:startOverride w:val="9"/></w:lvlOverride></w:num>'
)
STYLES = (
    '<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>'
    '<w:style w:styleId="Clause"><w:basedOn w:val="berschrift2"/>'
    '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)


@pytest.fixture
def reading(own):
    def reading(body):
        parts = {"document": body, "numbering": NUMBERING, "styles": STYLES}
        root = f'<w:root xmlns:w="{NAMESPACE}" xmlns="{MATH}">{{}}</w:root>'
        files = {f"word/{name}.xml": root.format(xml) for name, xml in parts.items()}
        return read(own.write("a.docx", zipped(files)))

    return reading


def p(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def item(text, depth, list_id=1):
    return p(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>')


def test_clauses_have_the_numbers_that_word_shows(reading):
    clause = '<w:pStyle w:val="Clause"/>'
    body = [p("Rent", clause), item("A", 1), item("B", 2), item("C", 2), item("D", 1), item("E", 2)]
    body += [p("Pets", clause), item("F", 1), item("G", 0, 0), item("H", 0, 2), item("I", 0, 2)]
    document = reading("".join(body))
    assert lines(document) == [
        *("Article I Rent", "1.1 A", "(a) B", "(b) C", "1.2 D", "(a) E"),
        *("Article II Pets", "2.1 F", "G", "Article IX H", "Article X I"),
    ]
    assert headings(document) == [("Article I Rent", 2), ("Article II Pets", 2)]


@pytest.mark.parametrize(
    ("equation", "text"),
    [
        ("[1]<f><num>[3]</num><den>[4]</den></f>", "1 3/4"),
        ("<f><num>[a+b]</num><den>[2]</den></f>[c]", "(a+b)/2 c"),
        ("<sSup><e><d><e>[a-b]</e></d></e><sup>[2]</sup></sSup>", "(a-b)^2"),
        ("<rad><deg>[3]</deg><e>[27]</e></rad>", "27^(1/3)"),
        (
            '<nary><naryPr><chr val="∑"/></naryPr><sub>[i=1]</sub><sup>[n]</sup><e>[i]</e></nary>',
            "∑_(i=1)^n i",
        ),
        ("<m><mr><e>[1]</e><e>[2]</e></mr><mr><e>[3]</e><e>[4]</e></mr></m>", "1, 2; 3, 4"),
    ],
)
def test_equations(reading, equation, text):
    xml = equation.replace("[", "<r><t>").replace("]", "</t></r>")
    assert reading(f"<w:p><oMath>{xml}</oMath></w:p>").text == text


def test_merged_skipped_and_broken_cells_keep_their_columns(reading):
    def tc(text, properties=""):
        return f"<w:tc><w:tcPr>{properties}</w:tcPr>{p(text)}</w:tc>"

    rows = [
        tc("Site") + tc("User") + tc("Password"),
        "<w:tblPrEx/>" + tc("a", '<w:gridSpan w:val="2"/>') + tc("b</w:t><w:br/><w:t>c"),
        '<w:trPr><w:gridBefore w:val="1"/></w:trPr>' + tc("d") + tc("e"),
        tc("", "<w:vMerge/>") + f"<w:sdt><w:sdtContent>{tc('f')}</w:sdtContent></w:sdt>" + tc("g"),
    ]
    table = "".join(f"<w:tr>{row}</w:tr>" for row in rows)
    assert lines(reading(f"<w:tbl>{table}</w:tbl>"))[1:] == ["a |  | b c", " | d | e", " | f | g"]


def test_a_forms_field_has_its_label_and_no_prompt(reading):
    field = (
        '<w:sdt><w:sdtPr><w:alias w:val="{}"/>{}</w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>'
    )
    body = field.format("Password", "", p("abc")) + field.format(
        "Name", "<w:showingPlcHdr/>", p("Click")
    )
    assert reading(body).text == "Password: abc"


def test_broken_styles_cost_no_text(own):
    file = own.write("a.docx", zipped({"word/styles.xml": "<cut"}, SAMPLES / "house.docx"))
    assert "The shed is painted every third summer." in read(file).text
