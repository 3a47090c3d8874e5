"""Private text is known by what it says, in whatever form a tool prints it."""

import json
import re
import textwrap
import unicodedata

import pytest

from cortive_kit._corpus.masking import fingerprints
from cortive_kit._corpus.masking.foreign import Origin, hide_private
from cortive_kit.text import PRIVATE

LONG = (
    "Today Dr Okonkwo told me that the biopsy was benign, and I cried in the car park for an "
    "hour before I could ring Zoë in Besançon about the mortgage of 84,250."
)
SHORT = "I resign on Friday"
DIARY = f"# Monday\n\n{LONG}\n\n{SHORT}\n"
TELLING = (
    "Okonkwo",
    "biopsy",
    "benign",
    "cried",
    "Besan",
    "mortgage",
    "84,250",
    "resign",
    "Friday",
)


def masked(output, text=DIARY, name="Santé mentale.md", kind="added"):
    known = fingerprints.of_file(name, text)
    known |= fingerprints.of_name("Diary", is_folder=True)
    return hide_private(output, known.intersection, Origin(kind))


def each_line(prefix, text):
    return "".join(prefix.format(n) + line for n, line in enumerate(text.splitlines(True), 1))


FORMS = {
    "plain": str,
    "wrapped": lambda text: "\n".join(textwrap.fill(line, 30) for line in text.splitlines()),
    "folded": lambda text: re.sub(r"(.{23})", r"\1\n", text),
    "numbered": lambda text: each_line("{:6}\t", text),
    "quoted": lambda text: each_line("> ", textwrap.fill(text, 40)),
    "diff": lambda text: each_line("+", text),
    "grep": lambda text: each_line("copy.txt:{}:", text),
    "blame": lambda text: each_line("^3fa9c21 (Ann 2030-01-02 10:11:12 +0100 {}) ", text),
    "json": lambda text: json.dumps({"stdout": text}),
    "json in json": lambda text: json.dumps([json.dumps({"text": text})]),
    "coloured": lambda text: text.replace("i", "\x1b[01;31m\x1b[Ki\x1b[m\x1b[K"),
    "upper case": str.upper,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "windows": lambda text: text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form(form):
    output = masked(f"before\n{FORMS[form](DIARY)}\nafter")
    plain = re.sub(r"\x1b\[[\d;]*[mK]|\n", "", output).lower()
    assert [word for word in TELLING if word.lower() in plain] == []
    assert output.startswith("before\n") and output.endswith("\nafter") and PRIVATE in output


def test_json_stays_valid():
    output = masked(json.dumps({"a": LONG, "b": SHORT, "c": "The ferry leaves at nine."}))
    assert json.loads(output) == {
        "a": f"{PRIVATE}.",
        "b": PRIVATE,
        "c": "The ferry leaves at nine.",
    }


def test_a_scrap_counts_as_a_whole_line_but_not_as_a_phrase():
    assert "biopsy" not in masked("ld me that the biopsy was benign, and I cr\n")
    phrase = (
        "Luckily for the patient in this study, the biopsy was benign, and I went on to others."
    )
    assert masked(phrase) == phrase


@pytest.mark.parametrize(
    "text",
    [
        "HIV positive",
        "Salary 2030: 84,250",
        "今天医生告诉我检查结果是良性的，我在停车场哭了一个小时。",
        "Я увольняюсь в пятницу",
    ],
)
def test_a_short_note_in_any_script(text):
    assert masked(f"1\t{text}\n", text).strip("。\n") == f"1\t{PRIVATE}"


def test_two_words_of_a_sentence_are_no_line_of_it():
    line = "intermediate calculations"
    assert masked(line, f"I made an error in the {line} of my tax return.", kind="project") == line


def test_one_short_line_in_a_long_text_counts_only_near_the_users_notes():
    long = f"{'x = 1; ' * 400}\n{SHORT}\n"
    assert masked(long, kind="project") == long and SHORT not in masked(long)
    assert SHORT not in masked(long + LONG, kind="project") + masked(SHORT, kind="project")


def test_what_any_text_has_is_not_private():
    lines = [
        "## Notes",
        "what is this for",
        '[Desk]({% page "/getting-started/classes/internal-tools/#service-desk-and-hours" %})',
        "https://example.org/a/long/address/that/notes/link/to",
    ]
    assert [masked(line, "\n".join([LONG, *lines])) for line in lines] == lines


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("plan.md\nSanté mentale.md\nREADME.md", f"plan.md\n{PRIVATE}\nREADME.md"),
        ("-rw-r--r-- 1 ann 9 Jan 2 Santé mentale.md", f"-rw-r--r-- 1 ann 9 Jan 2 {PRIVATE}"),
        ('M "x/Sant\\303\\251 mentale.md"', f'M "x/{PRIVATE}"'),
        ("./Diary/2030/never added.odt\n./Work/a.md", f"./{PRIVATE}\n./Work/a.md"),
        ("x/Santé mentale.md:3:scrap\na.md:1:kept", f"x/{PRIVATE}\na.md:1:kept"),
    ],
)
def test_names(output, expected):
    assert masked(output) == expected
    assert json.loads(masked(json.dumps([output]))) == [expected]


def test_a_diff_of_a_private_file_hides_text_that_the_file_no_longer_has():
    def diff(name, line):
        head = f"diff --git a/{name} b/{name}\nindex 1a..2b 100644\n--- a/{name}\n+++ b/{name}\n"
        return f"{head}@@ -1 +1 @@\n-{line}\n+done\n"

    public = diff("Work/plan.md", "an old plan")
    assert (
        masked(diff("Diary/gone.md", "an old love") + public) == f"diff --git a/{PRIVATE}\n{public}"
    )


def test_a_folders_name_is_left_alone_in_a_project():
    assert masked("src/diary/views.py", kind="project") == "src/diary/views.py"
