"""Fits the evidence gate: first the two models of a message's form, and then the points.

The points are a logistic fit that tells questions with a right capture from prompts that need
none. The prompts of each library are weighted up or down until few enough of them pass, so that
the bar holds in a library of ten notes as in one of thousands. The form enters as it is predicted
for messages that its models did not see.
"""

from collections import Counter

import numpy as np
from fit_data import write_module
from fit_trials import observe, prompts_by_kind, trials
from scipy import optimize, sparse, special

from cortive_plugins.gates import _fitted, _form
from cortive_plugins.gates.evidence import DECIDING

FOR_THE_FORM_ALONE = {
    "asking": "asks",
    "asking-personal": "asks",
    "tasks-personal": "asks",
    "asking-files": "asks",
    "general": "everyday",
    "ordering": "work",
    "chat": "work",
}
STRENGTH = [
    *("base", "size", "length", "follow-up", "unknown", "keywords"),
    *("passage", "coverage", "brevity", "title", "row", "lead"),
]
IN_ENGLISH = [*STRENGTH, "asking", "work", "work on code"]
SIGNALS = {
    "any language": [*STRENGTH, "bm25", "question"],
    "words": [*IN_ENGLISH, "bm25"],
    "meaning": [*IN_ENGLISH, "meaning"],
}
# The share of prompts that may pass. Near misses count in part, so fewer do, which is the margin.
# In a library of help pages or of personal papers, some everyday prompts do have their answer.
ALLOWED = {
    "everyday": 0.05, "work": 0.042, "quiet": 0.04, "foreign": 0.05, "help": 0.13, "personal": 0.15
}  # fmt: skip
FOLDS, FEWEST_USES, SMALLEST_WEIGHT = 5, 4, 0.03
SHARE_OF_QUESTIONS_SCREENED = 0.005


def fit(data):
    kinds = prompts_by_kind(data)
    tried = [*trials(data, kinds)]
    labels = {
        question.text: ("asks", min(trial.weight, 2.5))
        for trial in reversed(tried)
        for question in trial.library.questions
        if trial.prompts
    }
    own = [(kind, data.prompts(f"{file}.txt")) for file, kind in FOR_THE_FORM_ALONE.items()]
    for kind, messages in (*kinds.items(), *own):
        labels |= {message.text: (kind, 1.0) for message in messages}
    labels = {text: label for text, label in labels.items() if _form.features(text)}
    public = {q.text for trial in tried if trial.is_public for q in trial.library.questions}
    forms = _fit_form_of_words(labels, [text for text in labels if text not in public])
    by_words, by_meaning = (
        [each for trial in tried for each in observe(data, ranker, trial)]
        for ranker in ("bm25", "hybrid")
    )
    seen = {"any language": by_words, "words": by_words, "meaning": by_meaning}
    points = {model: _fit_points(seen[model], model, forms) for model in SIGNALS}
    asked = [forms[text].against_work for text, (kind, _) in labels.items() if kind == "asks"]
    lowest = round(float(np.quantile(asked, SHARE_OF_QUESTIONS_SCREENED)), 2)
    write_module(_fitted, "gate", POINTS=points, MODEL=_checksum(data), SURELY_AN_ORDER=lowest)


def _checksum(data):
    personal = data.personal()
    return data.observe(personal, personal.questions[:1], "hybrid", lambda m, g, r: g.model)[0]


def _fit_form_of_words(labels, own_texts):
    """Only what is common in our own messages counts, or it would learn the corpora's topics."""
    uses = Counter(feature for text in own_texts for feature in _form.features(text))
    names = sorted(name for name, count in uses.items() if count >= FEWEST_USES)
    has = [[name in found for name in names] for found in map(_form.features, labels)]
    matrix = sparse.csr_array(has, dtype=float)
    weights, unseen = zip(
        *(_fit_form(matrix, [*labels.values()], kind) for kind in ("everyday", "work")), strict=True
    )
    rows = [
        f"{name}\t{one:.2f}\t{other:.2f}"
        for name, one, other in zip(names, *weights, strict=True)
        if max(abs(one), abs(other)) >= SMALLEST_WEIGHT or name == _form.BIAS
    ]
    _form.WEIGHTS.write_text("\n".join(["\t".join(["feature", *_form.Form._fields]), *rows, ""]))
    _form._table.cache_clear()
    return dict(zip(labels, map(_form.Form, *unseen), strict=True))


def _fit_form(matrix, labels, against, penalty=0.7):
    """The weights from all messages, and each message's odds from the folds that lack it."""
    asks = np.array([kind == "asks" for kind, _ in labels])
    counts = np.array([weight * (kind in ("asks", against)) for kind, weight in labels])

    def solve(counts):
        def loss(weights):
            odds = matrix @ weights
            slope = matrix.T @ (counts * (special.expit(odds) - asks)) + 2 * penalty * weights
            misfit = counts @ np.logaddexp(0, np.where(asks, -odds, odds))
            return misfit + penalty * weights @ weights, slope

        return optimize.minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B").x

    folds, unseen = np.arange(len(labels)) % FOLDS, np.zeros(len(labels))
    for fold in range(FOLDS):
        unseen[folds == fold] = (matrix @ solve(counts * (folds != fold)))[folds == fold]
    return solve(counts), unseen.tolist()


def _fit_points(seen, model, forms):
    names, sizes = SIGNALS[model], Counter(each.group for each in seen if each.group)
    if model == "any language":  # The libraries of English notes on code are not in its way.
        seen = [each for each in seen if {"work", "til"}.isdisjoint(each.group)]
    else:
        # The few foreign prompts that pass for English would weigh as much as all the others.
        seen = [each for each in seen if _form.features(each.text) and "foreign" not in each.group]
    rows_of = ((each, _rows(each, forms, names)) for each in seen)
    usable, rows = zip(*((each, rows) for each, rows in rows_of if rows), strict=True)
    signals = np.array(rows)
    is_question = np.array([not each.group for each in usable])
    members = {group: np.array([each.group == group for each in usable]) for group in sizes}
    counts, weights = np.array([each.weight for each in usable]), np.zeros(len(names))

    def loss(weights):
        """A message passes if the best of its candidates does."""
        best = signals[np.arange(len(usable)), (signals @ weights).argmax(axis=1)]
        points = best @ weights
        slope = best.T @ (counts * (special.expit(points) - is_question)) + 0.04 * weights
        misfit = counts @ np.logaddexp(0, np.where(is_question, -points, points))
        return misfit + 0.02 * weights @ weights, slope

    for _ in range(40):
        weights = optimize.minimize(loss, weights, jac=True, method="L-BFGS-B").x
        points = (signals @ weights).max(axis=1)
        for group, rows in members.items():
            allowed = ALLOWED[group[1]]
            # One imagined prompt at the allowed rate keeps a small group from running away.
            share = (special.expit(3 * points[rows]).sum() + 1) / (sizes[group] + 1 / allowed)
            counts[rows] = np.clip(counts[rows] * (share / allowed) ** 0.3, 0.05, 20)
    passed = {
        " ".join(g): f"{(points[rows] >= 0).sum() / sizes[g]:.1%}" for g, rows in members.items()
    }
    print(f"{model}: {(points[is_question] >= 0).mean():.1%} of questions pass; prompts: {passed}")
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def _rows(seen, forms, names):
    """A capture that lacks a signal, such as a cosine, is for another model."""
    form = _form.signals(seen.text, forms.get(seen.text) or _form.of_words(seen.text))
    unseen = {"asking": form["asking"], "work": form["work"]}
    rows = [row | unseen | {"work on code": form["work"] * row["code"]} for row in seen.rows]
    rows = [row for row in rows if row.keys() >= {*names}]
    return [[row[name] for name in names] for row in (rows * DECIDING)[:DECIDING]]
