"""The commands `connect` and `disconnect`, which serve the clients of every frontend."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from itertools import chain

from cortive_kit import Client, Command, Kit, KitError, PluginError, UsageError

from .._terminal import guarded, wrapped


def _configure_disconnect(parser: ArgumentParser) -> None:
    parser.add_argument(
        "client", nargs="?", metavar="CLIENT", help="the agent; with none, list those found here"
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and stop")
    parser.add_argument("--provider", help="for hermes: the provider, cortive (default) or renor")
    parser.set_defaults(memory=False, auto_save=False)


def _configure_connect(parser: ArgumentParser) -> None:
    _configure_disconnect(parser)
    parser.add_argument("--all", action="store_true", help="connect every agent that is found")
    parser.add_argument(
        "--memory", action="store_true", help="let the agent remember, recall and forget too"
    )
    parser.add_argument(
        "--auto-save",
        action="store_true",
        help="as --memory, and save the durable statements in your prompts",
    )


def _connect(kit: Kit, args: Namespace) -> None:
    args.memory |= args.auto_save
    if args.all and (args.client or args.provider):
        raise UsageError("--all takes no client's name, and no --provider.")
    if not (args.all or args.client):
        return _list(kit, args)
    faults: list[str] = []
    lines = (
        _each_found(kit, args, faults) if args.all else _named(kit, args.client).connect(kit, args)
    )
    return _report(chain(lines, () if args.dry_run else _prepare(kit), _raising(faults)), args)


def _each_found(kit: Kit, args: Namespace, faults: list[str]) -> Iterator[str]:
    """One agent's fault does not keep the others from being connected."""
    if not (found := [client for client in _clients(kit).values() if client.found()]):
        raise KitError(f"No agent was found. Name one to connect: {', '.join(_clients(kit))}.")
    for client in found:
        yield f"{client.name}:"
        try:
            yield from client.connect(kit, Namespace(**{**vars(args), "client": client.name}))
        except KitError as error:
            faults.append(f"{client.name}: {error}")


def _raising(faults: list[str]) -> Iterator[str]:
    if faults:
        raise KitError("\n".join(["Not every agent was connected.", *faults]))
    yield from ()


def _prepare(kit: Kit) -> Iterator[str]:
    """Build the index now, so that the agent's first message need not wait for it."""
    from .._models import index_with_models

    try:
        yield from index_with_models(kit, brief=True) if kit.settings["index"] else ()
    except KitError as error:
        if kit.status().available:
            yield f"The index was not brought up to date. {error}"


def _disconnect(kit: Kit, args: Namespace) -> None:
    if args.client is None:
        raise UsageError(f"Name the client to disconnect: {', '.join(_clients(kit))}.")
    _report(_named(kit, args.client).disconnect(kit, args), args)


def _clients(kit: Kit) -> dict[str, Client]:
    clients: dict[str, Client] = {}
    for frontend in kit.frontends():
        for client in frontend.clients:
            if clients.setdefault(client.name, client) is not client:
                raise PluginError(
                    f"Two frontends offer a client named {client.name!r}. "
                    f"Add 'frontend.{frontend.name}' or the other one to the setting disable."
                )
    return dict(sorted(clients.items()))


def _named(kit: Kit, name: str) -> Client:
    clients = _clients(kit)
    if name not in clients:
        from cortive_kit.text import did_you_mean

        guess = did_you_mean(name, clients)
        raise UsageError(f"Unknown client {name!r}.{guess} Valid choices: {', '.join(clients)}.")
    return clients[name]


def _list(kit: Kit, args: Namespace) -> None:
    found = {name: client.found() for name, client in _clients(kit).items()}
    if args.json:
        rows = [{"name": name, "found": here} for name, here in found.items()]
        print(json.dumps({"success": True, "clients": rows}))
        return
    for name, here in found.items():
        print(f"{name:<16}{'found' if here else 'not found'}")
    print("\nTo set one up: cortive-kit connect CLIENT. For all that were found: connect --all")


def _report(lines: Iterable[str], args: Namespace) -> None:
    if args.json:
        reply = {"success": True, "client": args.client, "lines": list(lines)}
        print(json.dumps(reply, ensure_ascii=False))
        return
    for line in lines:
        is_command = line.startswith(("Server:", "Hook:"))
        print(line if is_command else wrapped(line), flush=True)


CONNECT = Command(
    "connect",
    "Set an agent up to use the library, or list those found",
    guarded(_connect),
    group="agents",
    configure=_configure_connect,
    examples=("connect", "connect --all", "connect codex --memory --dry-run"),
)
DISCONNECT = Command(
    "disconnect",
    "Undo what connect did for an agent",
    guarded(_disconnect),
    group="agents",
    configure=_configure_disconnect,
    examples=("disconnect claude-code",),
)
