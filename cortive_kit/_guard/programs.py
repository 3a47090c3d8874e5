"""What well-known programs do with their arguments: which are text, and which are read in depth."""

from __future__ import annotations

import glob
import itertools
import os
import re
from collections.abc import Iterator, Sequence

from .places import Reach

SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ksh", "fish", "eval", "su", "watch", "pwsh"})
PRINTERS = frozenset({"echo", "printf", "say", "logger"})
# These run the words after them as a command.
WRAPPERS = frozenset(
    {"sudo", "doas", "env", "nice", "nohup", "time", "timeout", "command", "builtin", "exec"}
    | {"xargs", "stdbuf", "if", "then", "else", "elif", "while", "until", "do", "!", "{"}
)
_INTERPRETER = re.compile(
    r"(python|pypy|node|deno|bun|ruby|perl|php|lua|osascript|sqlite|duckdb|[gm]?awk)[\d.]*"
)
_LISTERS = frozenset({"ls", "dir", "du", "tree", "find", "fd"})
_GREPS = frozenset({"grep", "egrep", "fgrep", "zgrep"})
_SEARCHERS = frozenset({"rg", "ag", "ack"})
_COPIERS = frozenset({"cp", "scp", "rsync", "mv", "ditto", "rclone", "robocopy", "ln"})
_ARCHIVERS = frozenset({"tar", "gtar", "bsdtar", "zip", "7z", "7za", "rar", "cpio", "pax"})
_DUMPERS, _ENCODERS = {"xxd", "od", "hexdump", "hd"}, {"base64", "base32", "basenc"}
_VIEWERS = frozenset({"cat", "head", "tail", "less", "more", "cut", "fold", "tr", "sed", "grep"})
_RECURSIVE_ON_REQUEST = frozenset({"rm", "diff", "chmod", "chown", "gzip"})
# These print nothing of a file but as their arguments say.
_KNOWN = (
    PRINTERS | _LISTERS | _GREPS | _SEARCHERS | _COPIERS | _ARCHIVERS | _DUMPERS | _ENCODERS
    | _VIEWERS | _RECURSIVE_ON_REQUEST
    | {"git", "gh", "cortive-kit", "curl", "wget", "awk", "jq", "sort", "uniq", "wc", "nl", "tee"}
    | {"cd", "pushd", "popd", "pwd", "mkdir", "rmdir", "touch", "stat", "file", "basename", "df"}
    | {"dirname", "realpath", "readlink", "which", "type", "date", "seq", "sleep", "wait", "ps"}
    | {"kill", "whoami", "id", "uname", "true", "false", "test", "[", "[[", ":", "set", "exit"}
    | {"for", "done", "fi", "}", "read"}
)  # fmt: skip
_TEXT_OPTIONS = frozenset(
    {"--message", "--title", "--body", "--subject", "--description", "--notes", "--grep"}
    | {"--exclude", "--exclude-dir", "--ignore", "--regexp"}
)
_TEXT_OPTIONS_OF = {
    "git": {"-m", "-am", "-sm", "-S", "-G"},
    "hg": {"-m"},
    "gh": {"-t", "-b"},
    "find": {"-name", "-iname", "-path", "-ipath", "-regex"},
    **{name: {"-e", "-A", "-B", "-C", "-m", "-g", "-t"} for name in _GREPS | _SEARCHERS},
}
_GIT_LISTS = frozenset({"status", "ls-files", "ls-tree", "clean"})
_GIT_ACTS = frozenset(
    {"add", "commit", "push", "pull", "fetch", "clone", "init", "branch", "switch", "checkout"}
    | {"restore", "merge", "rebase", "reset", "cherry-pick", "tag", "remote", "config", "mv", "rm"}
    | {"rev-parse", "worktree", "log", "stash"}
)
_GIT_SHOWS_TEXT = re.compile(r"show|-(?:[pucLU]|-patch|-unified|-cc|-word-diff|-color-words).*")
_GIT_SHOWS_NAMES = re.compile(r"--(?:stat|numstat|name-|raw|summary|compact).*")


def indirect_reach(program: str, words: Sequence[str]) -> Reach | None:
    """What a program prints of all files below its operands, or without any, of its whole tree."""
    if program in _LISTERS:
        is_deep = program not in ("ls", "dir") or any(re.match("-\\w*R|--rec", w) for w in words)
        return Reach.NAMES if is_deep else None
    pairs = enumerate(itertools.pairwise(["", *words]))
    at = next((n for n, (last, w) in pairs if w[:1] != "-" and last not in ("-C", "-c")), None)
    if program != "git" or at is None:
        return None
    action, *rest = words[at:]
    options = rest if action in ("log", "stash") else []
    if action not in _GIT_ACTS | _GIT_LISTS or any(map(_GIT_SHOWS_TEXT.fullmatch, options)):
        return Reach.TEXT_BELOW
    return (
        Reach.NAMES if action in _GIT_LISTS or any(map(_GIT_SHOWS_NAMES.match, options)) else None
    )


def dumps(pipeline: Sequence[tuple[str, Sequence[str]]], is_shown: bool) -> bool:
    """Whether it prints its input as bytes. Encoding a key for another program is ordinary work."""
    for program, words in reversed(pipeline):
        encodes = program in _ENCODERS and not {"-d", "-D", "--decode"} & {*words}
        if program in _DUMPERS or (encodes and is_shown):
            return True
        is_shown = is_shown and program in _VIEWERS
    return False


def is_known(program: str) -> bool:
    return program in _KNOWN


def runs_scripts(program: str) -> bool:
    return program in SHELLS or is_interpreter(program)


def sought_names(program: str, words: Sequence[str], feeds: bool) -> Iterator[str]:
    """Patterns for the files that `find` would hand to another program."""
    if program == "find" and _reach(program, words, feeds) is Reach.ALL_BELOW:
        root = "." if words[:1] and words[0].startswith("-") else "".join(words[:1])
        for option, name in itertools.pairwise(words):
            if option in ("-name", "-iname"):
                yield os.path.join(glob.escape(root), "**", name)


def is_interpreter(program: str) -> bool:
    return bool(_INTERPRETER.fullmatch(program))


def uses(program: str, words: Sequence[str], feeds: bool) -> Iterator[tuple[int | None, Reach]]:
    """The place of each word that may be a path, with its reach. None is the current folder.

    With `feeds`, the program's output becomes the arguments of another.
    """
    if program in PRINTERS and not feeds:
        return
    places = list(_without_text(program, words))
    operands = [at for at in places if not words[at].startswith("-")]
    reach = _reach(program, words, feeds)
    shallow = {at for at in places if words[at].startswith("-") or words[at - 1 : at] == ["-C"]}
    if program in _GREPS | _SEARCHERS or (program == "git" and words[:1] == ["grep"]):
        if not any(word.startswith(("-e", "-f", "--regexp", "--file")) for word in words):
            patterns = operands[: 2 if program == "git" else 1]
            places = [at for at in places if at not in patterns]
        if not set(operands) & set(places) and reach > Reach.FILE:
            yield None, reach
    elif program in _COPIERS:
        shallow.update(operands[-1:])
    yield from ((at, min(reach, Reach.FILE) if at in shallow else reach) for at in places)


def _without_text(program: str, words: Sequence[str]) -> Iterator[int]:
    options = _TEXT_OPTIONS.union(_TEXT_OPTIONS_OF.get(program, ()))
    for at, word in enumerate(words):
        if word.partition("=")[0] not in options and (at == 0 or words[at - 1] not in options):
            yield at


def _reach(program: str, words: Sequence[str], feeds: bool) -> Reach:
    letters = "".join(word for word in words if re.fullmatch(r"-[A-Za-z]+", word))
    recursive = "r" in letters.lower() or any("recurs" in w for w in words if w[:2] == "--")
    if program in _LISTERS:
        acts = feeds or any(word.startswith(("-exec", "--exec", "-delete")) for word in words)
        return Reach.ALL_BELOW if acts and program != "ls" else Reach.NAMES
    if program in _SEARCHERS:
        binary = "a" in letters or "uuu" in letters or {"--text", "--binary"} & set(words)
        return Reach.ALL_BELOW if binary else Reach.TEXT_BELOW
    if program in _GREPS and recursive:
        return Reach.TEXT_BELOW if "I" in letters else Reach.ALL_BELOW
    if program in _COPIERS | _ARCHIVERS or (program in _RECURSIVE_ON_REQUEST and recursive):
        return Reach.ALL_BELOW
    return Reach.FILE
