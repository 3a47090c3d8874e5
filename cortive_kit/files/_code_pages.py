"""Guesses the code page of text that is not Unicode."""

from __future__ import annotations


def guess(data: bytes) -> str:
    return "cp1252"
