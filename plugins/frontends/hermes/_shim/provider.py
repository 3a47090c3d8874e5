"""Hermes's MemoryProvider interface, passed on to the child. Newer hosts add keywords freely."""

from __future__ import annotations

import inspect
import json
import logging
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from .link import Link, failure, link_to, profile_variable

if TYPE_CHECKING:
    memory_provider: Any
    MemoryProvider = object
else:
    from agent import memory_provider
    from agent.memory_provider import MemoryProvider

_log = logging.getLogger("cortive_kit.hermes")
_FACTS = ("platform", "chat_type", "chat_id", "agent_context", "agent_identity")
_START_SECONDS = 20
_TOOL_SECONDS = 45
_CHECKPOINT_SECONDS = {"compaction": 5, "switch": 2, "end": 10}


class _RecallStatus(NamedTuple):
    provider_label: str
    count: int  # type: ignore[assignment]
    glyph: str = "🧠"


def _text(content: Any) -> str:
    if isinstance(content, list):
        content = "\n".join(_text(p.get("text") if isinstance(p, dict) else p) for p in content)
    return content.strip() if isinstance(content, str) else ""


class Provider(MemoryProvider):
    """One conversation. Each request describes it in full, so a new child can carry on."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._link: Link = link_to()
        self._chat: dict[str, Any] = {}
        self._described: dict[str, Any] = {}
        self._deadlines: dict[str, float] = {}
        self._prompt = self._conversation = ""
        self._recalled = 0
        self._show_status: Any = None
        self._from_bots: list[str] = []
        self._from_user: list[str] = []

    @property
    def name(self) -> str:
        return self._name

    def is_available(self) -> bool:
        if reason := self._describe()["reason"]:
            # Before `unavailable_reason`, Hermes dropped a provider without a word.
            _log.warning("The memory provider %s is off. %s", self._name, reason)
        return not reason

    def unavailable_reason(self) -> str:
        return str(self._describe()["reason"])

    def get_status_config(self, provider_config: object = None) -> dict[str, Any]:
        described = self._describe()
        return {"problem": described["reason"]} if described["reason"] else described["summary"]

    def get_tool_schemas(self) -> list[dict[str, Any]]:
        return list((self._described or self._describe())["tools"])

    def get_config_schema(self) -> list[dict[str, Any]]:
        reply = self._link.ask("questions", _START_SECONDS, **self._identity())
        return list(reply.get("result", ()))

    def save_config(self, values: Mapping[str, Any], hermes_home: str, **_: Any) -> None:
        link = link_to(hermes_home)
        reply = link.ask("answers", _START_SECONDS, provider=self._name, values=dict(values))
        if problem := failure(reply):
            raise ValueError(problem)
        from hermes_cli.config import save_env_value

        for name, value in reply["result"].items():
            save_env_value(name, value)

    def initialize(self, session_id: str = "", **kwargs: Any) -> None:
        # Hermes's worker threads do not know the profile, so it is bound here for good.
        link = link_to(kwargs.get("hermes_home"))
        if link is not self._link or self._chat or not self._described:
            self.shutdown()
            self._link = link
            self._describe()
        facts = {name: kwargs.get(name) for name in _FACTS}
        self._chat = {"key": os.urandom(8).hex(), "facts": facts, **self._identity()}
        link.providers[self._chat["key"]] = self
        self._conversation = str(session_id or "")
        self._show_status = kwargs.get("status_callback")
        for note in self._open().get("notes", ()):
            (kwargs.get("warning_callback") or _log.warning)(note)

    def system_prompt_block(self) -> str:
        # The first comes with `initialize`. Hermes asks again after a compaction or /new.
        if self._chat and not self._prompt:
            self._open()
        prompt, self._prompt = self._prompt, ""
        return prompt

    def prefetch(self, query: str, *, session_id: str = "", **_: Any) -> str:
        self._recalled = 0
        more = {"recall": {"conversation": self._conversation}}
        calls = [
            (self._link.send(op, chat=self._chat, message=query, **more.get(op, {})), seconds)
            for op, seconds in self._deadlines.items()
        ]
        found = [call.wait(seconds).get("result") or (0, "") for call, seconds in calls]
        self._recalled = count = sum(count for count, _ in found)
        if count and self._show_status and not hasattr(memory_provider, "RecallStatus"):
            things = "memory" if count == 1 else "memories"
            self._show_status(f"🧠 {self._name.title()} — recalled {count} {things}")
        return "\n\n".join(text for _, text in found if text)

    def recall_status(self) -> Any:
        status = getattr(memory_provider, "RecallStatus", _RecallStatus)
        return status(self._name.title(), self._recalled) if self._recalled else None

    def handle_tool_call(self, tool_name: str, args: Any = None, **_: Any) -> str:
        request = {"chat": self._chat, "name": tool_name, "arguments": args}
        if not self._chat:
            reply: dict[str, Any] = {"error": f"The provider {self._name} is not initialized."}
        elif tool_name.endswith("_remember"):
            reply = self._link.send("tool", **request).wait(_TOOL_SECONDS)
        else:
            reply = self._link.ask("tool", _TOOL_SECONDS, **request)
        return str(reply.get("result") or json.dumps({"success": False, "error": failure(reply)}))

    def on_turn_start(
        self, turn_number: int = 0, message: Any = "", *, author_is_bot: bool = False, **_: Any
    ) -> None:
        # The end of a session can come before the last `sync_turn`.
        (self._from_bots if author_is_bot else self._from_user).append(_text(message))

    def sync_turn(
        self, user_content: Any, assistant_content: Any, *, turn_author: Any = None, **_: Any
    ) -> None:
        if isinstance(turn_author, Mapping) and turn_author.get("is_bot"):
            self._from_bots.append(_text(user_content))
        elif self._remembers:
            self._link.send("turn", chat=self._chat, user=user_content, reply=assistant_content)

    def on_memory_write(
        self, action: str, target: str, content: str, metadata: Any = None, **_: Any
    ) -> None:
        if self._remembers:
            change = {"action": action, "target": target, "content": content}
            old_text = (metadata or {}).get("old_text")
            self._link.send("mirror", chat=self._chat, old_text=old_text, **change)

    def on_pre_compress(self, messages: Iterable[Any], **_: Any) -> str:
        self._reset(compacted=True)
        self._checkpoint("compaction", messages)
        return ""

    def on_session_end(self, messages: Iterable[Any], **_: Any) -> None:
        self._checkpoint("end", messages)

    def on_session_switch(
        self,
        new_session_id: str = "",
        *,
        reset: bool = False,
        rewound: bool = False,
        reason: str = "",
        **_: Any,
    ) -> None:
        self._recalled = 0
        # A compaction may bring a new id, but the user's earlier messages still count.
        goes_on = not reset and (rewound or reason == "compression")
        if reset or goes_on:
            self._reset(compacted=goes_on)
        if not goes_on:
            self._conversation = str(new_session_id or self._conversation)
        self._checkpoint("switch", ())

    def shutdown(self) -> None:
        chat, self._chat, self._deadlines = self._chat, {}, {}
        if chat:
            self._link.send("close", chat=chat).wait(_CHECKPOINT_SECONDS["end"])
            self._link.release(chat["key"])

    @property
    def _remembers(self) -> bool:
        return "hint" in self._deadlines

    def _identity(self) -> dict[str, Any]:
        values = {name: profile_variable(name) for name in self._link.memory_variables()}
        return {"provider": self._name, "variables": {k: v for k, v in values.items() if v}}

    def _describe(self) -> dict[str, Any]:
        self._link.refresh()
        reply = self._link.ask("describe", _START_SECONDS, **self._identity())
        self._described = reply.get("result") or {}
        return self._described or {"reason": failure(reply), "tools": ()}

    def _open(self) -> dict[str, Any]:
        reply = self._link.ask(
            "open", _START_SECONDS, chat=self._chat, live=list(self._link.providers)
        )
        if problem := failure(reply):
            _log.warning("%s", problem)
        opened: dict[str, Any] = reply.get("result", {})
        self._prompt = opened.get("prompt", "")
        self._deadlines = opened.get("deadlines", self._deadlines)
        return opened

    def _reset(self, compacted: bool) -> None:
        if "recall" in self._deadlines:
            which = {"conversation": self._conversation, "compacted": compacted}
            self._link.ask("reset", _CHECKPOINT_SECONDS["switch"], chat=self._chat, **which)

    def _is_the_users(self, message: str) -> bool:
        """The history names no authors. Where there are bots, only a turn that was seen counts."""
        if any(said and said in message for said in self._from_bots):
            return False
        offered = inspect.signature(memory_provider.MemoryProvider.sync_turn).parameters
        return "turn_author" not in offered or any(
            said and said in message for said in self._from_user
        )

    def _checkpoint(self, moment: str, messages: Iterable[Any]) -> None:
        if self._remembers:
            typed = [m for m in messages or () if isinstance(m, dict) and m.get("role") == "user"]
            typed = [m for m in typed if self._is_the_users(_text(m.get("content")))]
            call = self._link.send("checkpoint", chat=self._chat, moment=moment, messages=typed)
            call.wait(_CHECKPOINT_SECONDS[moment])
