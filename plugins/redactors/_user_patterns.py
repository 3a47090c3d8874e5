"""Checks and runs the patterns that a user wrote."""

import hashlib
import re
from collections.abc import Iterator, Sequence

from cortive_kit import UsageError
from cortive_kit.text import HIDDEN

# A group that holds one unbounded repeat, beside nothing but optional items, and is repeated
# itself: (a+)+, (\w+\s?)*, (?:.*)+. A separator that must be there, as in (\w+-)+, makes it safe.
_ITEM = r"(?:\\.|\[(?:\\.|[^\]\\])+\]|[^\\\[()|*+?{])"
_UNBOUNDED = r"(?:[*+]|\{\d*,\})(?!\+)\??"
_OPTIONAL = rf"(?:{_ITEM}[*?]\??)*"
_NESTED_REPEAT = (
    rf"(?<!\\)\((?:\?:|\?P<\w+>)?(?:[^()|]*\|)*{_OPTIONAL}{_ITEM}{_UNBOUNDED}{_OPTIONAL}"
    rf"(?:\|[^()]*)?\)+{_UNBOUNDED}"
)
_LONGEST_PATTERN = 10_000


class UserPatterns:
    """A list of patterns. Each hides its group `secret`, else its first group, else its match."""

    def __init__(self, patterns: Sequence[object]) -> None:
        self._rules = [_compile(pattern) for pattern in patterns]
        sources = repr(sorted(rule.pattern for rule in self._rules))
        self.version = hashlib.sha256(sources.encode()).hexdigest()[:16]

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        # Each stretch between markers is searched alone, so that no pattern hides a marker again.
        offset = 0
        for stretch in text.split(HIDDEN):
            yield from ((offset + start, offset + end) for start, end in self._find(stretch))
            offset += len(stretch) + len(HIDDEN)

    def _find(self, text: str) -> Iterator[tuple[int, int]]:
        for rule in self._rules:
            group = rule.groupindex.get("secret", min(rule.groups, 1))
            for match in rule.finditer(text):
                # In `(a)|b` the group takes no part in a match of b, which is still a secret.
                start, end = match.span(0 if match[group] is None else group)
                if start < end:
                    yield start, end


def _compile(pattern: object) -> re.Pattern[str]:
    if not isinstance(pattern, str):
        raise _refusal(pattern, "is not text. Put it in single quotes")
    if len(pattern) > _LONGEST_PATTERN:
        raise _refusal(f"{pattern[:40]}…", f"is longer than {_LONGEST_PATTERN:,} characters")
    try:
        rule = re.compile(pattern, re.MULTILINE)
    except (re.error, OverflowError, RecursionError) as error:
        raise _refusal(pattern, f"is not a valid regular expression: {error}") from None
    if rule.search(""):
        raise _refusal(pattern, "matches empty text. Make it need at least one character")
    if re.search(_NESTED_REPEAT, pattern):
        raise _refusal(pattern, "repeats a repeat, which can take hours to match. Drop one of them")
    return rule


def _refusal(pattern: object, reason: str) -> UsageError:
    return UsageError(f"The pattern '{pattern}' in [redactors.custom] {reason}.")
