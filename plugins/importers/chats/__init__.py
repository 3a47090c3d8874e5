"""Chats: the exports of ChatGPT, Claude and messengers, and coding agents' transcripts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cortive_kit import Settings, hookimpl
from cortive_kit.files import Importer, SourceFile

from .._built_in import built_in
from .._heads import head


@hookimpl
def cortive_importers(settings: Settings) -> Iterator[Importer]:
    yield built_in(
        "chats",
        (".json",),
        "chats._exports.parts",
        version=2,
        max_megabytes=100_000,
        recognise=_is_export,
        global_keys=True,
    )
    yield built_in(
        "downloads", (".json",), "chats._exports.refuse_links", recognise=_is_list_of_downloads
    )
    yield built_in(
        "transcript",
        (".jsonl", ".json"),
        "chats._transcripts.read",
        max_megabytes=2000,
        isolate=False,
        recognise=_is_transcript,
        outlasts_file=True,  # Agents prune their old sessions.
    )
    yield built_in("whatsapp", (".txt",), "chats._whatsapp.parts", recognise=_is_whatsapp)
    yield built_in(
        "telegram",
        (".json", ".html"),
        "chats._telegram.parts",
        settings,
        max_megabytes=1000,
        recognise=_is_telegram,
    )
    yield built_in(
        "slack", (".json",), "chats._slack.parts", settings, isolate=False, recognise=_is_slack
    )


def _is_export(file: SourceFile) -> bool:
    start = head(file, 65536)
    is_chatgpt = b'"mapping"' in start and b'"create_time"' in start
    if start.startswith(b"{"):
        has_messages = re.search(rb'"(?:author|sender)":', start)
        return bool(has_messages) and (is_chatgpt or b'"chat_messages"' in start)
    return start.startswith(b"[") and (is_chatgpt or b'"chat_messages"' in start)


def _is_list_of_downloads(file: SourceFile) -> bool:
    """Claude hands out such a file in place of its export. Its links are as good as a password."""
    start = head(file)
    is_named = file.path.name.lower().startswith("manifest-") and b"https:" in start
    has_fields = b'"data_files"' in start and b'"export_url"' in start
    return has_fields or (is_named and bool(re.search(rb"\.zip|claude\.ai|download", start)))


def _is_whatsapp(file: SourceFile) -> bool:
    start = head(file, 4096)
    if not re.match(rb"[\[\d\x80-\xff]", start):
        return False
    from ._whatsapp import is_chat

    return is_chat(file, start.decode(errors="replace"))


def _is_telegram(file: SourceFile) -> bool:
    start = head(file)
    if not start.startswith(b"{"):
        return b'class="page_body chat_page"' in start
    has_messages = b'"messages"' in start and re.search(
        rb'"(?:date_unixtime|from_id|actor_id)"', start
    )
    return bool(has_messages or re.match(rb'{\s*"about": ?"[^"]*Telegram', start))


def _is_slack(file: SourceFile) -> bool:
    is_a_day = re.fullmatch(r"\d{4}-\d\d-\d\d", file.path.stem)
    return bool(is_a_day and re.match(rb'(?s)\[.*"ts": ?"\d{9,}\.', head(file, 65536)))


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
