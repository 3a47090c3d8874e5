"""How a plain text says of itself that it is private."""

from __future__ import annotations

import re

# Front matter between fences, or else the `key: value` lines that a text opens with.
_OPENING = re.compile(
    r"\ufeff?\s*(?:(---|\+\+\+)[ \t]*\n.*?(?:\n\1|\Z)|(?:[\w #+-]{1,60}[:=][^\n]*\n?)+)", re.DOTALL
)
_PRIVATE = re.compile(
    r"""^["']?private["']?[ \t]*[:=][ \t]*+(?!["']?(?:false|no|off|0|null|~|)["']?[ \t]*(?:#|$))""",
    re.IGNORECASE | re.MULTILINE,
)
_YES = re.compile(
    r"""^(?:#\+)?private ?[:=] *["']?(?:true|yes|on|1)["']? *$""", re.IGNORECASE | re.MULTILINE
)


def says_private(text: str) -> bool:
    """Whether a text opens with `private: true`. In front matter, any value counts but a no."""
    opening = _OPENING.match(text[:10_000].replace("\r\n", "\n"))
    return bool(opening and (_PRIVATE if opening[1] else _YES).search(opening[0]))
