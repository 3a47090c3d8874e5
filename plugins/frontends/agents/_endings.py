"""Foresees the shell lines whose output would get past the hook that masks it.

Without its mod, Claude Code lets no hook replace the output of a line that fails. Codex and Copilot
do not for one that is still running when they stop waiting.
"""

from __future__ import annotations

import glob
import os
import re
import shlex
from itertools import groupby

ADVICE = (
    "Refused: this line reads a secret or private text, and may then fail or go on running, in "
    "which case its output cannot be masked. Read the files in a quick command of their own, and "
    "end it with `|| true`."
)
_READERS = frozenset({"cat", "head", "tail", "nl", "sed", "grep", "rg", "ls", "wc", "sort", "cut"})
_SURE = _READERS | {"true", "echo", "printf", "cd", "git", "find", "tar", "diff", "tr", "jq"}
_FAILS_ON_A_DIFFERENCE = frozenset({"diff", "--exit-code", "--no-index"})
_FILE_NAME = re.compile(r"[^-$\\][^$\\|]*\.\w{1,8}")


def may_get_past(client: str | None, line: object, cwd: str) -> bool:
    if client not in ("claude-code", "codex", "copilot", "vscode") or not (
        commands := _commands(str(line))
    ):
        return False
    while commands[1:] and commands[0][0] == "cd":
        cwd = os.path.join(cwd, os.path.expanduser(commands.pop(0)[-1]))
    program, *words = commands[-1]
    if client == "claude-code" and program == "true":
        return False
    if any(each not in _SURE for each, *_ in commands[1:]) or (program == "tail" and "-f" in words):
        return True
    if client != "claude-code":
        return False
    operands = [word for word in words if not word.startswith("-")]
    files = filter(_FILE_NAME.fullmatch, operands[program in ("sed", "grep", "rg") :])
    is_missing = not all(glob.glob(os.path.expanduser(file), root_dir=cwd) for file in files)
    compares = _FAILS_ON_A_DIFFERENCE.intersection([program, *({*words} - {*operands})])
    return bool(compares) or (program in _READERS and is_missing)


def _commands(line: str) -> list[list[str]]:
    """The last command of each pipeline, which decides how that ends."""
    lexer = shlex.shlex(line.partition("<<")[0].replace("\n", ";"), None, True, ";&|")
    lexer.whitespace_split = True
    try:
        words = [word for word in lexer if word != "&"]
    except ValueError:
        return []
    found: list[list[str]] = []
    for is_between, pipeline in groupby(words, (";", "&&", "||").__contains__):
        if not is_between:
            stages = [[*stage] for is_pipe, stage in groupby(pipeline, "|".__eq__) if not is_pipe]
            found += stages[-1:]
    return found
