"""Stands by until the resident's lock is free, and then answers hooks on its socket."""

from __future__ import annotations

import argparse
import contextlib
import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from ..._contract.calls import Task
from ..._contract.errors import KitError
from ..._contract.registry import Registry
from ..._contract.settings import Settings
from ...serving import Wire, describe
from .. import commands
from ..upgrades import UpgradeWatch
from . import endpoint
from .client import PING_SECONDS, SILENCE_SECONDS
from .compatibility import Compatibility
from .pid_files import PidFile, pid_files

_log = logging.getLogger("cortive_kit")
_TICK_SECONDS = 0.5
_SECONDS_BETWEEN_SCANS = 3.0
_SERVER = "server-"


class Resident:
    """`take_over` starts the upkeep, and `stand_down` ends it. `as_guest` lends a kit."""

    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        upgrades: UpgradeWatch,
        take_over: Callable[[], None],
        stand_down: Callable[[], None],
        as_guest: Callable[[Settings], AbstractContextManager[Any]],
    ) -> None:
        self._registry, self._upgrades, self._as_guest = registry, upgrades, as_guest
        self._take_over, self._stand_down = take_over, stand_down
        self._compatibility = Compatibility(settings, registry.has_own_plugins)
        self._address = endpoint.address_of(settings)
        self._as_resident = PidFile(self._address.with_suffix(".json"))
        self._as_server = PidFile(self._address.with_name(f"{_SERVER}{os.urandom(4).hex()}.json"))
        self._listener: socket.socket | None = None
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._name = ""
        self._has_taken_over = False

    def start(self, name: str) -> bool:
        with self._lock:
            is_first, self._name = not self._name, name or "a program"
        self._claim()
        if is_first:
            Task(self._run)
        return self._has_taken_over

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._resign()
            self._as_server.remove()

    def _claim(self) -> None:
        with self._lock:
            if self._closed.is_set() or self._upgrades.reason():
                return
            # Where no lock can be made, no index can be shared either: each keeps its own.
            with contextlib.suppress(OSError):
                self._register()
                if self._as_resident.is_held and (not self._listener or self._address.exists()):
                    return
                self._resign()
                if not self._as_resident.acquire(self._name):
                    return
                self._listener = endpoint.listen(self._address)
            if not self._has_taken_over:
                self._has_taken_over = True
                try:
                    self._take_over()
                except Exception as error:
                    _log.warning("Not indexing. %s", describe(error))

    def _register(self) -> None:
        """Every server is on file for `doctor`, also one that only stands by."""
        if not self._as_server.is_held:
            for other in pid_files(self._address.parent, _SERVER):
                if not other.holder():
                    other.remove()
            self._as_server.acquire(self._name)

    def _resign(self) -> None:
        if self._listener:
            with contextlib.suppress(OSError):
                if self._as_resident.is_held:
                    endpoint.remove_socket(self._address)
                self._listener.shutdown(socket.SHUT_RDWR)
            self._listener.close()
        self._listener = None
        self._as_resident.release()

    def _run(self) -> None:
        scanned_at = time.monotonic()
        while not (self._closed.is_set() or self._upgrades.reason()):
            if listener := self._listener:
                self._accept(listener)
            else:
                self._closed.wait(_TICK_SECONDS)
            self._claim()
            if time.monotonic() - scanned_at > _SECONDS_BETWEEN_SCANS:
                self._upgrades.scan()
                scanned_at = time.monotonic()
        self._stop_serving()

    def _stop_serving(self) -> None:
        """Leave the index and the hooks to a process that is up to date."""
        with self._lock:
            if self._closed.is_set():
                return
            _log.warning("%s", reason := self._upgrades.reason())
            self._resign()
            with contextlib.suppress(OSError):
                self._as_server.write(self._name, stopped=reason)
        self._stand_down()

    def _accept(self, listener: socket.socket) -> None:
        try:
            listener.settimeout(2 * _TICK_SECONDS)
            Task(partial(self._converse, listener.accept()[0]))
        except TimeoutError:
            pass
        except OSError:
            self._closed.wait(_TICK_SECONDS)

    def _converse(self, link: socket.socket) -> None:
        with link, link.makefile("rb") as requests, link.makefile("wb") as replies:
            Wire(requests, replies).serve(lambda op, given: partial(self._work, op, given))

    def _work(self, op: str, arguments: dict[str, Any]) -> str:
        if reason := self._upgrades.reason():
            raise KitError(reason)
        if op == "compare":
            caller, args = arguments["caller"], argparse.Namespace(library=arguments["library"])
            return self._compatibility.mismatch(caller, _settings(caller, args))
        return self._answer(arguments["caller"], arguments["words"], arguments["input"])

    def _answer(self, caller: Mapping[str, Any], words: list[str], given: str) -> str:
        # After a pause, such as by Ctrl-Z, the socket is full of callers that have helped
        # themselves. Answering again would save their memories twice.
        if time.time() - caller["sent"] > 2 * (PING_SECONDS + SILENCE_SECONDS):
            raise KitError("The request is too old.")
        command = commands.find(self._registry, words)
        if not (command and command.answer):
            raise KitError("A resident does not run this command.")
        args = commands.parse(command, words[1:])
        settings = _settings(caller, args)
        if mismatch := self._compatibility.mismatch(caller, settings):
            raise KitError(mismatch)
        with self._as_guest(settings) as kit:
            return command.answer(kit, args, given.encode("latin-1"))


def _settings(caller: Mapping[str, Any], args: argparse.Namespace) -> Settings:
    return commands.settings_for(args, caller["environ"], caller["cwd"])
