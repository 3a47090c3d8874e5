"""The conversations in ChatGPT's and Claude's data exports."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from cortive_kit import KitError
from cortive_kit.files import Document, Part, SourceFile

from ._archive import conversations
from ._turns import ASSISTANT, USER, Turn, texts, written_out

_SPEAKERS = {"user": USER, "human": USER, "assistant": ASSISTANT}
# ChatGPT marks its citations and widgets with characters for private use.
_CITATION = re.compile("\ue200[^\ue200\ue201]*\ue201|[\ue200-\ue206]|【\\d[\\d:]*†[^【】]*】")
_ENTITY = re.compile('\ue200entity\ue202\\["[^"]*", ?"([^"]*)"[^\ue200\ue201]*\ue201')
_ARTIFACT_TOOLS = ("artifacts", "create_file", "str_replace")
# Older exports have an artifact, and the thought before it, in the reply's text.
_ARTIFACT_TAG = re.compile(r"<antThinking>.*?</antThinking>|</?antArtifact\b[^<>]*>", re.DOTALL)


def refuse_links(file: SourceFile) -> Document:
    raise KitError(
        "it is only a list of downloads; download the zip files that it names, and add those"
    )


def parts(file: SourceFile) -> Iterator[Part]:
    for item, written in conversations(file.path):
        fields = item if isinstance(item, dict) else {}
        if fields.get("chat_messages") == []:
            continue  # Claude keeps an empty one for each chat that was opened, or deleted.
        key = fields.get("conversation_id") or fields.get("id") or fields.get("uuid") or ""
        stamp = written.encode(errors="replace")
        yield Part(str(key) or written, stamp, partial(_conversation, fields, str(key)))


def _conversation(fields: dict[str, Any], key: str) -> Document:
    if "mapping" in fields:
        return written_out(
            _chatgpt_turns(fields),
            "chatgpt",
            title=fields.get("title"),
            date=fields.get("create_time"),
            url=key and f"https://chatgpt.com/c/{key}",
        )
    if "chat_messages" in fields:
        return written_out(
            _claude_turns(fields),
            "claude",
            title=fields.get("name"),
            date=fields.get("created_at"),
            url=key and f"https://claude.ai/chat/{key}",
        )
    raise KitError("it is no conversation from ChatGPT or Claude")


def _chatgpt_turns(fields: dict[str, Any]) -> Iterator[Turn]:
    """The messages form a tree, as each edit branches it. The branch last shown counts."""
    nodes, branch = dict(fields["mapping"]), []
    at = fields.get("current_node")
    at = at if at in nodes else next(reversed(nodes), None)
    while node := nodes.pop(at, None):
        branch.append(node.get("message") or {})
        at = node.get("parent")
    for message in reversed(branch):
        speaker = _SPEAKERS.get((message.get("author") or {}).get("role", ""))
        is_hidden = (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
        if speaker and not is_hidden and message.get("recipient") in (None, "all"):
            text = "\n\n".join(texts((message.get("content") or {}).get("parts")))
            if not text.isascii():
                text = _CITATION.sub("", _ENTITY.sub(r"\1", text))
            yield Turn(speaker, text)


def _claude_turns(fields: dict[str, Any]) -> Iterable[Turn]:
    """An artifact is a part of the answer. It stands once, as and where it was last changed."""
    turns: dict[object, Turn] = {}
    for number, message in enumerate(fields["chat_messages"]):
        if not (speaker := _SPEAKERS.get(message.get("sender"))):
            continue
        # `text` runs the model's thinking together with its reply, so the blocks come first.
        blocks = message.get("content")
        said = texts(blocks or message.get("text"))
        # A long text that the user pastes becomes an attachment.
        pasted = [each.get("extracted_content") for each in message.get("attachments") or ()]
        turns[number] = Turn(speaker, _ARTIFACT_TAG.sub("", "\n\n".join([*said, *texts(pasted)])))
        for call in _artifact_calls(blocks):
            key = str(call.get("id") or call.get("path") or call.get("title") or len(turns))
            text = turns.pop(key, Turn(speaker, "")).text
            if whole := call.get("content") or call.get("file_text"):
                text = f"{call.get('title') or ''}\n{whole}"
            elif old := call.get("old_str"):
                new = call.get("new_str") or ""
                text = text.replace(old, new, 1) if old in text else f"{text}\n{new}"
            turns[key] = Turn(speaker, text)
    return turns.values()


def _artifact_calls(blocks: object) -> Iterator[dict[str, Any]]:
    for block in blocks if isinstance(blocks, list) else ():
        is_call = isinstance(block, dict) and block.get("type") == "tool_use"
        if is_call and block.get("name") in _ARTIFACT_TOOLS:
            yield block.get("input") or {}
