"""The hook's use of the durable memory: the opening context, the count, and saving."""

from __future__ import annotations

import contextlib
import hashlib
import os
import time
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cortive_kit import Kit
from cortive_kit.storage import make_file

from ._prompt import conversation, is_own_words

if TYPE_CHECKING:
    from cortive_kit.memory import Session

_SAVE_SECONDS = 0.3
_CLOSE_SECONDS = 0.2
_MARK_SECONDS = 30 * 24 * 3600

_Event = Mapping[str, Any]


def at_start(kit: Kit, args: Namespace, event: _Event, deadline: float) -> str:
    """The number of standing memories, and the text of those that the user pinned."""
    if not (session := _session(kit, args, event, save=False)):
        return ""
    text = _opening(kit, args, event, session, deadline)
    session.close(0)
    return text


def at_prompt(kit: Kit, args: Namespace, event: _Event, prompt: str, deadline: float) -> str:
    """A line with the count of matching memories. A model gets their text only from a tool."""
    save = args.auto_save and is_own_words(event, kit.settings.environ)
    if not (session := _session(kit, args, event, save)):
        return ""
    mark = _mark(kit, args, event)
    opening = _opening(kit, args, event, session, deadline) if mark and not mark.exists() else ""
    hint = session.recall(prompt, seconds=_left(deadline - _SAVE_SECONDS))
    session.turn(prompt)
    session.close(_left(deadline - _CLOSE_SECONDS))
    line = hint.text
    if hint.matches and not args.memory:
        found = "memory matches" if hint.matches == 1 else "memories match"
        line = (
            f"{hint.matches} saved {found} this message. `cortive-kit memories QUERY` lists them."
        )
    return "\n\n".join(filter(None, (opening, line)))


def after_reset(kit: Kit, args: Namespace, event: _Event) -> None:
    if mark := _mark(kit, args, event):
        mark.unlink(missing_ok=True)


def _session(kit: Kit, args: Namespace, event: _Event, save: bool) -> Session | None:
    if kit.settings["store"] != "local" and not (args.memory or args.auto_save):
        # Any other store may be remote, and nothing is sent away unasked.
        return None
    cwd = event.get("cwd")
    folder = os.path.join(kit.settings.cwd, cwd if isinstance(cwd, str) else "")
    memory = kit.memory.using(variables=kit.settings.environ, folder=folder)
    return memory.session(kit.settings["client"] or "agent", auto_save=None if save else "off")


def _opening(kit: Kit, args: Namespace, event: _Event, session: Session, deadline: float) -> str:
    count, text = session.opening(seconds=_left(deadline - _SAVE_SECONDS))
    if (mark := _mark(kit, args, event)) and _left(deadline - _SAVE_SECONDS):
        with contextlib.suppress(OSError):
            make_file(mark)
            for other in mark.parent.iterdir():
                if time.time() - other.stat().st_mtime > _MARK_SECONDS:
                    other.unlink()
    if args.memory or not count:
        return text
    line = f"Standing facts and rules of the user's: {count:,}. `cortive-kit memories` lists them."
    return "\n".join((line, *text.splitlines()[1:]))


def _mark(kit: Kit, args: Namespace, event: _Event) -> Path | None:
    """The file which says that a conversation of Gemini CLI's has had its opening.

    It gets that with its first prompt: with a session-start hook, `--resume` loses that prompt.
    """
    if args.setting_client != "gemini" or not (id := conversation(event)):
        return None
    return kit.settings.cache_dir / "opened" / hashlib.sha256(ascii(id).encode()).hexdigest()[:32]


def _left(deadline: float) -> float:
    return max(deadline - time.monotonic(), 0)
