"""Puts the libraries of benchmarks/libraries together, in the layout that the lab reads.

    python benchmarks/libraries.py CLONES TARGET

Their files come from public GitHub repositories, and are not kept here. CLONES holds a clone of
each repository in `library.json`, in a folder named OWNER+NAME. The jottings and the messages are
model-written, and an answer is given by its offsets in its file.
"""

import argparse
import csv
import json
import shutil
import subprocess
from pathlib import Path

RECIPES = Path(__file__).parent / "libraries"
NAMES = ("three", "four")


def assemble(recipe, clones, target):
    library = json.loads((recipe / "library.json").read_text("utf-8"))
    dates = {"today": library["today"]}
    for path, date, content in _files(recipe, library, clones):
        (target / "files" / path).parent.mkdir(parents=True, exist_ok=True)
        (target / "files" / path).write_bytes(content)
        dates[path] = date
    (target / "dates.json").write_text(json.dumps(dates))
    questions = with_answers(recipe / "questions.jsonl", target / "files")
    (target / "questions.jsonl").write_text("".join(f"{json.dumps(q)}\n" for q in questions))
    shutil.copyfile(recipe / "quiet.jsonl", target / "quiet.jsonl")


def _files(recipe, library, clones):
    for path, jotting in library["jottings"].items():
        yield path, jotting["date"], jotting["text"].encode()
    lines = (recipe / "files.tsv").read_text("utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        clone = clones / row["repository"].replace("/", "+")
        blob = f"{library['commits'][row['repository']]}:{row['source']}"
        yield row["path"], row["date"], subprocess.check_output(["git", "-C", clone, "show", blob])


def with_answers(questions, files):
    for record in map(json.loads, questions.read_text("utf-8").splitlines()):
        text = (files / record["path"]).read_text("utf-8")
        yield record | {"answer": text[record["start"] : record["end"]]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("target", type=Path)
    args = parser.parse_args()
    for name in NAMES:
        assemble(RECIPES / name, args.clones, args.target / name)


if __name__ == "__main__":
    main()
