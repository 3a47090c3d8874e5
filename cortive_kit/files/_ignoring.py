"""Reads `.gitignore` and `.cortiveignore` as Git does. The rules are those of gitignore(5)."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Container
from typing import NamedTuple

from .._contract.errors import KitError
from .._corpus.library.paths import composed, folders_above
from ..text._decoding import decode

GIT, OWN = ".gitignore", ".cortiveignore"
_OF_THE_CLONE = os.path.join(".git", "info", "exclude")
# `git init` sets core.ignoreCase on these systems' usual disks.
_FLAGS = re.ASCII | re.DOTALL | (re.IGNORECASE if sys.platform in ("darwin", "win32") else 0)
_TRAILING_SPACES = re.compile(r"(\\.)| +$")
_CLASS_ITEM = r"\[:([a-z]*):\]|(\\.|[^\\])(?:-(\\.|[^\]\\]))?"
_TOKEN = re.compile(
    rf"\*+|\\.|\[[!^]?+(?:{_CLASS_ITEM})(?:(?!\])(?:{_CLASS_ITEM}))*+\]|.", re.DOTALL
)
_CLASSES = {
    "alnum": "0-9A-Za-z", "alpha": "A-Za-z", "blank": r" \t", "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9", "graph": "!-~", "lower": "a-z", "print": " -~", "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r", "upper": "A-Z", "xdigit": "0-9A-Fa-f",
}  # fmt: skip


class _Rule(NamedTuple):
    expression: re.Pattern[str]
    is_name: bool
    only_folders: bool
    ignores: bool


class _File(NamedTuple):
    """The rules of one file, last first. They hold below `folder`."""

    path: str
    folder: str
    rules: list[_Rule]


class Ignored(NamedTuple):
    """The ignore files that hold in one folder, nearest first. The kit's own outrank Git's."""

    own: tuple[_File, ...] = ()
    git: tuple[_File, ...] = ()

    def entering(self, folder: str, names: Container[str], warn: Callable[[str], None]) -> Ignored:
        """Those that hold in a folder directly inside, which has these names in it."""
        own, git = self
        if ".git" in names:
            git = _read(folder, _OF_THE_CLONE, warn)  # A repository starts afresh.
        if GIT in names:
            git = _read(folder, GIT, warn) + git
        return Ignored(_read(folder, OWN, warn) + own if OWN in names else own, git)

    def reason(self, path: str, is_folder: bool) -> str:
        """Why the file or folder is left out, or "" if it is not."""
        for file in self.own + self.git:
            inside = _as_git_sees(path[len(file.folder) :].replace(os.sep, "/").lstrip("/"))
            name = inside.rpartition("/")[2]
            for expression, is_name, only_folders, ignores in file.rules:
                if (is_folder or not only_folders) and expression.fullmatch(
                    name if is_name else inside
                ):
                    return f"{file.path} names it" if ignores else ""
        return ""


def ignored_around(top: str, warn: Callable[[str], None]) -> Ignored:
    """The ignore files above an added folder, less those that adding it overrules."""
    above, ignored = [*folders_above(top)][::-1], Ignored()
    in_repository = False
    for folder, inner in zip(above, [*above[1:], top], strict=False):
        names = {name for name in (".git", GIT, OWN) if os.path.exists(os.path.join(folder, name))}
        in_repository |= ".git" in names
        ignored = ignored.entering(folder, names if in_repository else names - {GIT}, warn)
        while ignored.reason(inner, True):
            is_own = Ignored(own=ignored.own).reason(inner, True)
            ignored = Ignored(git=ignored.git) if is_own else Ignored(own=ignored.own)
    return ignored


def _read(folder: str, name: str, warn: Callable[[str], None]) -> tuple[_File, ...]:
    if not os.path.isfile(path := os.path.join(folder, name)):
        return ()
    try:
        with open(path, "rb") as stream:
            lines = _as_git_sees(decode(stream.read())).split("\n")
    except (OSError, KitError):
        warn(f"{path} cannot be read, so what it leaves out was added.")
        return ()
    rules = [rule for line in reversed(lines) if (rule := _rule(line))]
    return (_File(path, folder, rules),) if rules else ()


def _as_git_sees(text: str) -> str:
    """One character for each byte, as that is what `?` stands for."""
    return (
        text
        if text.isascii()
        else composed(text).encode(errors="surrogateescape").decode("latin-1")
    )


def _rule(line: str) -> _Rule | None:
    line = _TRAILING_SPACES.sub(lambda found: found[1] or "", line)
    pattern = line.removeprefix("!").removesuffix("/")
    if not pattern or line.startswith("#"):
        return None
    try:
        expression = re.compile(_translated(pattern.removeprefix("/")), _FLAGS)
    except (KeyError, ValueError):
        return None  # In Git too, a broken pattern matches nothing.
    return _Rule(expression, "/" not in pattern, line.endswith("/"), line[0] != "!")


def _translated(pattern: str) -> str:
    names: list[list[str]] = [[]]
    for token in (found[0] for found in _TOKEN.finditer(pattern)):
        if token in ("/", "\\/"):
            names.append([])
        else:
            names[-1].append(token)
    expression = ""
    for number, tokens in enumerate(names, 1):
        is_last = number == len(names)
        if len(tokens) == 1 and tokens[0].startswith("**"):
            expression = expression.removesuffix("(?:.*/)?") + (".*" if is_last else "(?:.*/)?")
        else:
            expression += _name(tokens) + ("" if is_last else "/")
    return expression


def _name(tokens: list[str]) -> str:
    """Each star but the last stops at the first fit, so that no pattern takes long."""
    pieces = [""]
    for token in tokens:
        if token[0] == "*":
            pieces.append("")
        else:
            pieces[-1] += _character(token)
    between = "".join(f"(?>[^/]*?{piece})" for piece in pieces[1:-1])
    return f"{pieces[0]}{between}[^/]*{pieces[-1]}" if pieces[1:] else pieces[0]


def _character(token: str) -> str:
    if token in ("[", "\\"):
        raise ValueError
    if token[0] != "[":
        return "[^/]" if token == "?" else re.escape(token[-1])
    is_negated, items = token[1] in "!^", ""
    for name, low, high in re.findall(_CLASS_ITEM, token[1 + is_negated : -1], re.DOTALL):
        items += re.escape(low[-1]) if low else _CLASSES[name]
        items += f"-{re.escape(high[-1])}" if high and high[-1] >= low[-1] else ""
    return f"(?!/)[{'^' * is_negated}{items}]"
