"""Small documents that are put together by hand, for what no sample from a real program holds."""

import io
import zipfile

from cortive_kit import Settings
from cortive_kit._contract.registry import Registry
from cortive_kit.files import SourceFile

_IMPORTERS = Registry(Settings({}, {}), ()).all("importer").values()


def read(file):
    (importer,) = (each for each in _IMPORTERS if file.suffix in each.suffixes)
    return importer.read(SourceFile(file))


def lines(document):
    return [line for line in document.text.split("\n") if line]


def headings(document):
    return [(document.text[at:].partition("\n")[0], level) for at, level in document.headings]


def pages(document):
    ends = [*document.pages[1:], None]
    return [document.text[a:b].strip() for a, b in zip(document.pages, ends, strict=True)]


def zipped(parts, base=None):
    """A package of these parts, or the file `base` with them changed. None takes a part out."""
    if base:
        with zipfile.ZipFile(base) as package:
            parts = {name: package.read(name) for name in package.namelist()} | parts
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in parts.items():
            if data is not None:
                package.writestr(name, data)
    return buffer.getvalue()


def drawn(*texts):
    """PDF instructions that draw each (x, y, text) in turn."""
    return "\n".join(f"BT/F 10 Tf {x} {y} Td({text})Tj ET" for x, y, text in texts)


def pdf(*contents, page="", catalog="", objects=""):
    """A PDF with a page for each of `contents`. Object numbers from 90 are free for `objects`."""
    font = "/Type/Font/Subtype/Type1/BaseFont/Helvetica"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(contents)))
    text = f"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R{catalog}>>endobj\n"
    text += f"2 0 obj<</Type/Pages/Count {len(contents)}/Kids[{kids}]>>endobj\n"
    for n, content in enumerate(contents):
        text += (
            f"{3 + 2 * n} 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{page}"
            f"/Contents {4 + 2 * n} 0 R/Resources<</Font<</F<<{font}/Encoding/WinAnsiEncoding>>>>>>"
            f">>endobj\n{4 + 2 * n} 0 obj<<>>stream\n{content}\nendstream endobj\n"
        )
    return f"{text}{objects}\ntrailer<</Root 1 0 R>>".encode("cp1252")
