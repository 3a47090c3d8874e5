"""The figures as tables of text, for the terminal and the report alike."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ._metrics import METRICS

_Figures = Mapping[str, Any]


class Table(NamedTuple):
    """The first row is the header."""

    caption: str
    rows: Sequence[Sequence[str]]


def blocks(reply: _Figures) -> list[_Figures]:
    return [*reply["sets"], *filter(None, [reply["mean"]])]


def ranking_table(block: _Figures) -> Table:
    first, *others = block["rankers"]
    header = ["ranker", "nDCG@10", "Recall@3", "MRR", "median ms", "p95 ms", "engine"]
    if others:
        header += ["nDCG@10 gain [95% CI]", "won/lost"]
    rows = [[*_scores(first), *["-"] * (2 if others else 0)]]
    rows += [[*_scores(row), *_comparison(row["versus_first"])] for row in others]
    sizes = f"{block['documents']:,} documents, {block['questions']:,} questions"
    return Table(f"{block['name']}: {sizes}", [header, *rows])


def recall_table(block: _Figures, prompts: int) -> Table:
    """A row for each ranker, or for each point of its curve with the one in use starred."""
    first = block["rankers"][0]["recall"]
    setting = (first["setting"] or "setting").rpartition(".")[2]
    rows = [["ranker", setting, "right capture attached", "everyday prompts with anything"]]
    for row in block["rankers"]:
        recall = row["recall"]
        for point in recall["curve"] or [recall]:
            star = "*" if len(recall["curve"]) > 1 and point["value"] == recall["value"] else ""
            value = "-" if point["value"] is None else f"{star}{point['value']:g}"
            shares = (f"{point[name]:.1%}" for name in ("right_attached", "everyday_attached"))
            rows.append([row["name"], value, *shares])
    caption = f"{block['name']}: recall with the gate {first['gate']}, {prompts:,} everyday prompts"
    return Table(caption, rows)


def as_text(reply: _Figures) -> str:
    tables = [ranking_table(block) for block in blocks(reply)]
    if prompts := reply["everyday_prompts"]:
        tables += [recall_table(block, prompts) for block in blocks(reply)]
    parts = ["\n".join(_lines(table)) for table in tables]
    return "\n\n".join([*parts, *(f"Note: {note}" for note in reply["notes"])])


def _lines(table: Table) -> Iterator[str]:
    yield table.caption
    first, *widths = (max(map(len, column)) for column in zip(*table.rows, strict=True))
    for name, *cells in table.rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])


def _scores(row: _Figures) -> list[str]:
    engines = row["engines"]
    counted = [name if len(engines) == 1 else f"{name} {n}" for name, n in engines.items()]
    times = (f"{row[name]:.1f}" for name in ("median_ms", "p95_ms"))
    return [row["name"], *(f"{row[m]:.3f}" for m in METRICS), *times, ", ".join(counted) or "-"]


def _comparison(versus: _Figures) -> list[str]:
    gain = versus["ndcg@10"]
    interval = "too few" if gain["low"] is None else f"{gain['low']:+.3f}, {gain['high']:+.3f}"
    return [f"{gain['mean']:+.3f} [{interval}]", f"{versus['won']}/{versus['lost']}"]
