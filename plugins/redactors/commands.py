"""Passwords on command lines and in .pgpass, where only the program tells which word is one."""

from collections.abc import Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._patterns import rule
from ._scan import Scan, findings, scan
from ._views import Place

_OPTION = rule(r"-(?<= -)(?:[aAbkNpPsSuUw]|-(?:user|proxy-user|auth|creds|password-stdin))")
# chpasswd, wpa_passphrase and sqlplus take no option. A fixed first letter makes the search fast.
_PROGRAM = rule(r"p(?:assw(?<=chpassw)|a_passphrase|lus(?<=sqlplus))")
_NET = rule(r"net use")
_PORT = rule(r":[\d*]\d{0,4}:[A-Za-z_*]")
_LONGEST_LINE = 600


def find(text: str) -> Iterator[Finding]:
    views = scan(text)
    yield from findings(text, _in_commands(views))
    reached = 0
    for port in _PORT.finditer(views.text):
        if port.start() >= reached:
            from ._positions import pgpass_password

            reached = views.line_end(port.start(), _LONGEST_LINE)
            yield from findings(text, pgpass_password(views, port.start()), "pgpass")


def _in_commands(views: Scan) -> Iterator[Place]:
    text = views.text
    marks = [match.start() for match in _OPTION.finditer(text)]
    marks += [match.start() for match in _PROGRAM.finditer(text)]
    marks += [match.start() for match in _NET.finditer(views.lower)]
    reached = 0
    for mark in sorted(marks):
        if mark >= reached:
            from ._command_lines import passwords_in_command

            reached = views.line_end(mark, _LONGEST_LINE)
            yield from passwords_in_command(views, mark, reached)


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("commands", find)
