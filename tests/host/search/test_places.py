"""Each result says where its excerpt stands, and `get` goes there."""

import random
import string

import pytest

from cortive_kit import Kit, UsageError
from cortive_kit.text import HIDDEN
from support.documents import drawn, pdf
from support.notes import FILLER, OPEN_GATE, write

PARAGRAPHS = f"{FILLER * 4}\n\n" * 4
CLAUSES = {2: "The deposit is 1,800 euros.", 12: "The notice period is three months."}
LEASE = pdf(
    *(
        drawn((50, 700, CLAUSES.get(page, f"Clause {page} has been agreed."))) if page != 5 else ""
        for page in range(1, 15)
    )
)


def key(rng, lines):
    rows = ("".join(rng.choices(string.ascii_letters, k=64)) for _ in range(lines))
    return "\n".join(["-----BEGIN PRIVATE" + " KEY-----", *rows, "-----END PRIVATE" + " KEY-----"])


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "top",
    [
        "",
        "\n\n\n",
        "---\ntitle: Flat\ntags: [home]\nlandlord: Ms Okafor\n---\n\n",
        '+++\ntitle = "Flat"\n+++\n',
        f"---\nfloor: 3\n---\n{key(random.Random(1), 9)}\n\n{key(random.Random(2), 4)}\n",
    ],
    ids=["plain", "blank", "yaml", "toml", "keys"],
)
def test_the_place_is_that_in_the_file(notes, tmp_path, top, ending):
    text = f"{top}# Flat\n\n{PARAGRAPHS}## Heating\n\nBleed the radiators.\n\n## End\n{PARAGRAPHS}"
    kit = notes({"Home/flat.md": text.replace("\n", ending)})
    (found,) = kit.search("radiators")
    assert (found.path, found.page) == (str(tmp_path / "Notes" / "Home" / "flat.md"), None)
    assert (found.section, text.split("\n")[found.line - 1]) == ("Flat > Heating", "## Heating")
    page = kit.get(found.id, found.offset)
    assert page.content.startswith(found.excerpt)
    assert (page.line, page.section) == (found.line, found.section)


def test_a_match_in_front_matter_is_cited_there(notes):
    kit = notes({"flat.md": f"---\ntitle: Flat\nlandlord: Okafor\n---\n# Rooms\n{PARAGRAPHS * 2}"})
    (found,) = kit.search("Okafor")
    assert (found.line, found.section) == (3, "")
    assert found.excerpt.startswith("landlord: Okafor")


def test_the_section_is_the_nearest_heading_when_several_stand_together(notes):
    kit = notes({"flat.md": f"{PARAGRAPHS * 2}# Flat\n## Heating\nBleed the radiators."})
    assert kit.search("radiators")[0].section == "Flat > Heating"


def test_a_capture_without_a_file_has_no_line(library, kit):
    library.add(f"{PARAGRAPHS}The ferry leaves at nine.")
    found = kit.call_tool("cortive_search", {"query": "ferry"})["results"][0]
    assert [found[name] for name in ("path", "section", "page", "line")] == ["", "", None, None]


def test_a_pdf_is_cited_by_its_page(notes, cli):
    kit = notes({"lease.pdf": LEASE})
    (found,) = kit.search("notice period")
    assert (found.excerpt, found.page, found.line) == (CLAUSES[12], 12, None)
    assert "(lease.pdf, p. 12, " in kit.recall("what is the notice period?").text
    (both,) = kit.recall("notice period and deposit").results
    assert {both.page, both.more_pages[0]} == {12, 2}
    assert "lease.pdf, p. 12\n" in cli("search", "notice")[1]


def test_get_gives_one_page(notes):
    kit = notes({"lease.pdf": LEASE})
    id = kit.search("*")[0].id
    pages = [kit.get(id, page=number) for number in range(1, 15)]
    assert [page.page for page in pages] == [*range(1, 15)]
    assert "".join(page.content for page in pages) == kit.get(id).content
    assert (pages[4].content.strip(), pages[11].content.strip()) == ("", CLAUSES[12])
    assert kit.get(id, pages[11].next_offset).page == 13
    with pytest.raises(UsageError, match="no page 15: the capture has 14 pages"):
        kit.get(id, page=15)


@pytest.mark.parametrize("ranker", ["documented", "bm25", "newest"])
def test_get_gives_the_best_passages_for_a_query(notes, ranker):
    facts = ["The bridge cost 35 million.", "Painting the bridge cost more."]
    text = f"{PARAGRAPHS * 20}{facts[0]}\n\n{PARAGRAPHS * 20}{facts[1]}\n\n{PARAGRAPHS}"
    kit = notes({"bridge.md": text, "other.md": "bridge cost " * 9}, ranker=ranker)
    (id,) = (each.id for each in kit.search("committee"))
    page = kit.get(id, query="what did the bridge cost last week?")
    assert (all(fact in page.content for fact in facts), page.truncated) == (True, True)
    stretches = [kit.get(id, place["offset"]).content for place in page.passages]
    assert [*map(str.startswith, stretches, page.content.split(" … "))] == [True, True]
    missed = kit.get(id, query="zeppelin")
    assert (missed.content, "No passage" in missed.hint) == (kit.get(id).content, True)


def test_get_finds_a_query_in_a_copy_too(library, kit):
    copies = [library.add(f"{PARAGRAPHS * 9}The ferry leaves.", days_ago=n) for n in (1, 2)]
    assert ["ferry" in kit.get(id, query="ferry").content for id in copies] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"page": 1}, "has no pages"),
        ({"page": 0}, "page must be a whole number"),
        ({"page": "two"}, "page must be a whole number"),
        ({"page": 1, "query": "a"}, "only one of"),
        ({"offset": 3, "query": "a"}, "only one of"),
        ({"query": ["a"]}, "query must be"),
    ],
)
def test_get_names_a_wrong_argument(library, kit, arguments, says):
    assert says in kit.call_tool("cortive_get", {"id": library.add("Ferry"), **arguments})["error"]


def test_places_show_nothing_of_a_hidden_value(tmp_path):
    transcripts = []
    for number, value in enumerate(["Gl4cier-Mq77", "Tundra-Xw91-Larch-Pk20"]):
        secret = key(random.Random(number), 5)
        text = f"# Router password: {value}\n\n{secret}\n\n{PARAGRAPHS}Reset the router with a pin."
        folder = tmp_path / str(number)
        write(folder, {f"{value}/router.md": text})
        with Kit.open(library=tmp_path / f"{number}.db", plugins=[OPEN_GATE], gate="open") as kit:
            kit.files.add(folder)
            (found,) = kit.search("reset")
            assert found.section == f"Router password: {HIDDEN}"
            assert found.path == str(folder / HIDDEN / "router.md")
            assert value not in f"{found}{kit.recall('reset')}{kit.get(found.id, query='reset')}"
            assert not kit.search(value)
            assert not kit.search("*", folder=value)
            assert not kit.get(found.id, query=value).passages
            transcripts.append((found.excerpt, found.offset, found.line, found.score))
    assert transcripts[0] == transcripts[1]
