"""Passwords on command lines, where only the program's name tells what an option means."""

from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

from ._scan import Place, rule, scan

_OPTION = rule(r"-(?<= -)(?:[abkpPsSuUw]|-(?:user|proxy-user|auth|creds|password-stdin))")
_WITHOUT_OPTIONS = ("chpasswd", "wpa_passphrase", "net use", "sqlplus", "securestring")
_LONGEST_LINE = 600


def find(text: str) -> Iterator[Place]:
    views = scan(text)
    marks = [option.start() for option in _OPTION.finditer(text)] if " -" in text else []
    for word in _WITHOUT_OPTIONS:
        position = 0
        while (position := views.lower.find(word, position) + 1) > 0:
            marks.append(position)
    reached = 0
    for mark in sorted(marks):
        if mark >= reached:
            from ._command_lines import passwords_in_command

            reached = views.line_end(mark, _LONGEST_LINE)
            yield from passwords_in_command(views, mark, reached)


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("commands", find)
