"""Picks plugins by the settings. A broken one is passed over, and the reply says so."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from .._contract.calls import Call
from .._contract.errors import KitError, PluginError
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._index.view import View

if TYPE_CHECKING:
    from .._index.meaning.service import Meaning

_PLAIN = "documented"
_FOR_OWN_FILES = {"ranker": "bm25", "gate": "evidence"}
_WITH_MEANING = {"ranker": "hybrid", "gate": "evidence"}


class Stages(NamedTuple):
    """What a kit answers with. `meaning` is None unless the user has turned it on."""

    settings: Settings
    registry: Registry
    meaning: Meaning | None

    def every(self, call: Call, kind: str) -> dict[str, Any]:
        for failure in self.registry.failures(kind).values():
            call.warn(failure)
        return self.registry.all(kind)

    def chosen(self, view: View, kind: str) -> Any:
        name = self.settings[kind]
        if name == "auto":
            names = _WITH_MEANING if self.meaning else _FOR_OWN_FILES
            is_wanted = self.meaning or view.libraries.has_own
            is_there = names[kind] in self.registry.all(kind) | self.registry.failures(kind)
            name = names[kind] if is_wanted and is_there else _PLAIN
        if failure := self.registry.failures(kind).get(name):
            view.call.warn(failure)
            return self.stand_in(view.call, kind, name)
        return self.registry.one(kind, name)

    def stand_in(self, call: Call, kind: str, broken: str) -> Any:
        if broken == _PLAIN or _PLAIN not in self.registry.all(kind):
            raise PluginError(" ".join(call.warnings))
        call.warn(f"The {kind} {_PLAIN} was used instead of {broken}.")
        return self.registry.one(kind, _PLAIN)


def render(registry: Registry, name: str, kind: str, reply: Mapping[str, Any]) -> str:
    renderer = registry.one("renderer", name)
    try:
        return str.__str__(renderer.render(kind, reply))
    except KitError:
        raise
    except Exception as error:
        raise PluginError(f"The plugin renderer.{name} failed ({type(error).__name__}).") from None
