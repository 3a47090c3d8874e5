"""One self-contained HTML page: the tables, the recall curves, and the questions won and lost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib import resources
from pathlib import Path
from string import Template
from typing import Any

from cortive_kit import Kit
from cortive_kit.storage import write_file

from ._metrics import first_right, ndcg
from ._summary import Outcome
from ._tables import Table, blocks, ranking_table, recall_tables

_MOST_QUESTIONS = 50
_MOST_CHARACTERS = 300


def write_report(file: Path, reply: Mapping[str, Any], outcomes: Sequence[Outcome]) -> None:
    page = Template(resources.files(__package__).joinpath("report.html").read_text("utf-8"))
    text = page.substitute(
        title=escape(", ".join(row["name"] for row in reply["sets"][0]["rankers"])),
        notes="".join(f'<p class="note">{escape(note)}</p>' for note in reply["notes"]),
        ranking="\n".join(_table(ranking_table(block)) for block in blocks(reply)),
        recall="\n".join(_recall(reply)),
        questions="\n".join(part for outcome in outcomes for part in _won_and_lost(outcome))
        or "<p>Name two rankers or more to see where they differ.</p>",
    )
    write_file(file, text.encode(errors="replace"))


def _table(table: Table, style: str = "figures") -> str:
    header, *rows = table.rows
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
    body = ("".join(f'<td dir="auto">{escape(cell)}</td>' for cell in row) for row in rows)
    return (
        f'<div class="scroll"><table class="{style}"><caption>{escape(table.caption)}</caption>\n'
        f"<thead><tr>{head}</tr></thead><tbody>\n"
        + "".join(f"<tr>{cells}</tr>\n" for cells in body)
        + "</tbody></table></div>"
    )


def _recall(reply: Mapping[str, Any]) -> Iterator[str]:
    if not reply["everyday_prompts"]:
        yield "<p>Add <code>--everyday FILE</code> to draw the trade-off of recall.</p>"
    for block in blocks(reply):
        for at, table in enumerate(recall_tables(block)):
            yield _plot(block, table) if block["everyday_prompts"] and at == 0 else _table(table)


def _plot(block: Mapping[str, Any], table: Table) -> str:
    try:
        from ._curve import draw
    except ImportError:
        note = '<p class="note">The plot needs the lab extra: cortive-kit[lab]</p>'
        return f"{note}\n{_table(table)}"
    return (
        f"<figure>{draw(block)}<figcaption>{escape(table.caption)}</figcaption></figure>\n"
        f"<details><summary>The curve's figures</summary>{_table(table)}</details>"
    )


def _won_and_lost(outcome: Outcome) -> Iterator[str]:
    first = outcome.trials[0].label
    with outcome.bench.open() as kit:
        for at, trial in enumerate(outcome.trials[1:], 1):
            yield f"<h3>{escape(f'{outcome.data.name}: {trial.label} against {first}')}</h3>"
            gains = outcome.gains(at, "ndcg@10")
            order = sorted(range(len(gains)), key=lambda question: -abs(gains[question]))
            for winner, loser, sign in ((at, 0, 1), (0, at, -1)):
                won = [question for question in order if gains[question] * sign > 0]
                summary = escape(f"{outcome.trials[winner].label} won {len(won)}")
                table = _table(_wins(kit, outcome, winner, loser, won), "questions") if won else ""
                yield f"<details open><summary>{summary}</summary>{table}</details>"


def _wins(kit: Kit, outcome: Outcome, winner: int, loser: int, won: Sequence[int]) -> Table:
    trials = outcome.trials[winner], outcome.trials[loser]
    rows = [["question", *(trial.label for trial in trials)]]
    for at in won[:_MOST_QUESTIONS]:
        question = outcome.data.questions[at]
        cells = [_shorten(kit.redact(kit.mask(question.text)))]
        for search in (trial.searches[at] for trial in trials):
            place = first_right(search.ranking, question.grades)
            top = f"\nfirst: {_shorten(search.top_title)}" if search.top_title else ""
            verdict = f"right at {place}" if place else "missed"
            cells.append(f"{ndcg(search.ranking, question.grades):.2f}, {verdict}{top}")
        rows.append(cells)
    cut = f"The {_MOST_QUESTIONS} largest gains" if len(won) > _MOST_QUESTIONS else ""
    return Table(cut, rows)


def _shorten(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _MOST_CHARACTERS else f"{line[:_MOST_CHARACTERS]}…"
