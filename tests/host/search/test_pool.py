"""The rough scores that cut a large set of matches down must not lose the right answers."""

import random

from cortive_kit._search import pool
from support.replies import ids


def test_the_cut_changes_no_result(library, open_kit, monkeypatch):
    rng = random.Random(4)
    vocabulary = [f"w{chr(97 + a)}{chr(97 + b)}x" for a in range(8) for b in range(8)]
    weights = [1 / rank for rank in range(1, 65)]
    with library.batch():
        for _ in range(900):
            text = " ".join(rng.choices(vocabulary, weights, k=rng.randrange(5, 200)))
            library.add(text, days_ago=rng.uniform(0, 700))
    queries = [" ".join(rng.sample(vocabulary[:30], rng.randint(1, 4))) for _ in range(20)]
    kits = [open_kit(), open_kit(ranker="newest")]
    cut = [ids(kit.search(query)) for kit in kits for query in queries]
    monkeypatch.setattr(pool, "_RANKED_IN_FULL", 10_000)
    assert cut == [ids(kit.search(query)) for kit in kits for query in queries]


def test_copies_do_not_crowd_out_other_matches(library, either_kit):
    with library.batch():
        copies = [library.add("ferry ferry ferry", days_ago=1 + n) for n in range(300)]
        other = library.add("One ferry among many other words", days_ago=900)
    assert ids(either_kit.search("ferry")) == [copies[0], other]
    assert ids(either_kit.search("*")) == [copies[0], other]
