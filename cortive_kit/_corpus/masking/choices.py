"""The values that the user told the kit to hide, and the finds that they released.

To find a value in base64 or inside a longer text, the kit needs the value itself. Only the file's
mode protects it; base64 just keeps it out of searches through the user's files. Of a released
value, a salted hash is enough.
"""

from __future__ import annotations

import contextlib
import os
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..._contract import choice_files
from ..._contract.errors import KitError
from ..._contract.watched import Watched

if TYPE_CHECKING:
    from .values import Values

FORMAT = 2


@dataclass(frozen=True)
class Choices:
    """`hidden` has the values by their ids, and `released` the length and hash of each find.

    `revision` differs after any change.
    """

    salt: bytes = field(default_factory=lambda: os.urandom(32))
    hidden: Mapping[str, str] = field(default_factory=dict, repr=False)
    released: tuple[tuple[int, str], ...] = ()
    revision: str = ""

    def releases(self, value: str) -> bool:
        hashes = self._hashes_by_length.get(len(value))
        return hashes is not None and _hash(self.salt, value) in hashes

    @cached_property
    def values(self) -> Values:
        from .values import CHOSEN, Values

        return Values(CHOSEN + value for value in self.hidden.values())

    @cached_property
    def _hashes_by_length(self) -> dict[int, set[str]]:
        found: dict[int, set[str]] = {}
        for length, hashed in self.released:
            found.setdefault(length, set()).add(hashed)
        return found


class ChoiceStore:
    def __init__(self, data_dir: Path) -> None:
        self._file = data_dir / "privacy" / "secrets.json"
        self._key_of_format_1 = self._file.with_suffix(".key")
        self.get = Watched(self._file, self._load).get

    def hide(self, value: str) -> str:
        """Gives the value's id, which is random."""

        def with_value(old: Choices) -> Choices:
            is_known = value in old.hidden.values()
            return old if is_known else replace(old, hidden={**old.hidden, new_id: value})

        new_id = os.urandom(4).hex()
        return next(id for id, each in self._change(with_value).hidden.items() if each == value)

    def drop(self, id: str) -> None:
        self._change(
            lambda old: replace(old, hidden={k: v for k, v in old.hidden.items() if k != id})
        )

    def release(self, values: Iterable[str]) -> None:
        def with_values(old: Choices) -> Choices:
            new = [(len(value), _hash(old.salt, value)) for value in values]
            return replace(old, released=tuple(dict.fromkeys([*old.released, *new])))

        self._change(with_values)

    def _load(self) -> Choices:
        if self._key_of_format_1.exists():
            # In a folder that cannot be written, format 1 is read as it is.
            with contextlib.suppress(KitError):
                self._change(lambda old: old)
        return self._read()

    def _change(self, edit: Callable[[Choices], Choices]) -> Choices:
        with choice_files.changing(self._file):
            new = edit(self._read())
            hidden = {id: b2a_base64(v.encode()).decode().strip() for id, v in new.hidden.items()}
            fields = {"salt": new.salt.hex(), "hidden": hidden, "released": new.released}
            choice_files.write(self._file, format=FORMAT, revision=os.urandom(8).hex(), **fields)
            self._key_of_format_1.unlink(missing_ok=True)
        return new

    def _read(self) -> Choices:
        found = choice_files.read(self._file, self._parse, "The text is withheld", FORMAT)
        return found or Choices()

    def _parse(self, stored: Any) -> Choices:
        is_old = stored["format"] == 1
        salt = self._key_of_format_1.read_bytes() if is_old else bytes.fromhex(stored["salt"])
        hidden = {
            str(id): (_deciphered(salt, v) if is_old else a2b_base64(v, strict_mode=True)).decode()
            for id, v in stored["hidden"].items()
        }
        released = tuple((int(length), str(hashed)) for length, hashed in stored["released"])
        return Choices(salt, hidden, released, str(stored["revision"]))


def _hash(salt: bytes, value: str) -> str:
    from hashlib import blake2b

    return blake2b(value.encode(errors="replace"), key=salt, digest_size=16).hexdigest()


def _deciphered(key: bytes, sealed: str) -> bytes:
    """Format 1 had a nonce of 16 bytes, the padded value under a stream cipher, and a hash."""
    from hashlib import shake_256

    body, check = sealed.split(" ")
    if check != _hash(key, body):
        raise ValueError
    nonce, data = bytes.fromhex(body[:32]), bytes.fromhex(body[32:])
    stream = shake_256(key + nonce).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True)).rstrip(b"\0")
