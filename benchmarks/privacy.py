"""What the user's controls cost, in CPU time.

    python benchmarks/privacy.py [--captures 5000]

An agent's warm search is set against the user's own, which has no rules and no log. `hide` and
`unhide` are set against building the index. It touches only a temporary folder.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from _library import build, queries, real_text
from _measure import report, run

from cortive_kit import Kit


def cpu(action):
    """Worker processes count once they have ended."""

    def now():
        return time.process_time() + sum(os.times()[2:4])

    start = now()
    action()
    return now() - start


def searches(drawn, *kits):
    """The median for each kit. They take turns, and the first round warms them."""
    for _ in range(2):
        times = [[cpu(partial(kit.search, **query)) for kit in kits] for query in drawn]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--captures", type=int, default=5000)
    count, text = parser.parse_args().captures, real_text(None)
    drawn = queries(text, 150, seed=1)
    clients = {"narrowed": {"collections": [f"Collection {n}" for n in range(75)]}}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CORTIVE_KIT_HOME"] = folder
        build(library := Path(folder, "library.db"), count, text)
        with (
            Kit.open(library=library) as own,
            Kit.open(library=library, client="quiet", log=False) as quiet,
            Kit.open(library=library, client="logged") as logged,
            Kit.open(library=library, client="narrowed", clients=clients, log=False) as narrowed,
        ):
            built = cpu(quiet.index)
            user, *agents = searches(drawn, own.as_user(), quiet, logged, narrowed)
            report("search with no rules, to the user's", agents[0], user, 1.05)
            report("what the log adds, to 1 ms", agents[1] - agents[0], 0.001, 1)
            report("search in a third of it, to the user's", agents[2], user, 2)
            command = [sys.executable, "-m", "cortive_kit", "search", "file", "--library", library]
            once = [
                statistics.median(cpu(partial(run, *command, *more)) for _ in range(5))
                for more in (["--client", "logged"], [])
            ]
            report("a whole logged command, to the user's", *once, 1.5)
            privacy = quiet.privacy
            privacy.make_private("tag:self")
            first = cpu(lambda: quiet.search(**drawn[0]))
            report("first search under a tag's rule, to 1.5 s", first, 1.5, 1)
            report("hide, to a build", cpu(lambda: privacy.hide("hexversion")), built, 0.5)
            find = next(each["id"] for each in privacy.secrets() if each["rule"] != "hide")
            released = cpu(lambda: (privacy.unhide(find), quiet.index()))
            report("unhide and its upkeep, to a build", released, built, 0.5)


if __name__ == "__main__":
    main()
