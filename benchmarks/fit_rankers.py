"""Fits which passage of a capture holds the answer, and how hybrid weighs meaning against words.

Both are conditional logits: of a group of passages or captures, the right one should score best.
"""

import math
from dataclasses import replace

import numpy as np
from fit_data import write_module
from scipy import optimize

from cortive_plugins.frontends.lab import _datasets
from cortive_plugins.frontends.lab._answers import words
from cortive_plugins.rankers import _answers, _fitted, _words, hybrid

OPTIONS = {"passage": 0.9, "pairs": 0.3, "window": 45, "near": 8}
SHARE_OF_A_TURN = 0.4


def fit(data):
    articles = data.articles()
    with_answers = [articles, _datasets.mix([articles, data.beir("locomo")]), data.notes()]
    with_answers[1] = replace(
        with_answers[1], questions=[q for q in with_answers[1].questions if q.set_name == "locomo"]
    )
    passages = {}
    for ranker in ("bm25", "hybrid"):
        sets = [data.observe(each, each.questions, ranker, _passages) for each in with_answers]
        names = [name for name in sets[0][0][0] if ranker == "hybrid" or "meaning" not in name]
        passages[ranker] = conditional_logit(sets, names)
    ranked = [*map(data.beir, ("xquad-en", "locomo", "qmsum", "cranfield", "mtrag"))]
    ranked += [data.notes(), _with_long_queries(data.beir("cranfield"))]
    by_words = [data.observe(each, each.questions, "bm25", _by_words) for each in ranked]
    together = [data.observe(each, each.questions, "hybrid", _together) for each in ranked]
    weights = conditional_logit(together, ["words", "meaning", "company"])
    sharpness = weights.pop("words")
    write_module(
        _fitted,
        "rankers",
        PASSAGE=passages["bm25"],
        PASSAGE_WITH_MEANING=passages["hybrid"],
        BM25_SHARPNESS=conditional_logit(by_words, ["score"])["score"],
        HYBRID={"sharpness": sharpness} | {k: round(w / sharpness, 2) for k, w in weights.items()},
    )


def _with_long_queries(data):
    """One right document stands as the query, and the others as what it should find."""
    questions = [
        question._replace(text=data.documents[first].text, grades=dict.fromkeys(rest, 1), id=first)
        for question in data.questions
        for first, *rest in [sorted(question.grades.keys() & data.documents.keys())]
        if len(rest) > 1
    ]
    return replace(data, questions=questions)


def _passages(question, gating, right):
    for candidate in filter(right, (score.candidate for score in gating.scores[:5])):
        labels = [_holds_answer(passage.text, question) for passage in candidate.passages]
        if any(labels) and not all(labels):
            return _answers.signals(gating, candidate), labels
    return None


def _holds_answer(text, question):
    shown = f" {' '.join(words(text))} "
    for answer in map(words, question.answers):
        length = min(3, len(answer)) if question.by_triples else len(answer)
        runs = [" ".join(answer[at : at + length]) for at in range(len(answer) - length + 1)]
        if sum(f" {run} " in shown for run in runs) > SHARE_OF_A_TURN * len(runs):
            return True
    return False


def _rivals(question, gating):
    """A long query's own document is no answer to it."""
    return [
        c
        for c in gating.candidates
        if len(question.text) < 300 or c.capture.content != question.text
    ]


def _by_words(question, gating, right):
    candidates, scale = _rivals(question, gating), math.sqrt(_words.possible(gating))
    scores = [sum(_words.parts(gating, each, OPTIONS).values()) / scale for each in candidates]
    labels = [*map(right, candidates)]
    return ({"score": scores}, labels) if any(labels) else None


def _together(question, gating, right):
    candidates = _rivals(question, gating)
    rows, labels = hybrid.signals(OPTIONS, gating, candidates), [*map(right, candidates)]
    return (
        ({name: [row[name] for row in rows] for name in rows[0]}, labels) if any(labels) else None
    )


def conditional_logit(sets, names):
    """Each set is a list of groups, and weighs the same. A group has columns and labels."""
    groups = [(*group, 1 / len(each) / len(sets)) for each in sets for group in each]
    signals = np.concatenate([np.array([columns[n] for n in names]).T for columns, _, _ in groups])
    labels = np.concatenate([np.array(labels) / sum(labels) for _, labels, _ in groups])
    sizes = [len(labels) for _, labels, _ in groups]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(groups)), sizes)
    counts = np.array([count for _, _, count in groups])[owner]
    spread = signals.std(axis=0) + 1e-9
    signals = signals / spread

    def loss(weights):
        scores = signals @ weights
        scores -= np.maximum.reduceat(scores, starts)[owner]
        logs = scores - np.log(np.add.reduceat(np.exp(scores), starts))[owner]
        slope = signals.T @ (counts * (np.exp(logs) - labels))
        return -(counts * labels) @ logs + 1e-3 * weights @ weights, slope + 2e-3 * weights

    found = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / spread
    return {name: round(float(weight), 2) for name, weight in zip(names, found, strict=True)}
