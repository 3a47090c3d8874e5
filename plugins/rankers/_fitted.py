"""Made by `python benchmarks/fit.py rankers`. Do not edit."""

PASSAGE = {
    "words": 3.45,
    "words_before": 0.83,
    "words_after": 0.77,
    "words_if_short": -2.09,
    "length": 0.62,
    "opening_if_short": -1.04,
}
PASSAGE_WITH_MEANING = {
    "words": 2.39,
    "words_before": 0.54,
    "words_after": 0.41,
    "words_if_short": -1.43,
    "meaning": 9.66,
    "meaning_before": 1.36,
    "meaning_after": 1.59,
    "meaning_if_short": -8.02,
    "length": 0.77,
    "opening_if_short": -1.08,
}
BM25_SHARPNESS = 0.75
HYBRID = {"sharpness": 2.06, "meaning": 3.83, "company": 1.24}
