"""`grep`: exact text or a pattern, line by line."""

import json
import random
import re

import pytest

from cortive_kit import UsageError
from cortive_kit._search import grep
from cortive_kit.text import HIDDEN
from cortive_plugins.frontends._brief import for_a_model


def lines(results):
    return [result.excerpt for result in results]


@pytest.fixture
def files(open_kit, tmp_path):
    """A kit on added files: a note with a table, a CSV file and a PDF of two pages."""
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    (folder := tmp_path / "Notes").mkdir()
    rows = [(f"Harbour {number}", number * 7) for number in range(60)]
    table = "".join(f"| {name} | {fee} |\n" for name, fee in rows)
    (folder / "fees.md").write_text(f"# Fees\n\n## Moorings\n\n| Port | Fee |\n|--|--|\n{table}")
    (folder / "fees.csv").write_text("port,fee\n" + "".join(f"{a},{b}\n" for a, b in rows))
    (folder / "crew.md").write_text("# Crew\n\n| Name | Role |\n|--|--|\n| Ana | Skipper |\n\nEnd.")
    with PdfPages(folder / "invoice.pdf") as pdf:
        for text in ("Thank you for your order.", "Invoice INV-2041 is due."):
            (figure := Figure()).text(0.1, 0.5, text)
            pdf.savefig(figure)
    kit = open_kit(library="")
    kit.files.add(folder)
    return kit


def test_each_line_has_its_place_and_a_row_its_header(files):
    found = {r.path[-3:]: (r.header, r.excerpt, r.line) for r in files.grep(r"harbour 41\b")}
    assert found == {
        ".md": ("| Port | Fee |", "| Harbour 41 | 287 |", 48),
        "csv": ("port,fee", "Harbour 41,287", 43),
    }
    assert files.grep("41 | 287", exact=True)[0].section == "Fees > Moorings"
    assert [each.header for each in files.grep("Skipper|End|Role")] == ["", "| Name | Role |", ""]
    (invoice,) = files.grep(r"INV-\d+")
    assert invoice.page == 2
    assert files.get(invoice.id, invoice.offset).content.startswith(invoice.excerpt)


def test_captures_share_the_lines_and_the_note_counts_the_rest(files):
    found = files.grep("Harbour", limit=6)
    assert sorted(each.path[-3:] for each in found) == [".md"] * 3 + ["csv"] * 3
    assert found.note.startswith("6 of 120 lines")


def test_a_model_is_told_a_capture_and_a_header_once(files):
    reply = files.call_tool("cortive_grep", {"pattern": "Harbour 1.,", "exact": "false"})
    first, *others = json.loads(for_a_model("cortive_grep", reply))["results"]
    assert first.keys() >= {"id", "path", "header"}
    assert [sorted(each) for each in others] == [["excerpt", "line", "offset"]] * 9


@pytest.mark.parametrize(
    ("pattern", "options", "expected"),
    [
        ("$4.50", {}, ["It costs $4.50 (or so)"]),
        ("4.50", {}, ["It costs $4.50 (or so)", "Part 4150 in C++"]),
        ("4.50", {"exact": True}, ["It costs $4.50 (or so)"]),
        ("(or", {}, ["It costs $4.50 (or so)"]),
        ("^über", {}, ["Über 西湖"]),
        ("^über", {"match_case": True}, []),
        ("湖$", {}, ["Über 西湖"]),
        (r"so\)\sPart", {}, []),
        ("margin", {}, ["in the margin"]),
        (4150, {}, ["Part 4150 in C++"]),
        ("costs", {"source": "pdf"}, []),
    ],
)
def test_what_a_pattern_matches(library, kit, pattern, options, expected):
    library.add("It costs $4.50 (or so)\nPart 4150 in C++\n\nÜber 西湖", note="in the margin")
    assert lines(kit.grep(pattern, **options)) == expected


def test_it_finds_what_a_plain_loop_finds(library, kit, monkeypatch):
    monkeypatch.setattr(grep, "_BATCH_BYTES", 2000)
    chance, words = random.Random(0), "ferry tram bread. Salt, tide\n pier\n\n 1756 kiln".split(" ")
    texts = [" ".join(chance.choices(words, k=chance.randrange(1, 300))) for _ in range(12)]
    for day, text in enumerate(texts):
        library.add(text, days_ago=day)
    for pattern in ("kiln ferry", r"\d+ tram", r"^ ?bread\. \w+$", r"(\w+) \1 \1"):
        wanted = [
            line.strip()
            for text in texts
            for line in text.strip().split("\n")
            if re.search(pattern, line)
        ]
        assert lines(kit.grep(pattern, limit=100)) == wanted != []


def test_a_secret_is_neither_shown_nor_matched(library, kit):
    value = "Tulip-" + "Harbour-92"
    library.add(f"Router password: {value}")
    assert not kit.grep("Tulip|Harb")
    assert lines(kit.grep("password")) == [f"Router password: {HIDDEN}"]


def test_a_reply_is_bounded_in_size(library, kit):
    library.add("\n".join([f"{'far ' * 1000}needle{' off' * 1000}"] * 200))
    found = kit.grep("needle", limit=10**6)
    assert all(re.fullmatch("….+needle.+…", line) and len(line) <= 302 for line in lines(found))
    assert sum(map(len, lines(found))) <= 16_000 and " of 200 lines" in found.note


@pytest.mark.parametrize("pattern", ["(a+)+$", "(?:){4294967294}b"])
def test_a_pattern_without_end_is_stopped(library, kit, monkeypatch, pattern):
    library.add("a" * 59 + "!")
    with monkeypatch.context() as hurried:
        hurried.setattr(grep, "_SHARE_OF_THE_TIME", 0.05)
        found = kit.grep(pattern)
    assert "was stopped" in found.warnings[0] and not found.hint
    assert kit.grep("a!").count == 1


@pytest.mark.parametrize(
    "arguments", [{"pattern": p} for p in (None, " ", "a\nb", "a" * 1001, ["a"])] + [{"exact": 2}]
)
def test_bad_arguments_are_named(library, kit, arguments):
    with pytest.raises(UsageError, match=f"{next(iter(arguments))} must be"):
        kit.grep(**{"pattern": "a", **arguments})


def test_an_agents_grep_is_logged_with_its_places(library, open_kit):
    library.add("One\nThe ferry", id="ferry")
    kit = open_kit(client="codex")
    kit.grep("fer+y")
    (entry,) = kit.privacy.log()
    assert (entry["action"], entry["query"]) == ("grep", "fer+y")
    assert entry["places"] == [{"id": "ferry", "offset": 4}]


def test_the_command_shows_lines_under_their_file(files, cli):
    status, out, _ = cli("grep", "--exact", "Harbour 41,")
    assert status == 0
    assert [line.strip() for line in out.splitlines()[2:]] == ["port,fee", "43  Harbour 41,287"]
    assert json.loads(cli("grep", "INV", "--source", "pdf", "--json")[1])["count"] == 1
