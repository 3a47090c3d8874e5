"""Picks plugins by the settings, and runs them. One that is broken or late is passed over."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .._contract.calls import Call, Task, blaming
from .._contract.errors import KitError, PluginError
from .._contract.records import Retriever, Stage
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._index.view import View
from .warming import Warming

if TYPE_CHECKING:
    from .._index.meaning.service import Meaning
    from .followers import Follower

T = TypeVar("T")

_PLAIN = "documented"
_FOR_OWN_FILES = {"ranker": "bm25", "gate": "evidence"}
_WITH_MEANING = {"ranker": "hybrid", "gate": "evidence"}
# Of the time that is left, so that the stages after a late one always have some.
_SHARE_OF_THE_TIME = {"rewriter": 0.5, "ranker": 0.75, "reranker": 0.75, "gate": 0.75}


class Stages(NamedTuple):
    """What a kit answers with. `meaning` is None unless the user has turned it on."""

    settings: Settings
    registry: Registry
    meaning: Meaning | None
    warming: Warming
    follower: Callable[[Retriever], Follower]

    def every(self, call: Call, kind: str) -> dict[str, Any]:
        for failure in self.registry.failures(kind).values():
            call.warn(failure)
        return self.registry.all(kind)

    def chosen(self, view: View, kind: str) -> Any:
        name = self._usual(view, kind) if self.settings[kind] == "auto" else self.settings[kind]
        if failure := self.registry.failures(kind).get(name):
            view.call.warn(failure)
            return self._stand_in(view, kind, name)
        return self.registry.one(kind, name)

    def _usual(self, view: View, kind: str) -> str:
        name = (_WITH_MEANING if self.meaning else _FOR_OWN_FILES)[kind]
        is_wanted = self.meaning or view.libraries.has_own
        is_there = name in self.registry.all(kind) | self.registry.failures(kind)
        return name if is_wanted and is_there else _PLAIN

    def _stand_in(self, view: View, kind: str, broken: str) -> Any:
        for name in (self._usual(view, kind), _PLAIN):
            if name != broken and name in self.registry.all(kind):
                view.call.warn(f"The {kind} {name} was used instead of {broken}.")
                return self.registry.one(kind, name)
        raise PluginError(" ".join(view.call.warnings))

    def run(self, call: Call, kind: str, record: Stage, work: Callable[[], T]) -> T | None:
        """None if the plugin failed or was late. Built-ins are spared the cost of a thread."""
        plugin = f"{kind}.{record.name}"
        if self.registry.is_built_in(kind, record.name):
            return call.attempt(plugin, work)
        if not call.is_usable(plugin):
            return None
        end = time.monotonic() + _SHARE_OF_THE_TIME[kind] * call.seconds_left()
        # It keeps half of its time for the work, or it would be blamed for being late.
        if not self.warming.is_ready(call, plugin, record, (end - time.monotonic()) / 2):
            return None
        task = Task(work)
        if task.wait(end - time.monotonic()):
            return call.attempt(plugin, task.result)
        self.warming.give_up_on(call, plugin, record, task)
        return None

    def run_or_stand_in(
        self, view: View, kind: str, record: Any, work: Callable[[Any], T]
    ) -> tuple[Any, T]:
        """For a ranker or a gate: the one that answered, and its answer."""
        if (answer := self.run(view.call, kind, record, partial(work, record))) is None:
            record = self._stand_in(view, kind, record.name)
            answer = self.run(view.call, kind, record, partial(work, record))
        if answer is None:
            raise PluginError(" ".join(view.call.warnings))
        return record, answer


def render(registry: Registry, name: str, kind: str, reply: Mapping[str, Any]) -> str:
    renderer = registry.one("renderer", name)
    with blaming(f"renderer.{name}", KitError if registry.is_built_in("renderer", name) else ()):
        return str.__str__(renderer.render(kind, reply))
