"""The libraries and messages that the gate is fitted on, and the signals that it sees in them."""

import random
from dataclasses import replace
from typing import NamedTuple

from cortive_kit.text import keywords, words
from cortive_plugins.frontends.lab import _datasets
from cortive_plugins.gates._evidence import Evidence
from cortive_plugins.gates._reactions import is_reaction
from cortive_plugins.gates.evidence import DECIDING

PROMPTS = {
    "everyday": ["everyday-prompts", "everyday-messages", "personal/prompts"],
    "work": ["work-prompts", "coding-prompts", "work-messages"],
}


class Trial(NamedTuple):
    """A library with its questions, their weight, and the prompts to try on it, by kind."""

    library: _datasets.DataSet
    weight: float
    prompts: dict[str, list[_datasets.Question]]
    is_public: bool = False


class Seen(NamedTuple):
    """One message on one library. `group` is "" for a question, whose `rows` may be empty."""

    text: str
    group: tuple[str, str] | str
    weight: float
    rows: list[dict[str, float]]


def prompts_by_kind(data):
    return {
        kind: [message for file in files for message in data.prompts(f"{file}.jsonl")]
        for kind, files in PROMPTS.items()
    }


def trials(data, kinds):
    rng, notes, personal = random.Random(1), data.notes(), data.personal()
    everyday, work = (_with_histories(kinds[kind], rng) for kind in ("everyday", "work"))
    mixed = _datasets.mix([*map(data.beir, ("xquad-en", "locomo", "qmsum"))])
    mixed = _datasets.with_documents(mixed, data.beir("cranfield").documents)
    chats = _datasets.mix([data.articles(), data.beir("locomo")])
    yield Trial(notes, 1.0, {"work": work, "everyday": rng.sample(everyday, 100)})
    yield Trial(data.manuals(), 0.7, {"work": rng.sample(work, 300)})
    yield Trial(mixed, 0.5, {"everyday": everyday, "work": rng.sample(work, 80)}, True)
    yield Trial(chats, 0.5, {"everyday": rng.sample(everyday, 200)}, True)
    yield Trial(data.beir("cranfield"), 0.6, {"everyday": rng.sample(everyday, 100)}, True)
    yield Trial(data.beir("mtrag"), 2.2, {"help": rng.sample(everyday, 150)}, True)
    yield Trial(personal, 2.5, {"personal": everyday, "work": rng.sample(work, 100)})
    real, foreign = [*data.real()], data.prompts("other-languages.txt")
    quiet = [*{prompt.text: prompt for _, prompts in real for prompt in prompts}.values()]
    for library, _ in real:
        others = {"help": rng.sample(everyday, 100), "work": rng.sample(work, 100)}
        yield Trial(library, 3.0, {"foreign": foreign, **others, "quiet": quiet})
    yield Trial(data.beir("xquad-de"), 0.7, {"foreign": foreign}, True)
    for library in (personal, notes, *(library for library, _ in real)):
        yield Trial(_as_keywords(library, rng), 1.5, {}, True)
    for _ in range(3):
        yield Trial(_ten_of(personal, rng), 1.5, {"personal": rng.sample(everyday, 80)})
        yield Trial(_ten_of(notes, rng), 1.5, {"work": rng.sample(work, 80)})
        yield Trial(_ten_of(mixed, rng), 0.3, {"everyday": rng.sample(everyday, 80)}, True)


def _with_histories(prompts, rng):
    """In use most prompts have others before them, which share words with a capture by chance."""
    texts = [prompt.text for prompt in prompts]
    return [
        prompt if prompt.earlier or at % 3 else prompt._replace(earlier=(*rng.sample(texts, 3),))
        for at, prompt in enumerate(prompts)
    ]


def _as_keywords(library, rng):
    """People also ask with the two or three words that they expect the text to hold."""
    asked = []
    for question in rng.sample(library.questions, 100):
        texts = (" ".join(library.documents[id]) for id in question.grades if library.documents)
        held = set(words(" ".join([*texts, *question.grades, *question.answers])))
        found = [word for word in keywords(question.text) if word in held]
        if len(found) > 1 and not question.earlier:
            asked.append(question._replace(text=" ".join(found[-rng.choice([2, 3]) :])))
    return replace(library, questions=asked)


def _ten_of(library, rng):
    ten = set(rng.sample(sorted({id for q in library.questions for id in q.grades}), 10))
    return replace(
        library,
        name="ten",
        documents={id: library.documents[id] for id in sorted(ten)},
        questions=[question for question in library.questions if ten & question.grades.keys()],
    )


def observe(data, ranker, trial):
    library, prompts = trial.library, trial.prompts
    kind_of = {message.text: kind for kind, messages in prompts.items() for message in messages}

    def look(message, gating, right):
        scores = () if is_reaction(message.text) else gating.scores[:DECIDING]
        rows = [*map(Evidence(gating).signals, scores)] if scores else []
        if not message.grades:
            return Seen(message.text, (library.name, kind_of[message.text]), 1.0, rows)
        is_found = any(right(score.candidate) for score in scores)
        return Seen(message.text, "", trial.weight, rows if is_found else [])

    messages = [*library.questions, *(message for listed in prompts.values() for message in listed)]
    return data.observe(library, messages, ranker, look)
