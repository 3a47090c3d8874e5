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

from cortive_plugins.frontends.lab import _datasets
from cortive_plugins.gates import _fitted, _form
from cortive_plugins.gates._evidence import form_signals
from cortive_plugins.gates.evidence import DECIDING

FOR_THE_FORM_ALONE = {
    "asking": "asks",
    "asking-personal": "asks",
    "tasks-personal": "asks",
    "ordering": "work",
}
STRENGTH, FORM = ["base", "passage", "unknown", "size"], ["asking", "work"]
SIGNALS = {
    "WITHOUT_FORM": [*STRENGTH, "relevance"],
    "BY_WORDS": [*STRENGTH, "relevance", "follow-up", "thread", *FORM],
    "WITH_MEANING": [*STRENGTH, "meaning", "thread", *FORM],
}
# The share of prompts that may pass. Near misses count in part, so fewer do, which is the margin.
# In a library of help pages or of personal papers, some everyday prompts do have their answer.
ALLOWED = {"everyday": 0.035, "work": 0.045, "help": 0.08, "personal": 0.1}
# With meaning, a lower bar lets hardly any more questions through.
STRICTER_WITH_MEANING = 0.8
FOLDS, FEWEST_USES, SMALLEST_WEIGHT, VECTOR_SCALE = 5, 4, 0.03, 5


def fit(data):
    kinds = prompts_by_kind(data)
    tried = [*trials(data, kinds)]
    seen = {
        ranker: [each for trial in tried for each in observe(data, ranker, trial)]
        for ranker in ("bm25", "hybrid")
    }
    labels = {q.text: ("asks", t.weight) for t in reversed(tried) for q in t.library.questions}
    own = [(kind, data.prompts(f"{file}.txt")) for file, kind in FOR_THE_FORM_ALONE.items()]
    for kind, messages in (*kinds.items(), *own):
        labels |= {message.text: (kind, 1.0) for message in messages}
    labels = {text: label for text, label in labels.items() if _form.features(text)}
    public = {q.text for trial in tried if trial.is_public for q in trial.library.questions}
    by_words = _fit_form_of_words(labels, [text for text in labels if text not in public])
    model, vectors = _embed(data, labels)
    stacked, by_meaning = _fit_form_with_meaning(labels, by_words, vectors)
    write_module(
        _fitted,
        "gate",
        WITHOUT_FORM=_fit_points(seen["bm25"], "WITHOUT_FORM", {}),
        BY_WORDS=_fit_points(seen["bm25"], "BY_WORDS", by_words),
        WITH_MEANING=_fit_points(seen["hybrid"], "WITH_MEANING", by_meaning),
        MODEL=model,
        FORM_WITH_MEANING=stacked,
    )


def _embed(data, labels):
    """The model's checksum, and its embedding of each message that has words to search for."""
    messages = [_datasets.Question(text, text, {}) for text in labels]

    def look(message, gating, right):
        return (message.text, gating.model, gating.vector) if gating.model else None

    found = data.observe(data.personal(), messages, "hybrid", look)
    return found[0][1], {text: vector for text, _, vector in found}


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
    return dict(zip(labels, map(_form.Form, *unseen), strict=True))


def _fit_form_with_meaning(labels, by_words, vectors):
    stacked, unseen, width = [], [], len(next(iter(vectors.values())))
    scales = np.array([1, *[VECTOR_SCALE] * width, 1])
    for at, kind in enumerate(("everyday", "work")):
        matrix = np.array([[by_words[text][at], *vector, 1] for text, vector in vectors.items()])
        weights, odds = _fit_form(matrix * scales, [labels[text] for text in vectors], kind, 4.0)
        stacked.append([round(float(weight), 2) for weight in weights * scales])
        unseen.append(odds)
    return stacked, dict(zip(vectors, map(_form.Form, *unseen), strict=True))


def _fit_form(matrix, labels, against, penalty=1.7):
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
    names = SIGNALS[model]
    if model == "WITHOUT_FORM":
        seen = [each for each in seen if each.group[1:] != ("work",)]
    sizes = Counter(each.group for each in seen if each.group)
    usable = [each for each in seen if each.rows and (each.text in forms or not forms)]
    signals = np.array(
        [_rows(each, forms.get(each.text, _form.Form(0, 0)), names) for each in usable]
    )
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
            allowed = ALLOWED[group[1]] * (STRICTER_WITH_MEANING if model == "WITH_MEANING" else 1)
            # One imagined prompt at the allowed rate keeps a small group from running away.
            share = (special.expit(3 * points[rows]).sum() + 1) / (sizes[group] + 1 / allowed)
            counts[rows] = np.clip(counts[rows] * (share / allowed) ** 0.3, 0.05, 20)
    passed = {
        " ".join(g): f"{(points[rows] >= 0).sum() / sizes[g]:.1%}" for g, rows in members.items()
    }
    print(f"{model}: {(points[is_question] >= 0).mean():.1%} of questions pass; prompts: {passed}")
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def _rows(seen, form, names):
    rows = [row | form_signals(form) for row in seen.rows]
    return [[row[name] for name in names] for row in (rows * DECIDING)[:DECIDING]]
