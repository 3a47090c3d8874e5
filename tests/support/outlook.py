"""Writes Outlook's msg files, which no library with a fitting licence does. See [MS-CFB]."""

import struct

_SECTOR, _SMALL_SECTOR = 4096, 64
_END, _NONE, _TABLE = -2, -1, -3


def properties(values, header=32, **storages):
    """A storage. A value is text, bytes, or a pair of a type's number and an integer."""
    streams, table = {}, bytes(header)
    for number, value in values.items():
        if isinstance(value, tuple):
            table += struct.pack("<HH4xq", value[0], number, value[1])
        elif isinstance(value, str):
            streams[f"__substg1.0_{number:04X}001F"] = value.encode("utf-16-le")
        else:
            streams[f"__substg1.0_{number:04X}0102"] = value
    return {"__properties_version1.0": table, **streams, **storages}


def compound_file(root):
    """`root` maps a name to the bytes of a stream, or to another such storage."""
    large, small, entries = _Sectors(_SECTOR), _Sectors(_SMALL_SECTOR), []

    def enter(name, content):
        entry = {"name": name, "kind": 1, "next": _NONE, "child": _NONE, "start": 0, "size": 0}
        entries.append(entry)
        if isinstance(content, bytes):
            start = (small if len(content) < _SECTOR else large).add(content)
            return entry.update(kind=2, start=start, size=len(content))
        before, link = entry, "child"
        for each in sorted(content, key=lambda name: (len(name), name.upper())):
            before[link] = at = len(entries)
            enter(each, content[each])
            before, link = entries[at], "next"
        return None

    enter("Root Entry", root)
    entries[0].update(kind=5, start=large.add(small.data), size=len(small.data))
    small_table = large.add(_table(small.links))
    directory = large.add(b"".join(_entry(**each) for each in entries))
    count = len(large.links) // 1023 + 1
    tables = [*range(len(large.links), len(large.links) + count), *[_NONE] * (109 - count)]
    header = struct.pack(
        "<8s16x5H6x9i109i",
        *(bytes.fromhex("d0cf11e0a1b11ae1"), 62, 4, 0xFFFE, 12, 6, 0, count, directory, 0),
        *(_SECTOR, small_table, len(small.links) // 1024 + 1, _END, 0, *tables),
    )
    return header.ljust(_SECTOR, b"\0") + bytes(large.data) + _table(large.links + [_TABLE] * count)


class _Sectors:
    def __init__(self, size):
        self.size, self.data, self.links = size, bytearray(), []

    def add(self, content):
        start, count = len(self.links), -(-len(content) // self.size)
        self.data += content.ljust(count * self.size, b"\0")
        self.links += [*range(start + 1, start + count), _END] if count else []
        return start if count else _END


def _table(links):
    links = links + [_NONE] * (1024 - len(links) % 1024)
    return struct.pack(f"<{len(links)}i", *links)


def _entry(name, kind, next, child, start, size):
    name = name.encode("utf-16-le")
    fields = (name, len(name) + 2, kind, 1, _NONE, next, child, start, size)
    return struct.pack("<64sHBB3i36xiq", *fields)
