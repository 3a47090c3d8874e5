"""The rough scores that cut a large set of matches down must not lose the right answers."""

import random
from dataclasses import replace

import pytest

from cortive_kit import Hit, Retriever
from support.replies import ids, plugin

CASES = [
    ("documented", {}, False),
    ("documented", {"recency": 1, "half_life_days": 400}, False),
    ("documented", {"recency": 5}, True),
    ("newest", {}, True),
    ("documented", {}, True),
]


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "options", "has_labels"), CASES, ids=str)
def test_the_first_results_are_those_of_a_full_scan(
    library, open_kit, engine, name, options, has_labels
):
    rng, every = random.Random(4), []
    vocabulary = [f"w{chr(97 + a)}{chr(97 + b)}x" for a in range(8) for b in range(8)]
    weights = [1 / rank for rank in range(1, 65)]
    with library.batch():
        for _ in range(600):
            text, title, tag = (
                " ".join(rng.choices(vocabulary, weights, k=length))
                for length in (rng.randrange(5, 200), rng.randrange(1, 4), 1)
            )
            labels = {"title": title, "tags": [tag]} if has_labels else {}
            every.append(library.add(text, days_ago=rng.uniform(0, 700), **labels))
    queries = [" ".join(rng.sample(vocabulary[:40], rng.randint(1, 4))) for _ in range(15)]
    kit = open_kit(ranker=name, rankers={name: options}, **engine)
    ranker = kit._registry.one("ranker", name)

    def rank_the_matches(ranking):
        matching = [each for each in ranking.candidates if any(each.matches)]
        return ranker.rank(replace(ranking, candidates=matching))

    scan = open_kit(
        ranker="uncut",
        disable=["retriever.tantivy", "retriever.fts5"],
        plugins=[
            plugin("ranker", replace(ranker, name="uncut", rank=rank_the_matches, depth=10_000)),
            plugin("retriever", Retriever("scan", lambda _: map(Hit, every), masked=True)),
        ],
    )
    kit.index()
    differing = []
    for query in queries:
        found, wanted = (ids(each.search(query, limit=5)) for each in (kit, scan))
        assert (len(found), found[0]) == (5, wanted[0]), query
        differing += [query] * (found != wanted)
    # An engine's own BM25 is not quite the host's, and knows no bonus for a title or a tag.
    is_approximate = name == "documented" and (has_labels or engine)
    if differing and is_approximate:
        pytest.xfail(f"The first five differ for {len(differing)} of {len(queries)} queries.")
    assert not differing


@pytest.mark.parametrize("option", ["recency", "title", "tags"])
def test_an_option_holds_among_many_better_matches(library, open_kit, option):
    with library.batch():
        for number in range(400):
            library.add(f"ferry ferry ferry {number}", days_ago=300 + number)
        wanted = library.add(f"A ferry {'among other words ' * 300}", title="ferry", tags=["ferry"])
    assert open_kit(rankers={"documented": {option: 5}}).search("ferry")[0].id == wanted


def test_copies_do_not_crowd_out_other_matches(library, either_kit):
    with library.batch():
        copies = [library.add("ferry ferry ferry", days_ago=1 + n) for n in range(300)]
        other = library.add("One ferry among many other words", days_ago=900)
    assert ids(either_kit.search("ferry")) == [copies[0], other]
    assert ids(either_kit.search("*")) == [copies[0], other]
