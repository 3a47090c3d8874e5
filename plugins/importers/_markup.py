"""The visible text and the head of an HTML document, with the standard library alone."""

from __future__ import annotations

import re
from html.parser import HTMLParser

from cortive_kit.files import decode

_CHARSET = re.compile(
    rb"""<(?:meta\s[^<>]{0,300}?charset|\?xml\s[^<>]{0,80}?encoding)\s{0,9}=[\s"']{0,9}([\w.:-]+)""",
    re.IGNORECASE,
)
_UNSEEN = frozenset({"script", "style", "template", "svg", "title"})
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "br", "caption", "dd", "details", "div", "dt"}
    | {"figcaption", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li"}
    | {"main", "nav", "ol", "option", "p", "pre", "section", "summary", "table", "tr", "ul"}
)
_SPACE = re.compile(r"\s+")


def decode_html(data: bytes, declared: str = "") -> str:
    if not declared and (found := _CHARSET.search(data, 0, 65536)):
        declared = found[1].decode()
    return decode(data, declared).replace("\0", " ")


class Markup(HTMLParser):
    """`meta` holds the first value of each meta tag and link, and `comments` the first few."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.title = ""
        self.meta: dict[str, str] = {}
        self.comments: list[str] = []
        self._lines: list[list[str]] = [[]]
        self._unseen: list[str] = []
        self._preformatted = self._titled = False
        # Outlook writes marked sections that some versions of the parser refuse.
        self.feed(html.replace("<![", "<! ["))
        self.close()

    @property
    def text(self) -> str:
        lines = ("".join(parts).strip().strip("|").strip() for parts in self._lines)
        return "\n".join(filter(None, lines))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen.append(tag)
        elif tag in _BLOCKS:
            self._preformatted |= tag == "pre"
            self._lines.append([])
        elif tag in ("td", "th"):
            self._lines[-1].append(" | ")
        elif tag in ("meta", "link", "base"):
            values = dict(attrs)
            name = values.get("property") or values.get("name") or values.get("rel") or tag
            self.meta.setdefault(name.lower(), values.get("content") or values.get("href") or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in self._unseen:
            self._titled |= self._unseen == ["title"]
            del self._unseen[self._unseen.index(tag) :]
        elif tag in _BLOCKS:
            self._preformatted &= tag != "pre"
            self._lines.append([])

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._lines[-1].append(data if self._preformatted else _SPACE.sub(" ", data))
        elif self._unseen == ["title"] and not self._titled:
            self.title += data

    def handle_comment(self, data: str) -> None:
        if len(self.comments) < 5:
            self.comments.append(data)
