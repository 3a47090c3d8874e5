"""Draws the recall trade-off. This is the one module that needs the `lab` extra."""

from __future__ import annotations

import base64
import io
from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

_MARKERS = "osD^v"


def draw(block: Mapping[str, Any]) -> str:
    """An image element with a line for each ranker, and a ring around the setting in use."""
    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for at, row in enumerate(block["rankers"]):
        recall = row["recall"]
        points = [(p["everyday_attached"], p["right_attached"]) for p in recall["curve"]]
        (line,) = axes.plot(
            *zip(*points, strict=True),
            marker=_MARKERS[at % len(_MARKERS)],
            markersize=4,
            label=row["name"].replace("$", r"\$"),
            clip_on=False,
        )
        in_use = recall["everyday_attached"], recall["right_attached"]
        axes.scatter(*in_use, s=140, facecolor="none", edgecolor=line.get_color(), clip_on=False)
    axes.set_xlim(0, min(max(axes.get_xlim()[1], 0.05), 1))
    axes.set_ylim(0, 1)
    axes.set_xlabel("Everyday prompts with anything attached")
    axes.set_ylabel("Questions with the right capture attached")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside right upper", frameon=False)
    image = io.BytesIO()
    figure.savefig(image, format="svg", metadata={"Date": None})
    source = f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
    return f'<img alt="The recall trade-off of each ranker" src="{source}">'
