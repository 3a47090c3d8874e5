"""A page's filled-in fields, each with its label, and its comments."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable
from typing import Any

from pypdfium2 import raw

from .._blocks import Block, field, paragraph
from ._pieces import Piece

_AUTOMATIC_NAME = re.compile(r"(?:.*\.)?(?:text|field|untitled|box|f|[\W\d_])*", re.IGNORECASE)
_MAX_LABEL = 80


def fields_and_comments(page: Any, pieces: list[Piece]) -> list[Block]:
    blocks = []
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        try:
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            if kind == raw.FPDF_ANNOT_WIDGET:
                blocks += _field(annotation, page.pdf.formenv, pieces)
            elif kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
                blocks += paragraph(_string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"))
        finally:
            raw.FPDFPage_CloseAnnot(annotation)
    return blocks


def _field(widget: Any, form: Any, pieces: list[Piece]) -> list[Block]:
    def entry(key: bytes, inherited: Callable[..., int]) -> str:
        own = _string(raw.FPDFAnnot_GetStringValue, widget, key)
        return own or (_string(inherited, form, widget) if form else "")

    value = entry(b"V", raw.FPDFAnnot_GetFormFieldValue)
    state = _string(raw.FPDFAnnot_GetStringValue, widget, b"AS")
    if value in ("", "Off") or state == "Off":
        return []
    name = entry(b"T", raw.FPDFAnnot_GetFormFieldName)
    label = entry(b"TU", raw.FPDFAnnot_GetFormFieldAlternateName)
    # What stands beside a box to tick is as often the answer as the question.
    if not label and not state:
        beside, above = _printed_labels(widget, pieces)
        label = beside or (above if _AUTOMATIC_NAME.fullmatch(name[-_MAX_LABEL:]) else "")
    return field(label or name, paragraph(value))


def _printed_labels(widget: Any, pieces: list[Piece]) -> tuple[str, str]:
    """The nearest short text to the left of the field, and that just above it."""
    box = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(widget, box)
    top, bottom = sorted((-box.top, -box.bottom))
    short = [piece for piece in pieces if len(piece.text.rstrip(" ._")) <= _MAX_LABEL]
    beside = [(p.left, p.text) for p in short if top < p.y < bottom and p.left < box.left]
    above = [
        (p.y, p.text)
        for p in short
        if 0 < top - p.y < 2 * p.height and p.left < box.right and p.right > box.left
    ]
    left, over = (max(found, default=(0, ""))[1].rstrip(" ._") for found in (beside, above))
    return left, over


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (size // 2))()
    getter(*arguments, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")
