"""The visible text and the head of an HTML document, with the standard library alone."""

from __future__ import annotations

import re
from html.parser import HTMLParser

from cortive_kit.files import decode

from . import _blocks, _scripts
from ._blocks import Block, Kind
from ._containers import PARENTS, Containers, number
from ._equations import with_plain_equations
from ._numerals import numeral

_CHARSET = re.compile(
    rb"""<(?:meta\s[^<>]{0,300}?charset|\?xml\s[^<>]{0,80}?encoding)\s{0,9}=[\s"']{0,9}([\w.:-]+)""",
    re.IGNORECASE,
)
_UNSEEN = frozenset({"script", "style", "template", "svg", "title", "rt", "rp"})
# Most tags only change how words look. To cut them out is much faster than to parse them.
_INLINE = re.compile(r"""</?(?:span|a|b|i|u|em|font|strong)(?:\s(?:[^<>"']++|"[^"<]*+")*+)?>""")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "caption", "details", "div", "fieldset"}
    | {"figcaption", "footer", "form", "header", "hr", "legend", "li", "main", "nav", "ol", "p"}
    | {"pre", "section", "summary", "ul", *_HEADINGS}
)
_OPENING = {"br": "\n", "sup": _scripts.RAISE, "sub": _scripts.LOWER}
_CLOSING = {"sup": _scripts.END_RAISE, "sub": _scripts.END_LOWER, "label": " ", "button": " "}
_NOT_FIELDS = frozenset({"hidden", "password", "submit", "reset", "button", "image", "file"})

Attributes = dict[str, str | None]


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
        self._open = Containers()
        self._words: list[str] = []
        self._unseen: list[str] = []
        # For each open list, the style of its numbers, if it has any, and the next of them.
        self._lists: list[tuple[str, int]] = []
        self._marker = self._label = ""
        self._level = self._label_start = 0
        self._preformatted = self._titled = self._has_field = self._unchosen = False
        # Outlook writes marked sections that some versions of the parser refuse.
        self.feed(_INLINE.sub("", with_plain_equations(html.replace("<![", "<! ["))))
        self.close()
        self._flush()
        self.blocks = self._open.finish()

    @property
    def text(self) -> str:
        return _blocks.text_of(self.blocks)

    def updatepos(self, i: int, j: int) -> int:
        """The parser would spend a tenth of its time on a count of lines that nobody reads."""
        return j

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen.append(tag)
        elif tag in ("meta", "link", "base"):
            values = dict(attrs)
            name = values.get("property") or values.get("name") or values.get("rel") or tag
            self.meta.setdefault(name.lower(), values.get("content") or values.get("href") or "")
        elif self._unseen:
            return
        elif tag in _BLOCKS:
            self._start_block(tag, dict(attrs))
        elif tag in PARENTS:
            self._flush()
            self._open.start(tag, dict(attrs))
        elif tag in _OPENING:
            self._words.append(_OPENING[tag])
        elif tag in ("label", "input", "textarea", "select", "option"):
            self._start_control(tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        if tag in self._unseen:
            self._titled |= self._unseen == ["title"]
            del self._unseen[self._unseen.index(tag) :]
        elif tag == "ruby":
            self._unseen = [each for each in self._unseen if each not in ("rt", "rp")]
        elif self._unseen:
            return
        elif tag in _BLOCKS:
            self._end_block(tag)
        elif tag in PARENTS:
            self._flush()
            self._open.end(tag)
        elif tag in _CLOSING:
            if tag == "label":
                self._label = " ".join("".join(self._words[self._label_start :]).split())
            self._words.append(_CLOSING[tag])
        elif tag in ("option", "select", "datalist"):
            self._unchosen = False

    def handle_data(self, data: str) -> None:
        if self._unseen:
            if self._unseen == ["title"] and not self._titled:
                self.title += data
        elif not self._unchosen:
            self._words.append(data if self._preformatted else data.replace("\n", " "))

    def handle_comment(self, data: str) -> None:
        if len(self.comments) < 5:
            self.comments.append(data)

    def _start_block(self, tag: str, attributes: Attributes) -> None:
        self._flush()
        if tag in _HEADINGS:
            self._level = _HEADINGS[tag]
        elif tag == "pre":
            self._preformatted = True
        elif tag in ("ol", "ul"):
            style = (attributes.get("type") or "1") if tag == "ol" else ""
            self._lists.append((style, number(attributes, "start")))
        elif tag == "li":
            style, count = self._lists[-1] if self._lists else ("", 0)
            self._marker = f"{numeral(count, style)}. " if style else "- "
            if style:
                self._lists[-1] = style, count + 1

    def _end_block(self, tag: str) -> None:
        self._flush()
        if tag in _HEADINGS:
            self._level = 0
        elif tag == "pre":
            self._preformatted = False
        elif tag in ("li", "ol", "ul"):
            self._marker = ""
            if tag != "li" and self._lists:
                self._lists.pop()

    def _start_control(self, tag: str, attributes: Attributes) -> None:
        kind = (attributes.get("type") or "").lower()
        if tag == "label":
            if self._has_field:
                self._flush()
            self._label_start = len(self._words)
        elif tag == "option":
            self._unchosen = "selected" not in attributes
        elif tag != "input":
            self._start_value(attributes)
        elif kind in ("checkbox", "radio"):
            self._words.append(" [x] " if "checked" in attributes else " ")
        elif kind not in _NOT_FIELDS and (value := attributes.get("value")):
            self._start_value(attributes)
            self._words.append(value)
            self._flush()

    def _start_value(self, attributes: Attributes) -> None:
        """Put a field's label before its value: the text beside or above it, or else its name."""
        label, container = "".join(self._words).strip(), self._open.innermost
        if not label and container.blocks and container.blocks[-1].text == self._label:
            label = container.blocks.pop().text
        if not label and container.tag not in ("td", "dd"):
            names = ("aria-label", "placeholder", "name", "id")
            label = next(filter(None, map(attributes.get, names)), "")
        self._words = [f"{label.rstrip(':： ')}: "] if label else []
        self._has_field = True

    def _flush(self) -> None:
        if not self._words:
            self._has_field, self._label_start = False, 0
            return
        text = "".join(self._words)
        is_field = self._has_field and not text.rstrip().endswith(":")
        self._words, self._has_field, self._label_start = [], False, 0
        if not (text := _scripts.settle(text)).strip():
            return
        blocks, self._open.innermost.undefined = self._open.innermost.blocks, 0
        if self._level:
            blocks += _blocks.heading(text, self._level)
            self._level = 0  # Its end tag may never come.
        elif self._preformatted:
            blocks.append(Block(text.strip("\r\n").rstrip(), Kind.VERBATIM))
        else:
            lines = [" ".join(line.split()) for line in text.split("\n")]
            kind = Kind.FIELD if is_field else Kind.ITEM if self._marker else Kind.PARAGRAPH
            blocks.append(Block(self._marker + "\n".join(lines).strip(), kind))
        self._marker = ""
