"""The figures as tables of text, for the terminal and the report alike."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ._metrics import METRICS
from ._trials import MISSES

_Figures = Mapping[str, Any]
_SHARES = {
    "right_attached": "right capture attached",
    "answer_in_block": "answer in the block",
    "answer_in_search": "in the search reply",
    "everyday_attached": "everyday prompts with anything",
}
_EARLIER = {None: "", False: "without earlier", True: "with earlier"}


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


def recall_tables(block: _Figures) -> Iterator[Table]:
    """The whole, then its groups of questions and its files of prompts, if it has several."""
    name, first = block["name"], block["rankers"][0]["recall"]
    if not first:
        return
    prompts = block["everyday_prompts"]
    start = ["ranker", (first["setting"] or "setting").rpartition(".")[2]]
    points = list(_points(block))
    keys = [key for key in _SHARES if first.get(key) is not None]
    misses = MISSES if "misses" in first else ()
    rows = [[*cells, *_shares(point, keys), *_misses(point, misses)] for cells, point in points]
    against = f", {prompts:,} everyday prompts" if prompts else ""
    caption = f"{name}: recall with the gate {first['gate']}{against}"
    yield Table(caption, [[*start, *(_SHARES[key] for key in keys), *misses], *rows])
    if "groups" in first:
        keys = [key for key in keys if key != "everyday_attached"]
        rows = [
            [
                *cells,
                _group_name(group),
                f"{group['questions']:,}",
                *_shares(group, keys),
                *_misses(group, misses),
            ]
            for cells, point in points
            for group in point["groups"]
        ]
        header = [*start, "group", "questions", *(_SHARES[key] for key in keys), *misses]
        yield Table(f"{name}: recall by group", [header, *rows])
    if "prompt_files" in first:
        rows = [
            [*cells, file["name"], f"{file['prompts']:,}", *_shares(file, ["attached"])]
            for cells, point in points
            for file in point["prompt_files"]
        ]
        header = [*start, "file or kind", "prompts", "anything attached"]
        yield Table(f"{name}: recall by file of prompts", [header, *rows])


def as_text(reply: _Figures) -> str:
    tables = [ranking_table(block) for block in blocks(reply)]
    for block in blocks(reply):
        tables += recall_tables(block)
    parts = ["\n".join(_lines(table)) for table in tables]
    return "\n\n".join([*parts, *(f"Note: {note}" for note in reply["notes"])])


def _points(block: _Figures) -> Iterator[tuple[list[str], _Figures]]:
    """Each ranker, or each point of its curve with the one in use starred."""
    for row in block["rankers"]:
        recall = row["recall"]
        for point in recall["curve"] or [recall]:
            star = "*" if len(recall["curve"]) > 1 and point["value"] == recall["value"] else ""
            value = "-" if point["value"] is None else f"{star}{point['value']:g}"
            yield [row["name"], value], point


def _shares(figures: _Figures, keys: Sequence[str]) -> list[str]:
    return [f"{figures[key]:.1%}" if key in figures else "-" for key in keys]


def _misses(figures: _Figures, reasons: Sequence[str]) -> list[str]:
    return [str(len(figures["misses"][why])) if "misses" in figures else "-" for why in reasons]


def _group_name(group: _Figures) -> str:
    return ", ".join(filter(None, [group["set"], group.get("kind"), _EARLIER[group["earlier"]]]))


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
