"""Made by `python benchmarks/fit.py rankers`. Do not edit."""

PASSAGE = {
    "words": 3.44,
    "words_before": 0.83,
    "words_after": 0.77,
    "words_if_short": -2.07,
    "length": 0.61,
    "opening_if_short": -1.04,
}
PASSAGE_WITH_MEANING = {
    "words": 2.44,
    "words_before": 0.52,
    "words_after": 0.41,
    "words_if_short": -1.5,
    "meaning": 9.19,
    "meaning_before": 1.34,
    "meaning_after": 1.52,
    "meaning_if_short": -7.48,
    "length": 0.78,
    "opening_if_short": -1.07,
}
BM25_SHARPNESS = 0.75
HYBRID = {"sharpness": 2.06, "meaning": 3.82, "company": 1.24}
