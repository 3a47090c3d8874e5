"""Coding agents: `connect` and `disconnect` set one up, and `hook` gives it automatic recall."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Frontend, hookimpl

from . import _connect


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    yield Frontend("agents", commands=(_connect.CONNECT, _connect.DISCONNECT))
