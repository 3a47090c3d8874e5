"""Where recall's three captures and 1,200 characters go."""

import json
import random
import re

import pytest

from support.notes import FILLER, names

PARAGRAPH = f"{FILLER * 4}\n\n"
RENAME = "git push origin --delete <old> && git push -u origin <new>"
PRICE = "The price for the oak table is 1,450 euros, with delivery."


def excerpts(recall):
    """As an agent reads them from the block."""
    lines = [line for line in recall.text.split("\n") if line.startswith("- ")]
    return [json.loads(re.findall(r'"(?:[^"\\]|\\.)*"', line)[1]) for line in lines]


def mail(number, text):
    return (
        f"From: p{number}@example.com\nSubject: {'Re: ' * bool(number)}Oak table\n"
        f"Date: Mon, {number + 1} Jun 2026 10:00:00 +0000\n\n{text}\n"
    )


def test_own_notes_are_recalled_with_no_setting_and_no_word_of_an_app(notes):
    files = {f"{n}.md": f"{FILLER} Item {n}." for n in range(30)}
    files["git.md"] = "# Rename a git branch\n\nTo rename a branch, run `git branch -m new`."
    kit = notes(files, gate="auto")
    recall = kit.recall("how do I rename a git branch?", explain=True)
    assert (names(recall.results), recall.warnings) == (["git.md"], ())
    assert (recall.explain["ranker"], recall.explain["gate"]) == ("bm25", "evidence")
    assert "app" not in kit.recall("what is the capital of Peru?").reason


def test_a_short_note_leaves_room_for_one_that_is_as_likely(notes):
    files = {
        f"{town}.md": f"The night ferry leaves {town} at nine.\n\n## Other\n\n{(FILLER * 20)[:880]}"
        for town in ("Ghent", "Porto")
    }
    found = notes(files, ranker="bm25").recall("when does the night ferry leave?").results
    assert sorted(names(found)) == ["Ghent.md", "Porto.md"]


@pytest.mark.parametrize("ranker", ["bm25", "documented"])
def test_a_short_note_comes_whole_before_others_get_room(notes, ranker):
    note = f"# Rename a branch\n\n{PARAGRAPH * 2}Lastly:\n\n```sh\n{RENAME}\n```"
    rivals = {f"{n}.md": f"{PARAGRAPH}A branch {n} fell. {FILLER * 3}" for n in range(4)}
    recall = notes({"git.md": note, **rivals}, ranker=ranker).recall("how do I rename a branch?")
    assert excerpts(recall)[0] == note


@pytest.mark.parametrize("ranker", ["bm25", "documented"])
def test_several_passages_of_one_capture_if_they_are_the_best(notes, ranker):
    facts = ["The bridge toll is 4 euros.", "On Sundays the bridge toll is halved."]
    text = f"{PARAGRAPH * 9}{facts[0]}\n\n{PARAGRAPH * 9}{facts[1]}\n\n{PARAGRAPH}"
    recall = notes({"bridge.md": text}, ranker=ranker).recall("how much is the bridge toll?")
    assert [fact in excerpts(recall)[0] for fact in facts] == [True, True]
    line = text.split("\n")[recall.results[0].line - 1]
    assert excerpts(recall)[0].startswith(line)


def test_no_sentence_or_command_that_would_fit_is_cut(notes):
    rng = random.Random(3)
    topics = [f"topic{letter}" for letter in "bcdfghjklmnp"]

    def piece():
        some = " ".join(
            rng.choices(
                [*topics, *FILLER.lower().replace(".", "").split() * 6], k=rng.choice([4, 12, 50])
            )
        )
        return rng.choice(
            [f"So {some} ends. ", f"So {some} ends.\n\n", f"\n```\nrun <{some}> \\\n  -v\n```\n"]
        )

    kit = notes(
        {f"{n}.md": "".join(piece() for _ in range(rng.choice([2, 9, 40]))) for n in range(20)}
    )
    for _ in range(25):
        recall = kit.recall(" ".join(rng.sample(topics, 2)))
        assert (0 < len(recall.text) <= 1200, recall.count <= 3) == (True, True)
        assert excerpts(recall) == [result.excerpt for result in recall.results]
        for result in recall.results:
            content = kit.get(result.id, result.offset).content
            assert content.startswith(result.excerpt.split(" … ")[0])
            for stretch in result.excerpt.split(" … "):
                assert re.fullmatch(r"(\s*(So [^.]+\.|```[^`]+```))+", stretch), stretch


def test_a_sentence_that_cannot_fit_is_cut_around_the_match(notes):
    recall = notes({"a.md": f"{'<> ' * 500}ferry {'<> ' * 500}"}).recall("ferry")
    assert (len(recall.text) <= 1200, "ferry" in excerpts(recall)[0]) == (True, True)


@pytest.mark.parametrize("suffix", ["eml", "txt"])
def test_a_thread_that_quotes_one_price_takes_one_place(notes, suffix):
    replies = ["Thanks!", "Fine by me.", "I will ask Bo.", "See you then."]
    files = {f"0.{suffix}": mail(0, PRICE), "note.md": "Another oak table has a price of 990."}
    for number, text in enumerate(replies, 1):
        files[f"{number}.{suffix}"] = mail(number, f"{text}\n\n{'>' * number} {PRICE}")
    kit = notes(files)
    text = "".join(excerpts(kit.recall("what is the price of the oak table?")))
    assert (text.count("1,450"), text.count("990")) == (1, 1)
    assert "note.md" in names(kit.search("oak table price", limit=2))


def test_a_passage_that_was_copied_takes_no_second_place(notes):
    files = {f"{n}.md": f"Draft {n}. {PARAGRAPH * n}{PRICE}" for n in range(5)}
    kit = notes({**files, "note.md": "An oak table costs 990."})
    text = "".join(excerpts(kit.recall("oak table price")))
    assert (text.count("1,450"), text.count("990")) == (1, 1)


@pytest.mark.parametrize(
    "texts",
    [
        ["What is the price of the oak table?", "What is the price of the oak table? It is 990."],
        [f"This is the price list for the oak table. It is {n}." for n in (990, 1450)],
        [f"The price of the oak table is {n} euros." for n in (990, 1450)],
    ],
)
def test_what_only_begins_alike_is_no_repeat(notes, texts):
    text = notes({f"{n}.md": each for n, each in enumerate(texts)}).recall("oak table price").text
    assert all(each in text for each in texts)


def test_a_long_file_name_leaves_the_place_in_the_citation(notes):
    recall = notes({f"{'long name ' * 20}.md": f"{PARAGRAPH * 9}The ferry."}).recall("ferry")
    assert f'…, line {recall.results[0].line}", ' in recall.text


def test_a_short_section_of_a_long_document_comes_whole(notes):
    section = f"## Rename a branch\n\n{PARAGRAPH * 2}Lastly:\n\n```sh\n{RENAME}\n```"
    others = [f"## Chapter {n}\n\n{PARAGRAPH * 6}A tree fell.\n\n" for n in range(8)]
    kit = notes({"git.md": "".join([*others[:4], section, "\n\n", *others[4:]])})
    recall = kit.recall("how do I rename a branch?")
    assert excerpts(recall)[0].startswith(section)
    assert recall.results[0].section == "Rename a branch"


def test_a_code_block_comes_with_the_sentence_that_leads_to_it(notes):
    lead = f"{FILLER * 2}This is how you rename a branch on the remote."
    note = f"{PARAGRAPH * 6}{lead}\n\n```sh\n{RENAME}\n# {FILLER * 2}\n```\n\n{PARAGRAPH * 6}"
    rivals = {f"{n}.md": f"Rename remote branch {n}. {FILLER * n}" for n in range(4, 12)}
    found = notes({"git.md": note, **rivals}).search("rename a branch on the remote", limit=20)
    (ours,) = (each for each in found if each.title == "git")
    assert RENAME in ours.excerpt


def test_a_word_that_is_all_over_a_long_document_does_not_choose_the_passage(notes):
    chapters = [f"Valgrind, valgrind. {PARAGRAPH * 4}" for _ in range(60)]
    chapters[40] = f"{PARAGRAPH * 20}Attach with --vgdb=yes.\n\n{PARAGRAPH * 20}"
    files = {f"{n}.md": f"{'Fit' if n % 4 else 'Attach'} part {n}. {PARAGRAPH}" for n in range(40)}
    recall = notes({**files, "manual.md": "".join(chapters)}).recall("valgrind attach")
    assert "--vgdb=yes" in recall.text
