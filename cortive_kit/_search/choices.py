"""Picks plugins by the settings. A broken one is passed over, and the reply says so."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._contract.calls import Call
from .._contract.errors import PluginError

if TYPE_CHECKING:
    from .._service.host import Host

_PLAIN = "documented"
_WITH_MEANING = {"ranker": "hybrid", "gate": "evidence"}


def every(host: Host, call: Call, kind: str) -> dict[str, Any]:
    for failure in host.registry.failures(kind).values():
        call.warn(failure)
    return host.registry.all(kind)


def chosen(host: Host, call: Call, kind: str) -> Any:
    name = host.settings[kind]
    if name == "auto":
        name = _WITH_MEANING[kind] if host.wants_meaning else _PLAIN
    if failure := host.registry.failures(kind).get(name):
        call.warn(failure)
        return stand_in(host, call, kind, name)
    return host.registry.one(kind, name)


def stand_in(host: Host, call: Call, kind: str, broken: str) -> Any:
    if broken == _PLAIN or _PLAIN not in host.registry.all(kind):
        raise PluginError(" ".join(call.warnings))
    call.warn(f"The {kind} {_PLAIN} was used instead of {broken}.")
    return host.registry.one(kind, _PLAIN)
