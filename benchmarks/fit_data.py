"""The labelled sets that fit.py reads, and a way to see what a gate sees of each message."""

import json
import math
import os
import sqlite3
import subprocess
import sys
import types
from dataclasses import replace
from pathlib import Path

import libraries

from cortive_kit import Gate, Verdict, hookimpl
from cortive_kit._contract import calls
from cortive_plugins.frontends.lab import _datasets
from cortive_plugins.frontends.lab._bench import Bench, set_up
from cortive_plugins.frontends.lab._folders import Folder
from cortive_plugins.frontends.lab._questions import read_corpus_questions, read_file_questions
from cortive_plugins.frontends.lab._trials import UNANSWERABLE
from cortive_plugins.rerankers.cross_encoder._model import CrossEncoder

MESSAGES = Path(__file__).parent / "messages"
TUNING_HALF = 1


class Data:
    def __init__(self, folder, scratch):
        self._folder, self._scratch = folder, scratch
        os.environ["CORTIVE_KIT_HOME"] = str(scratch / "home")
        calls.RECALL_SECONDS = 600  # A fit must not depend on how busy the machine is.
        scratch.mkdir(parents=True, exist_ok=True)
        _remember_logits(scratch / "logits.db")

    def real(self):
        """Each library of real files, with its messages that need nothing. `two` is never read."""
        one, quiet = _real(self._folder / "real" / "one")
        own = libraries.with_answers(MESSAGES / "files-questions.jsonl", one.folder.path)
        yield replace(one, questions=[*one.questions, *map(_about_a_file, own)]), quiet
        yield from (_real(self._scratch / name) for name in libraries.NAMES)

    def beir(self, name):
        return _tuning_half(_datasets.read_beir(self._folder / name, name, "test", []))

    def articles(self):
        return replace(_datasets.join_by_title(self.beir("xquad-en")), name="articles")

    def notes(self):
        """The developer's notes, with the tuning half of their questions and all of our own."""
        given = _tuning_half(_with_spans(self._folder / "til", "questions.jsonl"))
        own = _with_spans(self._folder / "til", MESSAGES / "notes-questions.jsonl")
        return replace(given, questions=[*given.questions, *own.questions])

    def manuals(self):
        """The same notes as a few long documents, one for each subject."""
        notes = self.notes()
        documents = {
            id: _datasets.Document(id.partition("_")[0], f"## {title}\n\n{text}")
            for id, (title, text) in notes.documents.items()
        }
        return _datasets.join_by_title(replace(notes, name="manuals", documents=documents))

    def personal(self):
        files = ("questions.jsonl", "tasks.jsonl")
        one, other = (_tuning_half(_with_spans(MESSAGES / "personal", file)) for file in files)
        return replace(one, questions=[*one.questions, *other.questions])

    def prompts(self, name):
        """Half of a file of DATA, or of the personal set. Our other files are read whole."""
        file = next(path for path in (self._folder / name, MESSAGES / name) if path.exists())
        prompts = _datasets.read_prompts(file, [])
        return prompts if file.parent == MESSAGES else _datasets.half_of(prompts, TUNING_HALF)

    def observe(self, data, messages, ranker, look, reranks=False):
        """What `look(message, gating, right)` gives for each message, unless that is None.

        `right` tells whether a candidate is one that answers the message.
        """
        bench, seen = set_up(data, Bench({}, {}, self._scratch)), []

        def decide(gating):
            def right(candidate):
                found = types.SimpleNamespace(id=candidate.id, path=candidate.capture.path)
                return message.grades.get(bench.document_id(found), 0) > 0

            seen.append(look(message, gating, right))
            return Verdict((), "Only watching.")

        spy = types.SimpleNamespace(cortive_gates=hookimpl(lambda: [Gate("spy", decide)]))
        plugins = [spy, *bench.settings.get("plugins", ())]
        disable = [] if reranks else ["reranker.cross_encoder"]
        settings = {"ranker": ranker, "gate": "spy", "plugins": plugins, "disable": disable}
        # The gate heeds only the best few passages, and the reranker takes most of a fit's time.
        with bench.open(**settings, rerankers={"cross_encoder": {"depth": 8}}) as kit:
            kit.index(meaning=True)
            kit.warm(600)
            for message in messages:
                warnings = kit.recall(message.text, earlier=message.earlier).warnings
                assert not warnings, warnings
        print(f"{data.name}, {ranker}: {len(messages)} messages", file=sys.stderr)
        return [each for each in seen if each is not None]


def _remember_logits(file):
    """The reranker takes a third of a second for a message, and a refit asks it the same again."""
    db, logits = sqlite3.connect(file, 60, check_same_thread=False), CrossEncoder.logits
    db.execute("CREATE TABLE IF NOT EXISTS logits (pair TEXT PRIMARY KEY, logit REAL)")

    def remembered(model, question, passages, deadline):
        pairs = [json.dumps([question, each]) for each in passages]
        sql = "SELECT * FROM logits WHERE pair IN (SELECT value FROM json_each(?))"
        known = dict(db.execute(sql, [json.dumps(pairs)]))
        new = {pair: each for pair, each in zip(pairs, passages, strict=True) if pair not in known}
        judged = dict(zip(new, logits(model, question, [*new.values()], math.inf), strict=True))
        with db:
            db.executemany("REPLACE INTO logits VALUES (?, ?)", judged.items())
        return [(known | judged)[pair] for pair in pairs]

    CrossEncoder.logits = remembered


def _with_spans(folder, file):
    return read_corpus_questions(folder / file, folder.name, _datasets.read_corpus(folder, []), [])


def _real(folder):
    files = Folder.read(folder, [])
    library = read_file_questions(folder / "questions.jsonl", folder.name, files, [])
    prompts = _datasets.read_prompts(folder / "quiet.jsonl", [])
    return library, [prompt for prompt in prompts if prompt.kind != UNANSWERABLE]


def _about_a_file(record):
    asked = record["_id"], record["text"], {record["path"]: 1}, tuple(record["earlier"])
    return _datasets.Question(*asked, (record["answer"],), kind=record["kind"])


def _tuning_half(data):
    return replace(data, questions=_datasets.half_of(data.questions, TUNING_HALF))


def write_module(module, command, **values):
    """Write the values into a module of constants."""
    lines = [f'"""Made by `python benchmarks/fit.py {command}`. Do not edit."""', ""]
    for name, value in values.items():
        lines.append(f"{name} = {value!r}")
    Path(module.__file__).write_text("\n".join([*lines, ""]))
    subprocess.run([sys.executable, "-m", "ruff", "format", "-q", module.__file__], check=True)
