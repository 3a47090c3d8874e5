"""The `eval` command: check everything, run each contender on each set, and write the results."""

from __future__ import annotations

import contextlib
import json
import sys
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cortive_kit import Kit, KitError, UsageError
from cortive_kit.storage import make_folder

from . import _datasets
from ._bench import Bench, own_bench, set_up
from ._contenders import MEANING_RANKER, Contender, choose_gate, choose_rankers, with_options
from ._datasets import DataSet
from ._questions import read_questions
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
    rankers = choose_rankers(kit, args.ranker, args.meaning)
    plan = _plan(kit, args, args.meaning or MEANING_RANKER in rankers.values(), notes)
    contenders = with_options(kit, rankers, plan.gate, args.set)
    with tempfile.TemporaryDirectory(prefix="cortive-lab-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        own = own_bench(kit, scratch)
        sets = _read_sets(args, own, notes)
        _prepare_output(args)
        if plan.meaning:
            print("Embedding the documents. The model is downloaded if need be.", file=sys.stderr)
        home = _path(args.keep) if args.keep else scratch
        outcomes = [_compare(set_up(data, own, home), data, contenders, plan) for data in sets]
        reply = summarize(outcomes, len(plan.prompts), notes)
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
    if (args.gate or args.curve) and not args.everyday:
        raise UsageError("--gate and --curve are about recall, which needs --everyday FILE.")
    if (args.mix or args.distractors) and not all(folders):
        raise UsageError("--mix and --distractors work on BEIR folders, not on your own library.")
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


def _plan(kit: Kit, args: Namespace, meaning: bool, notes: list[str]) -> Plan:
    if not args.everyday:
        return Plan(meaning, None, (), curve=False)
    prompts = _datasets.half_of(_datasets.read_prompts(_path(args.everyday), notes), args.half)
    gate = choose_gate(kit, args.gate, meaning)
    if gate == "documented" and not args.gate:
        notes.append(
            'The gate documented waits for a cue, such as "I saved", so it is silent on plain '
            "questions. Try --gate evidence."
        )
    return Plan(meaning, gate, prompts, curve=args.curve or bool(args.report))


def _read_sets(args: Namespace, own: Bench, notes: list[str]) -> list[DataSet]:
    paths = [_path(name) for name in (*args.data, *args.distractors)]
    named = list(zip(paths, _names(paths), strict=True))
    sets = []
    for path, name in named[: len(args.data)]:
        if path.is_dir():
            data = _datasets.read_beir(path, name, args.split, notes)
        else:
            with own.open() as kit:
                kit.index()
                data = read_questions(path, name, kit, notes)
        sets.append(DataSet(name, data.documents, _datasets.half_of(data.questions, args.half)))
    if args.mix:
        sets = [_datasets.mix(sets)]
    for path, name in named[len(args.data) :]:
        more = _datasets.prefixed(name, _datasets.read_corpus(path, notes))
        sets = [_datasets.with_documents(data, more) for data in sets]
    return sets


def _names(paths: Sequence[Path]) -> list[str]:
    """A name for each set. Two folders of one name are told apart by a number."""
    if len({path.resolve() for path in paths}) < len(paths):
        raise UsageError("The same data set is given twice.")
    names = [path.resolve().name if path.is_dir() else path.stem for path in paths]
    return [f"{name}-{at}" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def _compare(bench: Bench, data: DataSet, contenders: Sequence[Contender], plan: Plan) -> Outcome:
    trials = run_trials(bench, data, contenders, plan)
    with bench.open() as kit:
        return Outcome(data, bench, kit.status().captures or 0, trials)


def _path(name: str) -> Path:
    return Path(name).expanduser()
