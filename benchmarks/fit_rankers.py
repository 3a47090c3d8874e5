"""Fits the log odds that a passage holds the answer.

It is a conditional logit: of all the passages of a message's candidates, the right ones should take
most of the probability. Where a set labels only documents, all of a right one's passages are right.
"""

from dataclasses import replace

import numpy as np
from fit_data import write_module
from scipy import optimize

from cortive_plugins.frontends.lab import _datasets
from cortive_plugins.frontends.lab._answers import letters, words
from cortive_plugins.rankers import _fitted
from cortive_plugins.rankers._passages import OF_CAPTURES, OF_PASSAGES, Signals

NAMES = (*OF_CAPTURES, *OF_PASSAGES)
OPTIONS = {"window": 45, "near": 8}
SHARE_OF_AN_ANSWER, PENALTY = 0.4, 2e-3
# Too few messages turn on these to fit them. They are what a user who types a phrase or names a
# time expects.
GIVEN = {"pairs": 0.2, "period": 2.5, "newest": 4.0}
MAY_COUNT_AGAINST = ("size",)


def weighted_sets(data):
    """Each set with its weight. The real files count most, as they are what users have."""
    articles = data.articles()
    chats = _datasets.mix([articles, data.beir("locomo")])
    chats = replace(chats, questions=[q for q in chats.questions if q.set_name == "locomo"])
    cranfield = data.beir("cranfield")
    yield from ((data.real(), 2), (data.personal(), 1), (data.notes(), 1), (data.manuals(), 0.5))
    yield from ((articles, 0.5), (chats, 1), (data.beir("qmsum"), 0.5), (data.beir("mtrag"), 0.3))
    yield from ((cranfield, 0.7), (_with_long_queries(cranfield), 0.3))


def fit(data):
    fitted = {}
    for ranker in ("bm25", "hybrid"):
        sets = [
            (data.observe(each, each.questions, ranker, group), weight)
            for each, weight in weighted_sets(data)
        ]
        names = [n for n in NAMES if ranker == "hybrid" or not n.startswith(("meaning", "code"))]
        fitted[ranker] = conditional_logit(sets, names)
    write_module(_fitted, "rankers", BY_WORDS=fitted["bm25"], WITH_MEANING=fitted["hybrid"])


def _with_long_queries(data):
    """One right document stands as the query, and the others as what it should find."""
    questions = [
        question._replace(text=data.documents[first].text, grades=dict.fromkeys(rest, 1), id=first)
        for question in data.questions
        for first, *rest in [sorted(question.grades.keys() & data.documents.keys())]
        if len(rest) > 1
    ]
    return replace(data, questions=questions)


def group(question, gating, right):
    """The signals of each passage, and whether it is right."""
    signals, rows, labels = Signals(gating, gating.candidates, OPTIONS), [], []
    for candidate in gating.candidates:
        # A long query's own document is no answer to it.
        if len(question.text) < 300 or candidate.capture.content != question.text:
            shared, is_right = signals.of_capture(candidate), right(candidate)
            rows += [(*shared, *own) for own in signals.of_passages(candidate)]
            labels += [is_right and holds_answer(p.text, question) for p in candidate.passages]
    return (np.array(rows, float), np.array(labels)) if any(labels) else None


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
    return not question.answers


def conditional_logit(sets, names):
    groups = [(*each, weight / len(found)) for found, weight in sets for each in found]
    signals = np.concatenate([rows for rows, _, _ in groups])
    given = signals @ [GIVEN.get(name, 0) for name in NAMES]
    free = [name for name in names if name not in GIVEN]
    signals = signals[:, [*map(NAMES.index, free)]]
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
    return {name: round(float(weight), 2) for name, weight in zip(free, found, strict=True)} | GIVEN
