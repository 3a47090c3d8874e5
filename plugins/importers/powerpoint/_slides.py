"""Reads each slide as a page: its title, text, tables, charts, diagrams, notes and comments."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pptx.package import Package

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks, _package, _scripts
from .._blocks import Block, Kind
from .._elements import Element, local_name
from .._equations import office_math
from .._numerals import numeral

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "dt", "sldImg", "hdr")
_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


def read(file: SourceFile) -> Document:
    with _package.opened(file, "a PowerPoint file") as package, file.path.open("rb") as stream:
        # `pptx.Presentation` would refuse slide shows and templates.
        deck = getattr(Package.open(stream).main_document_part, "presentation", None)
        if deck is None:
            raise KitError("it is not a PowerPoint file: it has no slides inside")
        slides = []
        for slide in deck.slides:
            file.tick()
            slides.append(_slide(slide))
        title = _blocks.opening_heading(slides[0]) if slides else ""
        fields = _package.properties(package, "docProps/core.xml", title)
        return _blocks.compose_pages(slides, **fields)


def _slide(slide: Any) -> list[Block]:
    blocks = sorted(_shapes(slide.element), key=lambda block: not block.level)
    comments = []
    for link in slide.part.rels.values():
        kind = link.reltype.rpartition("/")[2]
        if link.is_external or kind not in ("chart", "diagramData", "comments"):
            continue
        part = _package.parse(link.target_part.blob)
        if kind == "chart":
            blocks += _chart(part)
        elif kind == "diagramData":
            blocks += _paragraphs(part)
        else:
            comments += _paragraphs(part)
            comments += [Block(text.text) for text in part.iter("{*}text") if text.text]
    if slide.has_notes_slide and (notes := list(_shapes(slide.notes_slide.element))):
        blocks += [Block("Notes:"), *notes]
    return blocks + comments


def _shapes(element: Element) -> Iterator[Block]:
    for child in element:
        name = local_name(child)
        if name == "sp":
            placeholder = child.find("{*}nvSpPr/{*}nvPr/{*}ph")
            role = "" if placeholder is None else placeholder.get("type")
            if role in _TITLES:
                yield from _blocks.heading(_blocks.text_of(_paragraphs(child)), 1)
            elif role not in _FURNITURE:
                yield from _paragraphs(child)
        elif name == "tbl":
            # A merged cell is followed by empty ones in the file already.
            rows = (row.iterchildren("{*}tc") for row in child.iterchildren("{*}tr"))
            yield from _blocks.table([[_paragraphs(cell) for cell in row] for row in rows])
        elif name != "Fallback":  # A picture of a shape, for older programs.
            yield from _shapes(child)


def _paragraphs(element: Element) -> list[Block]:
    blocks = []
    counts: dict[int, int] = {}
    for paragraph in element.iter("{*}p"):
        text, depth, numbering = "", 0, None
        for child in paragraph:
            if local_name(child) == "pPr":
                depth, numbering = int(child.get("lvl", 0)), child.find("{*}buAutoNum")
            else:
                text += _run(child)
        if not (text := _scripts.settle(text).strip()):
            continue
        counts = {level: count for level, count in counts.items() if level <= depth}
        if numbering is None:
            counts.pop(depth, None)
            blocks.append(Block(text))
        else:
            counts[depth] = counts.get(depth, int(numbering.get("startAt", 1)) - 1) + 1
            style = numbering.get("type", "")
            number = numeral(counts[depth], _NUMERALS.get(style[:7], ""))
            blocks.append(Block(f"{number}{')' if 'Paren' in style else '.'} {text}", Kind.ITEM))
    return blocks


def _run(run: Element) -> str:
    name = local_name(run)
    if name == "br":
        return "\n"
    if name == "m":
        return office_math(run)
    text, baseline = "", ""
    for child in run:
        if child.tag.endswith("}t"):
            text = child.text or ""
        elif child.tag.endswith("}rPr"):
            baseline = child.get("baseline", "").strip("0%")
    if baseline:
        return _scripts.lowered(text) if baseline.startswith("-") else _scripts.raised(text)
    return text


def _chart(chart: Element) -> list[Block]:
    """Its titles, and its figures as a table with a row for each series."""
    rows: list[list[str]] = []
    for series in chart.iter("{*}ser"):
        if not rows:
            rows.append(["", *_points(series, "cat")])
        rows.append([" ".join(_points(series, "tx")), *_points(series, "val")])
    return _paragraphs(chart) + _blocks.grid(rows)


def _points(series: Element, name: str) -> list[str]:
    values = {
        int(point.get("idx", 0)): point.findtext("{*}v", "")
        for point in series.iterfind(f"{{*}}{name}//{{*}}pt")
    }
    count = max(values, default=-1) + 1
    _blocks.check_cells(count)
    return [values.get(place, "") for place in range(count)]
