"""Equations on one line, as people type them: 3/4, x^2, √(a+b).

Word and PowerPoint store Office Math; OpenDocument and HTML store MathML.
"""

from __future__ import annotations

import html
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

from ._elements import Element, local_name
from ._scripts import grouped

# For each construct of Office Math, its parts in order, each with the sign that goes before it.
_OFFICE = {
    "f": (("", "num"), ("/", "den")),
    "sSup": (("", "e"), ("^", "sup")),
    "sSub": (("", "e"), ("_", "sub")),
    "sSubSup": (("", "e"), ("_", "sub"), ("^", "sup")),
    "sPre": (("_", "sub"), ("^", "sup"), (" ", "e")),
    "limLow": (("", "e"), ("_", "lim")),
    "limUpp": (("", "e"), ("^", "lim")),
    "func": (("", "fName"), (" ", "e")),
}
_OFFICE_LISTS = {"m": "; ", "mr": ", ", "eqArr": "; ", "oMathPara": "\n"}
_MATHML = {
    "mfrac": ("", "/"),
    "msup": ("", "^"),
    "msub": ("", "_"),
    "munder": ("", "_"),
    "msubsup": ("", "_", "^"),
    "munderover": ("", "_", "^"),
}
_MATHML_LISTS = {"mtable": "; ", "mtr": ", "}
_MATH_IN_HTML = re.compile(
    r"<(?:m:|mml:)?math[\s>](?:(?!<[ml:]*math[\s>]).)*?</[ml:]*math>", re.DOTALL
)
_MAX_DEPTH = 100


def office_math(element: Element) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name == "del" or name.endswith("Pr"):
        return ""
    parts = [(local_name(child), office_math(child)) for child in element]
    named = dict(parts)
    if name in _OFFICE:
        return _signed([(sign, named.get(key, "")) for sign, key in _OFFICE[name]])
    if name == "rad":
        return _root(named.get("e", ""), named.get("deg", ""))
    if name == "nary":
        limits = _signed([("_", named.get("sub", "")), ("^", named.get("sup", ""))])
        return f"{_setting(element, 'chr', '∫')}{limits} {named.get('e', '')}"
    if name == "d":
        inner = _setting(element, "sepChr", "|").join(text for key, text in parts if key == "e")
        return _setting(element, "begChr", "(") + inner + _setting(element, "endChr", ")")
    if name in _OFFICE_LISTS:
        return _OFFICE_LISTS[name].join(text for _, text in parts if text)
    return _in_a_row([(key in _OFFICE, text) for key, text in parts])


def mathml(element: Element) -> str:
    name = local_name(element)
    if name.startswith("annotation"):
        return ""
    if not len(element):
        return str(element.text or "").strip()
    parts = [mathml(child) for child in element]
    if name in _MATHML:
        return _signed(list(zip(_MATHML[name], parts, strict=False)))
    if name == "msqrt":
        return _root("".join(parts), "")
    if name == "mroot":
        return _root(parts[0], parts[-1])
    if name in _MATHML_LISTS:
        return _MATHML_LISTS[name].join(parts)
    return _in_a_row([(local_name(c) in _MATHML, t) for c, t in zip(element, parts, strict=True)])


def with_plain_equations(page: str) -> str:
    """The HTML with each equation written out."""
    if "math>" not in page:
        return page
    return _MATH_IN_HTML.sub(lambda found: html.escape(mathml(_Tree(found[0]).root)), page)


class _Tree(HTMLParser):
    """MathML in a page need not be XML."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.root = ElementTree.Element("math")
        self._open = [self.root]
        self.feed(markup)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        parent = self._open[:_MAX_DEPTH][-1]
        self._open.append(ElementTree.SubElement(parent, tag.rpartition(":")[2]))

    def handle_endtag(self, tag: str) -> None:
        if len(self._open) > 1:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self._open[-1].text = (self._open[-1].text or "") + data


def _signed(parts: list[tuple[str, str]]) -> str:
    terms = [(sign, term.strip()) for sign, term in parts if term.strip()]
    return "".join(sign + (term if len(term) == 1 else grouped(term)) for sign, term in terms)


def _root(term: str, degree: str) -> str:
    return f"{grouped(term)}^(1/{grouped(degree)})" if degree else f"√{grouped(term)}"


def _in_a_row(parts: list[tuple[bool, str]]) -> str:
    """Keep a built-up term apart from its neighbours: one and three quarters is not 13/4."""
    line, after_built = "", False
    for built, text in parts:
        if text:
            touches = line[-1:].isalnum() and text[0].isalnum()
            line += f" {text}" if touches and (built or after_built) else text
            after_built = built
    return line


def _setting(element: Element, name: str, default: str) -> str:
    found = element.find(f"*/{{*}}{name}")
    return default if found is None else str(next(iter(found.attrib.values()), default))
