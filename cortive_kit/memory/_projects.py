"""Gives a repository one scope, whichever of its folders, worktrees or clones an agent works in.

A repository is known by the address that it was cloned from, or else by its place. Git's files are
read directly, since running git in a stranger's folder can run that folder's programs.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
from pathlib import Path
from typing import NamedTuple

from ..storage import write_file
from ..text import fold

FORMAT = 1
_MOST_CLONES = 8
_REMOTE = re.compile(r'^\s*\[remote "([^"\n]+)"\][^\[]*?^\s*url\s*=\s*"?([^"\r\n]+)', re.M | re.I)
# https://user@host:443/team/name.git and git@host:team/name.git, but not C:/code/name
_ADDRESS = re.compile(
    r"(?:\w+://(?:[^/]*@)?([^/:]+)(?::\d*)?/|(?:[^/]*@)?([^/:\\]{2,}):(?!//))(.+)"
)


class Project(NamedTuple):
    """`note` is the file that keeps the scope once a memory has it."""

    scope: str
    note: Path

    def keep(self) -> None:
        """So that a repository which gets its first remote later still has its memories."""
        with contextlib.suppress(OSError):
            if not self.note.exists():
                write_file(self.note, self.scope.encode())


def project_of(folder: str | os.PathLike[str], data_dir: Path) -> Project | None:
    try:
        start = Path(folder).resolve()
        # A home folder under version control holds dotfiles, and is no project.
        roots = (root for root in (start, *start.parents) if root != Path.home().resolve())
        git = next(filter(None, map(_git_folder, roots)), None)
        names = _names(git) if git else []
    except (OSError, ValueError, RuntimeError):
        return None
    if not names:
        return None
    notes = [data_dir / "projects" / f"{_hash(name)}.v{FORMAT}" for name in names]
    if scope := _read(notes[0]):
        return Project(scope, notes[0])
    if scope := _read(notes[-1]):
        # From now on it goes by its address, and another repository may take its place on disk.
        with contextlib.suppress(OSError):
            notes[-1].replace(notes[0])
        return Project(scope, notes[0])
    slug = re.sub(r"[\W_]+", "-", fold(re.split(r"[/\\]", names[0])[-1])).strip("-")
    slug = slug[:48].rstrip("-") or "repository"
    return Project(f"project:{slug}-{_hash(names[0])[:8]}", notes[0])


def _git_folder(root: Path) -> Path | None:
    """The folder that a checkout shares with its other worktrees."""
    git = root / ".git"
    if git.is_file():
        git = root / _read(git).removeprefix("gitdir:").strip()
    return (git / _read(git / "commondir")).resolve() if git.is_dir() else None


def _names(git: Path) -> list[str]:
    """Its address if it has one, and then the place of the first of its local clones."""
    for _ in range(_MOST_CLONES):
        remotes = dict(_REMOTE.findall(_read(git / "config")))
        url = (remotes.get("origin") or next(iter(remotes.values()), "")).strip()
        if not url or _ADDRESS.fullmatch(url):
            break
        source = git.parent / url.removeprefix("file://").replace("\\\\", "\\")
        git = _git_folder(source) or source.resolve()
    place = str(git.parent if git.name == ".git" else git).removesuffix(".git")
    if not (address := _ADDRESS.fullmatch(url)):
        return [place]
    path = address[3].strip("/").removesuffix(".git")
    return [f"{address[1] or address[2]}/{path}".lower(), place]


def _read(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes()).strip() if file.is_file() else ""
    except OSError:
        return ""


def _hash(name: str) -> str:
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:32]
