"""The one shape of all chats: who said what, and nothing else."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from cortive_kit import KitError
from cortive_kit.files import Document

from .._blobs import without_blobs

USER, ASSISTANT = "User", "Assistant"
_LONGEST_TITLE = 200
# Were the kit's own recall saved, it would be recalled again, and outlive what it quotes.
_RECALL = re.compile(
    r"Cortive recalled \d+(?: of \d+)? saved captures.*(?:\n- .*)*"
    r"(?:\nPasswords and keys are hidden.*)?\n?"
)


class Turn(NamedTuple):
    """`line` is the line of the file that holds it, or 0."""

    speaker: str
    text: str
    line: int = 0


def said(speaker: str, text: str) -> str:
    """Code, a heading and a table need a line of their own."""
    return f"{speaker}:\n{text}" if text.startswith(("```", "#", "|")) else f"{speaker}: {text}"


def conversation(text: str, source: str, title: str, date: object, **fields: Any) -> Document:
    """The capture of any chat. The `fields` are those of `Document`."""
    source, text = f"{source}_import", without_blobs(text)
    return Document(text, title=title, date=_moment(date), source=source, headings=[], **fields)


def written_out(
    turns: Iterable[Turn], source: str, *, title: object = "", date: object = None, **fields: Any
) -> Document:
    """A conversation of the user with an assistant."""
    pieces: list[str] = []
    lines, offset, speaker, question = [], 0, "", ""
    for turn in turns:
        text = _RECALL.sub("", turn.text) if "Cortive recalled" in turn.text else turn.text
        if not (text := without_blobs(text).strip()):
            continue
        question = question or (text if turn.speaker == USER else "")
        if turn.speaker != speaker:
            speaker = turn.speaker
            text = said(speaker, text)
        if turn.line:
            # The whole turn is one line of the file.
            start = offset
            for line in text.split("\n"):
                if line:
                    lines.append((start, turn.line))
                start += len(line) + 1
        pieces.append(text)
        offset += len(text) + 2
    if not pieces:
        raise KitError("nothing was said in it")
    named = title.strip() if isinstance(title, str) else ""
    named = named or _opening(question) or "Conversation"
    return conversation("\n\n".join(pieces), source, named, date, lines=lines, **fields)


def texts(content: Any) -> list[str]:
    """The texts of a message's content, which is one text or a list of blocks of many types."""
    found = []
    for block in content if isinstance(content, list) else [content]:
        if isinstance(block, dict) and not block.get("thought"):
            kind = block.get("type") or block.get("content_type") or "text"
            is_said = kind in ("text", "input_text", "output_text", "audio_transcription")
            block = block.get("text") if is_said else None
        if isinstance(block, str):
            found.append(block)
    return found


def _opening(question: str) -> str:
    """The first sentence, if it is short. Half a secret would get past the redactors."""
    sentence = re.split(r"(?<=[.?!]) |\n", question[: _LONGEST_TITLE + 2], maxsplit=1)[0]
    return sentence if len(sentence) <= _LONGEST_TITLE else ""


def _moment(value: object) -> datetime | None:
    with contextlib.suppress(ValueError, OverflowError, OSError):
        if isinstance(value, str):
            return datetime.fromisoformat(value)
        if isinstance(value, int | float):
            return datetime.fromtimestamp(value, UTC)
    return None
