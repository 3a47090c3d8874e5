"""Splits a shell line into commands and words. It accepts any text, however badly formed."""

from __future__ import annotations

import codecs
import enum
import os
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from .paths import TooComplexError

MAX_DEPTH = 24

# On Windows a backslash separates folders.
_ESCAPE = "" if os.name == "nt" else "\\"
_PLAIN = re.compile(rf"[^ \t\r\n;&|()<>'\"`${re.escape(_ESCAPE)}]+")
_QUOTED = re.compile(rf"[^\"`${re.escape(_ESCAPE)}]+")
_BLANK = re.compile(r"(?:[ \t\r]|\\\r?\n)+|#[^\n]*")
_REDIRECTION = re.compile(r"(?:\d{1,2}|&)?(<<<|<<-?|<>|>>|>\||[<>]&?)(?!\()")
_SEPARATOR = re.compile(r"&&|\|\||\|&?|[;&\n()]")
_NAME = re.compile(r"\$(?:env:)?([A-Za-z_]\w*|[\d@*#?$!-])|\$\{([^{}]*)\}")
_ANSI = re.compile(r"\$'((?:[^'\\]|\\.)*)'?", re.S)


class Kind(enum.Enum):
    TEXT = enum.auto()
    VARIABLE = enum.auto()
    OUTPUT = enum.auto()  # of the commands in `inner`


class Piece(NamedTuple):
    kind: Kind
    text: str
    quoted: bool
    inner: tuple[Command, ...] = ()


Word = list[Piece]


@dataclass
class Command:
    """One simple command. `end` is the operator after it, which may be a bracket."""

    words: list[Word] = field(default_factory=list)
    files: list[Word] = field(default_factory=list)
    inputs: list[Word] = field(default_factory=list)  # here-documents and here-strings
    end: str = ""
    is_redirected: bool = False  # its standard output goes to a file
    is_silenced: bool = False  # and so do its errors


def parse(line: str, depth: int = 0) -> tuple[Command, ...]:
    return _Parser(line, depth).commands(closer="")


class _Parser:
    def __init__(self, text: str, depth: int) -> None:
        self.text, self.at, self.depth = text, 0, depth
        self.awaited: list[tuple[Command, Word]] = []

    def commands(self, closer: str) -> tuple[Command, ...]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise TooComplexError(f"a command that is nested more than {MAX_DEPTH} deep")
        found, brackets = [Command()], 0
        while self.at < len(self.text):
            if self._take(_BLANK):
                continue
            if redirection := self._take(_REDIRECTION):
                self._redirect(found[-1], redirection[1])
                _note_output(found[-1], redirection[0])
            elif separator := self._take(_SEPARATOR):
                brackets += {"(": 1, ")": -1}.get(separator[0], 0)
                if separator[0] == closer and brackets < 0:
                    break
                found[-1].end = separator[0]
                found.append(Command())
                if separator[0] == "\n":
                    self._read_documents()
            else:
                found[-1].words.append(self._word())
        self.depth -= 1
        return tuple(found)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def _until(self, closer: str) -> str:
        """The text up to the closer, or to the end if there is none."""
        end = self.text.find(closer, self.at)
        end = len(self.text) if end < 0 else end
        text, self.at = self.text[self.at : end], end + 1
        return text

    def _redirect(self, command: Command, operator: str) -> None:
        self._take(_BLANK)
        word = self._word()
        if operator == "<<<":
            command.inputs.append(word)
        elif operator.startswith("<<"):
            self.awaited.append((command, word))
        else:
            command.files.append(word)

    def _read_documents(self) -> None:
        for command, word in self.awaited:
            last, lines = "".join(piece.text for piece in word), []
            while self.at < len(self.text) and (line := self._until("\n")).strip() != last:
                lines.append(line)
            body = "\n".join(lines)
            if any(piece.quoted for piece in word):
                command.inputs.append([Piece(Kind.TEXT, body, True)])
            else:
                command.inputs.append(_Parser(body, self.depth)._quoted(closer=""))
        self.awaited.clear()

    def _word(self) -> Word:
        word: Word = []
        while self.at < len(self.text):
            sign = self.text[self.at]
            if plain := self._take(_PLAIN):
                word.append(Piece(Kind.TEXT, plain[0], False))
            elif ansi := self._take(_ANSI):
                word.append(Piece(Kind.TEXT, _unescaped(ansi[1]), True))
            elif sign == "'":
                self.at += 1
                word.append(Piece(Kind.TEXT, self._until("'"), True))
            elif sign == '"':
                self.at += 1
                word += self._quoted(closer='"')
            elif sign in "$`\\" or self.text.startswith(("<(", ">("), self.at):
                word.append(self._special(quoted=False))
            else:
                break
        return word

    def _quoted(self, closer: str) -> Word:
        word = [Piece(Kind.TEXT, "", True)]
        while self.at < len(self.text):
            if text := self._take(_QUOTED):
                word.append(Piece(Kind.TEXT, text[0], True))
            elif self.text[self.at] == closer:
                self.at += 1
                break
            else:
                word.append(self._special(quoted=True))
        return word

    def _special(self, *, quoted: bool) -> Piece:
        """An escape, a variable or a substitution. A sign that starts none stands for itself."""
        if name := self._take(_NAME):
            return Piece(Kind.VARIABLE, name[1] or name[2], quoted)
        sign, following = self.text[self.at], self.text[self.at + 1 : self.at + 2]
        self.at += 1
        if sign == "`":
            return Piece(Kind.OUTPUT, "", quoted, parse(self._until("`"), self.depth))
        if sign == "\\" and (not quoted or following in '"`$\\\n'):
            self.at += 1
            return Piece(Kind.TEXT, following.strip("\n"), True)
        if following == "(" and sign in "$<>":
            self.at += 1
            return Piece(Kind.OUTPUT, "", quoted, self.commands(closer=")"))
        return Piece(Kind.TEXT, sign, True)


def _note_output(command: Command, operator: str) -> None:
    if ">" not in operator:
        return
    goal = "".join(piece.text for piece in command.files[-1])
    is_file = not (operator.endswith("&") or re.match(r"/dev/(?!null)|/proc/|\Z", goal))
    if operator.startswith("2"):
        command.is_silenced = command.is_redirected and (is_file or goal == "1")
    elif operator.lstrip("1&") in (">", ">>", ">|", ">&"):
        command.is_redirected, command.is_silenced = is_file, is_file and operator[0] == "&"


def _unescaped(text: str) -> str:
    def decode(escape: re.Match[str]) -> str:
        return codecs.decode(escape[0], "unicode_escape")

    return re.sub(r"\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-3]?[0-7]{1,2}|[nt\\'\"])", decode, text)
