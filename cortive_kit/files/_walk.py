"""Lists the files of the added paths, without reading any."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from .._contract.importing import Ignorer
from .._corpus.library.keys import signature
from .._corpus.library.paths import folders_above
from . import _rules
from ._choosing import Chooser
from ._importers import suffix_of
from ._reading import unreadable
from ._roots import Root, is_empty, is_within
from ._tally import Tally

_ENCODING = sys.getfilesystemencoding(), sys.getfilesystemencodeerrors()
# macOS's SF_DATALESS, and Windows' attributes OFFLINE, RECALL_ON_OPEN and RECALL_ON_DATA_ACCESS.
_DATALESS, _RECALLED_ON_USE = 0x4000_0000, 0x1000 | 0x4_0000 | 0x40_0000

# A file's path, its signature, its size, and the name of its importer.
Found = tuple[bytes, int, int, str]


class Walk:
    """One walk of one root. Afterwards, `unseen` holds the paths whose captures must be kept."""

    def __init__(
        self,
        root: Root,
        chooser: Chooser,
        tally: Tally,
        roots: Collection[str],
        removed: Collection[str],
        own_data: Sequence[str],
        ignorers: Sequence[Ignorer],
    ) -> None:
        self.unseen: list[str] = []
        self.mounts: set[str] = set()
        self.folders: list[str] = []
        self._root, self._chooser, self._tally = root, chooser, tally
        self._roots, self._removed, self._own_data = roots, removed, own_data
        self._patterns, self._ignorers = _rules.Patterns(root), ignorers
        self._followed = {root.path}
        self._links: list[str] = []

    def files(
        self, only: Collection[str] | None, entering: Callable[[str, bool], None]
    ) -> Iterator[Found]:
        """The files at and below the paths in `only`, or all. `entering` is told of each folder."""
        self._only, self._entering = only, entering
        self._on_the_way = {each for path in only or () for each in (path, *folders_above(path))}
        if not self._root.is_folder:
            yield from self._single(self._root.path, self._root.path)
            return
        yield from self._tree(self._root.path, self._root.path)
        # Links come last and in order, so a file with several paths always gets the same one.
        while self._links:
            links, self._links = sorted(self._links), []
            for link in links:
                yield from self._link(link)

    def _tree(self, top: str, real_top: str) -> Iterator[Found]:
        ignoring = _rules.Ignoring(self._ignorers, top, self._tally.warn)
        folders: list[tuple[str, int | None]] = [(top, None)]
        while folders:
            folder, outer_device = folders.pop()
            inner: list[str] = []
            self._entering(folder, False)
            try:
                device = os.stat(folder).st_dev
                if self._is_unmounted(folder, outer_device not in (None, device)):
                    continue
                self.folders.append(folder)
                with os.scandir(folder) as entries:
                    yield from self._entries(folder, entries, inner, ignoring)
            except OSError as error:
                self._unreadable(folder, error)
                continue
            for path in sorted(inner, reverse=True):
                real = real_top + path[len(top) :]
                if not (self._is_covered(real) or _rules.is_generated(path)):
                    folders.append((path, device))

    def _entries(
        self,
        folder: str,
        entries: Iterable[os.DirEntry[str]],
        inner: list[str],
        ignoring: _rules.Ignoring,
    ) -> Iterator[Found]:
        only, excluded = self._only, self._patterns.excluded
        is_whole = only is None or any(each in only for each in (folder, *folders_above(folder)))
        for entry in entries:
            name, path = entry.name, entry.path
            if name.startswith(_rules.HIDDEN_PREFIXES) and not self._is_wanted(path):
                self._placeholder(path)
                continue
            is_wanted = is_whole or path in self._on_the_way
            if not is_wanted or path in self._roots or (excluded and excluded(path)):
                continue
            if path in self._removed:
                self._tally.skip(path, _rules.REMOVED)
                continue
            try:
                status = entry.stat(follow_symlinks=False)
            except OSError as error:
                self._unreadable(path, error)
                continue
            if _is_flagged_hidden(status):
                continue
            is_folder = stat.S_ISDIR(status.st_mode)
            if reason := ignoring.reason(path, is_folder):
                self._tally.leave_out(path, reason)
            elif _is_link(status):
                self._links.append(path)
            elif is_folder and _rules.is_bundle(path):
                yield from self._bundle(path, suffix_of(name))
            elif is_folder:
                inner.append(path)
            elif found := self._file(path, name, status):
                yield found

    def _bundle(self, path: str, suffix: str) -> Iterator[Found]:
        if suffix == ".rtfd":
            yield from self._single(text := os.path.join(path, "TXT.rtf"), text)
        else:
            self._tally.unsupported(path, suffix)

    def _is_wanted(self, hidden: str) -> bool:
        is_included = self._patterns.included_hidden and self._patterns.included_hidden(hidden)
        return bool(is_included) or _rules.is_mail_folder(hidden)

    def _placeholder(self, hidden: str) -> None:
        """iCloud leaves .NAME.icloud in place of a file that it took off the disk."""
        if hidden.endswith(".icloud"):
            folder, name = os.path.split(hidden.removesuffix(".icloud"))
            self.unseen.append(os.path.join(folder, name[1:]))
            self._tally.skip(self.unseen[-1], "it is in iCloud, and not downloaded")

    def _file(self, path: str, name: str, status: os.stat_result) -> Found | None:
        suffix = suffix_of(name)
        if not stat.S_ISREG(status.st_mode):
            self._tally.skip(path, "it is not a regular file")
            return None
        if _is_evicted(status):
            self.unseen.append(path)
            self._tally.skip(path, "it is in the cloud, and not downloaded")
            return None
        if _rules.is_key_name(name.lower(), suffix) and not _rules.is_keynote(path):
            self._tally.skip(path, _rules.KEY_FILE)
            return None
        now, as_text = signature(status), not self._root.is_folder or self._patterns.includes(path)
        if importer := self._chooser.choose(path, suffix, now, self._root.id, as_text=as_text):
            return path.encode(*_ENCODING), now, status.st_size, importer.name
        self._tally.unsupported(path, suffix)
        # Its importer may only be broken or disabled for now.
        return path.encode(*_ENCODING), now, status.st_size, ""

    def _single(self, path: str, real: str) -> Iterator[Found]:
        try:
            status = os.stat(real)
        except OSError as error:
            self._unreadable(path, error)
            return
        if found := self._file(path, os.path.basename(path), status):
            yield found

    def _link(self, link: str) -> Iterator[Found]:
        real = os.path.realpath(link)
        if not os.path.exists(real):
            self._tally.skip(link, "it is a link that leads nowhere")
            if self._root.follow_links and not is_within(real, self._root.path):
                self.unseen.append(link)
        elif any(is_within(real, top) for top in (*self._followed, *self._roots)):
            self._tally.skip(link, "it is a link to something that is added already")
        elif any(is_within(real, folder) for folder in self._own_data):
            self._tally.skip(link, "it is a link to the kit's own data")
        elif not self._root.follow_links:
            self._tally.skip(link, "it is a link that leaves the folder; --follow-links follows it")
        elif os.path.isdir(real):
            if not _rules.is_generated(link):
                self._followed.add(real)
                yield from self._tree(link, real)
        elif _rules.is_key_name(os.path.basename(real).lower(), os.path.splitext(real)[1].lower()):
            self._tally.skip(link, _rules.KEY_FILE)
        else:
            self._followed.add(real)
            self._entering(link, False)
            yield from self._single(link, real)

    def _is_covered(self, real: str) -> bool:
        return real in self._followed or real in self._roots or real in self._own_data

    def _is_unmounted(self, folder: str, is_mount: bool) -> bool:
        unmounted = not is_mount and folder in self._root.mounts and is_empty(folder)
        if is_mount or unmounted:
            self.mounts.add(folder)
        if unmounted:
            self.unseen.append(folder)
            self._tally.offline.append(folder)
        return unmounted

    def _unreadable(self, path: str, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            self.unseen.append(path)
            self._tally.skip(path, unreadable(error).reason)


def _is_flagged_hidden(status: os.stat_result) -> bool:
    if sys.platform == "win32":
        return bool(status.st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN)
    if sys.platform == "darwin":
        return bool(status.st_flags & stat.UF_HIDDEN)
    return False


def _is_evicted(status: os.stat_result) -> bool:
    """To open such a file would download it, or hang without a network."""
    flags, attributes = getattr(status, "st_flags", 0), getattr(status, "st_file_attributes", 0)
    return bool(flags & _DATALESS or attributes & _RECALLED_ON_USE)


def _is_link(status: os.stat_result) -> bool:
    if sys.platform == "win32" and status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT:
        return True
    return stat.S_ISLNK(status.st_mode)
