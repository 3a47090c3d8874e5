"""Hides secrets and private text in what is not ours, such as another tool's output."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from functools import cache, partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..._contract.records import Finding, Reach
from ...text import PRIVATE
from . import escapes
from .masker import Masker
from .spans import Spans, merge
from .values import Repeats, Values, with_its_row

if TYPE_CHECKING:
    from .fingerprints import Known

_CONTEXT, _BLOCK, _LONG_OUTPUT = 200, 1200, 2000
_NOTES = (".md", ".markdown", ".txt", ".org")
_LEAST_LINES_OF_CODE = 3
_LINE_OF_CODE = re.compile(
    r"(?m)^[ \t]*+(?:(?:import|from|def|cdef|class|return|if|for|const|let|var|function|func|fn"
    r"|public|private|#include|#define) .*[\w)\]:;{]|>>> .*|[\w.]+\(.*[(),;]|[\w.]+ += .*[(\[)]"
    r"|\S.*[;{])$"
)
_LITERAL = re.compile(r"""["':](?=\S*[A-Za-z])(?=\S*\d)[^\s%]{8,200}["'@]""")
_ENCODED_LINES = re.compile(r"(?:[A-Za-z0-9+/]{60,}\r?\n){2}")


class Origin(NamedTuple):
    """Where an output can come from, which decides how much of it a label may hide.

    In a `project` that the user has not added, a labelled value is most likely a test's, and the
    agent has to edit it. `files` holds the text of the added files that the call or its
    output names, by path, and `private` the paths of those that say that they are private.
    `private_places` are the private files and folders that the call can reach.
    """

    kind: Literal["project", "unknown", "added"] = "unknown"
    files: Mapping[str, str] = {}
    private: Sequence[str] = ()
    private_places: Sequence[str] = ()


def hide_secrets(text: str, values: Values, masker: Masker, origin: Origin) -> str:
    """Hide the saved secrets, and those that the redactors are sure of without having seen them."""
    # A command such as `cut` or `jq` prints a file's secrets without their labels.
    named: list[tuple[str, Reach]] = []
    rows: list[str] = []
    for path, file in origin.files.items():
        found = masker.find(file)
        counted = found if path.lower().endswith(_NOTES) else _unless_code(file, found)
        for start, end, _, reach in counted:
            named.append((file[start:end], reach))
            rows += with_its_row(file, start, end, reach)
    repeats = Repeats(named)
    unsaved = Values(rows + [value for value, reach in named if reach == "library"])

    def known(view: str) -> Spans:
        spans = _saved(view, values, masker) + repeats.find(view) + unsaved.places_in(view)
        for each in (values, unsaved):
            spans += each.places_in_their_rows(view, of_any_reach=origin.kind == "added")
        return spans

    sure = escapes.as_written(text, lambda view: _sure(view, masker, origin))
    return escapes.replace(text, escapes.in_any_spelling(text, known) + sure)


def hide_chosen(text: str, masker: Masker) -> str:
    """Hide the values that the user gave to `hide`."""
    chosen = masker.choices.get().values
    return escapes.replace(text, escapes.in_any_spelling(text, chosen.places_in))


def hide_private(
    text: str, stored: Known | None, origin: Origin, unread: Set[int] = frozenset()
) -> str:
    """Hide private text and the names of private files. Secrets must be hidden first.

    `unread` has the fingerprints of private files that the index lacks.
    """
    if not (stored or unread or origin.private):
        return text
    from . import fingerprints

    for path in origin.private:
        unread = unread | fingerprints.of_file(path, origin.files[path])

    def known(asked: Collection[int]) -> Set[int]:
        return (unread & {*asked}) | (stored(asked) if stored else set())

    is_added = origin.kind == "added"

    def runs(view: str) -> Spans:
        found = fingerprints.matches(view, known, scraps=is_added)
        # Far from the user's notes, one short line in a long text is there by chance.
        is_alone = len({(*m.fingerprints,) for m in found}) == 1 and not found[0].is_run
        is_chance = is_alone and not is_added and len(view) > _LONG_OUTPUT
        return [] if is_chance else [(m.start, m.end) for m in found]

    def plain_or_encoded(view: str) -> Spans:
        return runs(view) + [span for span, plain in escapes.encoded_texts(view) if runs(plain)]

    names = partial(fingerprints.name_places, known=known, folders=is_added)
    spans = escapes.in_any_spelling(text, plain_or_encoded)
    spans += escapes.as_written(text, names, margins=True)
    return escapes.replace(text, spans, PRIVATE)


def _saved(text: str, values: Values, masker: Masker) -> Spans:
    # `values` may be from before the user's last choice, if the library is locked or gone.
    chosen = masker.choices.get().values.places_in(text)
    labelled = _labelled(text, values.ordinary_places_in(text), masker)
    return values.places_in(text) + chosen + labelled


def _sure(text: str, masker: Masker, origin: Origin) -> Spans:
    shaped = masker.find(text, "shape")
    # One checksum in some thousands begins as a vendor's key does.
    sure = [each for each in shaped if not text.endswith(("sha256=", "sha512-"), 0, each.start)]
    if origin.kind != "project":
        labelled = _unless_code(text, masker.find(text, "label"))
        sure += [each for each in labelled if each.reach == "library"]
    return merge(sure)


def _unless_code(text: str, findings: list[Finding]) -> Iterator[Finding]:
    """Source code is full of labels. There, only a literal of letters and digits is a secret."""

    @cache
    def is_code(block: int) -> bool:
        lines = _LINE_OF_CODE.findall(text, max(block - 2, 0) * _BLOCK, (block + 3) * _BLOCK)
        return len(lines) >= _LEAST_LINES_OF_CODE

    for found in findings:
        is_literal = _LITERAL.fullmatch(text, max(found.start - 1, 0), found.end + 1)
        is_encoded = _ENCODED_LINES.search(text, max(found.start - _CONTEXT, 0), found.start)
        if is_literal or not (is_encoded or is_code(found.start // _BLOCK)):
            yield found


def _labelled(text: str, words: Spans, masker: Masker) -> Spans:
    """An ordinary word is a secret only where the redactors take it for one."""
    flagged: Spans = []
    for low, high in merge((max(0, start - _CONTEXT), end + _CONTEXT) for start, end in words):
        flagged += [(low + each.start, low + each.end) for each in masker.find(text[low:high])]
    flagged = merge(flagged)
    ends = [end for _, end in flagged]
    return [
        (start, end)
        for start, end in words
        if (at := bisect_right(ends, start)) < len(ends) and flagged[at][0] < end
    ]
