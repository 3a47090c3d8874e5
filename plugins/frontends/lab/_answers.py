"""Whether what an agent was given holds the answer to a question."""

from __future__ import annotations

import json
import re
import statistics
from collections.abc import Iterable, Sequence

LONG_ANSWER_WORDS = 12
SHARE_OF_TRIPLES = 0.7
# Thai, kana and Chinese are written without spaces, so each character stands for a word.
_UNSPACED = "\u0e00-\u0e7f\u3041-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_LINK_ADDRESS = re.compile(r"\]\([^)\s]*\)?")
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"')


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def letters(text: str) -> str:
    """The letters and digits, without links' addresses. A file's markup then plays no part."""
    return "".join(filter(str.isalnum, _LINK_ADDRESS.sub("", text).casefold()))


def are_long(answers: Iterable[str]) -> bool:
    """Judged over a whole set, since its longest spans are longer than another's shortest turns."""
    lengths = [len(words(answer)) for answer in answers]
    return bool(lengths) and statistics.median(lengths) >= LONG_ANSWER_WORDS


def holds_answer(texts: Iterable[str], answers: Sequence[str], *, by_triples: bool) -> bool:
    """Whether one of the answers occurs: whole, or else most of its runs of three words."""
    shown = [words(text) for text in texts]
    for answer in map(words, answers):
        length = min(3, len(answer)) if by_triples else len(answer)
        found = {run for text in shown for run in _runs(text, length)}
        wanted = _runs(answer, length)
        if len(wanted & found) / len(wanted) >= SHARE_OF_TRIPLES:
            return True
    return False


def _runs(text: Sequence[str], length: int) -> set[tuple[str, ...]]:
    return {tuple(text[at : at + length]) for at in range(len(text) - length + 1)}


def quotations(block: str) -> list[str]:
    """A recall's titles and excerpts. A number in its header, a date or an id answers nothing."""
    return [_decoded(quoted) for quoted in _QUOTED.findall(block.partition("\n")[2])]


def _decoded(quoted: str) -> str:
    try:
        return str(json.loads(quoted))
    except ValueError:  # Another renderer may quote in its own way.
        return quoted
