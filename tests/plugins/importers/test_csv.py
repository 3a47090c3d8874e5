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
def test_every_dialect_gives_the_same_table(shelf, saved):
    capture = shelf.imported("people.CSV", saved)
    assert (capture["content"], capture["source"]) == (TABLE, "csv_import")


def test_decimal_commas_stay_in_their_cells(shelf):
    assert shelf.imported("a.csv", "a;b\n1,5;2\n")["content"] == 'a,b\n"1,5",2'


@pytest.mark.parametrize(
    "text", ['a,b\n"open,1\nlater,2', 'one column\nof 5" nails', "a," + "x" * 200_000], ids=range(3)
)
def test_what_is_no_regular_table_is_kept_as_it_is(shelf, text):
    assert shelf.imported("a.csv", text)["content"] == text
