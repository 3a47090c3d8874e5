"""Times each screen of the page over HTTP, against a warm search by words in the same run.

    python benchmarks/page.py SCRATCH [--corpora DIR] [--captures 50000] [--memories 100000]

One capture in 100 holds a secret, a tenth are private, and the log has 3,000
entries. A screen that searches is shown less its own searches, which are timed beside it. The first
visit after a change of the rules is a row of its own. The home is kept in SCRATCH between runs.
"""

import argparse
import os
import random
import sys
from itertools import cycle
from pathlib import Path
from statistics import median

import _library
from _measure import medians, report, seconds
from memory import made_up_texts

from cortive_kit import Kit
from cortive_kit.memory import Entry
from cortive_kit.testing import LibraryBuilder

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.page import running_page

SCREENS = ["/", "/activity", "/library", "/library/private", "/library/skipped", "/secrets"]
SCREENS += ["/memory", "/memory/conflicts", "/health"]
AT_MOST, ROUNDS = 5, 15


def build(path, count, text):
    """The others are cut from one pool, so private ones from there would be repeated everywhere."""
    _library.build(path, count - count // 10, text)
    library = LibraryBuilder(path)
    with library.batch():
        for number, entry in enumerate(made_up_texts(random.Random(2), count // 10, 150)):
            library.add(entry, id=f"diary-{number}", collection="Diary")


def fill(kit, drawn, memories):
    kit.privacy.make_private("collection:Diary")
    kit.index()
    texts = made_up_texts(random.Random(1), memories, 10)
    kit.memory._backend.load([Entry(t, f"m{n}", scope="global") for n, t in enumerate(texts)])
    agent = kit.as_agent("codex")
    for query in drawn * 10:
        agent.search(query)


def measure(page, kit, drawn):
    user, agent, queries = kit.as_user(), kit.as_agent("codex", logged=False), cycle(drawn)

    def get(path, **fields):
        assert page.get(path, **fields).status == 200, path

    def compare(name, screen, own_work=lambda: None):
        screen()
        ours, less, peer = medians(
            screen, own_work, lambda: user.search(next(queries)), rounds=ROUNDS
        )
        report(name, ours - less, peer, AT_MOST)

    while "Getting your library ready" in page.get("/").text():
        pass
    for path in SCREENS:
        compare(path, lambda path=path: get(path))
    found, folder = user.search(drawn[0])[0], kit.privacy.folders()[0]["id"]
    compare("/library/capture", lambda: get("/library/capture", id=found.id, at=found.offset))
    compare("/library/folder", lambda: get("/library/folder", id=folder))
    word = kit.memory.search(limit=1).entries[0].text.split()[0]
    compare(
        "/memory, less its search",
        lambda: get("/memory", words=word),
        lambda: kit.memory.search(word, limit=21, scope="*"),
    )
    ours, theirs = cycle(drawn), cycle(drawn)

    def searches():
        query = next(theirs)
        return agent.recall(query), agent.search(query), user.search(query)

    next(theirs)  # The screen is asked once before it is timed.
    compare("/, less its searches", lambda: get("/", message=next(ours), agent="codex"), searches)
    target = f"capture:{found.id}"
    # After a change, a search would itself be slowed by the search for copies.
    [peer] = medians(lambda: user.search(next(queries)), rounds=3 * ROUNDS)
    for path in ("/library", "/secrets"):
        changes, visits = [], []
        for _ in range(ROUNDS):
            changes.append(seconds(lambda: page.post("/library/make-private", target=target)))
            visits.append(seconds(lambda path=path: get(path)))
            page.post("/library/make-public", target=target, confirmed="yes")
        report(f"{path} after a change", median(visits), peer, AT_MOST)
    print(f"The change itself takes {median(changes) * 1000:.0f} ms.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--corpora", help="a folder of BEIR data sets, as more real text")
    parser.add_argument("--captures", type=int, default=50_000)
    parser.add_argument("--memories", type=int, default=100_000)
    args = parser.parse_args()
    text, library = _library.real_text(args.corpora), args.scratch / f"page-{args.captures}.db"
    if not library.exists():
        build(library, args.captures, text)
    home = args.scratch / f"page-{args.captures}"
    os.environ |= {"CORTIVE_KIT_HOME": str(home), "CORTIVE_DB_PATH": str(library)}
    drawn, is_new = [each["query"] for each in _library.queries(text, 300, 1)], not home.exists()
    with Kit.open() as kit:
        if is_new:
            fill(kit, drawn, args.memories)
        kit.index()
        with running_page() as page:
            measure(page, kit, drawn)


if __name__ == "__main__":
    main()
