"""Made by `python benchmarks/fit.py gate`. Do not edit."""

W = {
    "base": -2.21,
    "passage": 7.39,
    "unknown": -1.74,
    "size": -1.52,
    "bm25": 3.68,
    "follow-up": 0.86,
    "thread": 2.83,
    "asking": 0.76,
    "work": -0.97,
}
M = {
    "base": -4.06,
    "passage": 5.63,
    "unknown": -0.92,
    "size": -1.35,
    "meaning": 12.01,
    "thread": 4.07,
    "asking": 0.49,
    "work": -0.85,
}
POINTS = {
    "any language": {"base": -4.39, "passage": 7.92, "unknown": -1.56, "size": -0.75, "bm25": 1.94},
    "words": W,
    "reranker": W,
    "meaning": M,
    "meaning and reranker": M,
}
MODEL = "0cc4c181"
SURELY_AN_ORDER = -4.0
