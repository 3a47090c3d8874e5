"""One conversation: library recall and tools, the durable memory, or both."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from cortive_kit import Kit, KitError

from .._brief import for_a_model
from .._memories import hint
from .._recall import block
from . import _prompts
from ._audience import is_primary, is_private

if TYPE_CHECKING:
    from cortive_kit.memory import Memory, Session

AUTHOR = "hermes"
TOOL_PREFIX = "renor"
_RECALL_SECONDS = 1.5
# Hermes strips its own fence and note from recall in one pass, which can leave new ones behind.
_FENCE = r"(?i)<(?=\s*/?\s*memory-context)|\[(?=System note:)"
# What Hermes adds to the user's words, or sends in the user's name.
_NOT_TYPED = (
    r"(?s)\A\s*\[(?:CONTEXT |IMPORTANT: |SYSTEM|System|ASYNC DELEGATION|Continuing toward)\b.*"
    r"|\A\[Replying to.*?\"\]\n"
    # An attachment is described before the message. Where its text ends cannot be told.
    r"|\[The user (?:sent|attached) an image.*\[If you need a closer look[^\]]*\]"
    r"|\[The user (?:sent|attached) an? (?:image|(?:text )?document|audio|video)[^\]]*\]"
    r"|\[Content of [^\n]*\]:\n.*"
    r"|<memory-context>.*?(?:</memory-context>|\Z)"
    r"|\n--- (?:Attached Context|Context Warnings) ---.*"
)


class Chat:
    """`kit` is None for a provider without the library, and `memory` for one without memory."""

    def __init__(self, kit: Kit | None, memory: Memory | None, facts: Mapping[str, Any]) -> None:
        private, self._primary = is_private(facts), is_primary(facts)
        self._library = kit if kit and (private or kit.settings["shared_chats"]) else None
        self._session: Session | None = None
        self._memory = memory if private and memory and memory.store == "local" else None
        self._shared = not private
        self._problem = ""
        self._place = [facts.get(name) for name in ("platform", "chat_type", "chat_id")]
        # Whatever `shared_chats` says: what others say must not be saved as the user's words.
        if memory and private:
            try:
                self._session = memory.session(AUTHOR, prefix=TOOL_PREFIX, primary=self._primary)
            except KitError as error:
                self._problem = f"The durable memory is off. {error}"

    def opening(self) -> dict[str, Any]:
        """The system prompt's block, notes for the user, and the time for each kind of recall."""
        blocks, notes, deadlines = [], [self._problem] if self._problem else [], {}
        if self._library:
            status = self._library.status()
            blocks.append(_prompts.standing_prompt(status))
            notes += status.notes
            if self._primary:
                deadlines["recall"] = _RECALL_SECONDS
        elif self._shared:
            blocks.append(_prompts.SHARED)
        if self._session:
            blocks += filter(None, (self._session.prompt, self._session.opening().text))
            deadlines["hint"] = self._session.deadline
        return {"prompt": "\n\n".join(blocks), "notes": notes, "deadlines": deadlines}

    def recall(self, message: Any, conversation: str) -> tuple[int, str]:
        typed = _typed(message).strip()
        if not (self._library and self._primary and typed) or typed.startswith("/"):
            return 0, ""
        recalled = self._library.recall(typed, conversation=self._id(conversation))
        return recalled.count, re.sub(_FENCE, "‹", block(recalled))

    def reset(self, conversation: str, compacted: bool) -> None:
        if self._library and conversation:
            self._library.reset_conversation(self._id(conversation), compacted=compacted)

    def hint(self, message: Any) -> tuple[int, str]:
        return self._session.recall(_typed(message)) if self._session else (0, "")

    def tool(self, name: str, arguments: Any) -> str:
        return for_a_model(str(name), self._run_tool(str(name), arguments))

    def turn(self, user: Any, reply: Any) -> None:
        if self._session:
            self._session.turn(_typed(user), _text(reply))

    def mirror(self, action: str, target: str, content: Any, old_text: Any) -> None:
        if self._session:
            self._session.mirror(action, _text(content), old_text=_text(old_text), target=target)

    def checkpoint(
        self, moment: Literal["compaction", "switch", "end"], messages: Sequence[Mapping[str, Any]]
    ) -> None:
        if self._session:
            typed = (
                {"role": "user", "content": _typed(message.get("content"))}
                for message in messages
                if not any(key.endswith(("_synthetic", "_summary")) for key in message)
            )
            self._session.checkpoint(moment, typed)

    def close(self, seconds: float) -> None:
        if self._session:
            self._session.close(seconds)

    def _id(self, session: str) -> str:
        """What is typed in one chat must not shape recall in another, whatever their sessions."""
        return session and json.dumps([AUTHOR, *self._place, session])

    def _run_tool(self, name: str, arguments: Any) -> dict[str, Any]:
        for_memory = name.startswith(f"{TOOL_PREFIX}_")
        if self._library and not for_memory:
            reply = self._library.call_tool(name, arguments)
            if name == "cortive_search" and reply["success"] and self._memory:
                reply |= hint(self._memory, arguments.get("query"), f"{TOOL_PREFIX}_recall")
            return reply
        for tool in self._session.tools() if self._session else ():
            if tool.name == name:
                return tool.handler(arguments)
        problem = _prompts.SHARED if self._shared else for_memory and self._problem
        return {"success": False, "error": problem or f"Unknown tool {name[:80]!r}."}


def _text(content: Any) -> str:
    """A message's content is text, or a list of parts of which some are text."""
    if isinstance(content, list):
        return "\n".join(_text(p.get("text") if isinstance(p, dict) else p) for p in content)
    return content if isinstance(content, str) else ""


def _typed(content: Any) -> str:
    return re.sub(_NOT_TYPED, "", _text(content))
