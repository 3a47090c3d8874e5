"""Stands by until the seat is free, and then answers the hooks that come to its socket."""

from __future__ import annotations

import argparse
import contextlib
import logging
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
from .client import PING_SECONDS, SILENCE_SECONDS
from .sameness import Sameness
from .seat import Seat

_TICK_SECONDS = 0.5


class Resident:
    """`take_over` starts the upkeep. `as_guest` gives a kit with a caller's settings."""

    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        take_over: Callable[[], None],
        as_guest: Callable[[Settings], AbstractContextManager[Any]],
    ) -> None:
        self._registry, self._take_over, self._as_guest = registry, take_over, as_guest
        self._seat, self._sameness = Seat(settings), Sameness(settings, registry)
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
            self._seat.leave()

    def _claim(self) -> None:
        with self._lock:
            if self._closed.is_set() or self._seat.is_held:
                return
            # Where no lock can be made, no index can be shared either: each keeps its own.
            with contextlib.suppress(OSError):
                if not self._seat.take(self._name):
                    return
            if not self._has_taken_over:
                self._has_taken_over = True
                try:
                    self._take_over()
                except Exception as error:
                    logging.getLogger("cortive_kit").warning("Not indexing. %s", describe(error))

    def _run(self) -> None:
        while not self._closed.is_set():
            if listener := self._seat.listener:
                self._accept(listener)
            else:
                self._closed.wait(_TICK_SECONDS)
            self._claim()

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
        if op == "compare":
            caller, args = arguments["caller"], argparse.Namespace(library=arguments["library"])
            return self._sameness.difference(caller, _settings(caller, args))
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
        if difference := self._sameness.difference(caller, settings):
            raise KitError(difference)
        with self._as_guest(settings) as kit:
            return command.answer(kit, args, given.encode("latin-1"))


def _settings(caller: Mapping[str, Any], args: argparse.Namespace) -> Settings:
    return commands.settings_for(args, caller["environ"], caller["cwd"])
