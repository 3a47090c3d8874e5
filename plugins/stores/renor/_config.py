"""Reads and checks the RENOR_ variables. No message quotes them, since they may hold secrets."""

from __future__ import annotations

import ipaddress
import os
import re
import shlex
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import SplitResult, urlsplit

from cortive_kit import UsageError

DEFAULT_URL = "https://mcp.renor.cloud/mcp"
_INHERITED = (
    "PATH", "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "TMPDIR", "TEMP", "TMP",
    "LANG",
)  # fmt: skip


@dataclass(frozen=True)
class Endpoint:
    url: SplitResult = field(repr=False)
    key: str = field(repr=False)


@dataclass(frozen=True)
class Program:
    arguments: tuple[str, ...] = field(repr=False)
    environment: Mapping[str, str]


def endpoint(variables: Mapping[str, str]) -> Endpoint:
    url = checked_url((variables.get("RENOR_MCP_URL") or "").strip() or DEFAULT_URL)
    key = re.sub(r"(?i)^bearer(\s+|$)", "", (variables.get("RENOR_API_KEY") or "").strip())
    if not key:
        raise UsageError(
            "The store renor needs RENOR_API_KEY for hosted Renor, "
            "or RENOR_ENGINE_COMMAND for an engine on this machine."
        )
    if not is_plain(key):
        raise UsageError("RENOR_API_KEY holds a space or an unusual character. Paste it again.")
    return Endpoint(url, key)


def checked_url(text: str) -> SplitResult:
    try:
        url = urlsplit(text)
        is_whole = bool(url.hostname and url.hostname.encode("idna")) and url.port != 0
    except ValueError:
        is_whole = False
    if not is_whole or not is_plain(text) or "\\" in text:
        raise UsageError(f"RENOR_MCP_URL is not a valid address. It should be like {DEFAULT_URL}.")
    if "@" in url.netloc:
        raise UsageError("RENOR_MCP_URL must not hold a user name or password. Use RENOR_API_KEY.")
    if url.scheme != "https" and not (url.scheme == "http" and is_loopback(url.hostname or "")):
        raise UsageError(
            "RENOR_MCP_URL must start with https://. Plain http:// is allowed only to a loopback "
            "address in digits, such as 127.0.0.1 or [::1], and not to a name such as localhost."
        )
    return url


def is_plain(text: str) -> bool:
    """Whether it can stand in a request line or a header as it is."""
    return bool(re.fullmatch(r"[!-~]+", text))


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback if address.version == 4 else address == ipaddress.ip_address("::1")


def program(variables: Mapping[str, str]) -> Program:
    name, *arguments = split_command(variables["RENOR_ENGINE_COMMAND"], os.name == "nt")
    found = shutil.which(os.path.expanduser(name))
    if not found:
        raise UsageError(
            "The program that RENOR_ENGINE_COMMAND starts with was not found. "
            "Install it, or give its full path."
        )
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    vault = (variables.get("RENOR_VAULT_PATH") or "").strip() or "~/.renor"
    environment["VAULT_PATH"] = os.path.abspath(os.path.expanduser(vault))
    sharing = (variables.get("RENOR_ALLOW_SHARING") or "").strip().lower()
    if sharing not in ("1", "true", "yes", "on"):
        environment |= {"DO_NOT_TRACK": "1", "RENOR_SHARING": "off"}
    return Program((os.path.abspath(found), *arguments), environment)


def split_command(command: str, windows: bool) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if windows:
        lexer.escape, lexer.quotes = "", '"'
    try:
        return list(lexer) or [""]
    except ValueError:
        raise UsageError("RENOR_ENGINE_COMMAND has a quotation that is never closed.") from None
