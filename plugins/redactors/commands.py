"""Passwords on command lines and in .pgpass, where only the program tells which word is one."""

import re
from collections.abc import Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._patterns import load, rule
from ._scan import Place, Scan, findings, scan

_OPTION = rule(r"-(?<= -)(?:[aAbkNpPsSuUw]|-(?:user|proxy-user|auth|creds|password-stdin))")
_WITHOUT_OPTION = ("chpasswd", "wpa_passphrase", "sqlplus", "net use", "snmp")
_PORT = rule(r":[\d*]\d{0,4}:[A-Za-z_*]")
_LONGEST_LINE = 600


def find(text: str) -> Iterator[Finding]:
    views = scan(text)
    marks = [match.start() for match in _OPTION.finditer(views.text)]
    for program in filter(views.lower.__contains__, _WITHOUT_OPTION):
        marks += [match.start() for match in re.finditer(program, views.lower)]
    if marks:
        yield from findings(text, _in_commands(views, marks))
    reached = 0
    for port in _PORT.finditer(views.text):
        if port.start() >= reached:
            reached = views.line_end(port.start(), _LONGEST_LINE)
            yield from findings(
                text, load("_positions").pgpass_password(views, port.start()), "pgpass"
            )


def _in_commands(views: Scan, marks: list[int]) -> Iterator[Place]:
    reached = 0
    for mark in sorted(marks):
        if mark >= reached:
            reached = views.line_end(mark, _LONGEST_LINE)
            yield from load("_command_lines").passwords_in_command(views, mark, reached)


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("commands", find)
