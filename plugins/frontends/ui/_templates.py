"""The templates' environment. Every value is escaped, and only this module makes markup."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, tzinfo
from functools import lru_cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from cortive_kit.text import HIDDEN, highlighter, inert

from .._terminal import counted
from ._site import ANY_AGENT
from ._visit import link

_HIDDEN = Markup('<span class="hidden" title="A password or key is hidden here">hidden</span>')
_highlighter: Callable[[str], Callable[[str], Iterator[re.Match[str]]]] = lru_cache(8)(highlighter)


def environment(zone: tzinfo | None) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        finalize=_inert,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"link": link, "ANY_AGENT": ANY_AGENT}
    templates.filters |= {
        "counted": counted,
        "thousands": "{:,}".format,
        "exact": partial(quote, safe="", errors="surrogateescape"),
        "marked": _marked,
        "with_code": _with_code,
        "short_path": _short_path,
        "place": _place,
        "when": partial(_when, zone),
    }
    return templates


def _inert(value: object) -> object:
    """Marks that reverse the direction of text could disguise a file's name."""
    return inert(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _marked(text: str, query: str = "") -> Markup:
    """Saved text, with the query's words marked and a badge for each secret."""
    text, done = inert(text), 0
    pieces = []
    for found in _highlighter(query)(text):
        shown = _HIDDEN if found[0] == HIDDEN else Markup("<mark>{}</mark>").format(found[0])
        pieces += [escape(text[done : found.start()]), shown]
        done = found.end()
    return Markup().join([*pieces, text[done:]])


def _with_code(message: str) -> Markup:
    """One of the kit's messages, which set commands between backticks or at their end."""
    message = re.sub(r"(?<=: )cortive-kit [^`,]+$", r"`\g<0>`", inert(message))
    pieces = enumerate(re.split(r"`([^`]+)`", message))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(piece) if at % 2 else piece for at, piece in pieces)


def _short_path(path: str) -> str:
    home = os.path.join(os.path.expanduser("~"), "")
    return os.path.join("~", path.removeprefix(home)) if path.startswith(home) else path


def _place(found: Mapping[str, Any]) -> str:
    """The file with its folder, or else the address, and the page or line."""
    path = os.sep.join((found.get("path") or "").split(os.sep)[-2:])
    page, line = found.get("page"), found.get("line")
    where = f"page {page}" if page else f"line {line}" if line else ""
    return ", ".join(filter(None, [path or found.get("url", "")[:80], where]))


def _when(zone: tzinfo | None, time: str) -> str:
    """A moment in the user's time zone, in fewer words the nearer it is."""
    try:
        moment = datetime.fromisoformat(time).astimezone(zone)
    except (ValueError, OverflowError, OSError):
        return time
    today = datetime.now(zone).date()
    if day := {0: "today", 1: "yesterday"}.get((today - moment.date()).days):
        return f"{day}, {moment:%H:%M}"
    return f"{moment.day} {moment:%b}" + (
        f", {moment:%H:%M}" if moment.year == today.year else f" {moment.year}"
    )
