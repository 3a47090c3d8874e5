"""Counts the real misspellings that a search corrects to the right word.

    python benchmarks/spelling.py MISSPELLINGS.tsv CORPUS_DIR...

The file has a header, and then a wrong and a right word on each line. The library is the given BEIR
corpora together. A word that a search matches in another form, without a correction, is a miss.
"""

import json
import sys
import tempfile
from pathlib import Path

from cortive_kit import Kit
from cortive_kit.testing import LibraryBuilder


def main(misspellings, *corpora):
    pairs = [line.split()[:2] for line in Path(misspellings).read_text("utf-8").splitlines()[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        library = LibraryBuilder(Path(scratch, "library.db"))
        with library.batch():
            for folder in corpora:
                for line in Path(folder, "corpus.jsonl").read_text("utf-8").splitlines():
                    document = json.loads(line)
                    library.add(document["text"], title=document["title"])
        with Kit.open(library=library.path, cache=scratch, socket=Path(scratch, "none")) as kit:
            kit.index()
            right = sum(kit.search(bad).spelling_corrected.get(bad) == good for bad, good in pairs)
    print(f"{right} of {len(pairs)} corrected: {right / len(pairs):.1%} (target 93%)")


if __name__ == "__main__":
    main(*sys.argv[1:])
