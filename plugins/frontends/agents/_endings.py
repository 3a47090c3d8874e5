"""Foresees the shell lines whose output would get past the hook that masks it.

Without its mod, Claude Code lets no hook replace the output of a line that fails. Codex does not
for one that is still running when it stops waiting, nor Copilot for what that one prints last.
"""

from __future__ import annotations

import glob
import os
import re
import shlex
from itertools import groupby, islice

_PROBLEM = (
    "Refused: this line can read a secret or private text, and may then fail or go on running, in "
    "which case its output cannot be masked."
)
_INTO_A_FILE = "the command with `> FILE 2>&1`, and read FILE in a call of its own."
_WAYS_OUT = {
    "claude-code": "End it with `|| true`.",
    "codex": f"Run one command, and end it with `2>&1 | tail -n 200`. Or end {_INTO_A_FILE}",
    "copilot": f"End {_INTO_A_FILE}",
    "vscode": f"End {_INTO_A_FILE}",
}
_READERS = frozenset({"cat", "head", "tail", "nl", "sed", "grep", "rg", "ls", "wc", "sort", "cut"})
_SURE = _READERS | {"true", "echo", "printf", "cd", "git", "find", "tar", "diff", "tr", "jq"}
_QUICK = _SURE | {"cp", "mv", "rm", "ln", "mkdir", "touch", "chmod", "stat", "file", "tee", "pwd"}
_QUICK |= {"awk", "uniq", "tree", "du", "test", "cortive-kit"}
# `tail` prints only once the program has ended.
_HELD_BACK = re.compile(r"(?:cd [^;&|\n]+&&)?[^;&|\n]+ 2>&1 *\| *tail(?: -n)?(?: ?-?\d+)?")
_MOST_FOLDERS_SEARCHED = 500
_FAILS_ON_A_DIFFERENCE = frozenset({"diff", "--exit-code", "--no-index"})
_FILE_NAME = re.compile(r"[^-$\\][^$\\|]*\.\w{1,8}")


def advice(client: str | None, line: str, cwd: str) -> str:
    """What to say if the line's output may get past, and it turns out to read something hidden."""
    if client not in _WAYS_OUT or (client == "codex" and _HELD_BACK.fullmatch(line.strip())):
        return ""
    pipelines = _pipelines(line)
    while pipelines[1:] and pipelines[0][0][0] == "cd":
        cwd = os.path.join(cwd, os.path.expanduser(pipelines.pop(0)[0][-1]))
    may_get_past = _may_fail if client == "claude-code" else _may_go_on
    is_unsure = not pipelines or may_get_past(pipelines, cwd)
    return f"{_PROBLEM} {_WAYS_OUT[client]}" if is_unsure else ""


def _may_fail(pipelines: list[list[list[str]]], cwd: str) -> bool:
    """The last command of a pipeline decides how that ends."""
    program, *words = pipelines[-1][-1]
    if program == "true":
        return False
    programs = [stages[-1][0] for stages in pipelines]
    if programs[0] not in _QUICK or not _SURE.issuperset(programs[1:]) or _follows(program, words):
        return True
    operands = [word for word in words if not word.startswith("-")]
    files = filter(_FILE_NAME.fullmatch, operands[program in ("sed", "grep", "rg") :])
    is_missing = not all(glob.glob(os.path.expanduser(file), root_dir=cwd) for file in files)
    compares = _FAILS_ON_A_DIFFERENCE.intersection([program, *({*words} - {*operands})])
    return bool(compares) or (program in _READERS and is_missing)


def _may_go_on(pipelines: list[list[list[str]]], cwd: str) -> bool:
    for program, *words in (stage for stages in pipelines for stage in stages):
        if program not in _QUICK or _follows(program, words) or re.search(r"\$\(|`", str(words)):
            return True
        is_deep = program == "grep" and any(re.match(r"-\w*[rR]|--rec", word) for word in words)
        if is_deep or program in ("rg", "find"):
            named = (os.path.join(cwd, os.path.expanduser(word)) for word in words)
            if any(map(_is_large, [*filter(os.path.isdir, named)] or [cwd])):
                return True
    return False


def _follows(program: str, words: list[str]) -> bool:
    return program == "tail" and any(re.match(r"-\w*[fF]|--follow", word) for word in words)


def _is_large(folder: str) -> bool:
    return any(islice(os.walk(folder), _MOST_FOLDERS_SEARCHED, None))


def _pipelines(line: str) -> list[list[list[str]]]:
    """The words of each command of each pipeline. Nothing, if they cannot be told."""
    plain = re.sub(r"\d?>&\d", "", line.partition("<<")[0]).replace("\n", ";")
    lexer = shlex.shlex(plain, None, True, ";&|")
    lexer.whitespace_split = True
    try:
        words = [";" if word == "&" else word for word in lexer]
    except ValueError:
        return []
    split = (
        [[*stage] for is_pipe, stage in groupby(pipeline, "|".__eq__) if not is_pipe]
        for is_between, pipeline in groupby(words, (";", "&&", "||").__contains__)
        if not is_between
    )
    return [stages for stages in split if stages]
