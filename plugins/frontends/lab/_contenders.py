"""Turns `--ranker`, `--gate` and `--set` into the settings of each contender."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cortive_kit import Kit, KitError, PluginError, PluginInfo, UsageError

from ._bench import Bench

MEANING_RANKER = "hybrid"


@dataclass(frozen=True)
class Contender:
    """A ranker with its options, which are keyed by full path, such as `rankers.bm25.k1`."""

    label: str
    ranker: str
    options: Mapping[str, object]

    def tables(self, more: Mapping[str, object]) -> dict[str, Any]:
        """The options as `Kit.open` takes them."""
        tables: dict[str, Any] = {}
        for path, value in {**self.options, **more}.items():
            *names, key = path.split(".")
            table = tables
            for name in names:
                table = table.setdefault(name, {})
            table[key] = value
        return tables


def choose_rankers(kit: Kit, wanted: Sequence[str], meaning: bool) -> dict[str, str]:
    """The ranker of each label. With none named, all take part, `documented` first."""
    plugins = kit.plugins()
    if not wanted:
        names = [n for n in _active(plugins, "ranker") if meaning or n != MEANING_RANKER]
        wanted = sorted(names, key=lambda name: name != "documented") or ["documented"]
    if len(set(wanted)) < len(wanted):
        raise UsageError("The same --ranker is given twice. Vary one, as NAME:OPTION=VALUE.")
    return {label: _checked(plugins, "ranker", label.partition(":")[0]) for label in wanted}


def with_options(
    kit: Kit, rankers: Mapping[str, str], gates: Collection[str], assignments: Sequence[str]
) -> list[Contender]:
    """An option that reaches nothing is refused: it would pass for one that does not matter."""
    kit.plugins()  # Each plugin reads its table as it loads.
    tables = ("rewriters.", "retrievers.", "redactors.", *(f"gates.{gate}." for gate in gates))
    tables_in_play = (*tables, *(f"rankers.{ranker}." for ranker in rankers.values()))
    known = [path for path in kit.settings.describe() if path.startswith(tables_in_play)]
    shared = _options(assignments, rankers.values(), known)
    contenders = []
    for label, ranker in rankers.items():
        own = [part for part in label.partition(":")[2].split(",") if part]
        contenders.append(Contender(label, ranker, shared | _options(own, [ranker], known)))
    return contenders


def wanted_gate(kit: Kit, named: str | None, options: Sequence[str]) -> str:
    """The gate that is named, or set; or else the one whose option is varied; or else `auto`."""
    name = str(named or kit.settings["gate"])
    varied = re.search(r"\bgates\.([\w-]+)\.", " ".join(options))
    return varied[1] if varied and name == "auto" else name


def choose_gate(kit: Kit, name: str, own: Bench | None, meaning: bool) -> str:
    """`auto` is what the kit would choose: `evidence` with meaning, or on a library that it made.

    `own` is the user's library, where that is the one to be searched.
    """
    if name == "auto":
        name = _kits_choice(own) if own and not meaning else "evidence"
    return _checked(kit.plugins(), "gate", name)


def _kits_choice(own: Bench) -> str:
    with own.open(gate="auto") as kit:
        recall = kit.recall("which gate", explain=True)
    if "gate" not in recall.explain:
        raise KitError(f"Cannot tell which gate recall uses, so give --gate. {recall.reason}")
    return str(recall.explain["gate"])


def _active(plugins: Sequence[PluginInfo], kind: str) -> list[str]:
    return [row.name for row in plugins if (row.kind, row.state) == (kind, "active")]


def _checked(plugins: Sequence[PluginInfo], kind: str, name: str) -> str:
    """A search falls back from a broken plugin, which would here give it another's score."""
    rows = [row for row in plugins if (row.kind, row.name) == (kind, name)]
    if failed := [row.reason for row in rows if row.state == "failed"]:
        raise PluginError(f"The {kind} {name!r} failed to load: {failed[0]}")
    if name not in (active := _active(plugins, kind)):
        state = "disabled" if rows else "unknown"
        raise UsageError(f"The {kind} {name!r} is {state}. Valid choices: {', '.join(active)}.")
    return name


def _options(
    assignments: Sequence[str], rankers: Collection[str], known: Collection[str]
) -> dict[str, object]:
    options: dict[str, object] = {}
    for assignment in assignments:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not name or not equals:
            raise UsageError(f"Write an option as NAME=VALUE, not {assignment!r}.")
        meant = [name, f"rankers.{name}", *(f"rankers.{ranker}.{name}" for ranker in rankers)]
        paths = [path for path in meant if path in known]
        if not paths and name.startswith("meaning."):  # Read only once the model is wanted.
            paths = [name]
        if not paths:
            mine = ("gates.", *(f"rankers.{ranker}." for ranker in rankers))
            choices = [path.removeprefix("rankers.") for path in known if path.startswith(mine)]
            raise UsageError(
                f"Nothing reads the option {name!r}. Valid choices: {', '.join(choices) or 'none'}."
            )
        options |= dict.fromkeys(paths, value)
    return options
