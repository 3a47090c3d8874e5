import base64
import random

import pytest

from cortive_plugins.importers._dates import parse_date
from cortive_plugins.importers.markdown._note import parse
from support.own_library import OwnLibrary

NOTE = """---
title: "Café: a \\"plan\\""
date: 2024-03-05T09:30:00+01:00
tags:
  - travel
  - 'by sea'
aliases: [Crossing]
source: https://example.com/ferry
---
# Heading

Take the #ferry/early one, see [[Lisbon]].
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_obsidian_note(own, encoding):
    capture = own.imported("note.MD", NOTE.replace("\n", "\r\n").encode(encoding))
    assert capture["title"] == 'Café: a "plan"'
    assert capture["timestamp"] == "2024-03-05T08:30:00+00:00"
    assert capture["tags"] == ["travel", "by sea", "ferry/early"]
    assert capture["source"] == "markdown_import"
    assert capture["content"].startswith("# Heading\n\nTake the")
    assert (capture["url"], capture["domain"]) == ("https://example.com/ferry", "example.com")
    assert capture["note"] == (own.folder / "note.MD").as_uri()
    assert own.found("Crossing") == [capture["title"]]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("\n# The **big** [plan](x.md) ##\ntext", "The big plan"),
        ("# Notes on C#\ntext", "Notes on C#"),
        ("Plan\n====\ntext", "Plan"),
        ("## Monday\ntext\n## Tuesday\ntext", "name"),
        ("text\n# Later", "name"),
        ('+++\ntitle = "Hugo"\n+++\ntext', "Hugo"),
        ("---\ntitle: >\n  Two\n  lines\n---\ntext", "Two lines"),
        ("---\ntitle: *Draft*\nodd: [1, {\n---\ntext", "*Draft*"),
        ("---\ntitle: never closed\ntext", "name"),
        ("---\ntext between two rules\n---\nmore", "name"),
        ("---\n---\ntext", "name"),
    ],
)
def test_titles_and_broken_front_matter(own, text, title):
    assert own.imported("name.md", text)["title"] == title
    assert own.found("text") == [title]


@pytest.mark.parametrize(
    "written",
    ["[a, b]", '["a", "#b"]', "a, b", "a b", "#a #b", '"a, b"', "\n- a\n- b", "[\n  a,\n  b\n]"],
)
def test_every_way_to_list_tags(own, written):
    assert own.imported("n.md", f"---\nTags: {written}\n---\n#A text")["tags"] == ["a", "b"]


def test_what_only_looks_like_a_tag():
    text = "#real #旅行。 `x #span` #12 #ff0000 a#b [x](#top)\n```c\n#include\n```\n#after."
    assert parse(text).tags == ["real", "旅行", "after"]


@pytest.mark.parametrize(
    "written",
    [
        *("2024-03-25", "2024/3/25", "25.03.2024", "25/03/2024", "3/25/2024", "March 25th, 2024"),
        *("25 Mar 2024", "[[2024-03-25]]", "2024-03-25 10:00:00 +0100", "2024年3月25日"),
    ],
)
def test_dates(written):
    assert parse_date(written).isoformat().startswith("2024-03-25")


@pytest.mark.parametrize("written", ["01/02/2024", "2024-13-45", "{{date}}"])
def test_a_doubtful_date_is_not_guessed_and_stays_in_the_text(written):
    document = parse(f"---\ndate: {written}\n---\ntext")
    assert document.date is None and written in document.text


def test_a_date_without_a_zone_is_the_users(tmp_path):
    own = OwnLibrary(tmp_path / "Notes", timezone="Pacific/Auckland")
    capture = own.imported("a.md", "---\ncreated: 2024-03-05 08:00\n---\ntext")
    assert capture["timestamp"] == "2024-03-04T19:00:00+00:00"


def test_no_mix_of_syntax_breaks_the_parser_or_loses_the_body():
    rng = random.Random(4)
    pieces = ["---\n", "+++\n", "title:", "tags: ", "date: ", "- ", "\n", " ", "#", "```", "===\n"]
    pieces += [*"\"'[],\\>|", "\\UFFFFFFFF", "2024-02-30", "a"]
    for _ in range(3000):
        text = "---\n" + "".join(rng.choices(pieces, k=rng.randint(0, 25))) + "\n---\nlast words"
        assert "last words" in parse(text).text


@pytest.mark.parametrize("piece", [" ", "\n", "#", "[", "[[a", "`", "'", '"\\', "```\n", "#a "])
def test_long_runs_of_syntax_do_not_stall_it(piece):
    run = piece * 200_000
    for text in (f"# a{run}end", f"{run}end", f"---\ntags: {run[:90_000]}x\n---\nend"):
        assert "end" in parse(text).text


def test_toml_front_matter_counts_only_its_top_level_keys():
    document = parse(
        '+++\ntitle = """Tea\\u00e9"""\ndate = 2024-03-05T09:30:00Z\ntags = [\n "a, b", # c\n]\n'
        '[params.cover]\ntitle = "Photo by Bob"\nurl = "https://example.com"\n+++\ntext'
    )
    assert (document.title, document.tags, document.url) == ("Teaé", ["a, b"], "")
    assert document.date.isoformat() == "2024-03-05T09:30:00+00:00"
    assert "Photo by Bob" in document.text
    assert parse('+++\n[cover]\ntitle = "Photo"\n+++\ntext').title == ""


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_a_blob_is_dropped_and_the_words_around_it_stay(own, name):
    blob = base64.b64encode(random.Random(1).randbytes(30_000)).decode()
    text = f"![map](data:image/png;base64,{blob[:500]})\nThe gate\n{blob}\nopens"
    content = own.imported(name, text)["content"]
    assert content == "![map](data:image/png;base64,)\nThe gate\n\nopens"


def test_code_keeps_a_short_data_address():
    text = f"```css\na {{ background: url(data:image/gif;base64,{'R0lG' * 50}) }}\n```"
    assert parse(text).text == text


@pytest.mark.parametrize("level", ["#", "##"])
def test_a_drawing_gives_its_words_under_the_files_name(own, level):
    text = (
        "---\n\nexcalidraw-plugin: parsed\ntags: [excalidraw]\n\n---\n"
        "==⚠  Switch to EXCALIDRAW VIEW in the MORE OPTIONS menu of this document. ⚠==\n\n"
        f"# Excalidraw Data\n\n{level} Text Elements\nPear tree ^aB3dE6gH\n\nPond ^12345678\n\n"
        f'%%\n{level} Drawing\n```json\n{{"type": "excalidraw"}}\n```\n%%'
    )
    capture = own.imported("Garden.excalidraw.md", text)
    assert (capture["title"], capture["content"]) == ("Garden", "Pear tree\n\nPond")


@pytest.mark.parametrize(
    ("name", "text", "is_template"),
    [
        ("Movie.md", "---\ncategory: '[[Movies]]'\nrating:\ncreated: {{date}}\n---\n", True),
        ("Movie Template.md", "---\ncategory: '[[Movies]]'\nrating:\n---\n![[M.base]]", True),
        ("Templates/Day.md", "# Day\n## Tasks\n- [ ]\n\n**Mood:**\n1.", True),
        ("Day.md", "# <% tp.file.title %>\n## Notes\n- ", True),
        ("Book.md", "---\ntags: books\nauthor:\ngenre: []\n---\n## Notes", True),
        ("Alien.md", "---\ncategory: '[[Movies]]'\nrating: 7\ncast:\n---\n", False),
        ("Templates/Letter.md", "Dear {{name}}, the rent is due.", False),
        ("Outline.md", "# Plan\n## Call Bob\n- ", False),
    ],
)
def test_a_template_that_is_not_filled_in_is_left_out(own, name, text, is_template):
    skips = own.files.add(own.write(name, text)).skips
    assert [skip.reason for skip in skips] == [
        "it is a template that is not filled in"
    ] * is_template
