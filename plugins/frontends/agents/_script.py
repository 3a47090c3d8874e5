"""A script that `connect` writes for an agent. The file is the kit's alone, and has no backup."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cortive_kit import KitError, storage

_FORMAT = 1
_HEADER = re.compile(r"// cortive-kit's plugin for [\w ]+, format (\d+)\.")
_COMMANDS = re.compile(r"^const KIT = (.*);$", re.M)


class Script:
    """Reads the file at once. `beside` are further files of the kit's, with their fixed texts."""

    def __init__(self, path: Path, template: str, beside: Mapping[Path, str]) -> None:
        self.path, self._beside = path, beside
        self._template = Path(__file__).with_name(template).read_text(encoding="utf-8")
        self.text = _read(path)

    @property
    def program(self) -> str:
        """What it runs, or "" if there is no script."""
        try:
            return str(json.loads(_COMMANDS.findall(self.text)[0])["hook"][0])
        except (LookupError, TypeError, ValueError):
            return ""

    @property
    def is_current(self) -> bool:
        is_whole = all(map(Path.exists, self._beside))
        return is_whole and _COMMANDS.sub("", self.text) == _COMMANDS.sub("", self._template)

    def write(self, commands: Mapping[str, Any], dry_run: bool) -> Iterator[str]:
        new = _COMMANDS.sub(lambda _: f"const KIT = {json.dumps(commands)};", self._template)
        if new == self.text and self.is_current:
            yield f"{self.path} is up to date."
        elif dry_run:
            yield f"Would change {self.path}."
        else:
            for path, text in {self.path: new, **self._beside}.items():
                storage.write_file(path, text.encode())
            yield f"Wrote {self.path}."

    def remove(self, dry_run: bool) -> Iterator[str]:
        for path in () if dry_run else (*self._beside, self.path):
            path.unlink(missing_ok=True)
        yield f"{'Would remove' if dry_run else 'Removed'} {self.path}."


def _read(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise KitError(f"Cannot read {path}: {error.strerror}.") from None
    if not (header := _HEADER.match(text)):
        raise KitError(f"{path} is another plugin, which needs a new name. It was left as it is.")
    if int(header[1]) > _FORMAT:
        raise KitError(f"{path} has a newer format. Upgrade cortive-kit; it was left as it is.")
    return text
