"""Counts what a run does, in memory that does not grow with the number of files."""

from __future__ import annotations

from collections import Counter

from .._contract.importing import Changes, Skip

_MAX_SKIPS = 1000
_MAX_EXAMPLES = 20


class Tally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.offline: list[str] = []
        self._ids: list[str] = []
        self._skips: list[Skip] = []
        self._unsupported: list[Skip] = []
        self._warnings: list[str] = []

    def written(self, capture_id: str) -> None:
        if len(self._ids) < _MAX_EXAMPLES:
            self._ids.append(capture_id)

    def skip(self, path: str, reason: str) -> None:
        self.counts["skipped"] += 1
        if len(self._skips) < _MAX_SKIPS:
            self._skips.append(Skip(path, reason))

    def unsupported(self, path: str, suffix: str) -> None:
        self.counts["skipped"] += 1
        if len(self._unsupported) < _MAX_EXAMPLES:
            kind = f"{suffix} files" if suffix else "files without a suffix"
            self._unsupported.append(Skip(path, f"no importer reads {kind}"))

    def warn(self, warning: str) -> None:
        if warning not in self._warnings and len(self._warnings) < _MAX_EXAMPLES:
            self._warnings.append(warning)

    def changes(self) -> Changes:
        return Changes(
            **self.counts,
            ids=tuple(self._ids),
            skips=(*sorted(self._skips), *sorted(self._unsupported)),
            offline=tuple(self.offline),
            warnings=tuple(self._warnings),
        )
