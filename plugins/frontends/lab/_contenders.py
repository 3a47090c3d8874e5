"""Turns `--ranker` and its like, `--gate` and `--set` into the settings of each contender."""

from __future__ import annotations

import itertools
import re
from argparse import Namespace
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cortive_kit import Kit, KitError, PluginError, PluginInfo, UsageError
from cortive_kit.text import did_you_mean

from ._bench import Bench

_KINDS = ("retriever", "embedder", "ranker", "reranker")
# All the installed plugins of these kinds run, so to choose some is to disable the others.
_RUN_TOGETHER = ("retriever", "reranker")
_RUN_ON_MODELS = ("retriever.meaning", "reranker.cross_encoder")
_WORD_ENGINES = ("fts5", "tantivy")
_NEED_MEANING = {"ranker.hybrid", *_RUN_ON_MODELS}
_OWN_TABLES = {"embedder.onnx": "meaning"}
_SHAPE_AN_INDEX = ("retrievers.", "embedders.", "meaning.", "redactors.")


class Choice(NamedTuple):
    """One `--ranker` or the like. Its `label` is as typed, with its options."""

    kind: str
    label: str
    names: Sequence[str]

    @property
    def plugins(self) -> list[str]:
        return [f"{self.kind}.{name}" for name in self.names]

    @property
    def tables(self) -> list[str]:
        return [_OWN_TABLES.get(each, each.replace(".", "s.", 1)) for each in self.plugins]


Field = Mapping[str, Sequence[Choice]]


@dataclass(frozen=True)
class Contender:
    """A row of the table. Its options are keyed by full path, such as `rankers.bm25.near`.

    `plugins` are those being scored. Rows of one `variant` can share their indexes and vectors.
    """

    label: str
    plugins: Collection[str]
    settings: Mapping[str, Any]
    options: Mapping[str, object]
    variant: Sequence[object]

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


def choose_field(kit: Kit, args: Namespace) -> tuple[Field, bool]:
    """The choices of each kind that is compared, and whether the documents must be embedded."""
    plugins = kit.plugins()
    field = {kind: _choices(plugins, kind, getattr(args, kind)) for kind in _KINDS}
    named = {name for choices in field.values() for choice in choices for name in choice.plugins}
    meaning = bool(args.meaning or args.embedder or named & _NEED_MEANING)
    if not any(field.values()):
        names = [n for n in _active(plugins, "ranker") if meaning or n != "hybrid"]
        wanted = sorted(names, key=lambda name: name != "documented") or ["documented"]
        field["ranker"] = _choices(plugins, "ranker", wanted)
    elif not field["ranker"]:
        field["ranker"] = [Choice("ranker", "", ["hybrid" if meaning else "bm25"])]
    return {kind: choices for kind, choices in field.items() if choices}, meaning


def _choices(plugins: Sequence[PluginInfo], kind: str, labels: Sequence[str]) -> list[Choice]:
    if len(set(labels)) < len(labels):
        raise UsageError(f"The same --{kind} is given twice. Vary one, as NAME:OPTION=VALUE.")
    choices = []
    for label in labels:
        head = label.partition(":")[0]
        names = head.split("+") if kind in _RUN_TOGETHER else [head]
        names = [] if (kind, head) == ("reranker", "none") else names
        if kind == "retriever" and "index" in names:  # It stands for the best word engine at hand.
            engines = [name for name in _active(plugins, kind) if name in _WORD_ENGINES]
            names = [*(name for name in names if name != "index"), *engines]
        choices.append(Choice(kind, label, [_checked(plugins, kind, name) for name in names]))
    return choices


def contenders(
    kit: Kit, field: Field, meaning: bool, gates: Collection[str], assignments: Sequence[str]
) -> list[Contender]:
    """One for each way to take a choice of every kind.

    An option that reaches nothing is refused: it would pass for one that does not matter.
    """
    plugins = kit.plugins()  # Each plugin reads its table as it loads.
    named = [table for choices in field.values() for each in choices for table in each.tables]
    unnamed = [f"{kind}s" for kind in ("rewriter", "redactor", *_RUN_TOGETHER) if kind not in field]
    if meaning and "embedder" not in field:
        unnamed += Choice("embedder", "", [kit.settings["embedder"]]).tables
    in_play = tuple(f"{table}." for table in (*named, *unnamed, *(f"gates.{g}" for g in gates)))
    known = [path for path in kit.settings.describe() if path.startswith(in_play)]
    shared = _options(assignments, named, known)
    # A row must not depend on whether the models happen to be downloaded.
    disabled = [*kit.settings["disable"], *(() if meaning else _RUN_ON_MODELS)]
    return [
        _contender([*disabled], plugins, choices, shared, known)
        for choices in itertools.product(*field.values())
    ]


def _contender(
    disabled: list[str],
    plugins: Sequence[PluginInfo],
    choices: Sequence[Choice],
    shared: Mapping[str, object],
    known: Collection[str],
) -> Contender:
    options, settings = dict(shared), {}
    for choice in choices:
        own = [part for part in choice.label.partition(":")[2].split(",") if part]
        options |= _options(own, choice.tables, known)
        if choice.kind in _RUN_TOGETHER:
            others = {row.name for row in plugins if row.kind == choice.kind} - {*choice.names}
            disabled += [f"{choice.kind}.{name}" for name in sorted(others)]
        else:
            settings[choice.kind] = choice.names[0]
    indexing = [each for each in options.items() if each[0].startswith(_SHAPE_AN_INDEX)]
    return Contender(
        " / ".join(choice.label for choice in choices if choice.label),
        {name for choice in choices for name in choice.plugins},
        {**settings, "disable": disabled},
        options,
        [*sorted(indexing), *([settings["embedder"]] if "embedder" in settings else [])],
    )


def unnamed_rerankers(kit: Kit, field: Field) -> list[str]:
    """Those of other packages, which a reader of the table would not expect."""
    added = [row for row in kit.plugins() if row.distribution != "cortive-kit"]
    return [] if "reranker" in field else _active(added, "reranker")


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
        choices = ", ".join([*active, *["none"] * (kind == "reranker")])
        raise UsageError(f"The {kind} {name!r} is {state}. Valid choices: {choices}.")
    return name


def _options(
    assignments: Sequence[str], tables: Collection[str], known: Collection[str]
) -> dict[str, object]:
    options: dict[str, object] = {}
    for assignment in assignments:
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not name or not equals:
            raise UsageError(f"Write an option as NAME=VALUE, not {assignment!r}.")
        starts = (*(f"{kind}s" for kind in _KINDS), *tables)
        meant = [name, *(f"{start}.{name}" for start in starts)]
        paths = [path for path in meant if path in known]
        if not paths:
            mine = ("gates.", "meaning.", *(f"{table}." for table in tables))
            choices = [path.removeprefix("rankers.") for path in known if path.startswith(mine)]
            guess = did_you_mean(name.rpartition(".")[2], {p.rpartition(".")[2] for p in known})
            listed = ", ".join(choices) or "none"
            raise UsageError(f"Nothing reads the option {name!r}.{guess} Valid choices: {listed}.")
        options |= dict.fromkeys(paths, value)
    return options
