"""Builds a large library of real text, and draws queries from it.

The text is the BEIR corpora under a folder, if one is given, and the prose and code of Python's
standard library. Captures are runs of it from seeded places, so no two are alike, and each holds a
few made-up names, which give the vocabulary the long tail of a real library.
"""

import json
import random
import string
import sysconfig
from pathlib import Path

from cortive_kit.testing import LibraryBuilder
from cortive_kit.text import is_filler

SOURCES = ["browser_extension"] * 8 + ["clipboard_capture"] * 5 + ["pdf_import"] * 3
SOURCES += ["screenshot_capture"] * 2 + ["markdown_import", "watched_folder"]
LARGE = 500_000


def real_text(corpora):
    texts = []
    for file in sorted(Path(corpora).glob("*/corpus.jsonl")) if corpora else ():
        texts += [json.loads(line)["text"] for line in file.read_text("utf-8").splitlines()]
    standard = Path(sysconfig.get_path("stdlib"))
    files = [*sorted(standard.glob("*.py")), standard / "pydoc_data" / "topics.py"]
    texts += [" ".join(file.read_text("utf-8").split()) for file in files]
    return "\n".join(texts)


def password(rng):
    letters = "".join(rng.choices(string.ascii_lowercase, k=7))
    return f"{letters.title()}{rng.randrange(10, 99)}{rng.choice('xq!')}k"


def build(path, count, text, short=False):
    """One capture in 100 holds a password.

    Unless they are to be short, one in 1,000 is 500 KB, and screenshots have a blob.
    """
    rng, library = random.Random(count), LibraryBuilder(path)

    def run(length):
        start = text.find(" ", rng.randrange(len(text) - length - 100))
        return text[start : start + length].rpartition(" ")[0].strip()

    def name():
        return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(4))

    with library.batch():
        for number in range(count):
            size = LARGE if number % 1000 == 500 else min(int(rng.lognormvariate(7.5, 1)), 40_000)
            size = 100 if short else size
            content = f"{run(size // 2 + 40)} {name()} {name()}\n{run(size // 2 + 40)}"
            if number % 100 == 7:
                content += f"\npassword: {password(rng)}\n"
            source = rng.choice(SOURCES)
            has_blob = source == "screenshot_capture" and not short
            library.add(
                content,
                id=f"{number:06}-{rng.getrandbits(64):016x}",
                title=" ".join(content.split()[:7]),
                url=f"https://{name()}.example/{name()}" if source == SOURCES[0] else "",
                tags=[word for word in content.split()[10:12] if word.isalpha()],
                days_ago=rng.uniform(0, 1000),
                collection=f"Collection {rng.randrange(150)}" if number % 3 else None,
                source=source,
                screenshot_blob=b"\x89PNG" + rng.randbytes(20_000) if has_blob else None,
            )


def queries(text, count, seed):
    """Two to six content words from one place; a third come with a filter."""
    rng = random.Random(seed)
    filters = [{"source": "pdf"}, {"since_days": 30}, {"source": "web", "since_days": 365}]
    drawn = []
    while len(drawn) < count:
        start = rng.randrange(len(text) - 300)
        near = text[start : start + 300].lower().split()[1:-1]
        plain = (word for word in near if word.isascii() and word.isalpha() and len(word) > 2)
        words = [word for word in dict.fromkeys(plain) if not is_filler(word)]
        if len(words) >= 6:
            arguments = {"query": " ".join(rng.sample(words, rng.randint(2, 6)))}
            drawn.append(arguments | (rng.choice(filters) if len(drawn) % 3 == 0 else {}))
    return drawn
