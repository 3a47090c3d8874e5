"""Picks the durable statements out of what a user typed, by rules for English.

A wrong pick is worse than a miss: it stays for good, while a miss costs a "remember that".
"""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.memory import Picker


def pick(message: str) -> Iterator[str]:
    from ._cues import is_durable
    from ._sentences import statements

    return filter(is_durable, statements(message))


def is_about_project(statement: str) -> bool:
    from ._subjects import is_about_project

    return is_about_project(statement)


def opts_out(message: str) -> bool:
    from ._opting_out import IN_ENGLISH

    return bool(IN_ENGLISH.search(" ".join(message.replace("’", "'").split())))


@hookimpl
def cortive_pickers() -> Iterator[Picker]:
    yield Picker("english", pick, is_about_project=is_about_project, opts_out=opts_out)
