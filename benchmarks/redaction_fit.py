"""Fits the weights of the `context` redactor, and writes plugins/redactors/context.tsv.

    python benchmarks/redaction_fit.py [FOLDER...]

It is a logistic regression over the candidates of the model-labelled cases, each filled with
several values. Those in Python's own manual, in a sample of its library and in the text files below
each FOLDER count as no secrets. docs/redactors.md names the files that were used.
"""

import random
import re
import sys
import sysconfig
from collections import Counter
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
from redaction_cases import build, cases, everyday, labelled
from scipy import optimize, sparse, special

from cortive_plugins.redactors import labels
from cortive_plugins.redactors._features import described
from cortive_plugins.redactors._scan import Scan
from cortive_plugins.redactors._score import SHORT, passages

ROOT = Path(__file__).parents[1]
FILLS = 6
# The first keeps weights small, and the second makes most of them zero.
RIDGE, LASSO = 0.06, 0.85
FAMILY_RIDGE = 2
REAL = 0.35
# A cue cannot count the wrong way, whatever a few cases suggest.
FOR = re.compile(
    r"(?:\w+: )?(?:for|password|pin|code|key|lock|wifi|login|recovery|enter|private|service|device"
    r"|\d) (?:around|before|after|first|cues)"
)
AGAINST = re.compile(
    r"(?:\w+: )?(?:other|name|unit|topic|program|syntax|lead is plain|claimed|.*markup)\b"
)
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


def training_set(folders):
    more = ROOT / "tests/plugins/redactors"
    named = labelled("secrets") + (more / "more_secrets.txt").read_text("utf-8")
    spared = labelled("lookalikes") + (more / "more_lookalikes.txt").read_text("utf-8")
    secrets, lookalikes = everyday()
    weights = Counter()
    # The rules find most labelled secrets anyway, and a wrong hide costs more than a second find.
    for templates, weight in ((secrets, 3.5), (lookalikes, 2.5), (named, 1.5), (spared, 5)):
        for seed in range(FILLS):
            for case in cases(templates, 100 + seed):
                for example in examples(case.text, case.secrets):
                    weights[example] += weight / FILLS
    real = list(real_text(folders))
    paragraphs = [text for text in real if PARAGRAPH.fullmatch(text) and not Scan(text).labels]
    for case in mixed(secrets, lookalikes, paragraphs):
        for example in examples(case.text, case.secrets):
            weights[example] += 0.25
    for text in real:
        # Manuals do hold sample passwords, and those that a label gives away are no look-alikes.
        for example in examples(text, [], [*labels.find(text)]):
            weights[example] = min(weights[example] + REAL, 4 * REAL)
    return weights


def fit(weighted):
    names = sorted({fact for facts, _ in weighted for fact in facts})
    column = {name: number for number, name in enumerate(names)}
    places = [(row, column[fact]) for row, (facts, _) in enumerate(weighted) for fact in facts]
    table = sparse.csr_matrix((np.ones(len(places)), tuple(zip(*places, strict=True))))
    signs = np.array([1.0 if secret else -1.0 for _, secret in weighted])
    counts = np.array(list(weighted.values()))

    # What holds for one family alone has fewer cases to go by, and is held closer to zero.
    ridge = np.array([RIDGE * (FAMILY_RIDGE if re.search("[:=]", name) else 1) for name in names])

    limits = [0 if sign.match(name) else np.inf for sign in (AGAINST, FOR) for name in names]
    return regress(names, table, signs, counts, ridge, LASSO, limits)


def regress(names, table, signs, counts, ridge, lasso, limits=np.inf):
    """The weights of a logistic regression, in tenths, less those that are next to nothing."""

    def loss(halves):
        """Each weight is a positive part less a negative one, which makes the lasso smooth."""
        weights = halves[: len(names)] - halves[len(names) :]
        margins = signs * (table @ weights)
        slope = table.T @ (-signs * counts * special.expit(-margins)) + 2 * ridge * weights
        value = counts @ np.logaddexp(0, -margins) + ridge * weights @ weights
        return value + lasso * halves.sum(), np.concatenate([slope, -slope]) + lasso

    start, bounds = np.zeros(2 * len(names)), optimize.Bounds(0, limits)
    best = optimize.minimize(loss, start, jac=True, bounds=bounds, options={"ftol": 1e-6}).x
    tenths = np.rint(10 * (best[: len(names)] - best[len(names) :])).astype(int)
    return {name: weight for name, weight in zip(names, tenths, strict=True) if abs(weight) > 2}


def save(weights, name):
    rows = "".join(f"{fact}\t{tenths}\n" for fact, tenths in weights.items())
    (ROOT / "plugins/redactors" / name).write_text(rows, "utf-8")


def main():
    weighted = training_set([Path(name) for name in sys.argv[1:]])
    weights = fit(weighted)
    save(weights, "context.tsv")
    print(f"{len(weights)} weights from {len(weighted)} candidates")


if __name__ == "__main__":
    main()
