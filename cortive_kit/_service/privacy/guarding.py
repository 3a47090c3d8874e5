"""Tells the guard what is private. It needs no index."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..._contract.errors import BusyError, KitError
from ..._contract.settings import Settings
from ..._guard.private import PrivatePlaces
from .rules import Private, Rules, client_name

if TYPE_CHECKING:
    from ..._corpus.library.reader import Reader
    from ..host import Host
    from .origins import NamedFiles

_LOCK_SECONDS = 2.0


class KeptFromAgent:
    """The guard's `Kept`, for one call. Rules that cannot be read close all that was added."""

    def __init__(
        self,
        settings: Settings,
        rules: Rules,
        files: NamedFiles,
        host: Callable[[], Host],
        agent: str,
    ) -> None:
        self._settings, self._rules, self._files, self._host = settings, rules, files, host
        self.client = client_name(agent or settings["client"])
        self.says_it_is_private, self._is_damaged = files.says_it_is_private, False

    @property
    def is_library_damaged(self) -> bool:
        """Only the library knows which files are private by a tag or by their front matter."""
        return bool(self._private_files) and self._is_damaged

    def holds_hidden(self, path: str) -> bool:
        has_library = any(library.exists() for library in self._settings.libraries)
        return has_library and self._files.holds_hidden(self._host(), path)

    def is_narrowed(self) -> bool:
        return self._has_rules or any(self._private_files)

    @cached_property
    def places(self) -> PrivatePlaces | None:
        paths, inodes = self._private_files
        return PrivatePlaces(self._settings, paths, inodes) if paths or inodes else None

    def hides_screenshot(self, name: str) -> bool:
        """Another agent, or the user, may have had it exported."""
        if not self.is_narrowed():
            return False
        from ..screenshots import export_name
        from .selection import Selector

        try:
            with self._opened(*self._settings.libraries) as readers:
                select, scope = Selector(readers), self._rules.scope(self.client)
                unseen = select.private(self._rules.private())
                unseen |= select.chosen(scope.excluded) if scope else set()
                only = select.chosen(scope.only) if scope and scope.only is not None else None
        except KitError:
            return True
        is_allowed = only is None or name in map(export_name, only)
        return not is_allowed or name in map(export_name, unseen)

    @cached_property
    def _private(self) -> tuple[Private, ...] | None:
        with contextlib.suppress(KitError):
            return self._rules.private()
        return None

    @cached_property
    def _has_rules(self) -> bool:
        with contextlib.suppress(KitError):
            return self._private != () or bool(self._rules.scope(self.client))
        return True

    @cached_property
    def _private_files(self) -> tuple[set[str], dict[str, str]]:
        settings, rules = self._settings, self._private or ()
        paths = {rule.value for rule in rules if rule.kind == "path"}
        paths.update(path for rule in rules if rule.kind == "capture" for path in rule.members)
        inodes: dict[str, str] = {}
        for library in {settings.own_library, *settings.libraries} - {settings.cortive_library}:
            try:
                self._read(library, paths, inodes)
            except KitError as error:
                if isinstance(error, BusyError) and library == settings.own_library:
                    raise
                self._is_damaged |= library == settings.own_library
        return paths, inodes

    def _read(self, library: Path, paths: set[str], inodes: dict[str, str]) -> None:
        if not library.is_file():
            return
        from .selection import Selector, followed

        with self._opened(library) as readers:
            select, rules = Selector(readers), self._private or ()
            for own in select.own:
                files = own.holding(select.private(r for r in rules if r.kind != "path"))
                for places, below in (followed(own, r) for r in rules if r.kind == "path"):
                    paths.update(places)
                    files += own.holding(file.id for file in below)
                inodes.update((file.inode, file.path) for file in files)
                paths.update(own.roots() if self._private is None else ())

    @contextlib.contextmanager
    def _opened(self, *libraries: Path) -> Iterator[list[Reader]]:
        from ..._corpus.library.reader import Reader

        with contextlib.ExitStack() as stack:
            yield [
                stack.enter_context(contextlib.closing(Reader(path, self._patience(path))))
                for path in libraries
                if path.is_file()
            ]

    def _patience(self, library: Path) -> Callable[[], float]:
        """Only a library that the kit made can have private files that no rule names."""
        is_needed = self._has_rules or library == self._settings.own_library
        return lambda: _LOCK_SECONDS if is_needed else 0.05
