"""Words that a page's layout broke at the end of a line."""

from __future__ import annotations

import re

# PDFium puts this in place of a hyphen that ends a line.
BREAK = "\ufffe"
_PAIR = re.compile(r"\b\w++-\w+")


def mend_hyphens(text: str) -> str:
    """Take each hyphen at the end of a line for a break, and join its word."""
    for line_end in ("-\n", "\u2010\n", "\xad\n"):
        if line_end in text:
            text = re.sub(rf"{line_end}(?<=\w{line_end})(?=\w)", BREAK, text)
    return join_broken_words(text)


def join_broken_words(text: str) -> str:
    """Join "docu-ment" again. Keep the hyphen of a code, and of what is written so elsewhere."""
    first, *pieces = text.split(BREAK)
    if not pieces:
        return text
    hyphenated = {
        pair.lower() for word in text.split() if "-" in word for pair in _PAIR.findall(word)
    }
    mended = [first]
    for piece in pieces:
        left = (mended[-1][-80:].split() or [""])[-1].lstrip("(\"'“‘")
        right = (piece[:80].split() or [""])[0].rstrip(".,;:!?)\"'”’")
        word = left + right
        is_word = piece[:1].isalpha() and word.isalpha() and word[1:].islower()
        mended += ["" if is_word and f"{left}-{right}".lower() not in hyphenated else "-", piece]
    return "".join(mended)
