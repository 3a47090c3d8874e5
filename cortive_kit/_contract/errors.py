"""The errors that the kit raises. A message says how to mend the cause, and holds no raw text."""


class KitError(Exception):
    """Something that the user can mend. The command line prints it and exits with 1."""


class UsageError(KitError, ValueError):
    """A wrong argument or setting. The command line prints it and exits with 2."""


class LibraryError(KitError):
    """The library is missing, too old or damaged."""


class BusyError(KitError):
    """No answer came in time. Trying again later may work."""


class PluginError(KitError):
    """A plugin that the answer cannot do without is broken."""


class IndexFault(KitError):
    """The index is damaged, or cannot be written. The host mends this, so users rarely see it."""

    def __init__(self, reason: str, damaged: bool) -> None:
        super().__init__(f"The index cannot be used ({reason}). Set index = false to do without.")
        self.damaged = damaged
