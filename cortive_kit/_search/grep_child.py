"""Matches a pattern in a process of its own, since nothing else can stop Python's `re` in time.

It is run as a script on the standard library alone. It reads the pattern and then lists of texts,
and answers each list with the matches in each text.
"""

import contextlib
import marshal
import re
import sys
import warnings
from itertools import accumulate

_CPU_SECONDS, _MEMORY_BYTES = 10, 2**30


def main() -> None:
    # These end it even if its parent has died. Not every system has them.
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (_CPU_SECONDS, _CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    warnings.simplefilter("ignore")
    pattern, is_exact, flags = marshal.load(sys.stdin.buffer)
    literal, expression, fault = re.compile(re.escape(pattern), flags), None, ""
    try:
        expression = None if is_exact else re.compile(pattern, flags)
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        fault = str(error)
    _answer(fault)
    while True:
        texts = marshal.load(sys.stdin.buffer)
        _answer([_matches(text, literal, expression, pattern) for text in texts])


def _matches(
    text: str, literal: re.Pattern[str], expression: re.Pattern[str] | None, pattern: str
) -> list[int]:
    """The offset of the first match in each line that has one."""
    searches = [literal.search] if literal.search(text) else []
    if expression and not pattern.replace(" ", "").isalnum():
        searches.append(expression.search)
    lines = text.split("\n") if searches else []
    found = {
        number: match.start()
        for search in searches
        for number, match in enumerate(map(search, lines))
        if match and lines[number].strip()
    }
    starts = [0, *accumulate(len(line) + 1 for line in lines)] if found else []
    return [starts[number] + found[number] for number in sorted(found)]


def _answer(value: str | list[list[int]]) -> None:
    marshal.dump(value, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
