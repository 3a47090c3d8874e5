"""Reads `.gitignore` and `.cortiveignore` as Git does. The rules are those of gitignore(5)."""

from __future__ import annotations

import functools
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from cortive_kit import Ignorer, KitError, hookimpl
from cortive_kit.files import decode

_GIT, _OWN = ".gitignore", ".cortiveignore"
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


class _InForce(NamedTuple):
    """The ignore files that hold in one folder, nearest first. The kit's own outrank Git's."""

    own: tuple[_File, ...] = ()
    git: tuple[_File, ...] = ()

    def entering(self, folder: str, warn: Callable[[str], None]) -> _InForce:
        """Those that hold in a folder directly inside. A repository starts afresh."""
        git = _read(folder, _OF_THE_CLONE, warn) if _is_repository(folder) else self.git
        return _InForce(_read(folder, _OWN, warn) + self.own, _read(folder, _GIT, warn) + git)


@hookimpl
def cortive_ignorers() -> Iterator[Ignorer]:
    yield Ignorer("git", _rules, files=(_GIT, _OWN))


def _rules(top: str, warn: Callable[[str], None]) -> Callable[[str, bool], str]:
    top = top.rstrip(os.sep)

    @functools.cache
    def in_force(folder: str) -> _InForce:
        outer = _above(top, warn) if folder == top else in_force(folder.rpartition(os.sep)[0])
        return outer.entering(folder or os.sep, warn)

    def reason(path: str, is_folder: bool) -> str:
        own, git = in_force(path.rpartition(os.sep)[0])
        return _reason(own + git, path, is_folder) if own or git else ""

    return reason


def _above(top: str, warn: Callable[[str], None]) -> _InForce:
    """The ignore files above an added folder, less those that adding it overrules."""
    above, files = [*map(str, Path(top).parents)][::-1], _InForce()
    in_repository = False
    for folder, inner in zip(above, [*above[1:], top], strict=False):
        in_repository = in_repository or _is_repository(folder)
        own, git = files.entering(folder, warn)
        own = () if _reason(own, inner, True) else own
        git = () if not in_repository or _reason(own + git, inner, True) else git
        files = _InForce(own, git)
    return files


def _reason(files: tuple[_File, ...], path: str, is_folder: bool) -> str:
    for file in files:
        inside = _as_git_sees(path[len(file.folder) :].replace(os.sep, "/").lstrip("/"))
        name = inside.rpartition("/")[2]
        for expression, is_name, only_folders, ignores in file.rules:
            subject = name if is_name else inside
            if (is_folder or not only_folders) and expression.fullmatch(subject):
                return f"{file.path} names it" if ignores else ""
    return ""


def _is_repository(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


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
        else unicodedata.normalize("NFC", text).encode(errors="surrogateescape").decode("latin-1")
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
