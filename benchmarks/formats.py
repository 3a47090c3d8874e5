"""How fast each document format is read: `python benchmarks/formats.py [SUFFIX...]`.

One side is the importer's `read`. The other is the plainest loop that gets the same file's text out
of a library, with no headings, rows or numbering. Both run in this process, after their imports,
and the figure is the least processor time of several turns.

The files are a report of about 40 pages with lists and tables, 60 slides, and a sheet of 3,000
rows. LibreOffice saves them in each format, so `soffice` must be on the PATH.
"""

import json
import subprocess
import sys
import tempfile
import time
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import docx
import openpyxl
import pptx
import pypdfium2
import trafilatura
import xlrd
from _measure import report
from files import sentence
from lxml import etree
from striprtf.striprtf import rtf_to_text

from cortive_kit import Kit
from cortive_kit.files import SourceFile

SAVED_AS = {
    "report.docx": ("docx", "odt", "rtf", "pdf", "epub", "html"),
    "talk.pptx": ("pptx", "odp"),
    "sums.xlsx": ("xlsx", "ods", "xls"),
}


def write_report(file):
    document = docx.Document()
    for chapter in range(40):
        document.add_heading(sentence(4), 1)
        for _ in range(6):
            paragraph = document.add_paragraph(f"{sentence(30)}. ")
            paragraph.add_run(sentence(2)).italic = True
            paragraph.add_run(f" {sentence(30)}.")
        for _ in range(3):
            document.add_paragraph(sentence(8), "List Number")
        if chapter % 4 == 0:
            for row in document.add_table(8, 4).rows:
                for cell in row.cells:
                    cell.text = sentence(2)
    document.save(file)


def write_talk(file):
    deck = pptx.Presentation()
    for _ in range(60):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = sentence(4)
        slide.placeholders[1].text = "\n".join(sentence(8) for _ in range(5))
        slide.notes_slide.notes_text_frame.text = sentence(50)
    deck.save(file)


def write_sums(file):
    book = openpyxl.Workbook()
    for number in range(3000):
        book.active.append([number, sentence(1), sentence(6), number / 8, sentence(2)])
    book.save(file)


def write_json(folder):
    result = {"data": {"image/png": "iVBORw0KGgo" * 3000, "text/plain": [sentence(9)]}}
    cells, nodes = [], []
    for number in range(100):
        text = f"## {sentence(3)}\n{sentence(60)}"
        cells.append({"cell_type": "markdown", "source": text.splitlines(True)})
        code = [f"{sentence(6)}\n" for _ in range(10)]
        cells.append({"cell_type": "code", "source": code, "outputs": [result] * (number % 4 == 0)})
        nodes.append({"id": str(number), "type": "text", "text": text, "x": 0, "y": number})
    (folder / "notes.ipynb").write_text(json.dumps({"cells": cells}, indent=1))
    (folder / "notes.canvas").write_text(json.dumps({"nodes": nodes}, indent=1))


def bare_word(file):
    document = docx.Document(file)
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
    return [each.text for each in (*document.paragraphs, *cells)]


def bare_powerpoint(file):
    slides = pptx.Presentation(file).slides
    shapes = [shape for slide in slides for shape in (*slide.shapes, *slide.notes_slide.shapes)]
    return [shape.text_frame.text for shape in shapes if shape.has_text_frame]


def bare_cells(rows):
    return ["\t".join(map(str, row)) for row in rows]


def bare_excel(file):
    book = openpyxl.load_workbook(file, read_only=True, data_only=True)
    return bare_cells(row for sheet in book for row in sheet.values)


def bare_old_excel(file):
    sheets = xlrd.open_workbook(file).sheets()
    return bare_cells(sheet.row_values(n) for sheet in sheets for n in range(sheet.nrows))


def bare_opendocument(file):
    with zipfile.ZipFile(file) as package:
        parts = [etree.fromstring(package.read(name)) for name in ("content.xml", "styles.xml")]
    return ["".join(each.itertext()) for part in parts for each in part.iter("{*}p", "{*}h")]


def bare_book(file):
    parser, texts = HTMLParser(), []
    parser.handle_data = texts.append
    with zipfile.ZipFile(file) as package:
        for name in package.namelist():
            if name.endswith("html"):
                parser.feed(package.read(name).decode())
    return texts


def bare_pdf(file):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file)]


PEERS = {
    ".pdf": ("pypdfium2", bare_pdf),
    ".docx": ("python-docx", bare_word),
    ".html": ("trafilatura", lambda file: trafilatura.extract(file.read_text("utf-8"))),
    ".pptx": ("python-pptx", bare_powerpoint),
    ".xlsx": ("openpyxl", bare_excel),
    ".xls": ("xlrd", bare_old_excel),
    ".odt": ("lxml", bare_opendocument),
    ".ods": ("lxml", bare_opendocument),
    ".odp": ("lxml", bare_opendocument),
    ".epub": ("html.parser", bare_book),
    ".rtf": ("striprtf", lambda file: rtf_to_text(file.read_text("latin-1"))),
    ".ipynb": ("json", lambda file: json.loads(file.read_bytes())),
    ".canvas": ("json", lambda file: json.loads(file.read_bytes())),
}


def write_all(folder):
    saved = folder / "saved"
    saved.mkdir()
    write_json(saved)
    writers = (write_report, write_talk, write_sums)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    for write, (name, formats) in zip(writers, SAVED_AS.items(), strict=True):
        write(folder / name)
        for each in formats:
            command = ["soffice", profile, "--headless", "--convert-to", each, "--outdir", saved]
            subprocess.run([*command, folder / name], check=True, capture_output=True)
    return saved


def processor_seconds(action, file):
    start = time.process_time()
    assert action(file)
    return time.process_time() - start


def compare(folder, suffixes):
    with Kit.open() as kit:
        importers = [each for each in kit.files.importers() if each.name != "bookmarks"]
    for suffix in suffixes or PEERS:
        (file,) = folder.glob(f"*{suffix}")
        importer = next(each for each in importers if suffix in each.suffixes)
        library, bare = PEERS[suffix]
        sides = (lambda file, read=importer.read: read(SourceFile(file)).text, bare)
        turns = [[processor_seconds(side, file) for side in sides] for _ in range(7)]
        report(f"read {suffix} / bare {library}", *map(min, zip(*turns, strict=True)), 1.5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(write_all(Path(scratch)), sys.argv[1:])
