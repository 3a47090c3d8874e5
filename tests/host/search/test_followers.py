"""Retrievers that keep an index of their own."""

import threading

import pytest

from cortive_kit import BusyError, Hit, Retriever
from support.replies import ids, plugin
from support.vectors import Nearest

DOG = "Our beagle needs his rabies shot."
MINUTES = "The committee approved the minutes and adjourned the meeting. " * 300


@pytest.fixture
def nearest():
    return Nearest()


@pytest.fixture
def kit(open_kit, nearest):
    return open_kit(plugins=[plugin("retriever", nearest.record())], ranker="bm25", gate="evidence")


@pytest.mark.parametrize("ranker", ["bm25", "hybrid"])
def test_a_hit_by_meaning_wins_and_is_recalled(library, open_kit, ranker):
    dog = library.add(DOG)
    library.add("The pet shop on the corner has closed.")
    sure = Retriever("sure", lambda retrieval: [Hit(dog, 0.99, meaning=0.99)])
    kit = open_kit(plugins=[plugin("retriever", sure)], ranker=ranker, gate="evidence")
    found = kit.search("pet vaccination")
    assert (found[0].id, found[0].match, len(found)) == (dog, "meaning", 2)
    assert ids(kit.recall("when is the pet vaccination due?").results)[0] == dog


def test_a_faint_hit_is_not_recalled(library, open_kit):
    dog = library.add(DOG)
    unsure = Retriever("unsure", lambda retrieval: [Hit(dog, 0.15, meaning=0.15)])
    kit = open_kit(plugins=[plugin("retriever", unsure)], ranker="hybrid", gate="evidence")
    assert not kit.recall("when is the invoice due?").text


def test_the_passage_that_was_hit_is_shown(library, kit):
    library.add(f"{MINUTES}\n\n{DOG} {'He is nine years old. ' * 4}\n\n{MINUTES}")
    assert "beagle" in kit.search("pet vaccination")[0].excerpt
    assert "beagle" in kit.recall("when is the pet vaccination due?").text


def test_it_is_fed_each_change_once_before_the_next_answer(library, kit, nearest):
    dog, bread = library.add(DOG, title="Rex"), library.add("Bake with rye flour.")
    assert ids(kit.search("pet")) == [dog]
    assert [each[:5] for each in nearest.held[dog].passages] == [(dog, 0, "Rex", "", DOG)]
    nearest.changes.clear()
    library.edit(dog, content="The boat needs a new sail.")
    library.delete(bread)
    assert (ids(kit.search("ferry")), ids(kit.search("pet"))) == ([dog], [])
    assert [(each.id, bool(each.capture)) for each in nearest.changes] == [
        (bread, False),
        (dog, True),
    ]


def test_it_gets_no_secret_and_is_fed_again_when_a_word_becomes_one(library, kit, nearest):
    note = library.add("We saw Gl4cier-Mq77 painted on a van.")
    library.add("Never fed", is_encrypted=1)
    kit.index()
    assert "Gl4cier" in repr(nearest.held[note])
    library.add("Router password: Gl4cier-Mq77")
    kit.index()
    assert len(nearest.held) == 2
    assert "Gl4cier" not in repr(nearest.held)
    assert "hidden" not in nearest.held[note].passages[0].text


def test_filters_and_privacy_apply_before_the_cut(library, kit):
    for number in range(60):
        library.add(f"Beagle number {number}.")
    old = library.add("The dog ate the bread.", source="pdf_import")
    assert ids(kit.search("pet", source="pdf_import")) == [old]
    kit.privacy.make_private(old)
    assert not kit.search("pet", source="pdf_import")


def test_one_that_is_behind_takes_no_part(library, open_kit, nearest):
    released = threading.Event()
    record = nearest.record(follow=lambda feed: released.wait(30) and nearest.follow(feed))
    kit, dog = open_kit(plugins=[plugin("retriever", record)]), library.add(DOG)
    recall = kit.recall("what did I save about the beagle?")
    released.set()
    assert ids(recall.results) == [dog]
    assert recall.warnings == ("The plugin retriever.nearest is still indexing and was skipped.",)
    assert ids(kit.search("pet")) == [dog]


def test_a_broken_follow_is_named_and_fails_nothing(library, open_kit, nearest, caplog):
    def follow(feed):
        raise BusyError(DOG)

    kit = open_kit(plugins=[plugin("retriever", nearest.record(follow=follow))])
    dog = library.add(DOG)
    kit.index()
    found = kit.search("beagle")
    assert ids(found) == [dog]
    for said in (caplog.text, found.warnings[0]):
        assert ("retriever.nearest failed (BusyError)" in said, "beagle" in said) == (True, False)


def test_removing_a_file_reaches_the_follower_or_erases_its_folder(open_kit, nearest, tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.txt").write_text(f"{DOG} {name}")
    kit = open_kit(library="", plugins=[plugin("retriever", nearest.record())])
    kit.files.add(tmp_path / "one.txt", tmp_path / "two.txt")
    kit.index()
    kit.files.remove(tmp_path / "one.txt")
    assert (len(nearest.held), nearest.folder.stat().st_mode & 0o777) == (1, 0o700)
    open_kit(library="").files.remove(tmp_path / "two.txt")
    assert not nearest.folder.exists()


def test_without_the_index_its_folder_goes_with_the_kit(library, open_kit, nearest):
    dog = library.add(DOG)
    with open_kit(plugins=[plugin("retriever", nearest.record())], index=False) as kit:
        assert (ids(kit.search("beagle")), nearest.folder.exists()) == ([dog], True)
    assert not nearest.folder.exists()
