"""Tables never fail open, whatever is odd about them."""

import csv
import io
import json
import random

import pytest

from cortive_plugins.redactors._rows import read_row
from support.redaction import values
from support.tables import EXPORTS, TEXT_FORMS, delimited, password, table

V, W = "Gl4cier-Mq77", "marmalade"


def leaks(text, marks):
    return [mark for mark in marks if mark in text.lower() or mark[::-1] in text.lower()]


@pytest.mark.thorough
@pytest.mark.parametrize("form", TEXT_FORMS)
def test_no_oddity_lets_a_password_out(kit, form):
    for seed in range(150):
        rows, marks = table(random.Random(seed))
        shown = kit.redact(TEXT_FORMS[form](rows))
        assert not leaks(shown, marks), (seed, shown.replace("x ", ""))
        assert "User" in shown


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_shows_no_password(kit, name):
    for seed in range(30):
        value, mark = password(random.Random(seed))
        shown = kit.redact(EXPORTS[name](value))
        assert not leaks(shown, [mark]), shown
        assert "ferry" in shown


@pytest.mark.parametrize("delimiter", ",;\t")
def test_cells_are_those_of_the_csv_module(delimiter):
    chance = random.Random(0)
    for _ in range(300):
        row = ["a" + "".join(chance.choices(',;b \t\n"', k=4)) + "z" for _ in range(3)]
        text = delimited([row, ["next"]], delimiter=delimiter)
        cells = [
            text[start:end].replace('""', '"') for start, end in read_row(text, 0, delimiter)[0]
        ]
        assert cells == next(csv.reader(io.StringIO(text), delimiter=delimiter))


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        (f'site,user,password,note\na,b,{V},"oops\nc,d,{W},5"', [V, W]),
        (f"Site | User | Password | Notes\na | b | {V} | c\nmerged | {W} | ", [V, W]),
        (f"Site | User | Password\na | b | {V}\n\nWork\n\nGym | Anna | Sunshine", [V, "Sunshine"]),
        (f"site,user,password\na,b,{V}\nc,d,un,quoted", [V, "un,quoted"]),
        (f'"Site\nname",User,Password\na,b,{W}', [W]),
        (f"Dienst;Kto;Kennwort\na;b;{V}\nDienst;Kto;Kennwort\nc;d;{W}", [V, W]),
        (f"a.com,a@b.org,{V}\nb.com,a@b.org,Tulip#77\nc,a@b.org,{W}", [V, "Tulip#77", W]),
        (f"Site | Login details\nBank | anna@example.com {V}", [V]),
        ("Name,Passport number\nAnna,533812907", ["533812907"]),
        (f"user,password\nanna,{V}\n\nThanks, Anna", [V]),
        (f"Site | User | Password\na | b | {V}\n\nName | Role | Phone\nBo | cook | 555", [V]),
        ("def login(self, user, passwd, acct,\n  timeout, source):\n  return code, message", []),
        ("connect(host,user,password,db)\nsend(a,b,payload,c)", []),
        ("user, password\n\nif ready:\n  go()\nelse:\n  stop()\nreturn host, netloc", []),
        (f"| User | Password |\n|-|-|\n| anna | {V} |\n\ncat log | grep ferry | sort", [V]),
        ("name,email,customer\nAnna,anna@example.com,x7Kq92LmZp4T", []),
    ],
)  # fmt: skip
def test_what_a_table_hides(text, hidden):
    assert values(text, ["tables"]) == hidden


def test_a_file_named_like_a_label_keeps_its_header():
    assert values(f"pw\nname,url,username,password\na,b,c,{V}") == [V]


def test_an_escaped_password_is_known_as_it_was_typed(library, kit):
    library.add('user,password\nanna,"Tu""lip77"')
    library.add("<password>Ket&amp;tle42</password>")
    assert "77" not in kit.mask('Tu"lip77') and "42" not in kit.mask("Ket&tle42")


NOTE, FIELD = "Spare key is with Bo\nThe first school was Oakfield", "Pet: Biscuit"
ENTRY = {"name": "ferry", "site": "https://ferry.example", "user": "anna", "password": W}


@pytest.mark.parametrize(
    "export",
    [
        delimited([
            ["name", "url", "username", "password", "note", "custom"],
            [*ENTRY.values(), NOTE, FIELD],
        ]),
        delimited([
            ["type", "name", "notes", "fields", "login_uri", "login_username", "login_password"],
            ["note", "safe", NOTE, FIELD, "", "", ""],
            ["login", "ferry", "", "", *[*ENTRY.values()][1:]],
        ]),
        json.dumps({"items": [
            {**ENTRY, "notes": NOTE, "fields": [{"value": FIELD, "type": 0, "linkedId": None}]}
        ]}),
        "<KeePassFile>" + "".join(
            f"<String><Key>{key}</Key><Value>{value}</Value></String>"
            for key, value in zip(
                ("Title", "URL", "UserName", "Password", "Notes", "Question"),
                (*ENTRY.values(), NOTE, FIELD),
                strict=True,
            )
        ),
    ],
    ids=["browser", "secure note", "json", "xml"],
)  # fmt: skip
def test_an_export_shows_only_name_site_and_user(kit, export):
    shown = kit.redact(export)
    assert not leaks(shown, [W, "spare", "oakfield", "biscuit"])
    assert "https://ferry.example" in shown and "anna" in shown and shown.count("ferry") == 2


def test_the_notes_in_a_table_of_one_s_own_stay_readable():
    assert values(f"Site,User,Password,Notes\nGym,anna,{V},closed on Mondays") == [V]
