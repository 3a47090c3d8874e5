"""Coding agents: `connect` and `disconnect` set one up, and `hook` gives it automatic recall."""

from __future__ import annotations

from collections.abc import Iterator
from types import ModuleType

from cortive_kit import Check, Client, Frontend, Kit, hookimpl

from ._agents import AGENTS, Agent
from ._connect import CONNECT, DISCONNECT
from ._hook import HOOK


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    yield Frontend(
        "agents",
        commands=(CONNECT, DISCONNECT, HOOK),
        clients=tuple(_client(agent) for agent in AGENTS),
        checks=_checks,
    )


def _client(agent: Agent) -> Client:
    return Client(
        agent.name,
        connect=lambda kit, args: _load_setup().connect(agent, kit, args),
        disconnect=lambda kit, args: _load_setup().disconnect(agent, kit, args),
        found=lambda: _load_setup().found(agent),
    )


def _checks(kit: Kit) -> Iterator[Check]:
    setup = _load_setup()
    return (setup.check(agent) for agent in AGENTS if setup.found(agent))


def _load_setup() -> ModuleType:
    # `hook` runs before every prompt and tool call, and needs none of this.
    from . import _setup

    return _setup
