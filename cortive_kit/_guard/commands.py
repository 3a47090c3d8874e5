"""Follows a shell line or a program's source, and gives the paths that it would use."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from . import own_commands, programs
from .paths import MAX_PATH, UNKNOWN, Target, existing, expand, is_pattern, matches, with_home
from .places import Reach, repository
from .shell import Command, Kind, Piece, Word, parse

_MAX_FOLDERS, _MOST_AHEAD = 4, 50
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.S)
_WRAPPER_OPTION = re.compile(r"-.*|[\d.]+[smhd]?|\{\}")
# A path inside a word: --file=PATH, if=PATH, @PATH, -oPATH, UNIX-CONNECT:PATH, HEAD~2:PATH.
_LEAD_IN = re.compile(r"[-\w]*=@?|@|-[A-Za-z](?=[/~])|[-\w~^@{}]*:(?!//)")
_LITERAL = re.compile(
    r'"""(.*?)"""|\'\'\'(.*?)\'\'\'|"((?:[^"\\\n]|\\.)*)"?|\'((?:[^\'\\\n]|\\.)*)\'?|`([^`]*)`'
    r"|(?:^|\s)(?:#|//)[^\n]*",
    re.S,
)
_JOINS = re.compile(r"[\s)]*[/,+]\s*[rf]?")
_RUNS_COMMANDS = re.compile(r"subprocess|system|popen|spawn|exec|terminal|shell", re.I)
_WALKS = re.compile(r"\b(?:walk|rglob|copytree|make_archive|tarfile|rmtree|recursive)\b")


class _Value(NamedTuple):
    """A word after expansion. `pattern` is empty unless the shell would glob it."""

    text: str
    pattern: str = ""


@dataclass
class _Pipeline:
    """The programs that are piped together, each with its arguments, and all that they use."""

    runs: list[tuple[str, list[str]]] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)


class Shell:
    """The state of a shell as a line runs: its variables, and the folders that it may be in."""

    def __init__(self, cwd: str, depth: int = 0) -> None:
        self._folders = self._previous = [cwd]
        self._variables: dict[str, str] = {}
        self._loops: dict[str, str] = {}  # a pattern for all the values of a loop's variable
        self._depth = depth

    def run(self, line: str) -> Iterator[Target]:
        return self._run_all(parse(line, self._depth), captured=False)

    def _inner(self) -> Shell:
        shell = Shell("", self._depth + 1)
        shell._folders, shell._variables = self._folders, self._variables
        shell._loops = self._loops
        return shell

    def _run_all(self, commands: Sequence[Command], *, captured: bool) -> Iterator[Target]:
        outer, pipeline = [], _Pipeline()
        for at, command in enumerate(commands):
            piped = command.end in ("|", "|&") and at + 1 < len(commands)
            words = [self._value(word).text for word in commands[at + 1].words] if piped else []
            reader = [_name(word) for word in words[:3]]
            is_unshown = command.is_silenced and not self._names_again(command, commands[at + 1 :])
            for target in self._run_one(command, reader, captured, pipeline):
                pipeline.targets.append(target)
                yield target._replace(is_unshown=True) if is_unshown else target
            if not piped:
                if programs.dumps(pipeline.runs, not (captured or command.is_redirected)):
                    yield from (each._replace(is_dumped=True) for each in pipeline.targets)
                pipeline = _Pipeline()
            if command.end == "(":
                outer.append(self._folders)
            elif command.end == ")" and outer:
                self._folders = outer.pop()

    def _names_again(self, command: Command, later: Sequence[Command]) -> bool:
        """Whether the line goes on to use the file that a command's output went into."""
        names = {_name(self._value(word).text) for word in command.files} - {"1", "null"}
        words = (word for each in later[:_MOST_AHEAD] for word in (*each.words, *each.files))
        return any(_name(self._value(word).text) in names for word in words)

    def _run_one(
        self, command: Command, reader: list[str], captured: bool, pipeline: _Pipeline
    ) -> Iterator[Target]:
        """`reader` holds the first words of the command that this one is piped to."""
        for word in (*command.words, *command.files, *command.inputs):
            for piece in word:
                if piece.inner:
                    yield from self._inner()._run_all(piece.inner, captured=True)
        for word in command.files:
            yield from self._targets(self._value(word), Reach.FILE)
        assigned, values = self._assign(command.words)
        for value in assigned:
            yield Target("", "", text=value.text)
            yield from self._targets(value, Reach.FILE)
        if not values:
            return
        first, *arguments = values
        program, words = _name(first.text), [value.text for value in arguments]
        pipeline.runs.append((program, words))
        if os.path.dirname(first.text):
            yield from self._targets(first, Reach.FILE)
        inputs = [self._value(word).text for word in command.inputs]
        # A runner such as `uv run` or `find -exec` names the real program among its arguments.
        names = [program] if program in programs.PRINTERS else [program, *map(_name, words[:12])]
        if (
            at := next((n for n, name in enumerate(names) if programs.runs_scripts(name)), -1)
        ) >= 0:
            yield from self._scripts(names[at], [*words[at:], *inputs])
        is_fed = any(self._value(word).text == "xargs" for word in command.words[:2])
        yield from own_commands.runs([program, *words], self._variables, is_fed)
        if reader:
            printed = [" ".join(words)] if program in programs.PRINTERS else inputs
            yield from self._scripts(reader[0], printed)
        feeds = captured or bool({"xargs", "read", "cpio", "parallel"} & set(reader))
        yield from self._arguments(program, arguments, feeds)
        # A search pattern or a commit's message is never written into a file.
        used = [words[at] for at, _ in programs.uses(program, words, True) if at is not None]
        yield Target("", "", text=" ".join([*inputs, *used]), is_in_shell=True)
        if program in ("cd", "pushd", "popd"):
            self._change_folder(program, arguments)
        elif program == "for" and words[1:2] == ["in"]:
            choices = ",".join(v.pattern or glob.escape(v.text) for v in arguments[2:])
            self._loops[words[0]] = (f"{{{choices}}}" if words[3:] else choices)[: MAX_PATH + 1]

    def _assign(self, words: Sequence[Word]) -> tuple[list[_Value], list[_Value]]:
        """Note the assignments. It gives their values, and the command without its wrappers."""
        assigned, wrapped, value = [], False, _Value("")
        for at, word in enumerate(words):
            names_user, value = value.text in ("-u", "-g"), self._value(word)
            if assignment := _ASSIGNMENT.fullmatch(value.text):
                self._variables[assignment[1]] = with_home(assignment[2])[: MAX_PATH + 1]
                self._loops.pop(assignment[1], None)
                assigned.append(value)
            elif _name(value.text) in (*programs.WRAPPERS, "export", "local", "declare"):
                wrapped = True
            elif not (wrapped and (names_user or _WRAPPER_OPTION.fullmatch(value.text))):
                return assigned, [self._value(word) for word in words[at:]]
        return assigned, []

    def _arguments(self, program: str, values: list[_Value], feeds: bool) -> Iterator[Target]:
        words = [value.text for value in values]
        shell, moved_at = self._inner(), 0
        if "-C" in words[:-1] and program in ("git", "tar", "make"):
            moved_at = words.index("-C") + 1
            shell._change_folder("cd", [values[moved_at]])
        for at, reach in programs.uses(program, words, feeds):
            value = _Value(".") if at is None else values[at]
            yield from (shell if (at or 0) > moved_at else self)._targets(value, reach)
            if at and "/" in words[at - 1] and "/" in value.text[1:]:
                # The quotes around "Application Support" are easily forgotten.
                yield from self._targets(_Value(f"{words[at - 1]} {value.text}"), Reach.FILE)
        for pattern in programs.sought_names(program, words, feeds):
            yield from self._targets(_Value("", pattern), Reach.FILE)
        if below := programs.indirect_reach(program, words):
            yield from shell._indirect(values[moved_at + 1 if moved_at else 0 :], below, program)
        if not programs.is_known(program):
            for value in (_Value("."), *values):
                for target in shell._targets(value, Reach.TEXT_BELOW):
                    yield target._replace(is_guessed=True)

    def _indirect(self, values: list[_Value], reach: Reach, program: str) -> Iterator[Target]:
        named = (target for value in values for target in self._targets(value, reach))
        tops = (repository(folder) if program == "git" else folder for folder in self._folders)
        for target in [*filter(existing, named)] or (Target(top, top, reach) for top in tops):
            yield target._replace(is_indirect=True)

    def _scripts(self, program: str, texts: list[str]) -> Iterator[Target]:
        if program in programs.SHELLS:
            for text in [" ".join(texts)] if program == "eval" else texts:
                yield from self._inner().run(text)
        elif programs.is_interpreter(program):
            for text in texts:
                for folder in self._folders:
                    yield from source_targets(text, folder, self._depth + 1)
                if program.startswith(("sqlite", "duckdb")):
                    for path in re.findall(r"^\.(?:open|restore)\s+(.+)", text, re.M):
                        yield from self._targets(_Value(with_home(path)), Reach.FILE)

    def _targets(self, value: _Value, reach: Reach) -> Iterator[Target]:
        for folder in self._folders:
            for path, wild in ((value.text, False), (value.pattern, True)):
                yield Target(path, folder, reach, wild)
                if lead_in := _LEAD_IN.match(path):
                    yield Target(with_home(path[lead_in.end() :]), folder, reach, wild)
                elif ":/" in path and os.path.isabs(path):  # a mount: PATH:/inside
                    yield Target(path.partition(":/")[0], folder, Reach.ALL_BELOW, wild)

    def _change_folder(self, program: str, arguments: list[_Value]) -> None:
        operands = [value for value in arguments if value.text == "-" or value.text[:1] != "-"]
        goal = operands[0] if operands else _Value(with_home("~"))
        if program == "popd" or goal.text == "-":
            self._folders, self._previous = self._previous, self._folders
            return
        if UNKNOWN in goal.text:
            return
        folders = [os.path.normpath(os.path.join(f, goal.text)) for f in self._folders]
        if goal.pattern:
            folders = matches(os.path.join(glob.escape(self._folders[0]), goal.pattern)) or folders
        if not os.path.isdir(folders[0]):
            # Either the line creates it first, or `cd` fails and the rest runs where it was.
            folders = folders[:1] + self._folders
        self._previous = self._folders
        self._folders = [f for f in folders if len(f) <= MAX_PATH][:_MAX_FOLDERS] or self._folders

    def _value(self, word: Word) -> _Value:
        texts = [
            (self._loops[piece.text], False)
            if piece.kind is Kind.VARIABLE and piece.text in self._loops
            else (self._text(piece), piece.quoted)
            for piece in word
        ]
        if texts and not word[0].quoted and texts[0][0].startswith("~"):
            user, slash, rest = texts[0][0].partition("/")
            texts[:1] = [(with_home(user), True), (slash + rest, False)]
        text = "".join(text for text, _ in texts)
        if not any(is_pattern(text) for text, quoted in texts if not quoted):
            return _Value(text)
        return _Value(text, "".join(glob.escape(t) if quoted else t for t, quoted in texts))

    def _text(self, piece: Piece) -> str:
        if piece.kind is Kind.TEXT:
            return piece.text
        if piece.kind is Kind.OUTPUT:
            words = [self._value(word).text for word in piece.inner[0].words[:3]]
            if words == ["pwd"]:
                return self._folders[0]
            return words[1] if len(words) == 2 and words[0] in ("echo", "realpath") else UNKNOWN
        name, _, default = piece.text.replace(":-", "-", 1).partition("-")
        if not name.isidentifier():
            return UNKNOWN
        if name == "PWD":
            return self._folders[0]
        return self._variables.get(name) or os.environ.get(name) or expand(default) or UNKNOWN


def source_targets(source: str, cwd: str, depth: int = 0) -> Iterator[Target]:
    """The paths in a program of any language: its strings, alone and joined to their neighbours."""
    reach = Reach.ALL_BELOW if _WALKS.search(source) else Reach.FILE
    runs_commands, globs = _RUNS_COMMANDS.search(source), "glob" in source
    folders, joined, end = [cwd], "", 0
    if runs_commands and "cortive" in source:
        listed = [each[each.lastindex] for each in _LITERAL.finditer(source) if each.lastindex]
        yield from own_commands.named_among(listed)
    for literal in _LITERAL.finditer(source):
        if not literal.lastindex:
            continue
        text, gap = literal[literal.lastindex], source[end : literal.start()]
        path = re.sub(r"\$?\{[^{}]*\}", UNKNOWN, expand(text.replace("\\\\", "\\")))
        if joined and len(joined) < MAX_PATH and _JOINS.fullmatch(gap):
            joined = joined + path if "+" in gap else f"{joined}/{path}"
        elif re.search(r"[\w)\]]\s*[/,+]\s*[rf]?$", gap[-20:]):
            joined = f"{with_home('~') if 'home' in gap[-30:].lower() else UNKNOWN}/{path}"
        else:
            joined = path
        end = literal.end()
        for folder in folders:
            for candidate in (path, joined):
                yield Target(candidate, folder, reach)
                if globs and is_pattern(candidate):
                    yield Target(candidate, folder, reach, wild=True)
        if "chdir" in gap and UNKNOWN not in path:
            folders = [cwd, os.path.join(cwd, path)]
        if runs_commands and " " in text:
            yield from Shell(folders[-1], depth + 1).run(re.sub(r"\\(['\"\\])", r"\1", text))


def _name(program: str) -> str:
    return os.path.basename(program).lower().removesuffix(".exe")
