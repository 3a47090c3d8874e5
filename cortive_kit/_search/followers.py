"""Keeps the retrievers that have an index of their own in step with the kit's."""

from __future__ import annotations

import contextlib
import shutil
import threading
import time
from collections.abc import Collection
from functools import partial
from pathlib import Path

from .._contract.calls import Call, Task, blaming
from .._contract.errors import KitError
from .._contract.locks import FileLock
from .._contract.records import Retriever
from .._index.upkeep import Upkeep
from .._index.view import View
from ..storage import make_folder
from .feed import IndexFeed
from .warming import Warming

_SECONDS_WITHOUT_PROGRESS = 60.0


class Follower:
    """Runs one retriever's `follow` in the background, in one thread and process at a time."""

    def __init__(self, retriever: Retriever, upkeep: Upkeep, warming: Warming, root: Path) -> None:
        self._retriever, self._upkeep, self._warming = retriever, upkeep, warming
        self.plugin, self.folder = f"retriever.{retriever.name}", root / _file_name(retriever.name)
        self._writing = FileLock(root / f"{self.folder.name}.lock")
        self._version: tuple[str, int] = ("", -1)
        self._run: tuple[Task[None], Call] | None = None
        self._lock = threading.Lock()

    def has_seen(self, version: tuple[str, int]) -> bool:
        return self._version[0] == version[0] and self._version[1] >= version[1]

    def start(self) -> tuple[Task[None], Call]:
        with self._lock:
            if self._run is None or self._run[0].wait(0):
                call = Call(_SECONDS_WITHOUT_PROGRESS, patient=True, lock_seconds=5)
                self._run = (Task(partial(self._upkeep.use, call, self._follow)), call)
            return self._run

    def catch_up(self, version: tuple[str, int], seconds: float) -> bool:
        """Whether it has seen this version of the index in time. It raises what `follow` raised."""
        end = time.monotonic() + seconds
        for _ in range(2):  # A run that is under way may have begun before that version.
            if not self.has_seen(version):
                task, _ = self.start()
                if not task.wait(end - time.monotonic()):
                    return False
                task.result()
        return self.has_seen(version)

    def finish(self, version: tuple[str, int]) -> None:
        """Wait for as long as it makes progress."""
        for _ in range(2):
            if not self.has_seen(version):
                task, call = self.start()
                while not task.wait(0.2):
                    if call.seconds_left() <= 0:
                        raise KitError(f"The plugin {self.plugin} did not answer in time.")
                task.result()

    def _follow(self, view: View) -> None:
        call = view.call
        with blaming(self.plugin):
            self._warming.finish(self._retriever, call.seconds_left())
        while not self._writing.acquire(0.2):
            call.progressed()  # Another process is at it.
        try:
            make_folder(self.folder)
            view.index.refresh()
            version = view.index.version
            assert self._retriever.follow
            with blaming(self.plugin):
                self._retriever.follow(IndexFeed(view, self.folder))
            self._version = self._version if call.is_cancelled else version
        finally:
            self._writing.release()

    def stop(self) -> None:
        """End the feed, and give it a moment to save."""
        if self._run:
            self._run[1].is_cancelled = True
            self._run[0].wait(5)


class Followers:
    """One for each kit. Each follower has a folder below `root`."""

    def __init__(self, upkeep: Upkeep, warming: Warming, root: Path) -> None:
        self._upkeep, self._warming, self._root = upkeep, warming, root
        self._known: dict[Retriever, Follower] = {}

    def of(self, retriever: Retriever) -> Follower:
        return self._known.get(retriever) or self._known.setdefault(
            retriever, Follower(retriever, self._upkeep, self._warming, self._root)
        )

    def start(self, retrievers: Collection[Retriever], view: View) -> None:
        for follower in map(self.of, retrievers):
            if not follower.has_seen(view.index.version):
                follower.start()

    def finish(self, retrievers: Collection[Retriever], view: View, erase: bool) -> None:
        """With `erase`, any folder that may still hold removed text is removed."""
        view.index.refresh()
        current = set()
        for follower in map(self.of, retrievers):
            try:
                follower.finish(view.index.version)
                current.add(follower.folder)
            except (KitError, OSError) as error:
                import logging

                logging.getLogger("cortive_kit").warning("%s Its index is not up to date.", error)
        if erase:
            self.erase(current)

    def erase(self, kept: Collection[Path] = ()) -> None:
        with contextlib.suppress(OSError):
            for folder in self._root.iterdir():
                if folder.is_dir() and folder not in kept:
                    shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        for follower in [*self._known.values()]:
            follower.stop()


def _file_name(name: str) -> str:
    return "".join(c if c.isalnum() or c in "-_" else f"%{ord(c):x}" for c in name) or "%"
