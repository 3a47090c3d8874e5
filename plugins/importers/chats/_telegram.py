"""What Telegram Desktop exports: one chat or all of them, as JSON or as web pages."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from cortive_kit import Settings
from cortive_kit.files import Part, SourceFile

from .._dates import parse_date
from .._json_notes import load
from ._days import Message, by_day

_CHAT_NAME = re.compile(r'<div class="text bold">([^<]*)')
_TIME = re.compile(r'class="pull_right date details" title="([^"]*?),? (\d\d:\d\d)')
_SENDER = re.compile(r'<div class="from_name">([^<]*)')
_TEXT = re.compile(r'<div class="text">(.*?)</div>', re.DOTALL)
_LINK = re.compile(r'<a href="(https?://[^"]*)">([^<]*)</a>')
_EXTRAS = frozenset({"poll", "contact_information", "file_name", "place_name"})
_TAG = re.compile(r"<[^<>]*>")


def parts(file: SourceFile, settings: Settings) -> Iterator[Part]:
    if file.path.suffix.lower() != ".json":
        page = file.text()
        name = _plain(found[1]) if (found := _CHAT_NAME.search(page)) else ""
        yield from by_day(_in_page(page), "telegram", name)
        return
    export = load(file, "an export of Telegram")
    lists = (export.get(name, {}).get("list", ()) for name in ("chats", "left_chats"))
    for number, chat in enumerate([export, *(chat for each in lists for chat in each)]):
        name = chat.get("name") or ("Saved messages" * (chat.get("type") == "saved_messages"))
        messages = _in_json(chat.get("messages", ()), settings)
        yield from by_day(messages, "telegram", name, chat.get("id", number))


def _in_json(messages: list[dict[str, Any]], settings: Settings) -> Iterator[Message]:
    for message in messages:
        text = message.get("text") or ""
        if not isinstance(text, str):
            text = "".join([run if isinstance(run, str) else _run(run) for run in text])
        if not _EXTRAS.isdisjoint(message):
            text = "\n".join([text, *_extras(message)])
        # `date` is on the clock of the computer that exported it.
        at = message.get("date") or (
            datetime.fromtimestamp(int(message["date_unixtime"]), settings.zone).isoformat()
        )
        yield at, message.get("from") or "", text.strip()


def _run(run: dict[str, str]) -> str:
    return f"{run['text']} ({run['href']})" if "href" in run else run.get("text", "")


def _extras(message: dict[str, Any]) -> Iterator[str]:
    if poll := message.get("poll"):
        yield f"Poll: {poll.get('question')}"
        yield from (f"- {answer.get('text')}" for answer in poll.get("answers", ()))
    if contact := message.get("contact_information"):
        yield f"Contact: {' '.join(map(str, contact.values()))}"
    if "file_name" in message and "media_type" not in message:
        yield f"Attachment: {message['file_name']}"
    yield from (str(message[name]) for name in ("place_name", "address") if name in message)


def _in_page(page: str) -> Iterator[Message]:
    sender = ""
    for written in page.split('<div class="message default')[1:]:
        # A message that follows one of the same sender does not name them.
        if found := _SENDER.search(written.partition('class="forwarded body"')[0]):
            sender = _plain(found[1])
        if (time := _TIME.search(written)) and (text := _TEXT.search(written)):
            yield f"{parse_date(time[1])}T{time[2]}", sender, _plain(text[1])


def _plain(markup: str) -> str:
    if "<" in markup:
        markup = _LINK.sub(lambda a: a[2] if a[2] in a[1] else f"{a[2]} ({a[1]})", markup)
        markup = _TAG.sub("", markup.replace("<br>", "\n"))
    return html.unescape(markup).strip()
