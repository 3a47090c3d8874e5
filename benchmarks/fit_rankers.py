"""Fits the log odds that a capture holds the answer, and that a passage of it is where it does.

Each is a conditional logit. Of a message's candidates, the right ones should take most of the
probability, and so should the right ones among the passages of a right capture. A set that labels
only documents takes no part in the second.
"""

from dataclasses import replace

import numpy as np
from fit_data import write_module
from scipy import optimize

from cortive_plugins.frontends.lab import _datasets
from cortive_plugins.frontends.lab._answers import letters, words
from cortive_plugins.rankers import _fitted, _signals

NAMES = {
    "capture": (*_signals.OfCapture._fields, *_signals.OfBestPassages._fields),
    "passage": _signals.OfPassage._fields,
}
OPTIONS = {"window": 45, "near": 8}
SHARE_OF_AN_ANSWER, PENALTY = 0.4, 2e-3
# Too few messages turn on these to fit them. They are what a user who types a phrase or names a
# time expects.
GIVEN = {"pairs": 0.2, "period": 2.5, "newest": 4.0}
MAY_COUNT_AGAINST = ("size", "addresses", "front_matter")


def weighted_sets(data):
    """Each set with its weight. The real files count most, as they are what users have."""
    articles = data.articles()
    chats = _datasets.mix([articles, data.beir("locomo")])
    chats = replace(chats, questions=[q for q in chats.questions if q.set_name == "locomo"])
    cranfield = data.beir("cranfield")
    yield from ((library, 1.1) for library, _ in data.real())
    yield from ((data.personal(), 0.7), (data.notes(), 1), (data.manuals(), 0.4))
    yield from ((articles, 0.4), (chats, 0.8), (data.beir("qmsum"), 0.7), (data.beir("mtrag"), 0.3))
    yield from ((cranfield, 0.7), (_with_long_queries(cranfield), 0.3))


def fit(data):
    fitted = {}
    for ranker in ("bm25", "hybrid"):
        sets = [
            (data.observe(each, each.questions, ranker, choices), weight)
            for each, weight in weighted_sets(data)
        ]
        fitted[ranker] = {level: _fit_level(sets, level) for level in NAMES}
    write_module(_fitted, "rankers", BY_WORDS=fitted["bm25"], WITH_MEANING=fitted["hybrid"])


def _fit_level(sets, level):
    groups = [
        (np.array(rows, float), np.array(labels), weight / len(found))
        for found, weight in sets
        for rows, labels in (each[level] for each in found)
        if any(labels)
    ]
    return conditional_logit(groups, NAMES[level])


def _with_long_queries(data):
    """One right document stands as the query, and the others as what it should find."""
    questions = [
        question._replace(text=data.documents[first].text, grades=dict.fromkeys(rest, 1), id=first)
        for question in data.questions
        for first, *rest in [sorted(question.grades.keys() & data.documents.keys())]
        if len(rest) > 1
    ]
    return replace(data, questions=questions)


def choices(question, gating, right):
    """For each level, the signals of all that can be chosen, and whether each is right."""
    # A long query's own document is no answer to it.
    is_long = len(question.text) >= 300
    candidates = [
        c for c in gating.candidates if not (is_long and c.capture.content == question.text)
    ]
    signals = _signals.Signals(gating, candidates, OPTIONS)
    cosine = _signals.median_cosine(candidates)
    captures, passages = ([], [*map(right, candidates)]), ([], [])
    for candidate in candidates:
        rows = signals.of_passages(candidate, cosine)
        captures[0].append((*signals.of_capture(candidate), *_signals.of_best(rows)))
        if question.answers and right(candidate) and not any(passages[1]):
            passages = rows, [holds_answer(each.text, question) for each in candidate.passages]
    return {"capture": captures, "passage": passages}


def holds_answer(text, question):
    """An answer may straddle two passages, so a good part of it is enough."""
    shown = f" {' '.join(words(text))} "
    for answer in question.answers:
        each = words(answer)
        length = min(3, len(each)) if len(each) > 8 else len(each)
        runs = [" ".join(each[at : at + length]) for at in range(len(each) - length + 1)]
        if sum(f" {run} " in shown for run in runs) > SHARE_OF_AN_ANSWER * len(runs):
            return True
        if len(each) > 3 and letters(answer) in letters(text):
            return True
    return False


def conditional_logit(groups, names):
    """A group has the signals of its choices, which of them are right, and its weight."""
    signals = np.concatenate([rows for rows, _, _ in groups])
    given = signals @ [GIVEN.get(name, 0) for name in names]
    varying = zip(names, signals.std(axis=0), strict=True)
    free = [name for name, spread in varying if spread and name not in GIVEN]
    signals = signals[:, [*map(names.index, free)]]
    labels = np.concatenate([labels for _, labels, _ in groups])
    sizes, counts = [len(each[1]) for each in groups], np.array([each[2] for each in groups])
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(groups)), sizes)
    spread, counts = signals.std(axis=0) + 1e-9, counts / counts.sum()
    signals = signals / spread

    def loss(weights):
        scores = signals @ weights + given
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner]) + 1e-30
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * labels, starts)
        slope = signals.T @ (counts[owner] * odds * (1 / total[owner] - labels / right[owner]))
        misfit = counts @ np.log(total / right)
        return misfit + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    bounds = [(None if name in MAY_COUNT_AGAINST else 0, None) for name in free]
    found = optimize.minimize(loss, np.zeros(len(free)), jac=True, bounds=bounds).x / spread
    weights = dict(zip(free, found.round(2).tolist(), strict=True)) | GIVEN
    return {name: weights[name] for name in names if weights.get(name)}
