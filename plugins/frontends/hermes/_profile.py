"""One Hermes home, as the child serves it: its kit, its guards and its open chats."""

from __future__ import annotations

import contextlib
import json
import os
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cortive_kit import Kit, KitError, Settings, Tool

from .._attached import mask_attached
from . import _config, _prompts
from ._audience import is_private, profile_name, working_folder
from ._chat import AUTHOR, TOOL_PREFIX, Chat

if TYPE_CHECKING:
    from cortive_kit.memory import Memory


class Profile:
    """The public methods, but for `chat`, `needs_restart` and `shut`, are requests of the shim."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._lock = threading.RLock()
        self._opened: Kit | None = None
        self._began_up_to_date = False
        self._chats: dict[str, Chat] = {}
        self._memories: dict[str, Memory] = {}
        self._told: set[str] = set()
        self._upkeep = threading.Lock()

    def describe(self, provider: str, variables: Mapping[str, str]) -> dict[str, Any]:
        """Why the provider cannot run, if so, and the tools that it offers."""
        tools: list[Tool] = []
        problems, summary = [], {}
        if provider == "cortive":
            status = self._kit.status()
            tools += self._kit.tools()
            problems.append("" if status.available else status.reason)
            summary["library"] = _prompts.headline(status)
            summary["guard"] = "on" if self._kit.settings["guard"] else "off"
        if memory := self._new_memory(provider, variables, profile=""):
            with contextlib.closing(memory):
                tools += memory.tools(AUTHOR, prefix=TOOL_PREFIX, forget=False)
                problems.append(memory.problem() or "")
                summary["memory"] = problems[-1] or f"{memory.store} ({memory.location})"
        return {
            "reason": " ".join(problems) if all(problems) else "",
            "summary": summary,
            "tools": [
                {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
                for tool in tools
            ],
        }

    def questions(self, provider: str, variables: Mapping[str, str]) -> list[dict[str, Any]]:
        try:
            settings = Settings({}, _config.profile_settings(self._home))
        except KitError:
            settings = Settings({}, {}, stored=False)
        return _config.questions(provider, settings, variables)

    def answers(self, provider: str, values: Mapping[str, Any]) -> dict[str, str]:
        """It gives the variables left to store: Hermes stores typed answers, but not choices."""
        if provider == "cortive":
            _config.save_answers(self._home, values)
        return {"RENOR_AUTO_SAVE": values["auto_save"]} if values.get("auto_save") else {}

    def guard(self, tool: str, arguments: Any, folders: Sequence[str]) -> str | None:
        refusals = (self._kit.guard(tool, arguments, cwd=folder) for folder in folders)
        return next(filter(None, refusals), None)

    def mask(
        self, text: str, tool: str = "", arguments: Any = None, folders: Sequence[str] = ("",)
    ) -> str | None:
        """The text with secrets and private text hidden, or None if it holds none.

        Without a `tool`, it is something that Hermes has attached to a message.
        """
        self._start_upkeep()
        masked = text
        for folder in folders:
            if tool:
                masked = self._kit.mask(masked, tool=tool, arguments=arguments, cwd=folder)
            else:
                masked = mask_attached(self._kit, masked, folder)
        return None if masked == text else masked

    def command(self, words: str, facts: Mapping[str, Any]) -> str:
        if not (is_private(facts) or self._kit.settings["shared_chats"]):
            return "Cortive is off in this chat, because it is not known to be private."
        if words.strip().lower() not in ("", "status", "help"):
            query = words.strip().removeprefix("search ")
            return _prompts.listing(self._kit.call_tool("cortive_search", {"query": query}))
        status, settings = self._kit.status(), self._kit.settings
        lines = [
            _prompts.headline(status),
            *(f"Library: {library}" for library in status.libraries),
            f"Index: {status.index}. Guard: {'on' if settings['guard'] else 'off'}. "
            f"Memory: {settings['memory']}.",
            *status.notes,
            "To search: /cortive WORDS",
        ]
        return "\n".join(lines)

    def open(self, chat: Mapping[str, Any], live: Sequence[str]) -> dict[str, Any]:
        """`live` lists the chats that Hermes still has: it drops some without a word."""
        for key in self._chats.keys() - {*live}:
            self._end(key, seconds=0)
        opened = self.chat(chat).opening()
        with self._lock:
            opened["notes"] = [note for note in opened["notes"] if note not in self._told]
            self._told.update(opened["notes"])
        if "recall" in opened["deadlines"]:
            self._start_upkeep()
        return opened

    def close(self, chat: Mapping[str, Any]) -> None:
        self._end(chat["key"], seconds=9)

    def chat(self, described: Mapping[str, Any]) -> Chat:
        if known := self._chats.get(described["key"]):
            return known
        provider, facts, variables = (described[k] for k in ("provider", "facts", "variables"))
        profile, folder = profile_name(facts, self._home), working_folder(facts)
        # Chats with the same choices share a store, so that one self-hosted engine serves all.
        choices = json.dumps([provider, variables, profile, folder], sort_keys=True)
        with self._lock:
            if described["key"] not in self._chats:
                memory = self._memories.get(choices) or self._new_memory(
                    provider, variables, profile, folder
                )
                if memory:
                    self._memories[choices] = memory
                kit = self._kit if provider == "cortive" else None
                self._chats[described["key"]] = Chat(kit, memory, facts)
            return self._chats[described["key"]]

    def needs_restart(self) -> bool:
        """After an upgrade the shim starts a new child. One that began outdated stays to say so."""
        return bool(self._began_up_to_date and self._opened and self._opened.outdated())

    def shut(self) -> None:
        for key in list(self._chats):
            self._end(key, seconds=0.5)
        if self._opened:
            self._opened.close()

    @property
    def _kit(self) -> Kit:
        # Opened on use, so that each call reports a bad setting until the user has mended it.
        if self._opened is None:
            with self._lock:
                self._opened = self._opened or self._open_kit()
        return self._opened

    def _open_kit(self) -> Kit:
        profile = _config.profile_settings(self._home)
        # Unlike a program, Hermes follows the added files unless the user says otherwise.
        if Settings({}, profile).describe()["auto_sync"][1] == "the default":
            profile["auto_sync"] = True
        kit = Kit.open(profile={"client": AUTHOR, **profile})
        self._began_up_to_date = not kit.outdated()
        return kit

    def _new_memory(
        self, provider: str, variables: Mapping[str, str], profile: str, folder: str | None = None
    ) -> Memory | None:
        store = "renor" if provider == "renor" else self._kit.settings["memory"]
        if store == "off":
            return None
        environment = {**os.environ, **variables}
        return self._kit.memory.using(
            store, variables=environment, profile=profile, fallback="local", folder=folder
        )

    def _end(self, key: str, seconds: float) -> None:
        if chat := self._chats.pop(key, None):
            chat.close(seconds)

    def _start_upkeep(self) -> None:
        if self._upkeep.acquire(blocking=False):
            # A search reports the same fault, if it matters.
            with contextlib.suppress(KitError):
                self._kit.serve("hermes")
