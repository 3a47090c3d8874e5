"""Reads a page as browsers and SingleFile save it."""

from __future__ import annotations

import re
import unicodedata
from datetime import date

import trafilatura

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .._blocks import Block, Kind, compose
from .._dates import parse_date
from .._markup import Markup, decode_html
from ..email import _mime

_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|\n\s?url: )(https?://\S+)")
_SAVED_ON = re.compile(r"saved date: (.+)")
_PROLOGUE = re.compile(r"\A\s*<\?xml[^>]*>")
_NOT_LETTERS = re.compile(r"^\w{1,4}\. |[\W_]+")
_TELLING = 20  # So many letters in a row are not in the article by chance.
_ALWAYS_KEPT = (Kind.TABLE, Kind.FIELD, Kind.VERBATIM)


def read_file(file: SourceFile) -> Document:
    return (read_archive if file.path.suffix.lower().startswith(".mht") else read)(file.data)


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
    return compose(
        _article(html, markup.blocks),
        title=markup.title.strip() or meta.get("og:title") or _first_heading(markup.blocks),
        date=saved or (parse_date(saved_on[1]) if saved_on else None),
        url=next((url for url in addresses if url.startswith(("http://", "https://"))), ""),
    )


def _article(html: str, blocks: list[Block]) -> list[Block]:
    """The blocks that trafilatura takes for the article. Its own text would lose their shape."""
    article = trafilatura.extract(_PROLOGUE.sub("", html), favor_recall=True) or ""
    kept: list[Block] = []
    found, keeping = 0, False
    for block, in_article in zip(blocks[::-1], _are_in(article, blocks)[::-1], strict=True):
        found += len(block.text) if in_article else 0
        introduces = keeping and (block.level > 0 or block.text.endswith(":"))
        if keeping := in_article or introduces or block.kind in _ALWAYS_KEPT:
            kept.append(block)
    # A receipt or a list of links has no article, and to keep a scrap of it would lose the rest.
    is_scrap = found <= 1000 and 5 * found <= sum(len(block.text) for block in blocks)
    return blocks if is_scrap else kept[::-1]


def _are_in(article: str, blocks: list[Block]) -> list[bool]:
    """A block is in the article as a line of it, or as a part of one: trafilatura joins some."""
    lines = [_letters(line) for line in article.split("\n")]
    whole, known = "".join(lines), set(lines) - {""}
    # The full stops keep a short block at either end from being found alone, by chance.
    texts = [".", *(_letters(block.text) for block in blocks), "."]
    return [
        text in known or (before + text)[-_TELLING:] in whole or (text + after)[:_TELLING] in whole
        for before, text, after in zip(texts, texts[1:], texts[2:], strict=False)
    ]


def _letters(line: str) -> str:
    """What is the same in a line however it was written out: no signs, and no item's number."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFC", line))


def _first_heading(blocks: list[Block]) -> str:
    return next((block.text for block in blocks if block.level == 1), "")
