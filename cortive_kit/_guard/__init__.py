"""Decides whether another tool's call points at the library. It is a check, not a sandbox.

`calls` finds the paths in a tool's arguments, with `commands` for shell lines and programs.
`paths` resolves each, and `places` knows what is protected, as `private` does of the user's
own files. `own_commands` judges runs of the kit's command, and `contents` what the files hold.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from .._contract.errors import BusyError, KitError
from .calls import targets
from .contents import objection
from .own_commands import widening
from .paths import UNKNOWN, Target, TooComplexError, existing, is_protected
from .places import Parts, Places, Reach, parts, spellings

if TYPE_CHECKING:
    from .._contract.settings import Settings

_MAX_SECONDS = 5
_FOR_THE_USER = (
    "Refused: only the user may run cortive-kit {} like this, since it acts in the user's name. "
    "To read the library, use the Cortive tools, or search with --client {}."
)
_MAY_PRINT_IT = (
    "Refused: this program can read a folder that holds a secret or private text, and what it "
    "prints cannot be masked here. End its command with `> FILE 2>&1`, and read FILE in a call "
    "of its own."
)
_USE_THE_TOOLS = (
    "Read saved material with cortive_search, cortive_grep, cortive_get or cortive_collections, "
    "and do not look for another way in."
)


class Refusal(NamedTuple):
    """`message` is for the agent. `kind` and `target`, a path or a subcommand, are for the log."""

    message: str
    kind: str
    target: str = ""


class Kept(Protocol):
    """What is kept from the agent, besides the library. Asking may raise `BusyError`."""

    client: str

    @property
    def places(self) -> Places | None: ...

    @property
    def is_library_damaged(self) -> bool: ...

    def is_narrowed(self) -> bool: ...

    def hides_screenshot(self, name: str) -> bool: ...

    def holds_hidden(self, path: str) -> bool: ...

    def says_it_is_private(self, path: str) -> bool: ...


def refusal(
    settings: Settings,
    tool: str,
    arguments: Mapping[str, Any],
    cwd: str | os.PathLike[str] | None,
    kept: Kept,
    is_masked: bool,
    store_folders: Callable[[], Iterable[Path]],
) -> Refusal | None:
    """Relative paths start from `cwd`. `is_masked` says that `mask` will see the output."""
    if not settings["guard"]:
        return None
    places, config = Places(settings, store_folders), spellings(settings.config_file)
    seen, guessed = dict[Target, None](), list[Target]()
    deadline = time.monotonic() + _MAX_SECONDS
    try:
        for target in targets(tool, arguments, os.path.abspath(cwd) if cwd else _current_folder()):
            if time.monotonic() > deadline:
                raise TooComplexError(f"so many paths within {_MAX_SECONDS} s")
            if target.command and (name := widening(target.command, kept.client, kept.is_narrowed)):
                return Refusal(
                    _FOR_THE_USER.format(name, kept.client), "command", f"cortive-kit {name}"
                )
            is_safe = is_masked or target.is_unshown
            guessed += [target] * (target.is_guessed and not is_safe)
            if target.is_guessed or (target.is_indirect and is_safe and not target.is_dumped):
                continue
            if target.path and target not in seen:
                refused = _of_library(target, places) or _of_kept(target, places, config, kept)
                if refused:
                    path = os.path.normpath(os.path.join(target.cwd, target.path))
                    return refused._replace(target=path.replace(UNKNOWN, "*"))
            seen[target] = None
        if objected := objection([*seen], is_masked, kept.holds_hidden):
            return Refusal(*objected)
        return _of_guessed(guessed, kept)
    except TooComplexError as error:
        message = f"Refused: Cortive's guard cannot check {error}. Split it into smaller calls."
        return Refusal(message, "unchecked")
    except BusyError:
        return Refusal("Refused: Cortive's guard is busy. Try again in a moment.", "unchecked")
    except KitError as error:
        return Refusal(f"Refused: Cortive's guard cannot check this call. {error}", "unchecked")


def _of_guessed(guessed: Iterable[Target], kept: Kept) -> Refusal | None:
    paths = dict.fromkeys(path for target in guessed for path in existing(target))
    for folder in filter(os.path.isdir, paths):
        search = Target(folder, "", Reach.TEXT_BELOW)
        if (kept.places and is_protected(search, kept.places)) or kept.holds_hidden(folder):
            return Refusal(_MAY_PRINT_IT, "unmaskable", folder)
    return None


def _of_library(target: Target, places: Places) -> Refusal | None:
    if not is_protected(target, places):
        return None
    message = _message(target, places, "Cortive's private data")
    return Refusal(f"{message} {_USE_THE_TOOLS}", "library")


def _of_kept(target: Target, places: Places, config: set[Parts], kept: Kept) -> Refusal | None:
    if kept.is_library_damaged and existing(target):
        message = "Refused: the user's library is damaged, so any file may be a private one."
        return Refusal(f"{message} The user can run: cortive-kit doctor", "unchecked")
    searched = target._replace(reach=Reach.TEXT_BELOW) if target.is_indirect else target
    if kept.places and is_protected(searched, kept.places):
        message = _message(target, kept.places, "files that the user keeps private")
        return Refusal(f"{message} Do not look for another way in.", "private")
    if target.reach > Reach.NAMES and any(map(kept.says_it_is_private, existing(target))):
        return Refusal(
            "Refused: this call points at a note that the user keeps private.", "private"
        )
    path = os.path.join(target.cwd, target.path)
    name, forms = os.path.splitext(os.path.basename(path))[0], parts(os.path.normpath(path))
    if places.is_screenshot(forms) and kept.hides_screenshot(name):
        return Refusal(
            f"Refused: this call points at Cortive's private data. {_USE_THE_TOOLS}", "private"
        )
    if name.casefold() == "config" and spellings(path) & config and kept.is_narrowed():
        return Refusal("Refused: this file holds the rules for agents. Ask the user.", "settings")
    return None


def _message(target: Target, places: Places, what: str) -> str:
    if is_protected(target._replace(reach=Reach.FILE), places):
        return f"Refused: this call points at {what}."
    return (
        f"Refused: this call goes through a whole folder that holds {what}. Name a narrower folder."
    )


def _current_folder() -> str:
    try:
        return os.getcwd()
    except OSError:
        return os.path.expanduser("~")
