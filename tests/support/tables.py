"""Tables of logins with the oddities of real ones, and the ways in which programs write them."""

import csv
import html
import io
import json
import string

HEADINGS = [
    "Notes & hints",
    "% used",
    "Last changed:",
    "2025",
    "Notes",
    "",
    "Cost (£/month)",
    "a=b",
]
NOTES = [
    "", "call first\nask for Bo", "shared, with Tom", 'the "old" one', "x " * 2500, "a; b | c",
    '5" disk', "first\n\nsecond, third", "pin",
]  # fmt: skip
_WORDS = "walrus tulip kettle harbor pumpkin velvet otter lantern saffron biscuit thimble".split()


def password(chance):
    """Each holds a run of letters that nothing else in its table has, by which a leak is known."""
    mark = "".join(chance.choices("bdfgkmpvz", k=2)) + "".join(chance.sample("aeiouy", 1)) + "qz"
    mark += "".join(chance.choices(string.ascii_lowercase, k=3))
    word = chance.choice(_WORDS)
    forms = [
        f"{word.title()}{mark}77", mark, f"{word} {mark} {word}", f'{word},"{mark};', f"<{mark}>",
        f"a|{mark}&9", f"${mark.upper()}_1", f"{word}.{mark}.com", f"'{mark}\\",
    ]  # fmt: skip
    return chance.choice(forms), mark


def table(chance):
    """The rows, header first, and the marks of the passwords in them."""
    label = chance.choice(["Password", "password", "Passwort", "PW", "Password (case sensitive)"])
    columns = ["Site", "User", label, *chance.sample(HEADINGS, chance.randrange(3))]
    chance.shuffle(columns)
    rows, marks = [columns], []
    for number in range(chance.randrange(2, 7)):
        if chance.random() < 0.25:
            rows.append([chance.choice(["Banking", "Work stuff", "Old, unused"])])
        value, mark = password(chance) if number else (f"Ferry{chance.randrange(99)}qz!", "qz!")
        known = {"Site": f"ferry{number}.example", "User": "anna", label: value}
        rows.append([known.get(name) or chance.choice(NOTES) for name in columns])
        marks.append(mark)
    return rows, marks


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def markdown(rows):
    lines = [
        "| " + " | ".join(" ".join(cell.replace("|", "\\|").split()) for cell in row) + " |"
        for row in rows
    ]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])


def html_table(rows):
    def cells(row):
        span = f' colspan="{len(rows[0])}"' if len(row) == 1 else ""
        texts = (html.escape(cell).replace("\n", "<br>") for cell in row)
        return "".join(f"<td{span}><p>{text}</p></td>" for text in texts)

    return "<table>" + "\n".join(f"<tr>{cells(row)}</tr>" for row in rows) + "</table>"


TEXT_FORMS = {
    "csv": delimited,
    "quoted": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL),
    "semicolons": lambda rows: delimited(rows, delimiter=";"),
    "tabs": lambda rows: delimited(rows, delimiter="\t"),
    "markdown": markdown,
    "imported": lambda rows: "\n".join(
        " | ".join(" ".join(c.split()) for c in row) for row in rows
    ),
    "html": html_table,
}


def _csv_export(header, column):
    def write(value):
        row = [value if name == column else "" for name in header.split(",")]
        row[0] = row[0] or "ferry"
        return delimited([header.split(","), row])

    return write


def _json_export(build):
    return lambda value: json.dumps(build(value), indent=2)


def _keepass(key, attribute):
    return lambda value: (
        "<KeePassFile><Entry>\n<String>\n\t<Key>Title</Key>\n\t<Value>ferry</Value>\n</String>\n"
        f"<String>\n\t<Key>{key}</Key>\n\t<Value{attribute}>{html.escape(value)}</Value>\n</String>"
        "\n</Entry></KeePassFile>"
    )


_BITWARDEN = (
    "folder,favorite,type,name,notes,fields,reprompt,login_uri,login_username,login_password"
)
EXPORTS = {
    "chrome.csv": _csv_export("name,url,username,password,note", "password"),
    "firefox.csv": _csv_export("url,username,password,httpRealm,formActionOrigin,guid", "password"),
    "safari.csv": _csv_export("Title,URL,Username,Password,Notes,OTPAuth", "Password"),
    "lastpass.csv": _csv_export("url,username,password,totp,extra,name,grouping,fav", "password"),
    "bitwarden.csv": _csv_export(f"{_BITWARDEN},login_totp", "login_password"),
    "keepass.csv": _csv_export("Account,Login Name,Password,Web Site,Comments", "Password"),
    "roboform.csv": _csv_export("Name,Url,MatchUrl,Login,Pwd,Note,Folder", "Pwd"),
    "bitwarden.json": _json_export(
        lambda value: {"items": [{
            "name": "ferry", "login": {"uris": [], "username": "anna", "password": value},
            "fields": [{"name": "spare", "value": value[::-1], "type": 1, "linkedId": None}],
        }]}
    ),
    "1password.json": _json_export(
        lambda value: {"title": "ferry", "loginFields": [
            {"value": value, "id": "", "name": "pw", "fieldType": "P", "designation": "password"}
        ], "passwordHistory": [{"value": value[::-1], "time": 1}]}
    ),
    "concealed.json": _json_export(lambda value: {"title": "ferry", "value": {"concealed": value}}),
    "keepass.xml": _keepass("Password", ""),
    "protected.xml": _keepass("Spare", ' ProtectInMemory="True"'),
    "keepass1.xml": lambda value: (
        "<pwlist><pwentry><title>ferry</title><username>anna</username>"
        f"<password>{html.escape(value)}</password></pwentry></pwlist>"
    ),
}  # fmt: skip
