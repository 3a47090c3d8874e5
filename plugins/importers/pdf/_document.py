"""Reads a PDF's pages, filled-in fields and comments."""

from __future__ import annotations

import contextlib
import ctypes
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import pypdfium2
from pypdfium2 import raw

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .._hyphens import BREAK, mend_hyphens
from .._ocr import Ocr
from .._titles import chosen

MAX_PAGES = 20_000
_DPI = 300
_MAX_SIDE_PIXELS = 6000
# A scan may carry a page number or a stamp as real text.
_STAMP_CHARACTERS = 120
_HYPHEN_CODE = 2
_DATE = re.compile(r"(?:D:)?(\d{8})(\d{6})?(Z|[+-]\d\d'?(?:\d\d)?)?")


def read(file: SourceFile, ocr: Ocr) -> Document:
    with contextlib.closing(_open(file)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise KitError(f"it has more than {MAX_PAGES:,} pages")
        pages, problem = [], ""
        for number in range(len(pdf)):
            file.tick()
            try:
                with contextlib.closing(pdf[number]) as page:
                    text, obstacle = _page_text(page, ocr)
            except pypdfium2.PdfiumError:
                text, obstacle = "", "it has damaged pages"
            pages.append(text)
            problem = obstacle or problem
        text = mend_hyphens("\n\n".join(filter(None, pages)))
        if not text:
            raise KitError(problem or "it holds no text")
        return Document(
            text,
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


def _page_text(page: Any, ocr: Ocr) -> tuple[str, str]:
    """The text, and why a part of it could not be read."""
    text = _typed_text(page.get_textpage()).replace("\r\n", "\n").strip()
    obstacle = ""
    if len(text) < _STAMP_CHARACTERS and _is_scanned(page, text):
        if ocr.obstacle:
            obstacle = f"it has scanned pages, and {ocr.obstacle}"
        else:
            scale = min(_DPI / 72, _MAX_SIDE_PIXELS / max(page.get_size()))
            try:
                seen = ocr.read(page.render(scale=scale, grayscale=True).to_pil(), _DPI)
            except KitError as error:
                seen, obstacle = "", str(error)
            text = "\n".join([seen, *(line for line in text.split("\n") if line not in seen)])
    return "\n".join([text, *_annotations(page)]).strip(), obstacle


def _typed_text(textpage: Any) -> str:
    text, count = str(textpage.get_text_range(errors="replace")), textpage.count_chars()
    if len(text) >= count:
        return text
    # PDFium leaves out NULs, which would glue the words on either side together.
    codes = (raw.FPDFText_GetUnicode(textpage, place) for place in range(count))
    text = "".join(BREAK if code == _HYPHEN_CODE else chr(min(code, 0x10FFFF)) for code in codes)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\0", " ")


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


def _annotations(page: Any) -> Iterator[str]:
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        try:
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            if kind == raw.FPDF_ANNOT_WIDGET:
                if (value := _string(annotation, b"V")) not in ("", "Off"):
                    label = _string(annotation, b"TU") or _string(annotation, b"T")
                    yield f"{label}: {value}" if label else value
            elif kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
                yield _string(annotation, b"Contents")
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def _string(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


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
