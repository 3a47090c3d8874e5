"""Picks the plugins of a search, warms them and runs them. One that fails is passed over."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from .._contract.calls import Call, Task, blaming
from .._contract.errors import KitError, PluginError
from .._contract.records import Retriever, Stage
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._index.followers import Follower
from .._index.index import Index
from .._index.model import ModelLoader

if TYPE_CHECKING:
    from .._index.snapshot import Snapshot

T = TypeVar("T")

_SECONDS_TO_CLOSE, _SECONDS_TO_WARM_A_FOLLOWER = 10.0, 60.0


class Warming:
    """Calls `warm` before a record's first use, and `close` when the kit closes."""

    def __init__(self) -> None:
        self._used: dict[Stage, Task[object]] = {}
        self._lock = threading.Lock()

    def start(self, record: Stage) -> Task[object] | None:
        if not (record.warm or record.close):
            return None
        with self._lock:
            if record not in self._used:
                self._used[record] = Task(record.warm or object)
            return self._used[record]

    def finish(self, record: Stage, seconds: float) -> bool:
        """Raises what `warm` raised, and `TimeoutError` if it is still at work."""
        if task := self.start(record):
            if not task.wait(seconds):
                raise TimeoutError
            task.result()
        return True

    def is_ready(self, call: Call, plugin: str, record: Stage, seconds: float) -> bool:
        """If it is not, the reply says why."""
        if not (task := self.start(record)):
            return True
        if not task.wait(seconds):
            call.warn(f"The plugin {plugin} is still warming up and was skipped.")
            return False
        return bool(call.attempt(plugin, partial(self.finish, record, 0)))

    def close(self) -> None:
        with self._lock:
            used, self._used = self._used, {}
        for record, task in used.items():
            if task.wait(_SECONDS_TO_CLOSE) and record.close:
                Task(record.close).wait(_SECONDS_TO_CLOSE)


class Stages:
    """One for each kit."""

    def __init__(
        self, settings: Settings, registry: Registry, index: Index, model: ModelLoader
    ) -> None:
        self.settings, self.registry, self.index, self.model = settings, registry, index, model
        self.warming = Warming()
        self._followers: dict[tuple[Retriever, object], Follower] = {}
        self._has_model = False

    def close(self) -> None:
        for follower in [*self._followers.values()]:
            follower.close(_SECONDS_TO_CLOSE)
        self.warming.close()

    @property
    def has_model(self) -> bool:
        """Without an index on disk, each process would have to embed everything."""
        self._has_model = self._has_model or bool(self.settings["index"] and self.model.identity)
        return self._has_model

    def every(self, call: Call, kind: str) -> list[Any]:
        for failure in self.registry.failures(kind).values():
            call.warn(failure)
        return [*self.registry.all(kind).values()]

    def retrievers(self) -> list[Retriever]:
        """Those that run: the first of each role, and those that need a model if there is one."""
        chosen: dict[object, Retriever] = {}
        for each in sorted(self.registry.all("retriever").values(), key=lambda r: -r.priority):
            if not each.compare or self.has_model:
                chosen.setdefault(each.role or each, each)
        return sorted(chosen.values(), key=lambda retriever: retriever.name)

    def follower(self, retriever: Retriever) -> Follower:
        if (key := (retriever, self.index.folder)) not in self._followers:
            warm = partial(self.warming.finish, retriever, _SECONDS_TO_WARM_A_FOLLOWER)
            self._followers.setdefault(key, Follower(retriever, self.index, self.model, warm))
        return self._followers[key]

    def followers(self) -> list[Follower]:
        """Words come before vectors. A retriever's wrong settings are for a search to report."""
        with contextlib.suppress(KitError):
            following = [each for each in self.retrievers() if each.follow]
            following.sort(key=lambda each: (not each.keyed, bool(each.compare)))
            return [*map(self.follower, following)]
        return []

    def warm(self, seconds: float) -> None:
        """What fails here is reported by the answer that goes without it."""
        end, records = time.monotonic() + seconds, list[Stage]()
        with contextlib.suppress(KitError):
            records += self.retrievers()
            for kind in ("rewriter", "reranker", "ranker", "gate"):
                named = self.registry.all(kind)
                chosen = [self.settings[kind]] if kind in ("ranker", "gate") else named
                records += [named[name] for name in chosen if name in named]
        tasks = [*filter(None, map(self.warming.start, records))]
        if self.has_model:
            self.model.encoder(seconds)
        for task in tasks:
            task.wait(end - time.monotonic())

    def chosen(self, snapshot: Snapshot, kind: str) -> Any:
        """The ranker or the gate."""
        name = self.settings[kind]
        if name == "auto":
            name = self._usual(snapshot, kind)
        if failure := self.registry.failures(kind).get(name):
            snapshot.call.warn(failure)
            return self._stand_in(snapshot, kind, name)
        return self.registry.one(kind, name)

    def _usual(self, snapshot: Snapshot, kind: str) -> str:
        """With only Cortive's library and no model, the kit does as Cortive documents."""
        if not (self.has_model or snapshot.session.has_own_library):
            return "documented"
        name = "evidence" if kind == "gate" else "hybrid" if self.has_model else "bm25"
        is_there = name in self.registry.all(kind) or name in self.registry.failures(kind)
        return name if is_there else "documented"

    def _stand_in(self, snapshot: Snapshot, kind: str, broken: str) -> Any:
        for name in (self._usual(snapshot, kind), "documented"):
            if name != broken and name in self.registry.all(kind):
                snapshot.call.warn(f"The {kind} {name} was used instead of {broken}.")
                return self.registry.one(kind, name)
        raise PluginError(" ".join(snapshot.call.warnings))

    def run(
        self, call: Call, kind: str, record: Stage, work: Callable[[], T], share: float = 0.75
    ) -> T | None:
        """None if the plugin failed or was late. It keeps half of its share for the work."""
        plugin = f"{kind}.{record.name}"
        if not self.warming.is_ready(call, plugin, record, share * call.seconds_left() / 2):
            return None
        return call.attempt(plugin, work, share)

    def run_or_stand_in(
        self, snapshot: Snapshot, kind: str, record: Any, work: Callable[[Any], T]
    ) -> tuple[Any, T]:
        """For a ranker or a gate: the one that answered, and its answer."""
        if (answer := self.run(snapshot.call, kind, record, partial(work, record))) is None:
            record = self._stand_in(snapshot, kind, record.name)
            answer = self.run(snapshot.call, kind, record, partial(work, record))
        if answer is None:
            raise PluginError(" ".join(snapshot.call.warnings))
        return record, answer


def render(registry: Registry, name: str, kind: str, reply: Mapping[str, Any]) -> str:
    renderer = registry.one("renderer", name)
    with blaming(f"renderer.{name}"):
        return str.__str__(renderer.render(kind, reply))
