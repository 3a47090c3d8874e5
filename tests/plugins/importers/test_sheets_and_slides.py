import zipfile

import openpyxl
import pptx
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from cortive_kit import KitError
from cortive_plugins.importers.excel._values import shown
from cortive_plugins.importers.opendocument._styles import OFFICE, TABLE, TEXT
from support.documents import lines, pages, read, zipped
from support.own_library import SAMPLES


def test_a_cell_far_from_the_others_costs_nothing(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD90000"] = "near", "far"
    book.save(tmp_path / "a.xlsx")
    assert lines(read(tmp_path / "a.xlsx")) == ["Sheet", "near | ", " | far"]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (4111222233334444, "General", "4111222233334444"),
        (0.1 + 0.2, "General", "0.3"),
        (0.125, "0.0%", "12.5%"),
        (1234.5, r"#,##0.00\ [$€-407];[RED]\-#,##0.00", "1234.50 €"),
        (7, "[$-409]0", "7"),
        (0.75, "# ?/?", "0.75"),
        (True, "General", "TRUE"),
        (45356.375, "d.m.yy h:mm", "2024-03-05 09:00:00"),
        (0.375, "h:mm AM/PM", "09:00:00"),
        (1.5, "[h]:mm", "36:00:00"),
        (12, '0 "days"', "12"),
    ],
)
def test_numbers_as_they_are_shown(value, number_format, text):
    assert shown(value, number_format) == text


def spreadsheet(rows):
    names = {"office": OFFICE, "table": TABLE, "text": TEXT}
    spaces = " ".join(f'xmlns:{name}="{space[1:-1]}"' for name, space in names.items())
    sheet = f"<office:spreadsheet><table:table>{rows}</table:table></office:spreadsheet>"
    return zipped({"content.xml": f"<x {spaces}><office:body>{sheet}</office:body></x>"})


def repeated(rows, columns, content):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}">{content}</table:table-cell></table:table-row>'
    )


def test_repeats_are_written_out_unless_they_are_empty_or_endless(own):
    rows = repeated(2, 2, "<text:p>a</text:p>") + repeated(1_000_000, 16_000, "")
    assert read(own.write("a.ods", spreadsheet(rows))).text == "a | a\na | a"
    with pytest.raises(KitError, match="more than 5,000,000 cells"):
        read(own.write("a.ods", spreadsheet(repeated(1_000_000, 16_000, "<text:p>a</text:p>"))))


def test_blank_slides_groups_merged_cells_and_charts(tmp_path):
    deck = pptx.Presentation()
    _, grouped, tabled, charted = (
        deck.slides.add_slide(deck.slide_layouts[6]).shapes for _ in range(4)
    )
    grouped.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "In a group"
    table = tabled.add_table(2, 3, 0, 0, 90, 90).table
    table.cell(0, 0).merge(table.cell(0, 1))
    for place, text in {(0, 0): "a", (0, 2): "b\nc", (1, 1): "d"}.items():
        table.cell(*place).text = text
    figures = CategoryChartData()
    figures.categories = ["May", "June"]
    figures.add_series("Guests", [None, 40])
    charted.add_chart(XL_CHART_TYPE.LINE, 0, 0, 90, 90, figures)
    deck.save(tmp_path / "a.pptx")
    document = read(tmp_path / "a.pptx")
    assert pages(document) == [
        "",
        "In a group",
        "a |  | b c\n | d |",
        "| May | June\nGuests |  | 40",
    ]
    assert (document.title, document.date) == ("", None)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
        (b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"),
        (b"<sheetView ", b'<sheetView showZeroes="0" '),
        (b'Target="sharedStrings', b'Target="/xl/SharedStrings'),
        (b' s="0"', b' s=""'),
    ],
)
def test_a_workbook_reads_alike_in_each_dialect(own, old, new):
    with zipfile.ZipFile(SAMPLES / "sums.xlsx") as package:
        parts = {name: package.read(name) for name in package.namelist()}
    assert any(old in part for part in parts.values())
    changed = zipped({name: part.replace(old, new) for name, part in parts.items()})
    assert read(own.write("a.xlsx", changed)).text == read(SAMPLES / "sums.xlsx").text


def test_a_binary_workbook_that_xlrd_refuses_gives_its_bare_values(monkeypatch):
    monkeypatch.setattr("xlrd.open_workbook", None)
    assert "Rent | 2024-03-05 | 950 | 0.15 | 1067" in lines(read(SAMPLES / "sums.xls"))
