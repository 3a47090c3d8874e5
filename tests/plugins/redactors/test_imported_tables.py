"""From a file, through `add`, to every reply: no password of a table comes out."""

import email.message
import random

import pytest

from cortive_kit import Kit
from cortive_kit.text import HIDDEN
from support.tables import EXPORTS, TEXT_FORMS, html_table, password, table


def write_mail(path, rows):
    message = email.message.EmailMessage()
    message["Subject"], message["From"] = "Ferry club", "bo@example.com"
    message.set_content(f"<html><body>{html_table(rows)}</body></html>", subtype="html")
    path.write_bytes(bytes(message))


def write_word(path, rows):
    document = pytest.importorskip("docx").Document()
    grid = document.add_table(len(rows), len(rows[0]))
    for row, line in zip(rows, grid.rows, strict=True):
        if len(row) == 1:
            line.cells[0].merge(line.cells[-1])
        for text, cell in zip(row, line.cells, strict=False):
            cell.text = text
    document.save(path)


def write_pdf(path, rows):
    """Column by column, as some programs draw."""
    figure = pytest.importorskip("matplotlib.figure").Figure(figsize=(14, 8))
    for column in range(len(rows[0])):
        for line, row in enumerate(rows):
            text = " ".join("".join(row[column : column + 1]).split())[:30]
            figure.text(0.02 + column * 0.19, 0.9 - line * 0.03, text, parse_math=False)
    figure.savefig(path)


def text_writer(form):
    return lambda path, rows: path.write_text(form(rows), "utf-8")


WRITERS = {
    "csv": text_writer(TEXT_FORMS["semicolons"]),
    "tsv": text_writer(TEXT_FORMS["tabs"]),
    "txt": text_writer(TEXT_FORMS["csv"]),
    "md": text_writer(TEXT_FORMS["markdown"]),
    "html": text_writer(lambda rows: f"<h1>Ferry club</h1>{html_table(rows)}"),
    "eml": write_mail,
    "docx": write_word,
    "pdf": write_pdf,
}


def leaks(folder, marks):
    with Kit.open() as kit:
        kit.files.add(*folder.iterdir())
        kit.index()
        results = kit.search("*", limit=20)
        assert len(results) >= len(list(folder.iterdir()))
        replies = [results, kit.search("ferry anna", limit=20), kit.recall("my ferry notes")]
        for result in results:
            replies.append(page := kit.get(result.id))
            while page.next_offset:
                replies.append(page := kit.get(result.id, offset=page.next_offset))
        shown = str(replies).lower()
        assert HIDDEN in shown
        return [mark for mark in marks if mark in shown or mark[::-1] in shown]


@pytest.mark.thorough
@pytest.mark.parametrize("suffix", WRITERS)
def test_tables_in_files(tmp_path, suffix):
    (folder := tmp_path / "notes").mkdir()
    marks = []
    for seed in range(12):
        rows, own = table(random.Random(seed))
        WRITERS[suffix](folder / f"ferry{seed}.{suffix}", rows)
        marks += own
    assert leaks(folder, marks) == []


def test_exports_in_files(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    chance, marks = random.Random(0), []
    for name, export in EXPORTS.items():
        value, mark = password(chance)
        (folder / name).write_text(export(value), "utf-8")
        marks.append(mark)
    assert leaks(folder, marks) == []


@pytest.mark.thorough
def test_passwords_that_no_column_s_label_names(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    marks = [f"mq7{number}" for number in range(5)]
    one, two, three, four, five = (f"Gl4cier-{mark.title()}" for mark in marks)
    write_word(
        folder / "a.docx", [["Site", "Login details"], ["Ferry", f"anna@example.com\n{one}"]]
    )
    write_pdf(folder / "b.pdf", [["User:", "anna"], ["Password:", two], ["Club:", "ferry"]])
    (folder / "c.csv").write_text(f"ferry.example,anna@example.com,{three}\n")
    (folder / "d.eml").write_text(
        f"From: bo@example.com\nSubject: Password for the mortgage paperwork\n\n{four}\n\nBo\n"
    )
    (folder / "e.html").write_text(f"<h1>Ferry</h1><dl><dt>Password</dt><dd>{five}</dd></dl>")
    assert leaks(folder, marks) == []
