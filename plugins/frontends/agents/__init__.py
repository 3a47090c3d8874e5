"""Coding agents: `connect` and `disconnect` set one up, and `hook` gives it automatic recall."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator
from types import ModuleType

from cortive_kit import Check, Client, Frontend, Kit, UsageError, hookimpl

from ._agents import AGENTS, Agent
from ._connect import CONNECT, DISCONNECT
from ._hook import HOOK


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    yield Frontend(
        "agents",
        commands=(CONNECT, DISCONNECT, HOOK),
        clients=(*map(_client, AGENTS), _OPENCODE),
        checks=_checks,
    )


def _client(agent: Agent) -> Client:
    return Client(
        agent.name,
        connect=lambda kit, args: _load_setup().connect(agent, kit, _checked(args)),
        disconnect=lambda kit, args: _load_setup().disconnect(agent, kit, _checked(args)),
        found=lambda: _load_setup().found(agent),
    )


def _checks(kit: Kit) -> Iterator[Check]:
    setup, opencode = _load_setup(), _load_opencode()
    yield from (setup.check(agent) for agent in AGENTS if setup.found(agent))
    if opencode.found():
        yield opencode.check()


def _checked(args: Namespace) -> Namespace:
    if args.provider:
        raise UsageError(
            "--provider is for hermes. For durable memory in this agent, use --memory."
        )
    return args


def _load_setup() -> ModuleType:
    # `hook` runs before every prompt and tool call, and needs none of this.
    from . import _setup

    return _setup


def _load_opencode() -> ModuleType:
    from . import _opencode

    return _opencode


_OPENCODE = Client(
    "opencode",
    connect=lambda kit, args: _load_opencode().connect(kit, _checked(args)),
    disconnect=lambda kit, args: _load_opencode().disconnect(kit, _checked(args)),
    found=lambda: _load_opencode().found(),
)
