"""People's own ways of asking get the answer from their own kinds of file, with no setting."""

import os
from datetime import UTC, datetime

import pytest

from cortive_kit import Kit
from support.documents import drawn, pdf
from support.envs import model_folder
from support.notes import FILLER, write

TOWNS = [f"{first}{second}" for first in "ABCDEFHIJK" for second in ("by", "ton", "wick", "ham")]
ROWS = [(town, 600 + n, 1200 + 2 * n, 10 + n) for n, town in enumerate(TOWNS * 5)]
TABLE = [("Town", "Rent", "Deposit", "Parking"), *ROWS, ("Ghent", 910, 1820, 35)]
RECIPE = (
    "# Plum cake\n\n## Ingredients\n\n- 500 g plums\n- 200 g flour\n- 150 g butter\n- 3 eggs\n\n"
    "## Method\n\nCream the butter, and fold in the rest. Lay the fruit on top.\n\n"
    "## Baking\n\nGive it 45 minutes at 180 °C.\n"
)
FILES = {
    "key.md": "Spare key is with Mrs Okafor at number 12",
    "car.md": "Parked on level 3, bay 41 at the airport",
    "Plum cake.md": RECIPE,
    "Tax return.md": "Due on 31 July. Send the receipts to Ida first.",
    "call.md": "Ida asked about the tax return. The tax return is late, like every tax return.",
    "list.md": "To do: tax return, dentist, tax return again, and the bins.",
    "Heizung.md": "Die Heizung wird jedes Jahr im Oktober von der Firma Brandt gewartet.",
    "Müll.md": "Die gelbe Tonne wird jeden zweiten Dienstag abgeholt, das Altpapier am Freitag.",
    "Vélo.md": "Le code du local à vélos se trouve chez la gardienne, madame Perrin.",
    **{f"minutes {n}.md": f"{FILLER * 3}That was item {n}." for n in range(20)},
}


@pytest.fixture(params=["words", pytest.param("meaning", marks=pytest.mark.slow)])
def library_of(request, tmp_path, engine):
    """Adds these files beside the usual ones, each saved on the day that `days` gives."""
    meaning = {"meaning": {"model": str(model_folder())}} if request.param == "meaning" else {}

    def add(files=(), days=()):
        write(tmp_path / "Notes", {**FILES, **dict(files)})
        for name, day in dict(days).items():
            moment = datetime.fromisoformat(day).replace(hour=12, tzinfo=UTC).timestamp()
            os.utime(tmp_path / "Notes" / name, (moment, moment))
        kit.files.add(tmp_path / "Notes")
        kit.index()
        kit.warm()
        return kit

    with Kit.open(**engine, **meaning) as kit:
        yield add


def test_each_way_of_asking_gets_its_answer(library_of):
    kit = library_of()
    wanted = {
        "spare key": "Mrs Okafor",
        "where did I park?": "bay 41",
        "Plum cake": "180 °C",
        "what oven temperature for the plum cake?": "180 °C",
        "Wann wird die gelbe Tonne abgeholt?": "zweiten Dienstag",
        "Wer wartet die Heizung?": "Firma Brandt",
        "Où est le code du local à vélos ?": "madame Perrin",
    }
    assert [asked for asked, answer in wanted.items() if answer not in kit.recall(asked).text] == []


def test_orders_and_reactions_get_nothing(library_of):
    kit = library_of()
    messages = [
        *("commit and push", "thanks!", "run the tests again", "rename the key to id", "continue"),
        *(
            "Mach die Tests wieder grün",
            "Schreib das bitte noch einmal",
            "Corrige le code et relance les tests",
        ),
    ]
    assert [message for message in messages if kit.recall(message).text] == []


def test_silence_is_explained_in_a_sentence_with_advice(library_of):
    reason = library_of().recall("which airport is nearest to Cusco in Peru?").reason
    assert not any(map(str.isdigit, reason.split(". ")[0]))
    assert "cortive-kit search" in reason


def test_a_short_file_comes_whole(library_of):
    found = library_of().search("plum cake oven temperature")[0]
    assert found.excerpt == RECIPE.strip()


def test_the_title_finds_the_note_and_the_other_words_its_passage(library_of):
    def drink(name, garnish):
        about = f"The {name} is a drink that the bar first served as the {name} cup. " * 4
        return (
            f"---\ntitle: {name}\nlayout: recipe\nsummary: {about}\n---\n\n"
            f"## Method\n\n{FILLER * 12}\n\n## Notes\n\n- Garnish: {garnish}\n"
        )

    names = ["Grey Owl", *(f"Sour {letter * 3}" for letter in "BCDFGHJK")]
    files = {f"{name}.md": drink(name, "thyme" if "Owl" in name else "lime") for name in names}
    best = library_of(files).recall("what is the garnish on a Grey Owl?").results[0]
    assert (best.title, best.section) == ("Grey Owl", "Notes")


def test_an_exact_title_comes_first(library_of):
    assert library_of().search("tax return")[0].title == "Tax return"


def lines(separator, rows):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def printed(rows):
    def page(rows):
        cells = (
            (50 + 120 * column, 760 - 18 * line, str(cell))
            for line, row in enumerate(rows)
            for column, cell in enumerate(row)
        )
        return drawn(*cells)

    return pdf(*(page(rows[at : at + 36]) for at in range(0, len(rows), 36)))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rents.csv", lines(",", TABLE)),
        ("rents.md", lines(" | ", [TABLE[0], ["---"] * 4, *TABLE[1:]])),
        ("rents.pdf", printed(TABLE)),
    ],
    ids=["csv", "markdown", "pdf"],
)
def test_a_row_is_found_as_a_row_under_its_header(library_of, name, content):
    kit = library_of({name: content})
    for found in (
        kit.search("deposit in Ghent"),
        kit.recall("what is the deposit in Ghent?").results,
    ):
        header, row = [line for line in found[0].excerpt.split("\n") if "---" not in line][:2]
        assert ("Deposit" in header, "Ghent" in row, "1820" in row) == (True, True, True)


def test_the_cells_of_a_row_are_not_read_as_one_number(library_of):
    rows = [("Year", "Floods", "Storms"), *((1900 + n, 100 + n, 900 - n) for n in range(120))]
    kit = library_of({"disasters.csv": lines(",", rows)})
    assert kit.search("floods in 1987")[0].excerpt.split("\n")[1] == "1987,187,813"


def test_a_date_in_a_question_leaves_nothing_out(library_of):
    year = datetime.now(UTC).year - 1
    files = {
        "plan.md": "The offsite is in December in Ghent",
        "taxi.md": "Took a taxi to the office",
    }
    kit = library_of(files, {"plan.md": f"{year}-10-03", "taxi.md": f"{year}-12-01"})
    assert kit.search("where is the offsite in December?")[0].title == "plan"


def test_the_latest_is_the_newest(library_of):
    days = {f"board {n}.md": f"{2021 + n}-03-01" for n in range(5)}
    files = {
        name: f"Board meeting. {'The meeting ran long. ' * (5 - n)}" for n, name in enumerate(days)
    }
    assert library_of(files, days).search("the most recent board meeting")[0].title == "board 4"


def test_the_room_of_recall_is_a_setting(library_of, open_kit):
    library_of(
        {"ferry.md": "".join(f"The ferry number {n} leaves. {FILLER * 3}\n\n" for n in range(30))}
    )
    for room in (500, 1200, 3000):
        text = open_kit(library="", recall_characters=room).recall("my notes on the ferry").text
        assert 0.5 * room < len(text) <= room
