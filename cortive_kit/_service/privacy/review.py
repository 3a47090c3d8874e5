"""What is hidden, and where. Values stay inside this module and the store of choices."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ..._corpus.masking.captures import Marks, field_name
from ..._corpus.masking.choices import Choices
from ..._corpus.masking.values import CHOSEN, Values
from ..._index.entries import Entry, Reading, entries_where, fetch, read
from ..._index.session import Session
from ...text import HIDDEN

_LONGEST_TITLE = 200


class Spot(NamedTuple):
    """One hidden stretch. `values` are what must be released for it to show."""

    listed: dict[str, Any]
    values: set[str]


def count(session: Session, ids: Collection[str]) -> int:
    return sum(
        len(Marks.load(entry.marks).hidden) for entry in _holders(session) if entry.id in ids
    )


def listing(session: Session) -> list[dict[str, Any]]:
    """The places of all spots. Only the captures that have changed are read again."""
    revision, holders = session.masker.choices.get().revision, _holders(session)
    kept: dict[Entry, list[dict[str, Any]]] = session.memo.get("spots", revision, dict)
    known = kept.copy()  # Another thread may be listing too.
    new = {entry.id: entry for entry in holders if entry not in known}
    for spot in spots(session, [*new.values()]):
        known.setdefault(new[spot.listed["capture"]], []).append(spot.listed)
    kept.clear()
    kept.update({entry: known[entry] for entry in holders if entry in known})
    return [dict(each) for entry in holders for each in known.get(entry, ())]


def spots(session: Session, holders: list[Entry] | None = None) -> Iterator[Spot]:
    choices = session.masker.choices.get()
    chosen = {id: Values([CHOSEN + value]) for id, value in choices.hidden.items()}
    for entry, raw in fetch(session.libraries, _holders(session) if holders is None else holders):
        if raw and (reading := read(entry, raw, session.masker, session.secrets())).is_readable:
            yield from _in_capture(reading, chosen)


def unplaced(choices: Choices, listed: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The values of `hide` that no capture holds."""
    placed = {each["id"] for each in listed}
    nowhere = dict.fromkeys(("capture", "title", "path", "field", "offset", "page", "line"))
    return [{"id": id, "rule": "hide", **nowhere} for id in choices.hidden if id not in placed]


def _holders(session: Session) -> list[Entry]:
    holds_secret = "id IN (SELECT id FROM captures WHERE holds_secret)"
    return entries_where(session.db, f"{holds_secret} ORDER BY number")


def _in_capture(reading: Reading, chosen: dict[str, Values]) -> Iterator[Spot]:
    body, texts, shift = reading.body(), reading.fields.texts, 0
    capture, found = body.capture, sorted(reading.marks.found, reverse=True)
    for field, start, end in reading.marks.hidden:
        finds = []
        while found and found[-1][:2] < (field, end):
            finds.append(found.pop())
        text = texts[field][start:end]
        # The id says nothing of the value, and lapses when an edit could have put another there.
        key = repr((capture.id, field, start, end, len(texts[field]))).encode()
        id, rule = hashlib.blake2s(key, digest_size=4).hexdigest(), "repeat"
        if finds:
            rule = ", ".join(dict.fromkeys(each.rule for each in finds))
        elif by_hide := next((id for id, value in chosen.items() if value.places_in(text)), ""):
            id, rule = by_hide, "hide"
        place: dict[str, Any] = dict.fromkeys(("offset", "page", "line"))
        if (name := field_name(field)) == "text":
            at = body.place(start + shift)
            place = {"offset": at.offset, "page": at.page, "line": at.line}
            shift += len(HIDDEN) - (end - start)
        listed = {
            "id": id,
            "rule": rule,
            "capture": capture.id,
            "title": capture.title[:_LONGEST_TITLE],
            "path": capture.path,
            "field": name,
        }
        yield Spot(listed | place, {*map(reading.fields.value, finds)} or {text})
