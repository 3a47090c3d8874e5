"""Hermes Agent: the memory providers `cortive` and `renor`, and the two tool guards.

`connect` copies `_shim` into Hermes's plugin folder. The shim starts `_child` on the kit's own
interpreter, and all the logic runs there: `_profile` for a Hermes home, `_chat` for a conversation.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cortive_kit import Check, Client, Frontend, Kit, hookimpl

if TYPE_CHECKING:
    from argparse import Namespace


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    client = Client("hermes", _connect, _disconnect, _found)
    yield Frontend("hermes", clients=(client,), checks=_checks)


def _connect(kit: Kit, args: Namespace) -> Iterable[str]:
    from ._setup import connect

    return connect(kit, args)


def _disconnect(kit: Kit, args: Namespace) -> Iterable[str]:
    from ._setup import disconnect

    return disconnect(kit, args)


def _found() -> bool:
    from ._install import command

    return command() is not None


def _checks(kit: Kit) -> Iterable[Check]:
    from ._doctor import checks

    return checks(kit)
