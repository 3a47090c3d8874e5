import cortive_tantivy as plugin
import pytest
import tantivy

from cortive_kit.testing import LibraryBuilder, check_plugin, temporary_kit


@pytest.fixture
def library(tmp_path):
    return LibraryBuilder(tmp_path / "library.db")


@pytest.fixture
def find(library, tmp_path):
    """Each search opens a new kit on the same cache, with no other source of words."""

    def search(query, **options):
        settings = {"disable": ["retriever.index"], "retrievers": {"tantivy": options}}
        with temporary_kit(plugin, library=library.path, cache=tmp_path / "c", **settings) as kit:
            found = kit.search(query)
        assert not found.warnings
        return [result.id for result in found]

    return search


def test_keeps_the_contract():
    check_plugin(plugin)


def test_a_later_kit_writes_only_what_changed(library, find, tmp_path):
    ferry, bread = library.add("The ferry leaves at noon."), library.add("Bake the bread hot.")
    assert find("ferry") == [ferry]
    (state,) = tmp_path.rglob("meta.json")
    library.delete(bread)
    library.edit(ferry, content="The tram leaves at noon.")
    assert (find("tram"), find("ferry"), find("bread")) == ([ferry], [], [])
    written = state.read_text()
    assert (find("tram"), state.read_text()) == ([ferry], written)


def test_a_word_that_becomes_a_secret_leaves_the_index(library, find, tmp_path):
    def is_on_disk():
        (state,) = tmp_path.rglob("meta.json")
        searcher = tantivy.Index.open(str(state.parent)).searcher()
        return searcher.doc_freq("text", "gl4ciermq77") > 0  # It counts deleted documents too.

    van, tram = library.add("We saw Gl4cierMq77 painted on a van."), library.add("A tram")
    assert (find("Gl4cierMq77"), is_on_disk()) == ([van], True)
    library.add("Router password: Gl4cierMq77")
    assert (find("Gl4cierMq77"), is_on_disk()) == ([], False)
    assert (find("van"), find("tram")) == ([van], [tram])


def test_the_language_picks_the_stemmer(library, find):
    houses = library.add("Olemme ostaneet talosta puolet.")
    assert (find("taloissamme"), find("taloissamme", language="finnish")) == ([], [houses])
