import pytest

TEXT = (
    "sourdough kubernetes trip baking Austria Iran banking coat definitely define receive Rechnung"
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sourdugh", "sourdough"),
        ("cubernetes", "kubernetes"),
        ("tirp", "trip"),
        ("bakign", "baking"),
        ("definately", "definitely"),
        ("recieve", "receive"),
        ("Rechnug", "rechnung"),
    ],
)
def test_a_typo_is_corrected_and_reported(library, either_kit, typed, meant):
    library.add(TEXT)
    found = either_kit.search(typed)
    assert (found.count, found.spelling_corrected) == (1, {typed.lower(): meant})


@pytest.mark.parametrize(
    "typed", ["Australia", "australia", "boat", "Iraq", '"sourdugh"', "trip9", "zzzzzz"]
)
def test_another_word_is_not_a_typo(library, kit, typed):
    library.add(TEXT)
    found = kit.search(typed)
    assert (found.count, found.spelling_corrected) == (0, {})


def test_another_form_comes_before_a_correction(library, either_kit):
    library.add("online banking")
    wanted = library.add("how to bake")
    found = either_kit.search("baking")
    assert ([each.id for each in found], found.spelling_corrected) == ([wanted], {})
    assert [each.id for each in either_kit.search("bakign")] == [wanted]


def test_a_word_that_the_library_has_is_left_alone(library, kit):
    library.add("sourdough " * 20)
    wanted = library.add("sourdugh")
    assert [each.id for each in kit.search("sourdugh")] == [wanted]
