"""What holds for any excerpt and any order, and which of two near matches comes first."""

import random

import pytest

from cortive_kit import Ranker, Score
from cortive_kit.text import words
from support.notes import FILLER, names
from support.replies import ids, plugin

VOCABULARY = [f"w{a}{b}x" for a in "bcdfghjklm" for b in "bcdfghjklmnpqrtvwz"]
WEIGHTS = [1 / rank for rank in range(1, len(VOCABULARY) + 1)]
JOINTS = [" "] * 40 + [
    ". ",
    ". ",
    ", ",
    "\n",
    "\n\n",
    "\n- ",
    "\n> ",
    "\n## ",
    "\n```\n",
    " 西湖。",
]


def text(rng, length):
    joints = JOINTS if rng.random() < 0.8 else [" "]
    return "".join(w + rng.choice(joints) for w in rng.choices(VOCABULARY, WEIGHTS, k=length))


@pytest.fixture(params=["documented", "bm25"])
def searches(request, library, open_kit):
    rng = random.Random(7)
    with library.batch():
        for _ in range(200):
            length = rng.choice([5, 30, 30, 200, 200, 2500])
            library.add(text(rng, length), days_ago=rng.uniform(0, 400))
    queries = [" ".join(rng.sample(VOCABULARY, rng.randint(1, 4))) for _ in range(25)]
    return open_kit(ranker=request.param), queries


@pytest.mark.thorough
def test_an_excerpt_holds_a_matched_word_and_its_offset_leads_to_it(searches):
    kit, queries = searches
    for query in queries:
        found = kit.search(query, limit=8)
        assert found
        for result in found:
            assert set(words(result.excerpt)) & set(query.split()), (query, result)
            assert len(result.excerpt) <= 4000
            assert kit.get(result.id, result.offset).content.startswith(
                result.excerpt.split(" … ")[0].strip("…")
            )


@pytest.mark.thorough
def test_the_results_do_not_depend_on_the_limit(searches):
    kit, queries = searches
    for query in queries:
        most = kit.search(query, limit=20).results
        assert [kit.search(query, limit=n).results for n in (1, 5)] == [most[:1], most[:5]], query


@pytest.mark.parametrize("ranker", ["documented", "bm25"])
def test_words_apart_are_not_the_phrase(library, open_kit, ranker):
    library.add("The driver number is 4, in the model. Number it.", days_ago=0, id="apart")
    library.add(f"{FILLER * 9}Its model number is 7.", days_ago=900, id="phrase")
    library.add("A driver number and a model", id="scattered")
    found = open_kit(ranker=ranker).search('"model number"', explain=True)
    has_it = {each.id: "model number" in each.explain["words"] for each in found}
    assert (has_it["phrase"], has_it["scattered"]) == (True, False)


def test_positions_count_words(library, open_kit):
    library.add("Wi-Fi on the ferry, and on the next ferry")
    seen = []

    def rank(ranking):
        seen.extend(passage.positions for passage in ranking.candidates[0].passages)
        return [Score(candidate, 1) for candidate in ranking.candidates]

    open_kit(ranker="spy", plugins=[plugin("ranker", Ranker("spy", rank))]).search("ferry")
    assert seen == [[(4, 0), (9, 0)]]


@pytest.mark.parametrize("ranker", ["documented", "bm25"])
@pytest.mark.parametrize(
    ("query", "exact", "rival"),
    [
        ("v2.7.1", "We moved to 2.7.1 in May.", "Release 1.7.2, or 1.7.2 as v 2 of 7."),
        ("2.7.1", "We moved to v2.7.1 in May.", "Release 2.7.10 and 2.7.12."),
        ("@acme/widgets", "Install @acme/widgets first.", "Acme sells widgets. Acme, widgets!"),
        ("@acme/widgets", "Install @acme/widgets first.", "Acme widgets are the best widgets."),
        ("src/app/main.py", "It starts in src/app/main.py.", "The main app has py files in src."),
        ("max_retry_count", "Set max_retry_count to 3.", "Count each retry, to the max count."),
    ],
)
def test_a_version_or_an_identifier_matches_exactly_first(
    library, open_kit, ranker, query, exact, rival
):
    wanted = library.add(f"{FILLER * 5}{exact}", days_ago=900)
    library.add(rival, title=rival, days_ago=0)
    assert ids(open_kit(ranker=ranker).search(query))[0] == wanted


def test_an_empty_template_comes_after_the_notes(notes):
    film = "---\ncategories: [Movies]\ndirector: {}\nrating: {}\n---\n{}"
    kit = notes(
        {
            "Templates/Movie Template.md": film.format("", "", ""),
            "Alien.md": film.format("Ridley Scott", 7, "A crew answers a distress call."),
            "Heat.md": film.format("Michael Mann", 6, "A thief plans a last job."),
        }
    )
    assert set(names(kit.search("which movies have I rated?"))[:2]) == {"Alien.md", "Heat.md"}


def test_a_search_shows_where_the_words_meet(notes):
    opening = f"To rename a branch that you have pushed, rename it locally first. {FILLER * 4}"
    note = f"{opening}\n\n- Renaming is safe. {FILLER * 3}"
    assert notes({"git.md": note}).search("rename a branch")[0].excerpt.startswith("To rename")
