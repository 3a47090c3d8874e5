"""Reads a page as browsers and SingleFile save it."""

from __future__ import annotations

import re
from datetime import date

import trafilatura

from cortive_kit import KitError
from cortive_kit.files import Document

from .. import _mime
from .._dates import parse_date
from .._markup import Markup, decode_html

_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|\n\s?url: )(https?://\S+)")
_SAVED_ON = re.compile(r"saved date: (.+)")
_HEADING = re.compile(r"<h1[\s>].{0,2000}?</h1>", re.IGNORECASE | re.DOTALL)
_PROLOGUE = re.compile(r"\A\s*<\?xml[^>]*>")


def read(data: bytes) -> Document:
    return _document(decode_html(data))


def read_archive(data: bytes) -> Document:
    archive = _mime.parse(data)
    page = next((part for part in archive.walk() if part.get_content_subtype() == "html"), None)
    if page is None:
        raise KitError("it is damaged: it holds no web page")
    return _document(
        _mime.content(page), _mime.header(page, "Content-Location"), _mime.sent(archive)
    )


def _document(html: str, address: str = "", saved: date | None = None) -> Document:
    markup = Markup(html)
    comments, meta = "\n".join(markup.comments), markup.meta
    addresses = [address, *_SAVED_FROM.findall(comments)]
    addresses += [meta.get(name, "").strip() for name in ("canonical", "og:url", "base")]
    saved_on = _SAVED_ON.search(comments)
    return Document(
        _article(html, markup.text),
        title=markup.title.strip() or meta.get("og:title") or _heading(html),
        date=saved or (parse_date(saved_on[1]) if saved_on else None),
        url=next((url for url in addresses if url.startswith(("http://", "https://"))), ""),
    )


def _article(html: str, everything: str) -> str:
    article = trafilatura.extract(_PROLOGUE.sub("", html), favor_recall=True) or ""
    # A receipt or a list of links has no article, and to keep a scrap of it would lose the rest.
    return article if 5 * len(article) > len(everything) or len(article) > 1000 else everything


def _heading(html: str) -> str:
    found = _HEADING.search(html)
    return Markup(found[0]).text if found else ""
