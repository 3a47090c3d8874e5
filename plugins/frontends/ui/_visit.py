"""One request as a screen sees it, and what a screen can answer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import unquote, urlencode

from cortive_kit import UsageError

T = TypeVar("T")
PAGE_SIZE = 20
_MOST_DIGITS = 9


class View(NamedTuple):
    template: str
    values: Mapping[str, Any]


class Paged(NamedTuple, Generic[T]):
    """One page of a list. Pages count from 1."""

    rows: Sequence[T]
    number: int
    has_more: bool


@dataclass
class Unconfirmed(Exception):
    """A change that waits for the user's yes. The same form, sent again, carries it out."""

    question: str
    consequence: str
    button: str
    details: Sequence[str] = ()


@dataclass(frozen=True)
class Visit:
    """`fields` are those of the address, or of the form that was sent."""

    path: str
    fields: Mapping[str, str]

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def exact(self, name: str) -> str:
        """A field that the template wrote with `exact`, since a form would alter odd file names."""
        return unquote(self[name], errors="surrogateescape")

    def number(self, name: str, default: int = 0) -> int:
        if not (text := self[name]):
            return default
        if not (text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS):
            raise UsageError(f"In the address, {name} must be a whole number.")
        return int(text)

    @property
    def page(self) -> int:
        return max(self.number("page", 1), 1)

    @property
    def rows_needed(self) -> int:
        """How long a list must be to fill this page, and to tell whether another follows."""
        return self.page * PAGE_SIZE + 1

    def paged(self, rows: Sequence[T]) -> Paged[T]:
        end = self.page * PAGE_SIZE
        return Paged(rows[end - PAGE_SIZE : end], self.page, len(rows) > end)

    def link(self, **changes: object) -> str:
        """This address with other fields. Any change but of the page leads to the first page."""
        return link(self.path, **{**self.fields, "page": "", **changes})

    def confirm(self, question: Unconfirmed) -> bool:
        if self["confirmed"] != "yes":
            raise question
        return True


def link(path: str, /, **fields: object) -> str:
    given = {name: value for name, value in fields.items() if value not in ("", None)}
    return f"{path}?{urlencode(given, errors='replace')}" if given else path
