"""Cuts a file into its notes, events or contacts, so that a damaged one costs only itself."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import AnyStr

from cortive_kit import KitError
from cortive_kit.files import Document, Part


def as_parts(
    records: Iterable[AnyStr], identity: re.Pattern[AnyStr], read: Callable[[AnyStr], Document]
) -> Iterator[Part]:
    """A record's key is what `identity` finds in it. Namesakes are numbered, so none is lost."""
    met: Counter[str] = Counter()
    for record in records:
        key = ascii(identity.findall(record))
        met[key] += 1
        yield Part(f"{key} {met[key]}", record, partial(read, record))


def components(text: str, names: str, kind: str) -> list[str]:
    """The stretches of a calendar or address book that begin with one of the `names`."""
    _, *found = re.split(rf"\n(?=BEGIN:(?:{names})\b)", f"\n{text.lstrip()}", flags=re.IGNORECASE)
    if not found:
        raise KitError(f"it is damaged, or holds no {kind}")
    return found
