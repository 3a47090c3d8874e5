import json
import random

import pytest

from cortive_kit.files import Document
from cortive_kit.files._captures import build


def layout(capture):
    return json.loads(capture["kit_layout"])


def file_line(places, line):
    at, number = max(pair for pair in places["lines"] if pair[0] <= line)
    return number + line - at


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\n\nw3\fw3\n\x1b[0m\nw5\u2028w5\vw5\nw6\n\n"),
        ("a.md", "\n---\ntitle: T\nby: w4\n\n  w6\ntags: a\nsee: w8\n---\n\nw11\n\nw13\n"),
        ("a.md", "---\ntitle: T\nby: w3\n---\n"),
        ("a.csv", 'sep=;\nw2;b\n\n;\nw5;"two\nlines"\nw7;"stray\nw8;c'),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_line_leads_to_its_line_in_the_file(own, name, text, line_end):
    capture = own.imported(name, text.replace("\n", line_end))
    lines = enumerate(capture["content"].split("\n"))
    marked = [(at, line) for at, line in lines if "w" in line]
    assert len(marked) == text.count("w") - text.count("two")
    for at, line in marked:
        assert f"w{file_line(layout(capture), at)}" in line


def test_headings_are_found_outside_code_and_code_is_exact(own):
    body = (
        "# One\n\n````sh\n# comment\n```\n\tx  =  '*a*' \\  \n````\n\nTwo\n---\n- item\n---\n"
        "#tag\n1. ~~~\n   # comment\n   ~~~\n### Three\n\n    # indented code"
    )
    capture = own.imported("a.md", f"---\ntitle: T\n---\n\n{body}\n")
    assert capture["content"] == body
    found = [(body.split("\n")[at], level) for at, level in layout(capture)["headings"]]
    assert found == [("# One", 1), ("Two", 2), ("### Three", 3)]


def test_plain_text_says_that_it_has_no_headings(own):
    assert layout(own.imported("a.txt", "# comment"))["headings"] == []


def test_pages_and_headings_survive_any_tidying():
    rng = random.Random(5)
    noise = ["\n", "\r\n", "\r", "\f", "\u2028", "\x1b[1m", "\u200b", "e\u0301", " ", "\0", "x"]
    for _ in range(300):
        text, pages = "", []
        for number in range(4):
            text += "".join(rng.choices(noise, k=rng.randint(0, 5))) + "\n"
            pages.append(len(text))
            text += f"page{number}"
        document = Document(text, pages=pages, headings=[(at, 1) for at in pages])
        row = build(document, path="/a/b.x", source="x", modified=0, zone=None)
        places, lines = json.loads(row.kit_layout), row.content.split("\n")
        assert [lines[at][:5] for at in places["pages"]] == [f"page{n}" for n in range(4)]
        assert [at for at, _ in places["headings"]] == places["pages"]


def test_folders_count_from_the_added_one_and_follow_a_move(own, tmp_path):
    file = own.write("Recipes/Soups/leek.md", "leek")
    own.add()
    assert [layout(c)["folders"] for c in own.captures()] == [3]
    file = file.rename(own.folder / "Recipes" / "leek.md")
    own.files.sync()
    own.files.add(file)
    (tmp_path / "alone.md").write_text("alone")
    own.files.add(tmp_path / "alone.md")
    assert [layout(c)["folders"] for c in own.captures()] == [2, 0]
