"""Finds the captures that an id, a path or a title names, among those that a client may see."""

from __future__ import annotations

import os

from .._index.snapshot import Row, Snapshot
from ..text import fold

_SHORTEST_PREFIX = 6
_UNLIKE = 4


def named(snapshot: Snapshot, name: str, most: int) -> list[Row]:
    """Up to `most` of those that fit best. An id comes before the start of one, and then names."""
    found = snapshot.rows(snapshot.visible.narrowed("id = ?", name))
    if not found and len(name) >= _SHORTEST_PREFIX:
        begins = snapshot.visible.narrowed("id > ? AND id < ?", name, f"{name}\x7f")
        found = snapshot.rows(begins, f"ORDER BY id LIMIT {most}")
    return found or _called(snapshot, name)[:most]


def _called(snapshot: Snapshot, typed: str) -> list[Row]:
    """Only masked names are compared, so a guess at a secret in one finds nothing."""
    name = _Name(typed)
    hashes = [*map(snapshot.session.analyser.name_hash, [typed, *name.stems])]
    among = f"IN ({', '.join('?' * len(hashes))})"
    alike = snapshot.servable.narrowed(f"(title_hash {among} OR name_hash {among})", *hashes * 2)
    distances = {}
    for row in snapshot.rows(alike, "ORDER BY +id"):
        fields = snapshot.fields(row.key)
        distances[row] = name.distance(fields["title"], fields["path"])
    snapshot.served.clear()
    nearest = min([*distances.values(), _UNLIKE - 1])
    return [row for row, distance in distances.items() if distance == nearest]


class _Name:
    def __init__(self, typed: str) -> None:
        path = os.path.expanduser(typed.replace("\0", ""))
        self._title, self._ending = _plain(typed), _plain(f"/{path.lstrip('/')}")
        self._paths = {os.path.abspath(path), os.path.realpath(path)}
        self._is_whole = os.path.isabs(path)
        #: What the file's name may be without its suffix.
        self.stems = {
            stem
            for name in map(os.path.basename, self._paths)
            for stem in (name, name.rpartition(".")[0] or name)
        }

    def distance(self, title: str, path: str) -> int:
        """Nearest is the file itself, then a path's end, a title, and a name without suffix."""
        ending = "" if self._is_whole else _plain(path)
        fits = (
            path in self._paths,
            ending.endswith(self._ending),
            _plain(title) == self._title != "",
            os.path.splitext(ending)[0].endswith(self._ending),
        )
        return fits.index(True) if any(fits) else _UNLIKE


def _plain(name: str) -> str:
    return " ".join(fold(name).replace(os.sep, "/").split())
