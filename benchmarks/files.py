"""How fast files are added and synced: `python benchmarks/files.py`.

Each side is a whole new process, start-up included, on files that this script generates.

- Notes: `cortive-kit add` of 10,000 Markdown notes (about 2.5 KB each, half with front matter, a
  quarter with letters beyond ASCII), against a script that reads them into a bare FTS5 table.
- PDFs: `add` of 200 PDFs of 12 full pages, against a script that extracts their text with
  pypdfium2 and throws it away. The second row pins both to one core, where the system can.
- Sync: `sync` with nothing changed, against a bare `stat` walk plus the command's start-up, which
  is the time of `cortive-kit sync` with no library. The second row takes start-up off our side.
  Then `sync` after one note has changed, against that with nothing changed.
- Memory: the peak of `add` and `sync` for 40,000 notes in one folder, against that for 10,000.
"""

import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from _measure import medians, report

BARE_FTS5 = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[2])
db.execute("CREATE VIRTUAL TABLE notes USING fts5(path, content)")
for folder, _, names in os.walk(sys.argv[1]):
    for name in names:
        with open(os.path.join(folder, name), encoding="utf-8") as file:
            db.execute("INSERT INTO notes VALUES (?, ?)", (file.name, file.read()))
db.commit()
"""
BARE_PDFIUM = """
import os, sys, pypdfium2
for entry in os.scandir(sys.argv[1]):
    pdf = pypdfium2.PdfDocument(entry.path)
    text = [page.get_textpage().get_text_range() for page in pdf]
    pdf.close()
"""
PEAK_MEMORY = """
import sys
from cortive_kit.__main__ import main
main(sys.argv[1:])
print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""

rng = random.Random(1)
WORDS = [
    "".join(rng.choices("eeettaaooiinnsrhldcumfpgwy", k=rng.randint(2, 9))) for _ in range(30_000)
]
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def sentence(length):
    return " ".join(rng.choices(WORDS, cum_weights=ZIPF, k=length))


def write_notes(top, count, folders, paragraphs):
    for number in range(count):
        text = f"# {sentence(4)}\n\n" + "\n\n".join(sentence(60) for _ in range(paragraphs))
        if number % 2:
            text = f"---\ndate: 2024-03-{number % 28 + 1:02}\ntags: [{sentence(1)}]\n---\n{text}"
        if number % 4 == 0:
            text += f"\n\nIt’s the café — #{sentence(1)}"
        file = top / f"topic {number % folders}" / f"note {number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")


def write_pdf(file, pages):
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(pages))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{kids}]/MediaBox[0 0 595 842]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in range(pages):
        lines = "".join(f"({sentence(12)})'" for _ in range(45))
        stream = f"BT/F 10 Tf 15 TL 50 790 Td{lines} ET"
        fonts = "/Resources<</Font<</F 3 0 R>>>>"
        objects += [
            f"<</Type/Page/Parent 2 0 R{fonts}/Contents {5 + 2 * page} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    trailer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    file.write_bytes((body + table + trailer).encode())


def python(*words, home="", expect=""):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("CORTIVE_")}
    environment |= {"CORTIVE_KIT_HOME": str(home), "CORTIVE_KIT_DOWNLOAD": "false"}
    command = [sys.executable, *map(str, words)]
    output = subprocess.run(command, env=environment, check=True, capture_output=True, text=True)
    assert expect in output.stdout, output.stdout
    return output.stdout


def kit(*words, home, expect=""):
    return python("-m", "cortive_kit", *words, home=home, expect=expect)


def stat_walk(top):
    for folder, _, names in os.walk(top):
        for name in names:
            os.stat(os.path.join(folder, name))


def notes_and_sync(scratch, fresh):
    notes = scratch / "notes"
    write_notes(notes, 10_000, folders=100, paragraphs=6)
    ours, peer = medians(
        lambda: kit("add", notes, home=next(fresh), expect="10,000 added"),
        lambda: python("-c", BARE_FTS5, notes, next(fresh)),
        rounds=3,
    )
    report("add 10,000 notes / bare FTS5", ours, peer, 3)
    home, empty = next(fresh), next(fresh)
    kit("add", notes, home=home)
    ours, walk, start = medians(
        lambda: kit("sync", home=home, expect="10,000 unchanged"),
        lambda: stat_walk(notes),
        lambda: kit("sync", home=empty),
    )
    report("idle sync / (stat walk + start-up)", ours, walk + start, 3)
    report("(idle sync - start-up) / stat walk", ours - start, walk, 3)
    note = notes / "topic 1" / "note 1.md"

    def sync_after(edit):
        note.write_text(edit(note.read_text("utf-8")), "utf-8")
        kit("sync", home=home, expect="1 updated")

    appended, rewritten, idle = medians(
        lambda: sync_after(lambda text: f"{text} {sentence(5)}"),
        lambda: sync_after(lambda text: f"{text[:-20]} {sentence(5)}"),
        lambda: kit("sync", home=home),
        rounds=3,
    )
    report("sync, one note longer / idle sync", appended, idle, 3)
    report("sync, one note rewritten / idle sync", rewritten, idle, 3)


def pdfs(scratch, fresh):
    folder = scratch / "pdfs"
    folder.mkdir()
    for number in range(200):
        write_pdf(folder / f"report {number}.pdf", pages=12)
    sides = (
        lambda: kit("add", folder, home=next(fresh), expect="200 added"),
        lambda: python("-c", BARE_PDFIUM, folder),
    )
    report("add 200 PDFs / bare pypdfium2", *medians(*sides, rounds=3), 1.5)
    if hasattr(os, "sched_setaffinity"):
        cores = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(cores)})
        report("the same on one core", *medians(*sides, rounds=3), 1.5)
        os.sched_setaffinity(0, cores)


def memory(scratch, fresh):
    for count in (10_000, 40_000):
        notes, home = scratch / "many", next(fresh)
        write_notes(notes, count, folders=1, paragraphs=1)
        add, sync = (
            int(python("-c", PEAK_MEMORY, *words, home=home).split()[-1]) / 1024
            for words in (["add", notes], ["sync"])
        )
        print(f"peak memory, {count:,} notes: add {add:.1f} MB, sync {sync:.1f} MB")
        shutil.rmtree(notes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        # An installed package has its bytecode, so let a checkout have it too.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(temporary, "bytecode"))
        places = (Path(temporary, f"run {number}") for number in itertools.count())
        for part in (notes_and_sync, pdfs, *([memory] if sys.platform == "linux" else [])):
            part(Path(temporary), places)
