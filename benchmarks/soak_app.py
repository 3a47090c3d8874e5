"""The soak's stand-in for the Cortive app, and the diary in which it notes what it has saved."""

import contextlib
import itertools
import os
import random
import re
import shutil
import sqlite3
import threading
import time

from _library import real_text

from cortive_kit.testing import LibraryBuilder

CAPTURES, CAPTURE_SIZE = 6000, 3200
SECRET = re.compile(r"Zq\d+r\d+xk7", re.IGNORECASE)
# A capture's number decides its fate, so a reader knows what must hold without asking.
HOLDER, ECHO, EDITED, DOOMED = FATES = range(4)
FAULTS = ("lock", "invalid UTF-8", "replaced", "truncated")


def secret(number, revision=0):
    return f"Zq{number}r{revision}xk7"


def late_secret(number):
    """An old capture holds it without a label, until the new capture `number` gives it one."""
    return f"Yw{number}late9"


def marker(number):
    return "quok" + "".join("bcdfghjkmp"[int(digit)] for digit in f"{number:05}")


class Diary:
    """One line for each event, written once it is committed. Readers catch up before each call."""

    def __init__(self, file):
        self._file, self._lock = open(file, "a+b", buffering=0), threading.Lock()  # noqa: SIM115
        self._read = 0
        self.added, self.deleted, self.edits = list(range(CAPTURES - 4, CAPTURES)), [], []
        self.outages = 0  # odd while the library cannot be read

    def write(self, event, *numbers):
        self._file.write(f"{event} {' '.join(map(str, numbers))}\n".encode())

    def catch_up(self):
        with self._lock:
            new = os.pread(self._file.fileno(), 1 << 24, self._read)
            for line in new[: new.rfind(b"\n") + 1].splitlines(keepends=True):
                self._read += len(line)
                event, *numbers = line.decode().split()
                if event == "outage":
                    self.outages += 1
                elif event == "edits":
                    self.edits.append(tuple(map(int, numbers)))
                else:
                    getattr(self, event).append(int(numbers[0]))


class App:
    """Each save opens the library, and fails after SQLite's usual 5 s of waiting for a lock."""

    def __init__(self, folder, seed):
        self._library = LibraryBuilder(folder / "cortive" / "cortive.db")
        self._diary, self._rng = Diary(folder / "diary"), random.Random(seed)
        self._text = real_text(None)
        self._numbers, self._revisions = itertools.count(CAPTURES), itertools.count(1)
        self._doomed = list(range(DOOMED, CAPTURES, len(FATES)))

    def fill(self):
        with self._library.batch():
            for number in range(CAPTURES):
                self._add(number, f"told Anna {late_secret(number + CAPTURES)}" * (not number % 4))

    def run(self, seconds):
        waits, failures, faults = [], [], []
        began = time.monotonic()
        while (passed := time.monotonic() - began) < seconds:
            if passed > (len(faults) + 1) * min(seconds / (len(FAULTS) + 1), 20):
                faults.append(FAULTS[len(faults) % len(FAULTS)])
                self._fault(faults[-1])
            start = time.monotonic()
            try:
                self._rng.choice([self._save, self._save, self._edit, self._delete])()
            except sqlite3.Error as error:
                failures.append(f"a save failed: {error}")
            waits.append(time.monotonic() - start)
            time.sleep(self._rng.uniform(0, 1))
        figures = {"saves": len(waits), "slowest save": round(max(waits), 2), "faults": len(faults)}
        return {"figures": figures, "failures": failures}

    def _add(self, number, ending):
        start = self._rng.randrange(len(self._text) - CAPTURE_SIZE)
        text = self._text[start : start + CAPTURE_SIZE]
        content = f"{marker(number)} revision 0\n{ending}\n{text}"
        if number % 100 == HOLDER:
            content = f"password: {secret(number)}\n{content}"
        collection = f"Shelf {number % 30}"
        self._library.add(content, id=f"s{number}", title=marker(number), collection=collection)

    def _save(self):
        number = next(self._numbers)
        endings = {
            HOLDER: f"password: {secret(number)}\npassphrase: {late_secret(number)}",
            ECHO: f"told Anna {secret(number - number % 100)}",
        }
        self._add(number, endings.get(number % len(FATES), ""))
        self._doomed += [number] * (number % len(FATES) == DOOMED)
        self._diary.write("added", number)

    def _edit(self):
        number, revision = self._rng.randrange(EDITED, CAPTURES, len(FATES)), next(self._revisions)
        with self._library.batch() as db:
            (old,) = db.execute("SELECT content FROM captures WHERE id = ?", [f"s{number}"])
            new = f"password: {secret(number, revision)}\nrevision {revision}\n{old[0]}"
            self._library.edit(f"s{number}", content=new)
        self._diary.write("edits", number, revision)

    def _delete(self):
        number = self._doomed.pop(self._rng.choice([-1, self._rng.randrange(len(self._doomed))]))
        self._library.delete(f"s{number}")
        self._diary.write("deleted", number)

    def _fault(self, name):
        path = self._library.path
        if name == "invalid UTF-8":
            raw = b"\xff\xfe ferry \xc3 password: " + secret(0, next(self._revisions)).encode()
            with self._library.batch() as db:
                sql = "UPDATE captures SET content = CAST(?1 AS TEXT), title = CAST(?1 AS TEXT)"
                db.execute(f"{sql} WHERE id = ?2", [raw, self._library.add("ferry")])
            return
        copy = shutil.copy(path, path.with_name("copy"))
        self._diary.write("outage")
        with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as db:
            if name == "lock":
                db.execute("BEGIN EXCLUSIVE")
            elif name == "replaced":
                path.unlink()
            else:
                os.truncate(path, self._rng.randrange(path.stat().st_size))
            time.sleep(2)
        os.unlink(copy) if name == "lock" else os.replace(copy, path)
        self._diary.write("outage")
