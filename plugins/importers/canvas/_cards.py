"""Reads a JSON Canvas: cards from the top, under their groups' labels, and labelled arrows."""

from __future__ import annotations

from typing import Any

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks
from .._blobs import without_blobs
from .._blocks import Block
from .._json_notes import load, markdown

MAX_GROUPS = 1000

Node = dict[str, Any]


def read(file: SourceFile) -> Document:
    canvas = load(file, "a canvas")
    nodes = sorted(canvas.get("nodes") or (), key=lambda node: (node.get("y", 0), node.get("x", 0)))
    groups = [node for node in nodes if node.get("type") == "group" and node.get("label")]
    if len(groups) > MAX_GROUPS:
        raise KitError(f"it has more than {MAX_GROUPS:,} groups")
    smallest_first = sorted(
        groups, key=lambda group: group.get("width", 0) * group.get("height", 0)
    )
    loose: list[Block] = []
    grouped = {id(group): _blocks.heading(group["label"], 1) for group in groups}
    for node in nodes:
        if text := _text(node):
            group = next((group for group in smallest_first if _holds(group, node)), None)
            cards = markdown(text)
            if group:
                grouped[id(group)] += [
                    b._replace(level=b.level + 1) if b.level else b for b in cards
                ]
            else:
                loose += cards
    names = {node.get("id"): _name(node) for node in nodes}
    for edge in canvas.get("edges") or ():
        if label := edge.get("label"):
            start, end = (names.get(edge.get(side), "") for side in ("fromNode", "toNode"))
            loose += _blocks.paragraph(" → ".join(filter(None, (start, label, end))))
    return _blocks.compose(loose + [block for blocks in grouped.values() for block in blocks])


def _text(node: Node) -> str:
    return str(node.get("text") or node.get("file") or node.get("url") or "")


def _name(node: Node) -> str:
    """A card's heading, or a group's label. Other text is not said twice: it may be a secret,
    which the redactors would not know without the lines around it."""
    first = without_blobs(_text(node)).partition("\n")[0]
    return (
        first.lstrip("# ")
        if first.startswith("#")
        else str(node.get("label") or node.get("file") or "")
    )


def _holds(group: Node, node: Node) -> bool:
    return all(
        0 <= node.get(place, 0) - group.get(place, 0) < group.get(size, 0)
        for place, size in (("x", "width"), ("y", "height"))
    )
