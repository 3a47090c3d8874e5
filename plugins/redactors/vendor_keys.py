"""Keys and tokens that their vendor's prefix gives away."""

from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

from ._scan import Place, scan


def find(text: str) -> Iterator[Place]:
    views = scan(text)
    reached = 0
    for start, end in views.long_runs():
        if start < reached or _is_name(views.text[start:end], views.digits[start:end]):
            continue
        from ._prefixed import key_at

        if place := key_at(views.text, start, end, reached):
            reached = place[1]
            yield place


def _is_name(run: str, digits: bytes) -> bool:
    """A quick way past most long runs, which are long words or names in code."""
    if b"0" in digits:
        return False
    if run.isalpha():
        return len(run) < 20 or run.istitle()
    short_parts = max(map(len, run.replace("-", "_").split("_"))) < 16
    return short_parts and (run.islower() or run.isupper())


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("vendor_keys", find)
