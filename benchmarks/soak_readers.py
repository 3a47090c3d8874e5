"""The soak's readers: threads that share one kit, and check each reply against the app's diary."""

import contextlib
import json
import os
import random
import re
import statistics
import threading
import time
import types
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from _library import queries, real_text
from soak_app import CAPTURES, DOOMED, FATES, HOLDER, SECRET, Diary, late_secret, marker, secret

from cortive_kit import Kit, KitError, Retriever, Rewriter, hookimpl

# A tool waits 5 s for a lock or a plugin, and longer only while the index makes progress.
DEADLINES, TOOL_DEADLINE = {"recall": 1.5, "mask": 20}, 30
SCHEDULING_SLACK = 0.5
MOST_REFUSED = 0.05
MOST_GROWTH = {"MB": 60, "files": 16, "threads": 16}
TRAP = "tarpit"


def hanging_plugins():
    def hang_on_trap(query):
        if TRAP in query.text:
            threading.Event().wait()
        return query

    retriever = Retriever("tarpit", lambda retrieval: hang_on_trap(retrieval.query) and None)
    rewriter = Rewriter("tarpit", lambda query, words: hang_on_trap(query))
    return types.SimpleNamespace(
        cortive_retrievers=hookimpl(lambda: [retriever]),
        cortive_rewriters=hookimpl(lambda: [rewriter]),
    )


class Readers:
    """Each `_ask_…` method makes one call, and gives its reply and what is wrong with it."""

    def __init__(self, folder, seed, hangs=False, is_disk_full=False, **settings):
        plugins = [hanging_plugins()] if hangs else []
        self._kit = Kit.open(library=folder / "cortive" / "cortive.db", plugins=plugins, **settings)
        self._diary, self._seed, self._hangs = Diary(folder / "diary"), seed, hangs
        self._queries = queries(real_text(None), 500, seed)
        self._times, self._failures = defaultdict(list), []
        self._calm_calls, self._refusals, self._is_disk_full = [], [], is_disk_full

    def prepare(self):
        with contextlib.suppress(*[KitError] * self._is_disk_full):
            self._kit.index()
        self._kit.index(wait=False)

    def run(self, seconds, threads):
        end, usage = time.monotonic() + seconds, []
        with ThreadPoolExecutor(threads) as pool:
            running = [pool.submit(self._read, number, end) for number in range(threads)]
            while time.monotonic() < end:
                usage.append(_usage())
                time.sleep(seconds / 100)
            for each in running:
                each.result()
        self._kit.close()
        figures = {"calls": sum(map(len, self._times.values())), **self._growth(usage)}
        for name, times in sorted(self._times.items()):
            figures[name] = f"{statistics.median(times):.2f} s, at most {max(times):.2f}"
        for refusal, count in Counter(self._refusals).items():
            calls = self._calm_calls.count(refusal.partition(":")[0])
            figures[f"{refusal} "] = f"{count} of {calls} refused"
        if len(self._refusals) > MOST_REFUSED * len(self._calm_calls) + 2:
            self._failures.append(f"{len(self._refusals)} refusals while the library was readable")
        return {"figures": figures, "failures": self._failures}

    def _growth(self, usage):
        """The least in use in the last quarter, against the most in the second."""
        quarter, figures = len(usage) // 4, {}
        for name in usage[0]:
            early = max(each[name] for each in usage[quarter : 2 * quarter])
            late = min(each[name] for each in usage[-quarter:])
            figures[name] = f"{early} then {late}"
            if late - early > MOST_GROWTH[name]:
                self._failures.append(f"{name} grew from {early} to {late}")
        return figures

    def _read(self, number, end):
        rng = random.Random(f"{self._seed} {number}")
        asks = [getattr(self, name) for name in dir(self) if name.startswith("_ask_")]
        while time.monotonic() < end:
            self._check(rng.choice(asks), rng)
            time.sleep(rng.uniform(0, 1))

    def _check(self, ask, rng):
        diary, name = self._diary, ask.__name__.split("_")[2]
        diary.catch_up()
        deleted, outages, start = set(diary.deleted), diary.outages, time.monotonic()
        try:
            (reply, problem), refusal = ask(rng), ""
        except KitError as error:
            reply, problem, refusal = str(error), "", str(error)
        if self._is_disk_full and re.search("disk space|not indexed yet", refusal + problem):
            problem = refusal = ""
        self._times[name].append(took := time.monotonic() - start)
        diary.catch_up()
        is_calm = outages == diary.outages and not outages % 2
        if is_calm:
            self._calm_calls.append(name)
            self._refusals += [f"{name}: {refusal[-50:]}"] * bool(refusal)
        served = {int(number) for number in re.findall(r'"id": "s(\d+)"', reply)}
        problems = {
            # While the library is away, `mask` cannot learn the newest secrets.
            problem: problem and (is_calm or name != "mask"),
            "a secret came out": name != "mask" and SECRET.search(reply),
            "a deleted capture was served": served & deleted,
            f"took {took:.2f} s": took > DEADLINES.get(name, TOOL_DEADLINE) + SCHEDULING_SLACK,
        }
        self._failures += [f"{ask.__name__[5:]}: {what}" for what, met in problems.items() if met]

    def _newest(self, *fates):
        return next(n for n in reversed(self._diary.added) if n % len(FATES) in fates)

    def _last_edit(self):
        return self._diary.edits[-1] if self._diary.edits else (0, 0)

    def _ask_search_anything(self, rng):
        arguments = dict(rng.choice(self._queries))
        others = ["*", "password Anna", "ferry", secret(0), *[f"{TRAP} file"] * self._hangs]
        if rng.random() < 0.3:
            arguments["query"] = rng.choice(others)
        found = self._kit.search(**arguments)
        return _dump(found), ""

    def _ask_search_newest(self, rng):
        number = self._newest(*(fate for fate in FATES if fate != DOOMED))
        found = self._kit.search(marker(number))
        is_missing = all(result.id != f"s{number}" for result in found)
        return _dump(found), f"a new capture is missing {found.warnings}" * is_missing

    def _ask_search_deleted(self, rng):
        return _dump(self._kit.search(marker([0, *self._diary.deleted][-1]))), ""

    def _ask_recall(self, rng):
        recall = self._kit.recall(f"what did I save about {marker(self._diary.added[-1])}")
        if recall.reason in recall.warnings:
            raise KitError(recall.reason)
        return _dump(recall), ""

    def _ask_get_edited(self, rng):
        number, revision = self._last_edit()
        page = self._kit.get(f"s{number}")
        return _dump(page), "stale text" * (f"revision {revision}\n" not in page.content)

    def _ask_get_echo(self, rng):
        number = self._newest(HOLDER)
        reply = _dump(self._kit.get(f"s{number % CAPTURES}"))
        return reply, "an old capture shows a new secret" * (late_secret(number) in reply)

    def _ask_collections(self, rng):
        return _dump(self._kit.collections(rng.choice(["", f"Shelf {rng.randrange(30)}"]))), ""

    def _ask_mask(self, rng):
        number = self._newest(HOLDER)
        new = [secret(number if number >= CAPTURES else 0), secret(*self._last_edit())]
        masked = self._kit.mask(json.dumps([secret(100), *new]))
        if secret(100) in masked:
            self._failures.append("mask: an old secret came out")
        return masked, "a new secret came out" * bool(SECRET.search(masked))


def _dump(reply):
    return json.dumps(reply.to_dict())


def _usage():
    usage = {"files": len(os.listdir("/dev/fd")), "threads": threading.active_count()}
    if (memory := Path("/proc/self/statm")).exists():
        usage["MB"] = int(memory.read_text().split()[1]) * os.sysconf("SC_PAGESIZE") >> 20
    return usage
