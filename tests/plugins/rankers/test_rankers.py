import pytest

from support.replies import ids


def test_more_words_always_win(library, either_kit):
    both = library.add("lisbon " + "filler " * 900 + "ferry", days_ago=2000)
    one = library.add("ferry ferry", title="ferry", tags=["ferry"], days_ago=0)
    assert ids(either_kit.search("lisbon ferry")) == [both, one]


def test_the_formula(library, kit):
    library.add("lisbon ferry", title="Lisbon", tags=["lisbon", "ferry"], days_ago=90)
    (result,) = kit.search("lisbon ferry", explain=True)
    assert result.explain["parts"] == {
        "relevance": 1.0,
        "recency": 0.125,
        "tags": 0.15,
        "title": 0.05,
    }
    assert result.score == 1.325


def test_its_weights_are_settings(library, open_kit):
    old = library.add("ferry and boat", days_ago=900)
    new = library.add("ferry and a big boat", days_ago=0)
    assert ids(open_kit().search("ferry")) == [new, old]
    assert ids(open_kit(rankers={"documented": {"recency": 0}}).search("ferry")) == [old, new]


def test_ties_go_to_the_newer_and_then_to_the_id(library, open_kit):
    for id, day in (("b", 1), ("c", 2), ("a", 1)):
        library.add(f"ferry x{id}", id=id, timestamp=f"2026-01-0{day}T00:00:00Z")
    assert ids(open_kit(rankers={"documented": {"recency": 0}}).search("ferry")) == ["c", "a", "b"]


def test_duplicates_collapse_to_the_best_copy(library, kit):
    library.add("ferry")
    best = library.add("ferry", title="ferry", days_ago=5)
    unhashed = [library.add("ferry", content_hash=None, days_ago=days) for days in (50, 60)]
    assert ids(kit.search("ferry")) == [best, *unhashed]


@pytest.mark.parametrize("ranker", ["bm25", "hybrid"])
def test_words_that_stand_together_beat_scattered_ones_at_any_age(library, open_kit, ranker):
    gap = "filler " * 100
    together = library.add(f"{gap}night ferry {gap}", days_ago=2000)
    apart = library.add(f"night {gap}{gap}ferry ", days_ago=0)
    assert ids(open_kit(ranker=ranker).search("night ferry")) == [together, apart]


def test_newest(library, open_kit):
    strong = library.add("lisbon ferry", days_ago=9)
    weak = library.add("a ferry", days_ago=1)
    library.add("unrelated", days_ago=0)
    assert ids(open_kit(ranker="newest").search("lisbon ferry")) == [weak, strong]
