"""Made by `python benchmarks/fit.py rankers`. Do not edit."""

BY_WORDS = {
    "bm25": 1.5,
    "passage": 0.1,
    "passage within": 2.0,
    "passage before": 0.5,
    "passage after": 0.5,
    "pairs": 0.4,
    "length": 0.2,
    "size": -0.3,
    "period": 2.5,
    "newest": 3.0,
}
WITH_MEANING = BY_WORDS | {"meaning": 8.0, "meaning of the capture": 4.0}
