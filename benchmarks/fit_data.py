"""The labelled sets that fit.py reads, and a way to see what a gate sees of each message."""

import os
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

MESSAGES = Path(__file__).parent / "messages"
TUNING_HALF = 1


class Data:
    def __init__(self, folder, scratch):
        self._folder, self._scratch = folder, scratch
        os.environ["CORTIVE_KIT_HOME"] = str(scratch / "home")
        calls.RECALL_SECONDS = 600  # A fit must not depend on how busy the machine is.
        scratch.mkdir(parents=True, exist_ok=True)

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

    def observe(self, data, messages, ranker, look):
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
        # The reranker would take most of a fit's time, and its own numbers add nothing to the gate.
        disable = ["reranker.cross_encoder"]
        with bench.open(ranker=ranker, gate="spy", plugins=plugins, disable=disable) as kit:
            kit.index(meaning=True)
            kit.warm(600)
            for message in messages:
                warnings = kit.recall(message.text, earlier=message.earlier).warnings
                assert not warnings, warnings
        print(f"{data.name}, {ranker}: {len(messages)} messages", file=sys.stderr)
        return [each for each in seen if each is not None]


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
