"""Conversations with AI: ChatGPT's and Claude's data exports, and coding agents' transcripts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, Part, SourceFile

from .._heads import head


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "chats",
        (".json",),
        _read_export,
        priority=0,
        max_megabytes=100_000,
        recognise=_is_export,
        global_keys=True,
    )
    yield Importer(
        "transcript",
        (".jsonl", ".json"),
        _read_transcript,
        priority=0,
        max_megabytes=2000,
        isolate=False,
        recognise=_is_transcript,
        outlasts_file=True,  # Agents prune their old sessions.
    )


def _is_export(file: SourceFile) -> bool:
    start = head(file, 65536)
    is_chatgpt = b'"mapping"' in start and b'"create_time"' in start
    return start.startswith(b"[") and (is_chatgpt or b'"chat_messages"' in start)


def _is_transcript(file: SourceFile) -> bool:
    start = head(file, 65536)
    if b'"projectHash"' in start and b'"sessionId"' in start:
        return True
    # Claude Code's log of its MCP servers has a sessionId too, but none of these types.
    types = rb'"type": ?"(?:user|assistant|summary|queue-operation|file-history-snapshot)"'
    is_claude_code = re.search(rb'"(?:sessionId|leafUuid|parentUuid)"', start)
    is_codex = re.search(rb'"type": ?"(?:session_meta|response_item)"', start)
    is_lines = file.path.suffix.lower() == ".jsonl"
    return is_lines and bool(is_codex or (is_claude_code and re.search(types, start)))


def _read_export(file: SourceFile) -> Iterator[Part]:
    from ._exports import parts

    return parts(file)


def _read_transcript(file: SourceFile) -> Document:
    from ._transcripts import read

    return read(file)
