"""What a retriever with an index of its own is fed: the masked passages that it lacks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from .._contract.snippets import Change, Snippet
from .._contract.stages import Masked
from .._corpus.passages import Body, Span
from .._index import postings
from .._index.analysis import searchable
from .._index.catalog import State
from .._index.view import View

_EVERY_PASSAGE = 1 << 30


def snippet(body: Body, span: Span) -> Snippet:
    section = Masked(" > ".join(body.headings_above(span[0])))
    return Snippet(body.capture.id, span[0], body.capture.title, section, body[span])


class IndexFeed:
    """The host's `Feed`. A capture gets a new number whenever its masked text changes."""

    def __init__(self, view: View, folder: Path) -> None:
        self._view, self.folder = view, folder

    def changes(self, known: Mapping[str, str]) -> Iterator[Change]:
        view, held = self._view, dict(known)
        numbers, token = view.numbers_by_id(f"state = {State.INDEXED}"), view.index.meta["token"]
        yield from (Change(id, "", None, ()) for id in held if id not in numbers)
        for id, number in sorted(numbers.items(), key=lambda each: -each[1]):
            if view.call.is_cancelled:
                return  # The follower saves what it has, and a later kit goes on from there.
            if held.get(id) != (stamp := f"{token}-{number}"):
                view.call.progressed()
                change = self._read(id, number, stamp)
                if change.stamp or id in held:
                    yield change

    def _read(self, id: str, number: int, stamp: str) -> Change:
        """One that is no longer as the index has it counts as gone, until the index catches up."""
        view = self._view
        view.reset()  # or the view would keep every text
        body = view.bodies([number]).get(number)
        if not body or view.outdated:
            return Change(id, "", None, ())
        spans = postings.spans(view.index, number, _EVERY_PASSAGE)
        passages = tuple(_without_markers(snippet(body, span)) for span in spans)
        return Change(id, stamp, body.capture, passages)


def _without_markers(passage: Snippet) -> Snippet:
    """The marker's own words would make every secret a match for "password"."""
    title, section, text = (Masked(searchable(each)) for each in passage[2:])
    return passage._replace(title=title, section=section, text=text)
