"""Short ways to look at replies, and to make a plugin."""

import types

from cortive_kit import hookimpl


def ids(results):
    return [result.id for result in results]


def plugin(kind, *records):
    """An object for `Kit.open(plugins=[...])` that yields these records."""
    return types.SimpleNamespace(**{f"cortive_{kind}s": hookimpl(lambda: records)})
