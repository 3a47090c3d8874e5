"""Help for testing plugins, under any test runner: a library, a kit, and the contract checks."""

from ._builder import LibraryBuilder
from ._contracts import check_plugin
from ._sandbox import temporary_kit

__all__ = ["LibraryBuilder", "check_plugin", "temporary_kit"]
