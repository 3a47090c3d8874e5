import pytest

from support.replies import ids


@pytest.fixture(autouse=True)
def captures(library):
    library.add("invoice for a week, the last one", id="old", timestamp="2020-09-15T12:00:00Z")
    library.add("invoice from the plumber", id="recent", days_ago=7, source="pdf_import")
    library.add("a chart", id="shot", days_ago=1, source="screenshot_capture")
    library.add("photo editing tips for May 1968", id="tips", days_ago=400)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("yesterday", ["shot"]),
        ("September 2020", ["old"]),
        ("what did I save in September 2020?", ["old"]),
        ("my screenshots", ["shot"]),
        ("invoice pdf", ["recent"]),
    ],
)
def test_it_narrows_and_says_so(kit, query, expected):
    found = kit.search(query)
    assert (ids(found), found.note.startswith("Narrowed by")) == (expected, True)


@pytest.mark.parametrize("ranker", ["documented", "bm25"])
@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("invoice last week", ["recent", "old"]),
        ("invoice in the last 10 days", ["recent", "old"]),
        ("invoice before September 2021", ["old", "recent"]),
    ],
)
def test_a_date_beside_a_subject_is_evidence(open_kit, ranker, query, expected):
    found = open_kit(ranker=ranker).search(query)
    assert (ids(found), found.note) == (expected, "")


def test_when_nothing_is_left_they_are_plain_words(kit):
    found = kit.search("May 1968")
    assert (ids(found), "count as words" in found.note) == (["tips"], True)


@pytest.mark.parametrize(
    ("query", "first"),
    [("photo editing", "tips"), ("editing a screenshot", "tips"), ('invoice "last one"', "old")],
)
def test_a_topic_or_a_quotation_does_not_narrow(kit, query, first):
    found = kit.search(query)
    assert (found[0].id, found.note) == (first, "")
