"""Picks the durable statements out of what a user typed, by a small model of English.

A wrong pick is worse than a miss: it stays for good, while a miss costs a "remember that".
"""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.memory import Picker


def pick(message: str) -> Iterator[str]:
    from ._model import lasting
    from ._sentences import passages

    for sentences in passages(message):
        yield from lasting(sentences)


def is_about_project(statement: str) -> bool:
    from ._subjects import is_about_project

    return is_about_project(statement)


def opts_out(message: str) -> bool:
    from ._model import sounds_private
    from ._opting_out import IN_ENGLISH

    text = " ".join(message.replace("’", "'").split())
    return bool(IN_ENGLISH.search(text)) or sounds_private(message)


@hookimpl
def cortive_pickers() -> Iterator[Picker]:
    yield Picker("english", pick, is_about_project=is_about_project, opts_out=opts_out)
