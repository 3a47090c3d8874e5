"""Fits the model that tells a remark from a name, and writes plugins/redactors/endings.tsv.

    python benchmarks/redaction_endings.py FOLDER...

The text files below each FOLDER label their own words. A remark is what follows "is" or "very" in
English, German, French or Spanish. A name follows an article and ends its phrase, or has a capital
inside a sentence. So does a word list's entry that has a capital or a possessive.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from redaction_fit import save
from scipy import optimize, sparse, special

from cortive_plugins.redactors._remarks import edges

WORD = r"([^\W\d_]{3,20})"
REMARK = re.compile(
    rf" (?:is|are|was|were|be|been|very|too|quite|est|sont|été|être|soit|très|trop|está|están|sea"
    rf"|sido|muy|demasiado|sehr|nicht) {WORD}(?=[ .,])| es {WORD}(?=[.,]| (?:que|para|y|en) )"
    rf"| {WORD} (?:ist|sind|wird|werden|wurde|worden|sein)[.,]"
)
NAME = re.compile(
    rf" (?:a|the|my|le|la|un|une|du|el|una|del) {WORD}"
    r"(?=[.,]| (?:of|is|and|in|de|du|et|est|del|y|en|que) )"
    rf"|(?<=[a-z]) (?=[A-Z][a-zäöü]){WORD}(?=[.,]| [a-z])"
)
LISTED = re.compile(rf"(?m)^(?:(?=[A-Z][a-z]){WORD}|{WORD}'s)$")
# A long list of rare names must not outweigh the words of real sentences.
LISTED_WEIGHT, LONGEST_LISTED = 0.25, 10
RIDGE, LASSO = 0.05, 0.9


def labelled_words(folders):
    """Each word that is nearly always one or the other, whether it is a remark, and its weight."""
    remarks, names, listed = Counter(), Counter(), set()
    for file in sorted(file for folder in folders for file in folder.rglob("*.txt")):
        text = file.read_text("utf-8", "replace")
        remarks.update(word for word in map("".join, REMARK.findall(text)) if word.islower())
        names.update("".join(groups).lower() for groups in NAME.findall(text))
        if " " not in text:
            listed.update("".join(groups).lower() for groups in LISTED.findall(text))
    for word in sorted({*remarks, *names, *listed}):
        if remarks[word] > names[word] and (remarks[word] > 2 or word not in listed):
            yield word, True, np.log2(1 + remarks[word])
        elif names[word] > 4 * remarks[word]:
            yield word, False, np.log2(1 + names[word]) / 2
        elif not remarks[word] and len(word) <= LONGEST_LISTED:
            yield word, False, LISTED_WEIGHT


def fit(words, are_remarks, counts):
    totals = Counter()
    for word, count in zip(words, counts, strict=True):
        totals.update(dict.fromkeys(edges(word), count))
    names = sorted(edge for edge, total in totals.items() if total > 2 * LASSO)
    column = {name: number for number, name in enumerate(names)}
    places = [
        (row, column[edge])
        for row, word in enumerate(words)
        for edge in edges(word)
        if edge in column
    ]
    table = sparse.csr_matrix((np.ones(len(places)), tuple(zip(*places, strict=True))))
    return regress(names, table, np.where(are_remarks, 1.0, -1.0), np.array(counts))


def regress(names, table, signs, counts):
    """The weights of a logistic regression, in tenths, less those that are next to nothing."""

    def loss(halves):
        """Each weight is a positive part less a negative one, which makes the lasso smooth."""
        weights = halves[: len(names)] - halves[len(names) :]
        margins = signs * (table @ weights)
        slope = table.T @ (-signs * counts * special.expit(-margins)) + 2 * RIDGE * weights
        value = counts @ np.logaddexp(0, -margins) + RIDGE * weights @ weights
        return value + LASSO * halves.sum(), np.concatenate([slope, -slope]) + LASSO

    start, bounds = np.zeros(2 * len(names)), optimize.Bounds(0, np.inf)
    best = optimize.minimize(loss, start, jac=True, bounds=bounds, options={"ftol": 1e-6}).x
    tenths = np.rint(10 * (best[: len(names)] - best[len(names) :])).astype(int)
    return {name: weight for name, weight in zip(names, tenths, strict=True) if abs(weight) > 2}


def main():
    rows = list(labelled_words([Path(name) for name in sys.argv[1:]]))
    weights = fit(*zip(*rows, strict=True))
    save(weights, "endings.tsv")
    print(f"{len(weights)} weights from {len(rows)} words")


if __name__ == "__main__":
    main()
