"""The values that the user told the kit to hide, and the finds that they released.

To find a value in base64 or inside a longer text, the kit needs the value itself. So each is stored
under a stream cipher, with the key in a second file: neither file says anything alone. Of a
released value, a keyed hash is enough.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ... import storage
from ..._contract import choice_files
from ..._contract.watched import Watched

if TYPE_CHECKING:
    from .values import Values

_KEY_BYTES, _NONCE_BYTES, _BLOCK = 32, 16, 64


class Choices:
    """`hidden` has the values by their ids, and `released` the length and hash of each find.

    `revision` differs after any change.
    """

    def __init__(
        self,
        key: bytes = b"",
        hidden: Mapping[str, str] = {},
        released: Sequence[tuple[int, str]] = (),
        revision: str = "",
    ) -> None:
        self.key, self.hidden, self.released, self.revision = key, hidden, released, revision
        self._lengths, self._hashes = {n for n, _ in released}, {each for _, each in released}

    def releases(self, value: str) -> bool:
        return len(value) in self._lengths and _hash(self.key, value) in self._hashes

    @cached_property
    def values(self) -> Values:
        from .values import CHOSEN, Values

        return Values(CHOSEN + value for value in self.hidden.values())


class ChoiceStore:
    def __init__(self, data_dir: Path) -> None:
        self._file = data_dir / "privacy" / "secrets.json"
        self._key_file = self._file.with_suffix(".key")
        self.get = Watched(self._file, self._read).get

    def hide(self, value: str) -> str:
        """Gives the value's id, which is random."""
        with choice_files.changing(self._file):
            old = self._read()
            id = next((id for id, each in old.hidden.items() if each == value), os.urandom(4).hex())
            self._write(old.key or self._new_key(), {**old.hidden, id: value}, old.released)
        return id

    def drop(self, id: str) -> None:
        with choice_files.changing(self._file):
            old = self._read()
            self._write(old.key, {k: v for k, v in old.hidden.items() if k != id}, old.released)

    def release(self, values: Iterable[str]) -> None:
        with choice_files.changing(self._file):
            old = self._read()
            key = old.key or self._new_key()
            new = [(len(value), _hash(key, value)) for value in values]
            self._write(key, old.hidden, [*dict.fromkeys([*old.released, *new])])

    def _new_key(self) -> bytes:
        storage.write_file(self._key_file, key := os.urandom(_KEY_BYTES))
        return key

    def _read(self) -> Choices:
        return choice_files.read(self._file, self._parse, "The text is withheld") or Choices()

    def _parse(self, stored: Any) -> Choices:
        key = self._key_file.read_bytes()
        hidden = {str(id): _opened(key, sealed) for id, sealed in stored["hidden"].items()}
        released = [(int(length), str(hashed)) for length, hashed in stored["released"]]
        return Choices(key, hidden, released, str(stored["revision"]))

    def _write(self, key: bytes, hidden: Mapping[str, str], released: Sequence[object]) -> None:
        sealed = {id: _sealed(key, value) for id, value in hidden.items()}
        revision = os.urandom(8).hex()
        choice_files.write(self._file, revision=revision, hidden=sealed, released=released)


def _hash(key: bytes, value: str) -> str:
    from hashlib import blake2b

    return blake2b(value.encode(errors="replace"), key=key, digest_size=16).hexdigest()


def _sealed(key: bytes, value: str) -> str:
    """A nonce, the value padded so that its length is vague, and a hash that shows any damage."""
    nonce, data = os.urandom(_NONCE_BYTES), value.encode()
    body = (nonce + _crypt(key, nonce, data + bytes(-len(data) % _BLOCK))).hex()
    return f"{body} {_hash(key, body)}"


def _opened(key: bytes, sealed: str) -> str:
    body, check = sealed.split(" ")
    if check != _hash(key, body):
        raise ValueError
    data = bytes.fromhex(body)
    return _crypt(key, data[:_NONCE_BYTES], data[_NONCE_BYTES:]).rstrip(b"\0").decode()


def _crypt(key: bytes, nonce: bytes, data: bytes) -> bytes:
    from hashlib import shake_256

    stream = shake_256(key + nonce).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True))
