"""Masks a capture as a whole, before anything is cut from it."""

from __future__ import annotations

import json
from bisect import bisect_right
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple, cast

from ..._contract.records import Reach
from ..._contract.stages import Capture, Masked
from ...text import clean
from ..library.raw import RawCapture, decode
from ..library.tags import listed_tags
from .masker import Masker
from .spans import hide, merge

if TYPE_CHECKING:
    from .values import Values

# In characters. What lies beyond is neither searched nor served.
LONGEST_CONTENT, LONGEST_NOTE, LONGEST_FIELD = 50_000_000, 1_000_000, 100_000
MOST_TAGS = 1000
_LONGEST_UNBROKEN = 10_000
_TITLE, _CONTENT, _NOTE, _URL, _DOMAIN, _PATH, _TAGS = range(7)
_BREAK = "\n\f\n"
_LONGEST_NAME = 64


class Found(NamedTuple):
    """A redactor's finding, placed in one of a capture's fields."""

    field: int
    start: int
    end: int
    rule: str
    reach: Reach


Places = list[Found]


class Marks(NamedTuple):
    """Places in a capture's fields. They hold no value.

    `found` is what the redactors found. `hidden`, as (field, start, end), adds the repeats of those
    values and other captures' values. `tidy` says that the fields have nothing to clean away.
    """

    found: Places
    hidden: list[tuple[int, int, int]]
    tidy: bool

    def dump(self) -> str:
        return "" if self == PLAIN else json.dumps(self, separators=(",", ":"))

    @staticmethod
    def load(text: str) -> Marks:
        if not text:
            return PLAIN
        found, hidden, tidy = json.loads(text)
        return Marks([*map(Found._make, found)], [*map(tuple, hidden)], tidy)


PLAIN = Marks([], [], True)


class Fields:
    """The cleaned, but still raw, text of one capture."""

    def __init__(self, raw: RawCapture, tidy: bool = False) -> None:
        self._raw = raw
        stored = [
            _read(raw.title, LONGEST_FIELD),
            _read(raw.content, LONGEST_CONTENT),
            _read(raw.note, LONGEST_NOTE),
            _read(raw.url, LONGEST_FIELD),
            _read(raw.domain, LONGEST_FIELD),
            raw.path[:LONGEST_FIELD],
            *listed_tags(_read(raw.tags, LONGEST_FIELD))[:MOST_TAGS],
        ]
        self.texts = stored if tidy else [text and clean(text) for text in stored]
        self.tidy = tidy or self.texts == stored

    @property
    def path(self) -> str:
        return self.texts[_PATH]

    @property
    def is_blank(self) -> bool:
        return not self.texts[_CONTENT] or self.texts[_CONTENT].isspace()

    def values(self, found: Places) -> list[str]:
        """The values that are to be hidden in other captures and by `mask`."""
        return [self.value(each) for each in found if each.reach == "library"]

    def rows(self, found: Places) -> list[str]:
        """Those of the values that `mask` can know only by the other words of their line."""
        from .values import with_its_row

        return [
            row
            for each in found
            for row in with_its_row(self.texts[each.field], each.start, each.end, each.reach)
        ]

    def value(self, found: Found) -> str:
        return self.texts[found.field][found.start : found.end]

    def find(self, masker: Masker) -> Places:
        """Run the redactors once over all fields, so that a title can label text or note."""
        layout = [(_TITLE, "\n"), (_CONTENT, _BREAK)]
        if self.texts[_NOTE]:
            layout += [(_TITLE, "\n"), (_NOTE, _BREAK)]
        layout += [(field, _BREAK) for field in range(_URL, len(self.texts)) if self.texts[field]]
        pieces = [self.texts[field] + ending for field, ending in layout]
        if not (findings := masker.find("".join(pieces))):
            return []
        starts, found = [0, *accumulate(map(len, pieces))], set()
        for start, end, rule, reach in findings:
            for part in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
                field, base = layout[part][0], starts[part]
                low, high = max(start - base, 0), min(end - base, len(self.texts[field]))
                found.add(Found(field, low, high, rule, reach))
        return sorted(each for each in found if each.start < each.end and self._holds(each, masker))

    def _holds(self, found: Found, masker: Masker) -> bool:
        """A title or a path names its capture, so the text beside it casts no doubt on it."""
        if found.reach == "library" or found.field not in (_TITLE, _PATH):
            return True
        if found.field == _PATH:
            return False
        alone = masker.find(self.texts[_TITLE])
        return self._title_is_excerpt or any(each[:2] == (found.start, found.end) for each in alone)

    @property
    def _title_is_excerpt(self) -> bool:
        """Whether the title is cut from the start of the text, and so shows what the text hides."""
        title = self.texts[_TITLE].rstrip(".… ")
        start = self.texts[_CONTENT][: 2 * len(title) + _LONGEST_NAME]
        return " ".join(start.lstrip("#*>- \n").split()).startswith(" ".join(title.split()))

    def marks(self, found: Places, library: Values | None) -> Marks:
        """Add to what was `found` its repeats, and the places of the `library`'s secrets."""
        if not (found or (library and library.all)):
            return Marks([], [], self.tidy)
        spans: list[list[tuple[int, int]]] = [[] for _ in self.texts]
        if found:
            from .values import Repeats, is_ordinary

            own = [(self.value(each), each.reach) for each in found]
            again = Repeats(own)
            spans = [again.find(text) for text in self.texts]
            title, path, sure = self.texts[_TITLE], self.texts[_PATH], self.values(found)
            if spans[_TITLE] and not self._title_is_excerpt:
                spans[_TITLE] = Repeats((value, "library") for value in sure).find(title)
            if spans[_PATH]:
                distinct = (value for value in sure if not is_ordinary(value))
                spans[_PATH] = Repeats((value, "library") for value in distinct).find(path)
            cut_from = [value for value, _ in own] if self._title_is_excerpt else sure
            spans[_TITLE] += _cut_off_value(title, cut_from)
            for field, start, end, *_ in found:
                spans[field].append((start, end))
        if library and library.all:
            for field, text in enumerate(self.texts):
                spans[field] += library.places_in(text) if text else ()
        hidden = [(at, *span) for at, each in enumerate(spans) if each for span in merge(each)]
        return Marks(found, hidden, self.tidy)

    def masked(self, marks: Marks) -> Capture:
        texts = cast("list[Masked]", self.texts.copy())
        for field in {place[0] for place in marks.hidden}:
            spans = [(start, end) for at, start, end in marks.hidden if at == field]
            texts[field] = Masked(hide(texts[field], spans))
        return Capture(
            id=decode(self._raw.id),
            title=texts[_TITLE],
            content=texts[_CONTENT],
            note=texts[_NOTE],
            url=texts[_URL],
            domain=texts[_DOMAIN],
            tags=tuple(texts[_TAGS:]),
            source=_source(self._raw.source),
            timestamp=_timestamp(self._raw.timestamp),
            secrets_hidden=sum(place[0] != _PATH for place in marks.hidden),
            path=texts[_PATH],
        )

    def hidden_lines(self, marks: Marks) -> list[tuple[int, int]]:
        """For each secret of several lines in the content, its first and its last line."""
        text, found, line, done = self.texts[_CONTENT], [], 0, 0
        for field, start, end in marks.hidden:
            if field == _CONTENT and (breaks := text.count("\n", start, end)):
                line += text.count("\n", done, start)
                found.append((line, line + breaks))
                done = start
        return found


def field_name(field: int) -> str:
    return ("title", "text", "note", "address", "domain", "path", "tag")[min(field, _TAGS)]


def _source(stored: bytes) -> str:
    """The redactors do not see the columns that the app writes, so only their usual shapes pass."""
    name = decode(stored)
    return (
        name if len(name) <= _LONGEST_NAME and name.replace("-", "_").isidentifier() else "unknown"
    )


def _timestamp(stored: bytes) -> str:
    is_usual = len(stored) <= _LONGEST_NAME and not stored.translate(None, b"0123456789-:.+ TZUCtz")
    return decode(stored) if is_usual else ""


def _read(value: bytes, limit: int) -> str:
    """The cut is made between words if it can be, since half a secret is not recognised."""
    text = value[: 4 * limit + 1].decode("utf-8", "replace")
    if len(text) <= limit:
        return text
    end = max(text.rfind(space, limit - _LONGEST_UNBROKEN, limit) for space in " \n")
    return text[: end if end > 0 else limit]


def is_cut(raw: RawCapture) -> bool:
    limit = LONGEST_CONTENT
    return len(raw.content) > limit and len(decode(raw.content[: 4 * limit + 1])) > limit


def _cut_off_value(title: str, values: list[str]) -> list[tuple[int, int]]:
    """A title is often the start of the text, cut off anywhere, even inside a secret."""
    kept = title.rstrip(".… ")
    tail = kept.rpartition(" ")[2]
    long_enough = len(tail) >= (3 if kept != title else 6)
    if long_enough and any(value.startswith(tail) for value in values):
        return [(len(kept) - len(tail), len(kept))]
    return []
