"""The format of a shared file: a header, and then one line of JSON for each memory."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from cortive_kit.memory import Entry

FORMAT = 1
_NAME = "cortive-kit-shared-memory"
_KEY = re.compile(r"[0-9a-f]{32}")
_VERSION = re.compile(r"[0-9]{20}-[0-9a-f]{8}")


class SharedRecord(NamedTuple):
    """All that machines tell each other about one memory. A forgotten one has no `entry`.

    A version is a clock's reading and the machine that read it, and later ones sort last. The pin
    has its own, so that pinning on one machine cannot undo a correction on another.
    """

    key: str
    version: str
    entry: Entry | None = None
    pinned: bool = False
    pin_version: str = ""


class Contents(NamedTuple):
    """What could be read of a file. `fault` says why that is not all of it."""

    records: list[SharedRecord]
    fault: str = ""
    is_newer: bool = False


def part_of(key: str) -> str:
    """Keys are spread over 256 parts, each a file, so that one change touches few memories."""
    return key[:2]


def encode(records: Iterable[SharedRecord]) -> bytes:
    lines: list[dict[str, object]] = [{"format": _NAME, "version": FORMAT}]
    for record in records:
        line: dict[str, object] = {"key": record.key, "version": record.version}
        if record.entry is None:
            line["forgotten"] = True
        else:
            line["memory"] = {name: v for name, v in record.entry._asdict().items() if v}
            if record.pin_version:
                line |= {"pinned": record.pinned, "pin_version": record.pin_version}
        lines.append(line)
    return "".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines).encode()


def decode(data: bytes) -> Contents:
    """Each line stands alone, so a cut or a merge's markers cost only the lines that they hit."""
    first, *lines = data.split(b"\n")
    try:
        header = json.loads(first)
        if header["format"] != _NAME:
            raise ValueError
        if header["version"] > FORMAT:
            return Contents([], "has a newer format. Upgrade cortive-kit on this machine", True)
    except (ValueError, TypeError, KeyError, RecursionError):
        return Contents([], "is not a file of shared memories, or is still being copied")
    read = [_record(line) for line in lines if line.strip()]
    records = [record for record in read if record]
    is_whole = len(records) == len(read)
    return Contents(records, "" if is_whole else "is damaged, or is still being copied")


def _record(line: bytes) -> SharedRecord | None:
    try:
        item = json.loads(line)
        record = SharedRecord(item["key"], item["version"])
        if not (_KEY.fullmatch(record.key) and _VERSION.fullmatch(record.version)):
            return None
        if item.get("forgotten") is True:
            return record
        entry, pin_version = Entry(**item["memory"]), item.get("pin_version", "")
        *texts, untrusted = entry
        # Anything but text fails here, as does half of a surrogate pair.
        "".join(texts).encode()
        is_sound = entry.id and entry.time and isinstance(untrusted, bool)
        if not is_sound or (pin_version != "" and not _VERSION.fullmatch(pin_version)):
            return None
        return SharedRecord(
            record.key, record.version, entry, item.get("pinned") is True, pin_version
        )
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
