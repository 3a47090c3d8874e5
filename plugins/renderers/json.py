"""A reply as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterator

from cortive_kit import Renderer, hookimpl


@hookimpl
def cortive_renderers() -> Iterator[Renderer]:
    yield Renderer("json", lambda kind, reply: json.dumps(reply, ensure_ascii=False))
