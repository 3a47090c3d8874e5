"""The rough scores that cut a large set of matches down must not lose the right answers."""

import random
from dataclasses import replace

import pytest

from support.replies import ids, plugin

OPTIONS = [
    ("documented", {}),
    ("documented", {"recency": 5}),
    ("documented", {"recency": 1, "half_life_days": 400}),
    ("newest", {}),
]


@pytest.mark.thorough
@pytest.mark.parametrize(("name", "options"), OPTIONS, ids=str)
def test_the_cut_changes_no_result(library, open_kit, name, options):
    rng = random.Random(4)
    vocabulary = [f"w{chr(97 + a)}{chr(97 + b)}x" for a in range(8) for b in range(8)]
    weights = [1 / rank for rank in range(1, 65)]
    with library.batch():
        for _ in range(900):
            text = " ".join(rng.choices(vocabulary, weights, k=rng.randrange(5, 200)))
            library.add(text, days_ago=rng.uniform(0, 700))
    queries = [" ".join(rng.sample(vocabulary[:30], rng.randint(1, 4))) for _ in range(20)]
    kit = open_kit(ranker=name, rankers={name: options})
    uncut = replace(kit._registry.one("ranker", name), name="uncut", depth=10_000)
    thorough = open_kit(ranker="uncut", plugins=[plugin("ranker", uncut)])
    for query in queries:
        assert ids(kit.search(query, limit=20)) == ids(thorough.search(query, limit=20)), query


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
