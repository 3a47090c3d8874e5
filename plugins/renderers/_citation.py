"""A result's place in a few words, such as `lease.pdf, p. 12`."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import Any

#: The section of a recording's passage.
TIME = r"\d{1,3}(?::\d\d){1,2}"


def citation(result: Mapping[str, Any]) -> str:
    pages = filter(None, [result.get("page"), *result.get("more_pages", ())])
    places = [f"p. {page}" for page in pages]
    if not (places or result.get("line")) and re.fullmatch(TIME, result.get("section") or ""):
        places = [f"at {result['section']}"]
    if not places and (result.get("line") or 1) > 1:
        places = [f"line {result['line']}"]
    name = " ".join(os.path.basename(result.get("path", "")).split())
    return ", ".join(filter(None, [name, *places]))
