"""Keeps standard input and output for a protocol alone."""

from __future__ import annotations

import os
import sys
from typing import BinaryIO


def claim_stdout() -> BinaryIO:
    """The real standard output. All else that is written there from now on goes to standard error.

    It is never given back, because a plugin may print as late as the interpreter's exit.
    """
    wire = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return wire


def claim_stdin() -> BinaryIO:
    """The real standard input, of which no plugin or child process can take a part from now on."""
    wire = os.fdopen(os.dup(0), "rb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    return wire
