"""Fits the English picker's three models, and writes plugins/pickers/weights.tsv.

    python benchmarks/memory_fit.py DATA

They are logistic regressions over the model-labelled messages in memory_picking/:

    lasting.txt    What should be kept. Where that is only a part of the message, ‹ and › mark it.
    passing.txt    Tasks, questions, feedback and passing states. The gate's messages join them.
    borrowed.txt   Someone else's words, fiction and suppositions.
    brief.txt      What holds only for a while.
    private.txt    Messages that opt out.

A line is a message, in which \\n is a line break and {} stands for any lasting statement.
held_out.tsv is never read here. The even halves of the prompts in DATA, which docs/benchmarks.md
describes, count as passing.
"""

import argparse
import json
import random
import re
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
from scipy import optimize, sparse, special

from cortive_plugins.pickers._clauses import beside_requests
from cortive_plugins.pickers._features import features
from cortive_plugins.pickers._model import WEIGHTS, Chances
from cortive_plugins.pickers._sentences import split

HERE = Path(__file__).parent
MARKED = re.compile("‹(.*?)›")
FILLS = 4
# What these count for, beside a plain message: a line with {}, over all its fills; a message of the
# gate's, which nobody labelled for this; and a case that is mainly another model's business.
FRAME, GATE, SIDE = 1.5, 0.5, 0.2
# A word's weight is held back more than a class's, which also speaks for words never seen.
RIDGE, WORD_RIDGE = 0.5, 1.0
SMALLEST_WEIGHT = 0.1


def read(kind):
    return (HERE / "memory_picking" / f"{kind}.txt").read_text("utf-8").splitlines()


def gate_messages():
    folder = HERE / "messages"
    for file in sorted(folder.glob("*.txt")):
        yield from file.read_text("utf-8").splitlines()
    for name in ("everyday-messages", "work-messages", "personal/prompts", "personal/tasks"):
        yield from texts_of(folder / f"{name}.jsonl")


def texts_of(file):
    return [json.loads(line)["text"] for line in file.read_bytes().splitlines()]


def sentences(message):
    lines = message.replace("\\n", "\n").splitlines()
    return [sentence for line in lines for sentence in split(" ".join(line.split()))]


def candidates(message):
    """Each sentence, and each clause that the picker would judge by itself."""
    for sentence in sentences(message):
        yield sentence
        yield from (clause for clause, _ in beside_requests(sentence))


def filled(kind, statements, chance):
    """Each message of a kind, the statement that it was filled with, and its weight."""
    for line in read(kind):
        if "{}" not in line:
            yield line, "", 1
            continue
        ended = re.sub(r"\{\}(?=›? [A-Z])", "{}.", line)
        for statement in chance.sample(statements, FILLS):
            yield ended.replace("{}", statement), statement, FRAME / FILLS


def add_lasting(cases, statements, chance):
    for line, _, weight in filled("lasting", statements, chance):
        message = MARKED.sub(r"\1", line)
        kept = MARKED.findall(line) or [message]
        cases.lasting.extend((sentences(text), True, weight) for text in kept)
        for text in candidates(message):
            if not any(part in text or text in part for part in kept):
                cases.lasting.append(([text], False, weight / 2))
        for model in (cases.disowning, cases.private):
            model.extend(([text], False, weight) for text in sentences(message))
    # Two statements in one sentence are still the user's own, though they look like a report.
    for _ in range(len(statements) // 2):
        both = [chance.choice((" and ", ", ", " but ", ", so ")).join(chance.sample(statements, 2))]
        cases.disowning.append((both, False, 0.5))
        cases.lasting.append((both, True, 0.1))


def add_passing(cases, messages, weight):
    for message in messages:
        cases.lasting.extend(([text], False, weight) for text in candidates(message))
        cases.disowning.extend(([text], False, weight * SIDE) for text in sentences(message))
        cases.private.extend(([text], False, weight) for text in sentences(message))


def add_framed(cases, kind, statements, chance):
    for message, statement, weight in filled(kind, statements, chance):
        whole = sentences(message)
        frame = [text for text in whole if text.rstrip(".") != statement]
        cases.private.append((frame, kind == "private", weight))
        if kind == "brief" and len(whole) == 1:
            cases.lasting.append((whole, False, weight))
            continue
        cases.disowning.append((frame, True, weight))
        if statement or len(frame) == 1:
            cases.lasting.append((frame, False, weight * SIDE))


def examples(data):
    """For each model: some sentences, whether any of them is a case of it, and their weight."""
    cases, chance = Chances([], [], []), random.Random(0)
    plain = [line.rstrip(".") for line in read("lasting") if not re.search(r"[‹{?:]|[.!] ", line)]
    add_lasting(cases, plain, chance)
    add_passing(cases, read("passing"), 1)
    add_passing(cases, gate_messages(), GATE)
    for name in ("everyday", "work", "coding"):
        add_passing(cases, texts_of(data / f"{name}-prompts.jsonl")[::2], 1)
    for kind in ("borrowed", "brief", "private"):
        add_framed(cases, kind, plain, chance)
    return cases


def fit(cases):
    """Maximises the likelihood, where a case holds if any one of its sentences does."""
    # Half of the weight goes to the text in lower case, as people often type.
    merged = Counter()
    for texts, holds, weight in cases:
        for change in (str, str.lower):
            merged[tuple(described(change(text)) for text in texts), holds] += weight / 2
    rows = [row for own, _ in merged for row in own]
    counts = Counter(name for row in set(rows) for name in row)
    names = sorted(name for name, count in counts.items() if count > 1)
    column = {name: place for place, name in enumerate(names)}
    cells = [sorted(column[name] for name in row if name in column) for row in rows]
    ends = np.cumsum([0, *map(len, cells)])
    matrix = sparse.csr_array((np.ones(ends[-1]), np.concatenate(cells), ends))
    case_of = np.repeat(np.arange(len(merged)), [len(own) for own, _ in merged])
    holds, weights = np.array([holds for _, holds in merged]), np.array([*merged.values()])
    ridge = np.array([RIDGE if name.isupper() else WORD_RIDGE for name in names])

    def loss(each):
        odds = matrix @ each
        none = np.bincount(case_of, np.logaddexp(0, odds)) + 1e-12
        misfit = np.where(holds, -np.log(-np.expm1(-none)), none)
        pull = weights * np.where(holds, np.exp(-none) / np.expm1(-none), 1)
        slope = matrix.T @ (pull[case_of] * special.expit(odds))
        return weights @ misfit + ridge @ each**2, slope + 2 * ridge * each

    def solved(start):
        options = {"maxiter": 50}
        return optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x

    # The small weights are dropped to keep the file short, and the others make up for them.
    first = solved(np.zeros(len(names)))
    is_kept = abs(first) >= SMALLEST_WEIGHT
    matrix, ridge = matrix[:, is_kept], ridge[is_kept]
    return dict(zip(np.array(names)[is_kept], solved(first[is_kept]).round(2), strict=True))


@cache
def described(text):
    return frozenset(features(text))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, metavar="DATA")
    models = [fit(cases) for cases in examples(parser.parse_args().data)]
    names = {name for model in models for name in model}
    rows = ([name, *(f"{model.get(name, 0) + 0:g}" for model in models)] for name in sorted(names))
    lines = map("\t".join, (["feature", *Chances._fields], *rows))
    WEIGHTS.write_text("\n".join(lines) + "\n", "utf-8")
    print(f"{len(names)} features")


if __name__ == "__main__":
    main()
