"""Help for testing plugins."""

from ._builder import LibraryBuilder

__all__ = ["LibraryBuilder"]
