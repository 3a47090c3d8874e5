"""Private key files: PEM, OpenSSH, PGP, PuTTY and OpenVPN, whole or cut short."""

import binascii
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

from ._patterns import rule
from ._scan import Place

_KIND = r"(?:[A-Z0-9 ]{0,30}(?:PRIVATE|SECRET) KEY(?: BLOCK)?|OpenVPN Static key V1)"
_DASHES = "[-–—]{0,5}"
_ARMOUR = rule(rf"(BEGIN|END) {_KIND} ?{_DASHES}")
# What may stand between two lines of a key: escapes, quotes, comment marks and line numbers.
_BREAK = (
    r"""(?:\\+[nr]|<br ?/?>|&\#1[03];|\d{1,6}[\t :|→]|[\s"'`,>#*|\\.]|[+b](?=[\s"'])|//\ ){0,60}+"""
)
_HEADERS = rf"(?:{_BREAK}[A-Z][\w-]{{2,20}}: [^\n\\]{{1,200}}+){{0,6}}"
_LINE = r"[A-Za-z0-9+/]{16,}+={0,2}"
_BODY = rule(
    rf"{_HEADERS}{_BREAK}(?P<first>{_LINE})(?:{_BREAK}{_LINE})*+(?:(?:\n|\\n)[A-Za-z0-9+/]{{2,15}}==?)?"
)
_PUTTY = rule(rf"Private-Lines: \d+\s+({_LINE}(?:\s+[A-Za-z0-9+/]+=*(?=\s|\Z))*+)")
_LAST_LINES = rule(r"[-–— ]{0,6}\s+=*[A-Za-z0-9+/]+(?:\n[A-Za-z0-9+/]{40,}+)++")
_ENCODED = rule(r"LS0tLS1CRUdJTi[A-Za-z0-9+/]{60,}+=*")
_LONGEST_GAP = 400
_LONGEST_KEY = 20_000


def find(text: str) -> Iterator[Place]:
    if " KEY" in text or "OpenVPN" in text:
        yield from _armoured(text)
    if "Private-Lines" in text:
        yield from (match.span(1) for match in _PUTTY.finditer(text))
    if "LS0tLS1CRUdJTi" in text:
        # A whole file in base64, as Kubernetes keeps them. Certificates start the same way.
        for match in _ENCODED.finditer(text):
            if b"PRIVATE KEY" in binascii.a2b_base64(match[0][:64]):
                yield match.span()


def _armoured(text: str) -> Iterator[Place]:
    lines = list(_ARMOUR.finditer(text))
    reached = 0
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line[1] == "END":
            if line.start() >= reached:
                yield from _without_beginning(text, reached, line.start(), line.end())
        elif body := _BODY.match(text, line.end(), following.start() if following else len(text)):
            if len(set(body["first"])) < 4 and "x" in body["first"].lower():
                continue
            end = body.end()
            if following and following[1] == "END" and _closes(text[end : following.start()]):
                end = reached = following.end()
            lead = text[max(0, line.start() - 6) : line.start()]
            dashes = len(lead.removesuffix(" ")) - len(lead.removesuffix(" ").rstrip("-–—"))
            yield line.start() - (dashes + lead.endswith(" ") if dashes else 0), end
        reached = max(reached, line.end())


def _closes(gap: str) -> bool:
    """Whether the END line belongs to this key, though a line of it may be short or damaged."""
    return "\f" not in gap and len(gap) < _LONGEST_KEY and gap.count(" ") < _LONGEST_GAP


def _without_beginning(text: str, floor: int, start: int, end: int) -> Iterator[Place]:
    backwards = text[max(floor, start - _LONGEST_KEY) : start][::-1]
    if body := _LAST_LINES.match(backwards):
        yield start - body.end(), end


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("private_keys", find, evidence="shape")
