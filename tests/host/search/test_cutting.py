"""How a capture is cut into passages, and what its outline says of them."""

import base64
import json
import random
from itertools import pairwise

import pytest

from cortive_kit import Capture
from cortive_kit._corpus.outline import Outline
from cortive_kit._corpus.passages import Body, sentences
from cortive_kit.text import HIDDEN
from support.notes import FILLER

LONGEST = 900
SCRIPT = "".join(f"# Step {n}. Copy it.\ncp a{n}.txt b{n}.txt\n\n" for n in range(12))
PIECES = [
    *(FILLER, "Is it? ", "Dr. Lee came. ", "\n", "\n\n", "- an item\n", "1. First\n", "\t", "   "),
    *("\n# Top\n", "\n## Lower\n", "\n```sh\nls. Then\n```\n", "\n```\n", "`a. B` ", "`", "\\\n"),
    *(
        "\n$ make. All\n",
        "| a | b |\n",
        "西湖很美。",
        "没有句号" * 90,
        "word " * 200,
        HIDDEN,
        "> Hi.\n",
    ),
]


def body(content, note="", **layout):
    capture = Capture("id", "", content, note, "", "", (), "web", "", 0)
    return Body(capture, Outline(content, json.dumps(layout).encode() if layout else b""))


def cut(content, **layout):
    whole = body(content, **layout)
    return [whole.text[start:end] for start, end, _ in whole.passages()]


def mixtures():
    rng = random.Random(1)
    return [body("".join(rng.choices(PIECES, k=rng.randrange(80))), FILLER) for _ in range(150)]


def test_passages_hold_all_the_text_once_and_no_half_of_a_marker():
    for each in mixtures():
        spans = [cut[:2] for cut in each.passages()]
        assert all(0 < end - start <= LONGEST for start, end in spans)
        assert all(first[1] <= second[0] for first, second in pairwise(spans))
        texts = [each.text[start:end] for start, end in spans]
        assert "".join("".join(texts).split()) == "".join(each.text.split())
        assert sum(text.count(HIDDEN) for text in texts) == each.text.count(HIDDEN)
        assert not any(start <= len(each.capture.content) < end for start, end in spans)


def test_the_sentences_of_a_passage_hold_all_of_it():
    for each in mixtures():
        for start, end, _ in each.passages():
            assert "".join(sentences(each.text[start:end])).split() == each.text[start:end].split()


@pytest.mark.parametrize(
    "sentence",
    [
        "Dr. Lee and Mrs. J. R. Smith paid 3.50 euros, e.g. for tea, as in fig. 2 of it. ",
        "A sentence that an editor wrapped\nat the margin goes on\nin the next lines. ",
        "Then run `git commit -m 'Done. Really'` in the shell, and wait for it. ",
        "他们沿着西湖走了很久，一直走到天黑才回到旅馆。",
        "वे शाम तक झील के किनारे चलते रहे। ",
        "Они шли вдоль озера, т. е. по набережной, до самого вечера. ",
        "Elle dit : « Où est la gare de Lyon ? » ",
        "| Lisbon. Port | 9:15 | Daily. Free |\n",
        "Lisbon. Port | 9:15 | Daily. Free\n",
        "- An item without a full stop, of some length\n",
        "$ tar -czf backup.tgz . && echo Done. Bye\n",
    ],
)
def test_no_cut_falls_inside(sentence):
    passages = cut(sentence * 40)
    assert len(passages) > 2
    assert {text.replace(sentence.strip(), "").strip() for text in passages} == {""}


@pytest.mark.parametrize(
    "block",
    [
        f"```sh\n{SCRIPT}```",
        f"~~~\n{SCRIPT}```\n~~~",
        f"````md\n```\n{SCRIPT}```\n````",
        f"- ```sh\n{SCRIPT}  ```",
        f"> ```\n{SCRIPT}> ```",
    ],
)
def test_a_code_block_stays_whole_and_its_comments_are_no_headings(block):
    for before in range(7):
        text = f"# Copying\n\n{FILLER * before}\n\n{block}\n\n{FILLER * 9}"
        assert any(block in passage for passage in cut(text))
        assert body(text).place(len(text) - 1).section == "Copying"


def test_a_long_code_block_is_cut_between_commands():
    command = "docker run --rm \\\n  --volume data:/data \\\n  --name backup image\n"
    passages = cut(f"```\n{command * 60}```")
    assert {text.replace(command.strip(), "").strip("`\n") for text in passages} == {""}


def test_a_heading_begins_a_passage_and_names_what_follows():
    text = "Intro\n# Lease\n## Rent ##\n900 a month\n### Late\nA fee\n## C#\nNone\n#tag\n# End"
    whole = body(text)
    assert [
        (text[start:end], whole.place(start).section) for start, end, _ in whole.passages()
    ] == [
        ("Intro", ""),
        ("# Lease\n## Rent ##\n900 a month", "Lease > Rent"),
        ("### Late\nA fee", "Lease > Rent > Late"),
        ("## C#\nNone\n#tag", "Lease > C#"),
        ("# End", "End"),
    ]


def test_an_importers_headings_replace_markdowns():
    whole = body("Rent\n# no heading\nDeposit\nTwo months", headings=[[0, 1], [2, 2]])
    assert [whole.place(start).section for start, _, _ in whole.passages()] == [
        "Rent",
        "Rent > Deposit",
    ]


def test_no_passage_crosses_a_page_and_a_blank_page_counts():
    whole = body("One and\ntwo\n\nFour", "A note", pages=[0, 1, 3, 3])
    found = [(whole.text[start:end], whole.place(start).page) for start, end, _ in whole.passages()]
    assert found == [("One and", 1), ("two", 2), ("Four", 4), ("A note", None)]


@pytest.mark.parametrize("piece", ["word ", "字", "a,b;", "`", ". ", "$ ", "\\\n", "# a\n", " | "])
def test_a_huge_line_is_cut_all_the_same(piece):
    passages = cut(piece * 40_000)
    assert max(map(len, passages)) <= LONGEST
    assert "".join("".join(passages).split()) == "".join(piece.split()) * 40_000


@pytest.mark.parametrize("encode", [base64.b64encode, base64.encodebytes])
def test_a_blob_is_in_no_passage(encode):
    blob = encode(random.Random(1).randbytes(57 * 900)).decode()
    passages = cut(f"The ferry: ![map](data:image/png;base64,{blob}) leaves at nine.")
    assert passages == ["The ferry: ![map](data:image/png;base64,", ") leaves at nine."]


def test_rows_are_cut_apart_though_their_cells_hold_sentences():
    rows = [
        f"| Pier {n} | It is closed. Take the bus instead. Ask at the desk |" for n in range(30)
    ]
    assert {line for text in cut("\n".join(rows)) for line in text.split("\n")} == {*rows}
