"""Secrets hidden and look-alikes kept, each judged through `get` as the only capture of a library.

    python benchmarks/redaction_sets.py CASES.jsonl [--values VALUES.py] [--fills N] [--misses]

A case is a line of JSON: `text`, `secret` (true or false), and optionally `kind` and `title`. `{V}`
in the text is filled by `make(case["value"], random.Random)` of VALUES.py, by default the values.py
beside the cases. A secret is hidden when no four characters in a row of it come out that the text
around it lacks. A look-alike is kept when it comes out unchanged.
"""

import argparse
import json
import os
import random
import re
import runpy
import tempfile
from collections import Counter
from pathlib import Path

from cortive_kit import Kit
from cortive_kit.testing import LibraryBuilder
from cortive_kit.text import HIDDEN


def is_hidden(value, shown, around):
    left = shown.replace(HIDDEN, "\n")
    words = re.findall(r"\S{3,}", value)
    pieces = {word[at : at + 4] for word in words for at in range(max(len(word) - 3, 1))}
    return HIDDEN in shown and all(left.count(piece) <= around.count(piece) for piece in pieces)


def judge(case, value, path):
    """Whether the kit got the case right, and what it showed."""
    title, text = (case.get(field, "").replace("{V}", value) for field in ("title", "text"))
    id = LibraryBuilder(path).add(text, title=title)
    with Kit.open(library=path, index=False) as kit:
        page = kit.get(id)
    shown = f"{page.title}\n{page.content}"
    if case["secret"]:
        return is_hidden(value, shown, f"{case.get('title', '')}\n{case['text']}"), shown
    return HIDDEN not in shown, shown


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", type=Path)
    parser.add_argument("--values", type=Path, help="the module whose `make` fills {V}")
    parser.add_argument("--fills", type=int, default=3, help="values tried in each case")
    parser.add_argument("--misses", action="store_true", help="show the cases that went wrong")
    arguments = parser.parse_args()
    make = runpy.run_path(str(arguments.values or arguments.cases.with_name("values.py")))["make"]
    lines = filter(str.strip, arguments.cases.read_text("utf-8").split("\n"))
    right, tried = Counter(), Counter()
    with tempfile.TemporaryDirectory() as home:
        os.environ["CORTIVE_KIT_HOME"] = home
        for number, case in enumerate(map(json.loads, lines)):
            for fill in range(arguments.fills):
                value = make(case["value"], random.Random(f"{number} {fill}"))
                good, shown = judge(case, value, Path(home, f"{number}-{fill}.db"))
                group = "secrets hidden" if case["secret"] else "look-alikes kept"
                for key in ((group, ""), (group, case.get("kind", "other"))):
                    tried[key] += 1
                    right[key] += good
                if arguments.misses and not good:
                    print(f"{group}, no: {shown.strip()!r}")
    for key in sorted(tried):
        name = f"    {key[1]}" if key[1] else key[0]
        print(f"{name:<28}{right[key] / tried[key]:7.1%} of {tried[key] // arguments.fills} cases")


if __name__ == "__main__":
    main()
