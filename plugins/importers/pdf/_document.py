"""Reads a PDF's pages, filled-in fields and comments.

PDFium gives letters in the order in which they were drawn. They become pieces of lines, the pieces
are sorted into columns of rows, and the rows become tables and paragraphs.
"""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import pypdfium2
from pypdfium2 import raw

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .._blocks import Block, compose_pages, paragraph
from .._hyphens import BREAK, join_broken_words, mend_hyphens
from .._ocr import Ocr
from .._titles import chosen
from ._annotations import fields_and_comments
from ._columns import Row, columns
from ._letters import Letters
from ._paragraphs import paragraphs, rejoined, title_key
from ._pieces import pieces_of
from ._tables import split_at_tables, table

MAX_PAGES = 20_000
_DPI = 300
_MAX_SIDE_PIXELS = 6000
# A scan may carry a page number or a stamp as real text.
_STAMP_CHARACTERS = 120
_MAX_OUTLINE = 20_000
_DATE = re.compile(r"(?:D:)?(\d{8})(\d{6})?(Z|[+-]\d\d'?(?:\d\d)?)?")


def read(file: SourceFile, ocr: Ocr) -> Document:
    with contextlib.closing(_open(file)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise KitError(f"it has more than {MAX_PAGES:,} pages")
        pdf.init_forms()
        outline = _outline(pdf)
        pages, problem = [], ""
        for number in range(len(pdf)):
            file.tick()
            try:
                with contextlib.closing(pdf[number]) as page:
                    blocks, obstacle = _page(page, outline.get(number, {}), ocr)
            except pypdfium2.PdfiumError:
                blocks, obstacle = [], "it has damaged pages"
            pages.append(blocks)
            problem = obstacle or problem
        if not any(pages):
            raise KitError(problem or "it holds no text")
        return compose_pages(
            _mended(pages),
            title=chosen(_metadata(pdf, "Title")),
            date=_date(_metadata(pdf, "CreationDate")),
            warning=problem and f"Only a part of {file.path} was read: {problem}.",
        )


def _open(file: SourceFile) -> Any:
    try:
        # A stream serves any file name, which PDFium's own opening does not.
        return pypdfium2.PdfDocument(file.path.open("rb"), autoclose=True)
    except pypdfium2.PdfiumError:
        locked = raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        reason = "it is encrypted with a password" if locked else "it is damaged, or not a PDF"
        raise KitError(reason) from None


def _outline(pdf: Any) -> dict[int, dict[str, int]]:
    """For each page, the level of each title that the outline points to there."""
    titles: dict[int, dict[str, int]] = {}
    with contextlib.suppress(pypdfium2.PdfiumError, UnicodeError):
        for entry in itertools.islice(pdf.get_toc(), _MAX_OUTLINE):
            if (target := entry.get_dest()) and (key := title_key(entry.get_title())):
                titles.setdefault(target.get_index(), {}).setdefault(key, entry.level + 1)
    return titles


def _page(page: Any, titles: dict[str, int], ocr: Ocr) -> tuple[list[Block], str]:
    """The content, and why a part of it could not be read."""
    letters = Letters(page.get_textpage())
    pieces, slanted = pieces_of(letters)
    blocks = rejoined(block for column in columns(pieces) for block in _column(column, titles))
    blocks += paragraph("\n".join(slanted))
    obstacle = ""
    typed = letters.text.strip()
    if len(typed) < _STAMP_CHARACTERS and _is_scanned(page, typed):
        seen, obstacle = _scanned_text(page, ocr)
        blocks = paragraph(mend_hyphens(seen)) + [
            block for block in blocks if block.text not in seen
        ]
    return blocks + fields_and_comments(page, pieces), obstacle


def _column(rows: list[Row], titles: dict[str, int]) -> Iterator[Block]:
    for is_table, part in split_at_tables(rows, titles):
        yield from table(part) if is_table else paragraphs(part, titles)


def _scanned_text(page: Any, ocr: Ocr) -> tuple[str, str]:
    if ocr.obstacle:
        return "", f"it has scanned pages, and {ocr.obstacle}"
    scale = min(_DPI / 72, _MAX_SIDE_PIXELS / max(page.get_size()))
    try:
        return ocr.read(page.render(scale=scale, grayscale=True).to_pil(), _DPI), ""
    except KitError as error:
        return "", str(error)


def _mended(pages: list[list[Block]]) -> list[list[Block]]:
    """Whether a broken word keeps its hyphen depends on how the whole document spells it."""
    whole = "\f".join(block.text.replace("\f", " ") for page in pages for block in page)
    if BREAK not in whole:
        return pages
    texts = iter(join_broken_words(whole).split("\f"))
    return [[Block(next(texts), block.kind, block.level) for block in page] for page in pages]


def _is_scanned(page: Any, text: str) -> bool:
    if not text:
        # Letters that were turned into outlines need OCR as well.
        return bool(raw.FPDFPage_CountObjects(page))
    width, height = page.get_size()
    covered = 0.0
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        matrix = image.get_matrix()
        covered += abs(matrix.a * matrix.d - matrix.b * matrix.c)
    return bool(covered > width * height / 3)


def _metadata(pdf: Any, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeError:
        return ""


def _date(text: str) -> datetime | None:
    if found := _DATE.match(text):
        zone = (found[3] or "").replace("'", "")
        with contextlib.suppress(ValueError):
            return datetime.fromisoformat(f"{found[1]}T{found[2] or '120000'}{zone}")
    return None
