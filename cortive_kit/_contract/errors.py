"""The errors that the kit raises. A message says how to mend the cause, and holds no raw text."""

import sys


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
        advice = (
            "Try again." if damaged else "Free some disk space, or set cache to another folder."
        )
        super().__init__(f"The index cannot be used ({reason}). {advice}")
        self.damaged = damaged


def needs_extra(what: str, extra: str) -> str:
    """Says how to install a missing extra, in a way that suits a wheel, a git URL and a checkout.

    The command names this very interpreter, whose pip takes the kit as it is installed.
    """
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'{what} needs the {extra} extra; run `{python} -m pip install "cortive-kit[{extra}]"`'
