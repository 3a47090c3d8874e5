"""Finds the words that are a few typing slips away from another."""

from __future__ import annotations

from collections.abc import Iterable

_LATIN = "abcdefghijklmnopqrstuvwxyz"


def one_slip_away(word: str) -> set[str]:
    """Every string that differs by one letter left out, added or changed, or by one swap."""
    alphabet = _LATIN if word.isascii() else _alphabet_around(word)
    found: set[str] = set()
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        found.add(head + tail[1:])
        found.add(head + tail[1:2] + tail[:1] + tail[2:])
        found.update(head + letter + rest for letter in alphabet for rest in (tail, tail[1:]))
    return found - {word}


def _alphabet_around(word: str) -> str:
    """The small letters of the word's script, which Unicode keeps in a block of 128."""
    block = ord(max(word)) & ~0x7F
    return "".join(c for c in map(chr, range(block, block + 128)) if not c.isupper())


def most_slips(word: str) -> int:
    return 3 if len(word) >= 9 else 2


def a_few_slips_away(word: str, others: Iterable[str]) -> list[str]:
    letters, slips = set(word), most_slips(word)
    # Comparing the sets of letters is far cheaper, and rules out nearly everything.
    close = (other for other in others if len(letters.symmetric_difference(other)) <= 3)
    return [other for other in close if other != word and _within(word, other, slips)]


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A sentence that names the nearest choice, with a space before it, or "" if none is near."""
    from difflib import get_close_matches

    typed, names = typed[:100].lower(), {name.lower(): name for name in choices}
    near = [name for name in names if _within(typed, name, 1)]
    near = get_close_matches(typed, near, 1, 0) or get_close_matches(typed, names, 1, 0.7)
    near = near or [name for name in names if len(typed) > 2 and name.startswith(typed)]
    return f" Did you mean {names[near[0]]!r}?" if near else ""


def _within(one: str, other: str, slips: int) -> bool:
    if not slips:
        return one == other
    if abs(len(one) - len(other)) > slips:
        return False
    at, shorter = 0, min(len(one), len(other))
    while at < shorter and one[at] == other[at]:
        at += 1
    if at == shorter:
        return True
    one, other, slips = one[at:], other[at:], slips - 1
    return (
        _within(one[1:], other[1:], slips)
        or _within(one[1:], other, slips)
        or _within(one, other[1:], slips)
        or (one[:2] == other[1::-1] and _within(one[2:], other[2:], slips))
    )
