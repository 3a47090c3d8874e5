"""Tells a document's title from what its program filled in by itself."""

from __future__ import annotations

import re

_AUTOMATIC = re.compile(
    r"(?:untitled|unknown|anonymous|unspecified|null|"
    r"title|none|no title|about:blank|(?:word |scanned )?document|scan|slide"
    r"|powerpoint presentation|presentation|book|sheet|print|layout)(?: document)?[\s\d_-]*"
    r"|microsoft (?:office )?(?:word|excel|powerpoint) - .*"
    r"|.*\.(?:docx?|rtf|odt|pdf|tex|dvi|e?ps|indd|qxd|pptx?|xlsx?|txt|html?|tiff?|jpe?g|png)"
    r"|[\W\d_]*",
    re.IGNORECASE | re.DOTALL,
)


def chosen(title: str) -> str:
    return "" if _AUTOMATIC.fullmatch(title.strip().strip("()[]<>")) else title
