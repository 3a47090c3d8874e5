import csv

import pytest

TABLE = 'name,city\n"Lee, Ann",Zürich\nBob,Porto'


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode("utf-8-sig"),
        "name;city\r\nLee, Ann;Zürich\r\nBob;Porto\r\n".encode("cp1252"),
        "name\tcity\nLee, Ann\tZürich\nBob\tPorto".encode("utf-16"),
        'sep=;\n"name";"city";;\n;;;\n"Lee, Ann"; Zürich;;\n\nBob;Porto;;\n',
    ],
)
def test_every_dialect_gives_the_same_table(own, saved):
    capture = own.imported("people.CSV", saved)
    assert (capture["content"], capture["source"]) == (TABLE, "csv_import")


def test_decimal_commas_stay_in_their_cells(own):
    assert own.imported("a.csv", "a;b\n1,5;2\n")["content"] == 'a,b\n"1,5",2'


@pytest.mark.parametrize("text", ['one column\nof 5" nails', "a," + "x" * 200_000], ids=range(2))
def test_one_column_and_a_huge_cell_are_kept_as_they_are(own, text):
    assert own.imported("a.csv", text)["content"] == text


@pytest.mark.parametrize(
    ("written", "cells"),
    [
        ('"open;1;2', ['"open', "1", "2"]),
        ('"a;b";"5" nail";2', ["a;b", '5" nail', "2"]),
        (';"two\nlines";a|b', ["", "two lines", "a|b"]),
        ("Group", ["Group"]),
        ("1;2;3;4", ["1", "2", "3", "4"]),
        ("1;a\u2028b;3", ["1", "a b", "3"]),
    ],
)
def test_an_odd_row_leaves_every_cell_in_its_column(own, written, cells):
    content = own.imported("a.csv", f"a;b;c\n{written}\nx;y, z;last\n")["content"]
    first, *odd, last = csv.reader(content.split("\n"))
    assert (first, last) == (["a", "b", "c"], ["x", "y, z", "last"])
    assert odd == [cells]


def test_a_long_run_of_stray_quotes_does_not_stall_it(own):
    assert own.imported("a.csv", "a,b\n" + ',"x' * 20_000)["content"].count("x") == 20_000
