"""Fits the weights of the `context` redactor, and writes plugins/redactors/context.tsv.

    python benchmarks/redaction_fit.py [FOLDER...]

It is a network with one hidden layer, over the candidates of the model-labelled cases, each filled
with several values. Those in Python's own manual, in a sample of its library and in the text files
below each FOLDER count as no secrets. docs/redactors.md names the files that were used.
"""

import random
import re
import sys
import sysconfig
from collections import Counter
from itertools import chain
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
from redaction_cases import build, cases, everyday, labelled
from scipy import sparse, special

from cortive_plugins.redactors import labels
from cortive_plugins.redactors._features import described
from cortive_plugins.redactors._scan import Scan
from cortive_plugins.redactors._score import SCALE, SHORT, passages

ROOT = Path(__file__).parents[1]
FILLS, PATTERN_FILLS = 6, 160
# The weight of a candidate in real text, and of a case that the tests want to be right every time.
REAL, PINNED = 0.6, 20
# Several small networks side by side err less than one large one.
NETWORKS, UNITS = 3, 10
EPOCHS, BATCH, RATE, DECAY = 45, 256, 0.01, 0.1
# Each step lacks a share of the facts, so that none is relied on. Words are often new ones.
DROPPED, WORDS_DROPPED = 0.2, 0.45
# A word must carry this much weight of cases to get a row.
RARE = 9
PARAGRAPH = re.compile(r"[^«»‹›\d\f]{120,400}")
LOGINS = [
    "Shop⏎anna@example.com⏎‹password›",
    "«name»⏎bo@example.org⏎‹decorated›",
    "shop.example.com - anna@example.com - ‹password›",
]
FILLER = """\
The cat is fed twice a day, whatever she tells you.
Bins go out on Wednesday night, and the glass every other week.
We should be back by nine on Sunday, traffic allowing.
Help yourself to anything in the fridge.
The boiler sometimes cuts out, but it comes back by itself.
Pat next door knows where everything is.
Remember to water the tomatoes if it stays dry.
I have left the forms on the kitchen table for you to look at.
Let me know how the meeting went when you have a moment.
There is more about all this in the folder from last spring.""".splitlines()


def examples(text, secrets, left_out=()):
    """The facts of each candidate, and whether it is a secret."""
    scan = Scan(text)
    for start, end, whole in passages(scan):
        for (low, high, _, items), facts in described(scan, start, end, not whole):
            inside = [(a, b) for a, b in secrets if a < high and low < b]
            if any(find.start < high and low < find.end for find in left_out):
                continue
            if not inside or items or inside == [(low, high)]:
                yield tuple(sorted(facts)), bool(inside)


def real_text(folders):
    """Each text whole, and in pieces as short as a note."""
    yield from topics.values()
    for file in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")):
        text = file.read_text("utf-8", "replace")
        yield from (text[at : at + SHORT] for at in range(0, len(text), SHORT * 8))
    for file in sorted(file for folder in folders for file in folder.rglob("*")):
        if file.suffix in (".md", ".txt", ".csv"):
            yield (text := file.read_text("utf-8", "replace"))
            yield from (piece for piece in text.split("\n\n") if len(piece) <= SHORT)


def mixed(secrets, lookalikes, paragraphs):
    """Cases amid other text, as most secrets are. Bare values are left out."""
    chance = random.Random(0)
    first, second = ([t for t in each.split("\n") if " " in t] for each in (secrets, lookalikes))
    for template in first * FILLS:
        parts = chance.sample([template, chance.choice(second)], 2)
        yield build(chance.choice(["⏎", "⏎⏎"]).join(parts), chance)
    for template in (first + second) * 3:
        joint, most = chance.choice([" ", "⏎", "⏎⏎"]), chance.choice([7, 7, 20])
        above, below = (joint.join(chance.choices(FILLER, k=chance.randrange(most))) for _ in "ab")
        yield build(joint.join([above, template, below]), chance)
    for template in LOGINS * 12:
        yield build("⏎⏎".join([template] * chance.choice([2, 3, 5, 12])), chance)
    # Without these, the markup of manuals would outweigh any secret that is noted amid it.
    for template in first * 2 if paragraphs else ():
        above, below = ("⏎⏎".join(chance.choices(paragraphs, k=3)) for _ in "ab")
        yield build("⏎⏎".join([above, template, below]), chance)


def written_cases():
    """Each case, and its weight."""
    more = ROOT / "tests/plugins/redactors"
    named = labelled("secrets") + (more / "more_secrets.txt").read_text("utf-8")
    spared = labelled("lookalikes") + (more / "more_lookalikes.txt").read_text("utf-8")
    for templates, weight in zip(
        (*everyday(), named, spared), (3.5, 3.5, PINNED, PINNED), strict=True
    ):
        for seed in range(FILLS):
            for case in cases(templates, 100 + seed):
                # The score need not find again what a label gives away.
                found = (
                    case.secrets and [each[:2] for each in labels.find(case.text)] == case.secrets
                )
                yield case, (2 if found else weight) / FILLS
    chance = random.Random(0)
    for template in labelled("patterns").splitlines() * PATTERN_FILLS:
        yield build(template, chance), 0.3


def training_set(folders):
    weights = Counter()
    real = list(real_text(folders))
    paragraphs = [text for text in real if PARAGRAPH.fullmatch(text) and not Scan(text).labels]
    amid_text = ((case, 0.25) for case in mixed(*everyday(), paragraphs))
    for case, weight in chain(written_cases(), amid_text):
        for example in examples(case.text, case.secrets):
            weights[example] += weight
    for text in real:
        # Manuals do hold sample passwords, and those that a label gives away are no look-alikes.
        for example in examples(text, [], [*labels.find(text)]):
            weights[example] = min(weights[example] + REAL, 4 * REAL)
    return weights


def fit(weighted):
    """The row of each fact, and those of the bias and the output, as whole numbers."""
    totals = Counter()
    for (facts, _), weight in weighted.items():
        totals.update(dict.fromkeys(facts, weight))
    names = ["bias", *sorted(fact for fact, total in totals.items() if total >= RARE)]
    column = {name: number for number, name in enumerate(names)}
    rows = [[0, *(column[fact] for fact in facts if fact in column)] for facts, _ in weighted]
    columns, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    table = sparse.csr_matrix((np.ones(len(columns), np.float32), columns, starts))
    dropped = np.array([WORDS_DROPPED if "=" in name else DROPPED for name in names])
    dropped[[name.startswith(("bias", "look ")) for name in names]] = 0
    secret, counts = np.array([one for _, one in weighted]), np.array([*weighted.values()])
    networks = [train(table, secret, counts, dropped, seed) for seed in range(NETWORKS)]
    hidden = np.hstack([layer for layer, _ in networks])
    output = np.concatenate([layer for _, layer in networks]) / NETWORKS
    whole = np.rint(SCALE * np.vstack([hidden, output])).astype(int)
    return {
        name: " ".join(map(str, row))
        for name, row in zip([*names, "output"], whole, strict=True)
        if np.abs(row).max() > 1
    }


def train(table, secret, counts, dropped, seed):
    """The hidden layer and the output of one network, by Adam with weight decay."""
    chance = np.random.default_rng(seed)
    hidden = chance.normal(0, 0.03, (table.shape[1], UNITS)).astype(np.float32)
    output = np.resize(np.float32([1, -1]), UNITS)
    mean, square = np.zeros_like(hidden), np.zeros_like(hidden)
    steps = EPOCHS * len(counts) // BATCH
    batches = chance.choice(len(counts), (steps, BATCH), p=counts / counts.sum())
    for step, rows in enumerate(batches):
        batch = table[rows]
        shares = dropped[batch.indices]
        batch.data *= (chance.random(batch.nnz) >= shares) / (1 - shares)
        units = np.maximum(batch @ hidden, 0)
        errors = special.expit(units @ output) - secret[rows]
        slope = batch.T @ (np.outer(errors, output) * (units > 0)).astype(np.float32)
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        rate = RATE * (1 - step / steps)
        hidden -= rate * (mean / (np.sqrt(square) + 0.05) + DECAY * hidden)
    return hidden, output


def save(weights, name):
    rows = "".join(f"{fact}\t{row}\n" for fact, row in weights.items())
    (ROOT / "plugins/redactors" / name).write_text(rows, "utf-8")


def main():
    weighted = training_set([Path(name) for name in sys.argv[1:]])
    weights = fit(weighted)
    save(weights, "context.tsv")
    print(f"{len(weights)} weights from {len(weighted)} candidates")


if __name__ == "__main__":
    main()
