"""The `eval` command: check everything, run each contender on each set, and write the results."""

from __future__ import annotations

import contextlib
import json
import sys
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cortive_kit import Kit, KitError, UsageError
from cortive_kit.storage import make_folder

from . import _datasets
from ._bench import Bench, own_bench, set_up
from ._contenders import (
    Contender,
    choose_field,
    choose_gate,
    contenders,
    unnamed_rerankers,
    wanted_gate,
)
from ._datasets import DataSet, Question
from ._folders import Folder
from ._questions import read_corpus_questions, read_file_questions, read_own_questions
from ._summary import Outcome, summarize
from ._tables import as_text
from ._trec import write_runs
from ._trials import Plan, run_trials


def run(kit: Kit, args: Namespace) -> None:
    _check(args)
    with contextlib.redirect_stdout(sys.stderr):  # A ranker in the making often prints.
        reply = _evaluate(kit, args)
    print(json.dumps(reply, ensure_ascii=False) if args.json else as_text(reply))


def _evaluate(kit: Kit, args: Namespace) -> dict[str, Any]:
    notes: list[str] = []
    field, meaning = choose_field(kit, args)
    if names := ", ".join(unnamed_rerankers(kit, field)):
        notes.append(f"Every row was reranked by {names}. --reranker none leaves that out.")
    prompts = _read_prompts(args, notes)
    with tempfile.TemporaryDirectory(prefix="cortive-lab-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        home = _path(args.keep) if args.keep else scratch
        own = own_bench(kit, scratch, home)
        sets = _read_sets(args, own, notes)
        gates = _gates(kit, args, sets, own, meaning, notes)
        rows = contenders(kit, field, meaning, list(filter(None, gates)), args.set)
        _prepare_output(args)
        if meaning:
            print("Embedding the documents. The model is downloaded if need be.", file=sys.stderr)
        outcomes = []
        for data, gate in zip(sets, gates, strict=True):
            quiet = _quiet_messages(data, args, notes) | prompts
            plan = Plan(meaning, gate, quiet, curve=bool(quiet and (args.curve or args.report)))
            outcomes.append(_compare(set_up(data, own), data, rows, plan))
        reply = summarize(outcomes, notes)
        if args.report:
            from ._report import write_report

            write_report(_path(args.report), reply, outcomes)
    for outcome in outcomes if args.runs else ():
        write_runs(_path(args.runs), outcome)
    return reply


def _check(args: Namespace) -> None:
    paths = [_path(name) for name in args.data]
    for path in (*paths, *map(_path, args.distractors)):
        if not path.exists():
            raise KitError(f"There is no folder or file {path}.")
    folders = [path.is_dir() for path in paths]
    with_files = [path for path in paths if _has_files(path)]
    if args.curve and not (args.everyday or any(map(_quiet_file, with_files))):
        raise UsageError("--curve weighs questions against prompts, so it needs --everyday FILE.")
    if (args.mix or args.join or args.distractors) and not all(folders):
        raise UsageError("--mix, --join and --distractors work on folders, not on your library.")
    if with_files and (args.mix or args.join or args.distractors):
        raise UsageError("--mix, --join and --distractors need a corpus.jsonl, not files.")
    if args.questions and folders != [True]:
        raise UsageError("--questions goes with one folder. Add others with --distractors.")
    if args.library and all(folders):
        raise UsageError("--library goes with a file of questions. A folder has its own documents.")
    if args.report and _path(args.report).suffix.lower() not in (".html", ".htm"):
        raise UsageError("The name of the --report file must end in .html.")


def _prepare_output(args: Namespace) -> None:
    """Find out now, not after a long run, that a folder cannot be written."""
    folders = [_path(name) for name in (args.runs, args.keep) if name]
    for folder in folders + ([_path(args.report).parent] if args.report else []):
        try:
            make_folder(folder)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise KitError(f"Cannot write to the folder {folder}: {error.strerror}.") from None


def _gates(
    kit: Kit, args: Namespace, sets: Sequence[DataSet], own: Bench, meaning: bool, notes: list[str]
) -> list[str | None]:
    """The gate for each set, or None throughout if nothing calls for recall to be scored."""
    questions = (question for data in sets for question in data.questions)
    is_asked = args.everyday or args.gate or any(data.folder for data in sets)
    if not (is_asked or any(q.answers or q.earlier for q in questions)):
        return [None] * len(sets)
    wanted = wanted_gate(kit, args.gate, [*args.set, *args.ranker])
    benches = (own if data.documents is None and not data.folder else None for data in sets)
    gates: list[str | None] = [choose_gate(kit, wanted, bench, meaning) for bench in benches]
    if "documented" in gates and not args.gate:
        notes.append(
            'The gate documented waits for a cue, such as "I saved", so it is silent on plain '
            "questions. Try --gate evidence."
        )
    return gates


def _read_prompts(args: Namespace, notes: list[str]) -> dict[str, list[Question]]:
    return {
        name: _datasets.half_of(_datasets.read_prompts(path, notes), args.half)
        for path, name in _named(args.everyday)
    }


def _quiet_messages(data: DataSet, args: Namespace, notes: list[str]) -> dict[str, list[Question]]:
    """Those that come with a folder of files, by kind."""
    kinds: dict[str, list[Question]] = {}
    if data.folder and (file := _quiet_file(data.folder.path.parent)):
        for prompt in _datasets.half_of(_datasets.read_prompts(file, notes), args.half):
            kinds.setdefault(prompt.kind or file.stem, []).append(prompt)
    return kinds


def _quiet_file(folder: Path) -> Path | None:
    return next(folder.glob("quiet.jsonl"), None)


def _has_files(folder: Path) -> bool:
    return (folder / "files").is_dir() and not (folder / "corpus.jsonl").exists()


def _read_sets(args: Namespace, own: Bench, notes: list[str]) -> list[DataSet]:
    named = _named([*args.data, *args.distractors])
    sets = []
    for path, name in named[: len(args.data)]:
        if path.is_dir():
            data = _read_folder(path, name, args, notes)
        else:
            with own.open() as kit:
                kit.index()
                data = read_own_questions(path, name, kit, notes)
        data = _datasets.join_by_title(data) if args.join else data
        sets.append(replace(data, questions=_datasets.half_of(data.questions, args.half)))
    if args.mix:
        sets = [_datasets.mix(sets)]
    for path, name in named[len(args.data) :]:
        other = DataSet(name, _datasets.read_corpus(path, notes), ())
        other = _datasets.join_by_title(other) if args.join else other
        more = _datasets.prefixed(name, other.documents or {})
        sets = [_datasets.with_documents(data, more) for data in sets]
    return sets


def _read_folder(folder: Path, name: str, args: Namespace, notes: list[str]) -> DataSet:
    file = _path(args.questions) if args.questions else folder / "questions.jsonl"
    if _has_files(folder):
        return read_file_questions(file, name, Folder.read(folder, notes), notes)
    if args.questions or (file.exists() and not (folder / "queries.jsonl").exists()):
        return read_corpus_questions(file, name, _datasets.read_corpus(folder, notes), notes)
    return _datasets.read_beir(folder, name, args.split, notes)


def _named(given: Sequence[str]) -> list[tuple[Path, str]]:
    """A name for each folder or file. Two of one name are told apart by a number."""
    paths = [_path(name) for name in given]
    if len({path.resolve() for path in paths}) < len(paths):
        raise UsageError("The same folder or file is given twice.")
    names = [path.resolve().name if path.is_dir() else path.stem for path in paths]
    return [
        (path, f"{name}-{at}" if names.count(name) > 1 else name)
        for at, (path, name) in enumerate(zip(paths, names, strict=True), 1)
    ]


def _compare(bench: Bench, data: DataSet, rows: Sequence[Contender], plan: Plan) -> Outcome:
    trials = run_trials(bench, data, rows, plan)
    with bench.open() as kit:
        return Outcome(data, bench, kit.status().captures or 0, trials, plan.prompts)


def _path(name: str) -> Path:
    return Path(name).expanduser()
