"""A chat between people has no end, so each of its days is a capture, with that day's date."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from cortive_kit.files import Part

from ._turns import conversation, said

# The time on the user's clock, as in 2030-03-05T09:14, then the speaker and the text.
Message = tuple[str, str, str]


def by_day(
    messages: Iterable[Message], source: str, chat: str, key: object = "", warning: str = ""
) -> Iterator[Part]:
    """`chat` is its name, if it has one. `key` tells it from the file's other chats."""
    days: dict[str, list[Message]] = defaultdict(list)
    for message in messages:
        if message[2]:
            days[message[0][:10]].append(message)
    for day, its in days.items():
        text = "\n\n".join(_turns(its))
        name = chat or ", ".join([*dict.fromkeys(who for _, who, _ in its if who)][:4]) or "Chat"
        read = partial(conversation, text, source, f"{name}, {day}", its[0][0], warning=warning)
        yield Part(f"{key} {day}", f"{name}\n{text}".encode(errors="replace"), read)
        warning = ""


def _turns(messages: list[Message]) -> Iterator[str]:
    """Who goes on within the hour is not named again, so a password follows its label directly."""
    speaker = hour = None
    for at, who, text in messages:
        if who != speaker or at[11:13] != hour:
            speaker, hour = who, at[11:13]
            text = said(f"{who} ({at[11:16]})" if who else at[11:16], text)
        yield text
