"""The facade of the own library."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .._contract.errors import BusyError, KitError, LibraryError, UsageError
from .._contract.importing import Changes, Importer, Skip, Source
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.library.paths import folders_above, inode_of, true_spelling
from ..text._decoding import charset
from . import _clips, _removal
from ._database import connect, locate, run_lock, transaction, upgrade
from ._entries import CAPTURES_OF_FILE
from ._finishing import Finisher
from ._plan import Options, Progress
from ._readings import Readings, time_limit
from ._roots import Root, is_within, load_roots, save_root
from ._rules import own_data
from ._sync import Run

_WAITING = "Waiting for another run to finish"
_Path = str | os.PathLike[str]
_Synchronise = Callable[[list[str] | None, Options], Changes]
_SECONDS_BETWEEN_WALKS, _STORING_TO_INDEXING = 60, 2


class Files:
    """Adds files to the kit's own library, keeps them in step, and takes them out.

    `progress` gets the stage, the amount done and the total, which is 0 while it is unknown.
    """

    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        *,
        after_removal: Callable[[], object],
        midway: Callable[[], object] = bool,
    ) -> None:
        self._settings, self._registry, self._after_removal = settings, registry, after_removal
        self._midway = midway

    @property
    def library(self) -> Path:
        """The file that is written: that of the `library` setting, or else the kit's own."""
        return locate(self._settings)

    def add(
        self,
        *paths: _Path,
        exclude: Iterable[str] = (),
        follow_links: bool | None = None,
        tags: Iterable[str] = (),
        title: str = "",
        include: Iterable[str] = (),
        encoding: str | None = None,
        finish: bool = True,
        progress: Progress | None = None,
    ) -> Changes:
        """Add files and folders. The options are remembered, and add to those given before.

        `include` has matching files read as text. `encoding` is that of text which is not UTF-8
        and declares none; "auto" has it guessed again. Without `finish`, that step is left out.
        """
        places = [self._place(path) for path in paths]
        if title and (len(places) != 1 or os.path.isdir(places[0])):
            raise UsageError("A title suits one file or one note, not a folder or several files.")
        if encoding and encoding != "auto" and not charset(encoding):
            raise UsageError(f"Unknown encoding {encoding!r}. Give one such as cp1252, or auto.")
        exclude, include, tags = _several(exclude), _several(include), _several(tags)
        with self._run(progress) as (db, synchronise):
            with transaction(db):
                known = {root.path: root for root in load_roots(db)}
                folders = {
                    inode_of(root.path): root.path for root in known.values() if root.is_folder
                }
                places = [_as_known(true_spelling(place), folders) for place in places]
                for place in places:
                    root = known.get(place) or _new_root(place, known)
                    root = _with(root, exclude, include, follow_links)
                    if encoding is not None:
                        root = root._replace(encoding=charset(encoding))
                    root = root._replace(is_folder=os.path.isdir(place), title=title or root.title)
                    save_root(db, root._replace(tags=_several([*root.tags, *tags])))
                    db.execute("DELETE FROM kit_removed WHERE path = ?", [os.fsencode(place)])
            changes = synchronise(places, self._options._replace(retry=True))
            _removal.drop_rejected(db, [place for place in places if place not in known])
        return changes + self.finish(*places, progress=progress) if finish else changes

    def add_note(self, text: str, *, title: str = "", tags: Iterable[str] = ()) -> Changes:
        """Save text that has no file. The title defaults to its first line."""
        try:
            return _clips.save_note(self.library, text, title, _several(tags))
        except (BusyError, LibraryError):
            raise
        except KitError as error:
            raise UsageError(f"The note was not saved: {error}.") from None

    def add_download(
        self, url: str, name: str, data: bytes, *, title: str = "", tags: Iterable[str] = ()
    ) -> Changes:
        """Save what the caller has fetched from an address. The suffix of `name` is its format."""
        library = self.library
        try:
            return _clips.save_download(
                library, self._options, url, name, data, title, _several(tags)
            )
        except (BusyError, LibraryError):
            raise
        except KitError as error:
            return Changes(skipped=1, skips=(Skip(url, str(error)),))

    def sync(
        self,
        *,
        exclude: Iterable[str] = (),
        follow_links: bool | None = None,
        reread: bool = False,
        include: Iterable[str] = (),
        finish: bool = True,
        progress: Progress | None = None,
    ) -> Changes:
        """Bring every added path up to date. `reread` reads the unchanged files too."""
        exclude, include = _several(exclude), _several(include)
        if not self.library.exists():
            return Changes()
        with self._run(progress) as (db, synchronise):
            for root in load_roots(db):
                if (changed := _with(root, exclude, include, follow_links)) != root:
                    save_root(db, changed)
            changes = synchronise(None, self._options._replace(reread=reread))
        return changes + self.finish(progress=progress) if finish else changes

    def finish(self, *paths: _Path, progress: Progress | None = None) -> Changes:
        """Read in full what has a provisional capture, such as a recording, there or anywhere.

        Other runs go on meanwhile. It may download an importer's model.
        """
        if not self.library.exists():
            return Changes()
        places = [true_spelling(os.path.realpath(os.path.expanduser(path))) for path in paths]
        with contextlib.closing(Finisher(self.library, self._options)) as finisher:
            return finisher.finish(places, progress or _quiet, self._settings["download"])

    def watch(self, stop: threading.Event | None = None) -> Iterator[Changes]:
        """Sync at once and after every change on disk, until `stop` is set."""
        from ._watch import TICK_SECONDS, open_watcher

        stop = stop or threading.Event()
        folders = (os.path.join(folder, "") for folder in own_data(self._settings, self._registry))
        ignored = os.path.realpath(self.library), *folders
        finisher = Finisher(self.library, self._options)
        with contextlib.closing(open_watcher()) as watcher, contextlib.closing(finisher):
            while not stop.is_set():
                start, changes, roots = time.monotonic(), Changes(), self._roots()
                # After a `BusyError`, the next change or walk tries again.
                with contextlib.suppress(BusyError):
                    if self.library.exists():
                        with self._run(None) as (_, synchronise):
                            options = self._options._replace(entering=watcher.enter)
                            changes = synchronise(None, options)
                        finisher.start()
                    yield changes
                due = start + (_SECONDS_BETWEEN_WALKS if watcher.hears else watcher.pause(0))
                while not stop.wait(TICK_SECONDS) and time.monotonic() < due:
                    paths = watcher.changes()
                    if paths is None or self._roots() != roots:
                        break
                    if not all(path.startswith(ignored) for path in paths):
                        break

    def remove(self, *targets: _Path, progress: Progress | None = None) -> Changes:
        """Take paths or capture ids out, for good: `sync` does not bring them back."""
        names = [os.fspath(target) for target in targets]
        if names and not self.library.exists():
            raise _removal.unknown(names[0])
        with self._run(progress) as (db, _):
            return Changes(removed=_removal.remove(db, names))

    def sources(self) -> list[Source]:
        """The paths that were added."""
        if not self.library.exists():
            return []
        with connect(self.library) as db:
            upgrade(db)
            query = f"SELECT root, sum({CAPTURES_OF_FILE}) FROM kit_files f GROUP BY root"
            counts = Counter(dict(db.execute(query)))
            return [Source(r.path, counts[r.id], r.is_offline()) for r in load_roots(db)]

    def importers(self) -> list[Importer]:
        """The importers that loaded, by name. A wrong `[importers.limits]` is a `UsageError`."""
        time_limit(self._settings)
        return list(self._registry.all("importer").values())

    @property
    def _options(self) -> Options:
        return Options.of(self._settings, self._registry)

    @contextlib.contextmanager
    def _run(self, progress: Progress | None) -> Iterator[tuple[sqlite3.Connection, _Synchronise]]:
        """Hold the run lock. Gives the library, and the function that brings paths up to date."""
        library, report = self.library, progress or _quiet
        saved, due = list[object](), 0.0

        def reading(stage: str, done: int, total: int) -> None:
            """Report progress, and in a long run let the index take up what is stored so far."""
            nonlocal due
            announce(total - done)
            report(stage, done, total)
            if saved and done < total and (began := time.monotonic()) > due:
                saved.clear()
                self._midway()
                # Indexing is slower than storing, so its turns grow longer and stay few.
                due = time.monotonic() + _STORING_TO_INDEXING * (time.monotonic() - began)

        def synchronise(paths: list[str] | None, options: Options) -> Changes:
            with contextlib.closing(Readings(self._settings, options.importers)) as readings:
                report("Looking for changes", 0, 0)
                (known,) = db.execute("SELECT count(*) FROM kit_files").fetchone()
                options = options._replace(
                    counted=lambda seen: announce(max(seen - known, 0)),
                    saved=lambda _: saved.append(True),
                )
                run = Run(db, options, paths)
                for kind in ("importer", "ignorer"):
                    for failure in self._registry.failures(kind).values():
                        run.tally.warn(failure)
                run.carry_out(readings, reading)
            for root, left_out in run.deleted_roots().items():
                if left_out and root.path in run.tally.offline:
                    run.tally.warn(f"{root.path} is no longer there, so answers leave it out.")
            return run.tally.changes()

        with connect(library) as db, run_lock(library, lambda: report(_WAITING, 0, 0)) as announce:
            upgrade(db)
            yield db, synchronise
            _removal.purge(db, self._after_removal)

    def _roots(self) -> list[Root]:
        if not self.library.exists():
            return []
        with connect(self.library) as db:
            return load_roots(db)

    def _place(self, path: _Path) -> str:
        given = os.fspath(path)
        if not os.path.lexists(given):
            given = os.path.expanduser(given)
        if not os.path.lexists(given) and given:
            given = true_spelling(os.path.abspath(given))
        try:
            os.stat(given)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or "Not a valid path"
            raise KitError(f"Cannot add {given!r}: {reason}. Nothing was added.") from None
        place = os.path.realpath(given)
        if any(is_within(place, folder) for folder in own_data(self._settings, self._registry)):
            raise KitError(f"Cannot add {given!r}: it is the kit's or Cortive's own data.")
        return place


def _quiet(stage: str, done: int, total: int) -> None:
    pass


def _several(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, [values] if isinstance(values, str) else values)))


def _as_known(place: str, added_folders: dict[str, str]) -> str:
    """The library's own path for a place, to which an added folder may lead by a link."""
    for folder in (place, *folders_above(place)):
        if (inode := inode_of(folder)) and inode in added_folders:
            return added_folders[inode] + place[len(folder) :]
    return place


def _new_root(place: str, known: dict[str, Root]) -> Root:
    """A path inside an added folder starts with that folder's options."""
    root = Root(0, place, os.path.isdir(place))
    if found := next((known[outer] for outer in folders_above(place) if outer in known), None):
        root = _with(root, found.exclude, found.include, found.follow_links)
        depth = found.depth(place)
        root = root._replace(tags=found.tags, encoding=found.encoding, outer_folders=depth)
    return root._replace(identity=inode_of(root.folder))


def _with(
    root: Root, exclude: Iterable[str], include: Iterable[str], follow_links: bool | None
) -> Root:
    return root._replace(
        exclude=_several([*root.exclude, *exclude]),
        include=_several([*root.include, *include]),
        follow_links=root.follow_links if follow_links is None else follow_links,
    )
