"""Which importers may read a file, by its name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from .._contract.importing import Importer, SourceFile


class Importers:
    """Ranks importers by priority, then those that look into a file first, and then by name."""

    def __init__(self, importers: Iterable[Importer]) -> None:
        self._by_suffix: dict[str, list[Importer]] = defaultdict(list)
        self._by_folder: dict[str, list[Importer]] = defaultdict(list)
        for importer in sorted(importers, key=_rank):
            suffixes = importer.suffixes
            for suffix in [suffixes] if isinstance(suffixes, str) else suffixes:
                self._by_suffix[suffix and f".{suffix.lower().lstrip('.')}"].append(importer)
            for folder in importer.folders:
                self._by_folder[folder].append(importer)

    def candidates(self, suffix: str, folder: str, as_text: bool = False) -> Sequence[Importer]:
        """The importers to ask in turn, for a file with this suffix in a folder of this name.

        With `as_text`, a file that no other importer takes is read as plain text.
        """
        found = self._by_suffix.get(suffix, [])
        if folder in self._by_folder:
            found = sorted([*self._by_folder[folder], *found], key=_rank)
        return [*found, text] if as_text and (text := self.for_suffix(".txt")) else found

    def for_suffix(self, suffix: str) -> Importer | None:
        """The first importer that reads every file with this suffix."""
        return next((each for each in self._by_suffix.get(suffix, ()) if not each.recognise), None)


def recognising(candidates: Iterable[Importer], file: SourceFile) -> Importer | None:
    """The first importer that takes the file. If it cannot be opened, reading names the cause."""
    for importer in candidates:
        try:
            if not importer.recognise or importer.recognise(file):
                return importer
        except OSError:
            return importer
        except Exception:
            continue
    return None


def suffix_of(name: str) -> str:
    dot = name.rfind(".")
    return name[dot:].lower() if dot >= 0 else ""


def size_refusal(importer: Importer, size: int) -> str:
    is_too_large = size > importer.max_megabytes * 1_000_000
    return f"it is over {importer.max_megabytes:,} MB" if is_too_large else ""


def _rank(importer: Importer) -> tuple[int, bool, str]:
    return -importer.priority, not importer.recognise, importer.name
