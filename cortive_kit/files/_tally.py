"""Counts what a run does, in memory that does not grow with the number of files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from .._contract.importing import Changes, Skip

_MAX_SKIPS = 1000
_MAX_EXAMPLES = 20
_BY_NAME = "add it by name to include it"
# An export may hold each of thousands of notes in a second format.
_REPEATS = "it repeats "


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.offline: list[str] = []
        self._ids: list[str] = []
        self._skips: list[Skip] = []
        self._unsupported: list[Skip] = []
        self._warnings: list[str] = []
        self._left_out: dict[str, tuple[str, int]] = {}
        self._code_pages: dict[str, set[str]] = {}

    def written(self, capture_id: str) -> None:
        if len(self._ids) < _MAX_EXAMPLES:
            self._ids.append(capture_id)

    def skip(self, path: str, reason: str) -> None:
        if reason.startswith(_REPEATS):
            return self.leave_out(path, reason)
        self.counts["skipped"] += 1
        if len(self._skips) < _MAX_SKIPS:
            self._skips.append(Skip(path, reason))
        return None

    def unsupported(self, path: str, suffix: str) -> None:
        self.counts["skipped"] += 1
        if len(self._unsupported) < _MAX_EXAMPLES:
            kind = f"{suffix} files" if suffix else "files without a suffix"
            self._unsupported.append(Skip(path, f"no importer reads {kind}"))

    def leave_out(self, path: str, reason: str) -> None:
        """Count a skipped file, and name only the first of all that have this reason."""
        self.counts["skipped"] += 1
        first, count = self._left_out.get(reason, (path, 0))
        self._left_out[reason] = min(first, path), count + 1

    def guessed(self, path: str, code_pages: Iterable[str]) -> None:
        if path in self._code_pages or len(self._code_pages) < _MAX_SKIPS:
            self._code_pages.setdefault(path, set()).update(code_pages)

    def warn(self, warning: str) -> None:
        if warning not in self._warnings and len(self._warnings) < _MAX_EXAMPLES:
            self._warnings.append(warning)

    def changes(self) -> Changes:
        kinds = [
            Skip(path, f"{reason}{f' ({count - 1:,} more too)' * (count > 1)}{_advice(reason)}")
            for reason, (path, count) in self._left_out.items()
        ]
        guesses = [
            f"Read {path} as {', '.join(sorted(pages))}. If that is wrong, add it with --encoding."
            for path, pages in sorted(self._code_pages.items())
        ]
        return Changes(
            **self.counts,
            ids=tuple(self._ids),
            skips=(*sorted([*self._skips, *kinds]), *sorted(self._unsupported)),
            offline=tuple(self.offline),
            warnings=(*self._warnings, *guesses),
        )


def _advice(reason: str) -> str:
    return "" if reason.startswith(_REPEATS) else f"; {_BY_NAME}"
