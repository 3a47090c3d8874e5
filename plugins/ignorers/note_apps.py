"""What note apps and sync programs keep beside the notes, and do not show as notes themselves."""

from __future__ import annotations

import contextlib
import functools
import json
import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cortive_kit import Ignorer, KitError, hookimpl
from cortive_kit.files import decode

_EXCLUDED = "Obsidian excludes it"
_TEMPLATES = "it holds Obsidian's templates"
_BACKUPS = "it holds Logseq's backups"
_CONFLICT = "it is a copy left by a sync conflict"
_LOGSEQ = tuple(os.path.join(os.sep, "logseq", name) for name in ("bak", "version-files"))
_TEMPLATE_SETTINGS = (
    ("templates.json", "folder"),
    ("plugins/templater-obsidian/data.json", "templates_folder"),
)
# Syncthing and ownCloud; then Dropbox, Nextcloud, Obsidian Sync and Seafile.
_CONFLICT_MARK = re.compile(
    r"(?:\.sync-|_)conflict-\d{8}-\d{6}(?:-[A-Z0-9]+)?"
    r"| ?\([^()]*(?:conflicted copy|SFConflict)[^()]*\)",
    re.IGNORECASE,
)


class Vault(NamedTuple):
    """An Obsidian vault. Each rule is searched for in a path inside it, and has its reason."""

    folder: str
    rules: list[tuple[re.Pattern[str], str]]

    def reason(self, path: str, is_folder: bool) -> str:
        inside = _composed(path[len(self.folder) + 1 :]).replace(os.sep, "/") + "/" * is_folder
        return next((reason for rule, reason in self.rules if rule.search(inside)), "")


@hookimpl
def cortive_ignorers() -> Iterator[Ignorer]:
    yield Ignorer("note_apps", _rules)


def _rules(top: str, warn: Callable[[str], None]) -> Callable[[str, bool], str]:
    @functools.cache
    def vault_of(folder: str) -> Vault | None:
        is_top = len(folder) <= len(top)
        outer = _vault_around(top, warn) if is_top else vault_of(os.path.dirname(folder))
        return _vault_at(folder, warn) or outer

    def reason(path: str, is_folder: bool) -> str:
        folder, _, name = path.rpartition(os.sep)
        if is_folder and path.endswith(_LOGSEQ):
            return _BACKUPS
        original = _CONFLICT_MARK.sub("", name) if "onflict" in name else name
        # Without the original, the copy is all that is left.
        if original != name and os.path.lexists(os.path.join(folder, original)):
            return _CONFLICT
        vault = vault_of(folder)
        return vault.reason(path, is_folder) if vault and vault.rules else ""

    return reason


def _vault_at(folder: str, warn: Callable[[str], None]) -> Vault | None:
    if not os.access(f"{folder}{os.sep}.obsidian", os.F_OK):
        return None
    rules = []
    for file, key in _TEMPLATE_SETTINGS:
        if isinstance(name := _setting(folder, file, key, warn), str) and name.strip("/ "):
            rules.append((re.compile(f"^{re.escape(name.strip('/ '))}/", re.I), _TEMPLATES))
    filters = _setting(folder, "app.json", "userIgnoreFilters", warn)
    for each in filters if isinstance(filters, list) else ():
        if written := str(each).strip():
            # Obsidian takes /this/ as a regular expression, and all else as the start of a path.
            is_expression = len(written) > 2 and written[0] == written[-1] == "/"
            expression = written[1:-1] if is_expression else f"^{re.escape(written)}"
            try:
                rules.append((re.compile(expression, re.I), _EXCLUDED))
            except re.error:
                warn(f"Obsidian's filter {written} in {folder} cannot be applied. Use --exclude.")
    return Vault(folder, rules)


def _vault_around(root: str, warn: Callable[[str], None]) -> Vault | None:
    """The vault that an added folder lies in, less the rules that adding it overrules."""
    folder = root
    while folder != (folder := os.path.dirname(folder)):
        if vault := _vault_at(folder, warn):
            kept = [rule for rule in vault.rules if not Vault(folder, [rule]).reason(root, True)]
            return Vault(folder, kept)
    return None


def _setting(vault: str, file: str, key: str, warn: Callable[[str], None]) -> object:
    path = os.path.join(vault, ".obsidian", file)
    try:
        with contextlib.suppress(FileNotFoundError, NotADirectoryError), open(path, "rb") as stream:
            return json.loads(_composed(decode(stream.read())).strip() or "{}").get(key)
    except (OSError, ValueError, AttributeError, KitError):
        warn(f"{path} cannot be read, so what it leaves out was added.")
    return None


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
