"""A capture's screenshot, as a picture that the client will take."""

from __future__ import annotations

import base64
import io
import mimetypes
from importlib.util import find_spec
from pathlib import Path

from mcp import types

from cortive_kit import KitError, needs_extra

_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_MOST_BYTES = 10 * 2**20
# Claude Desktop refuses a reply of over 1 MB, and base64 adds a third.
_MOST_BYTES_FOR_DESKTOP, _DESKTOP = 680_000, "claude-ai"
_LONGEST_SIDE = 1568


def picture(file: Path, client: str) -> types.ImageContent:
    """`client` is the name that it gave in the handshake. A `KitError` says why there is none."""
    if (kind := mimetypes.guess_type(file.name)[0]) not in _TYPES:
        raise KitError("models cannot read its format")
    try:
        if file.stat().st_size > _MOST_BYTES:
            raise KitError(f"it is larger than {_MOST_BYTES >> 20} MB")
        data = file.read_bytes()
        if client == _DESKTOP and len(data) > _MOST_BYTES_FOR_DESKTOP:
            data, kind = _scaled(data, _MOST_BYTES_FOR_DESKTOP), "image/jpeg"
    except OSError as error:
        raise KitError(error.strerror or "it is damaged") from None
    return types.ImageContent(data=base64.b64encode(data).decode(), mime_type=str(kind))


def _scaled(data: bytes, most_bytes: int) -> bytes:
    if not find_spec("PIL"):
        raise KitError(f"it is too large for this client. {needs_extra('Scaling it', 'files')}")
    from PIL import Image

    image, side = Image.open(io.BytesIO(data)).convert("RGB"), _LONGEST_SIDE
    while len(data) > most_bytes:
        image.thumbnail((side, side))
        image.save(saved := io.BytesIO(), "JPEG", quality=85)
        data, side = saved.getvalue(), side * 3 // 4
    return data
