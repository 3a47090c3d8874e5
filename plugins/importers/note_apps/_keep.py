"""A note of Google Keep, as Takeout writes it: in JSON, and once more as a web page."""

from __future__ import annotations

from datetime import UTC, datetime

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile, says_private

from .._json_notes import load


def refuse_page(file: SourceFile) -> Document:
    raise KitError("it repeats a note of Google Keep, which is read from its JSON file")


def read(file: SourceFile) -> Document:
    note = load(file, "a note of Google Keep")
    if note.get("isTrashed"):
        raise KitError("it is in Google Keep's trash")
    lines = [note.get("textContent") or ""]
    for item in note.get("listContent", ()):
        lines.append(f"- {'[x] ' if item.get('isChecked') else ''}{item.get('text', '')}")
    for link in note.get("annotations", ()):
        lines += [link[name] for name in ("title", "url") if link.get(name, "") not in lines[0]]
    title = note.get("title") or ""
    microseconds = note.get("userEditedTimestampUsec") or note.get("createdTimestampUsec")
    return Document(
        "\n".join(lines).strip() or title,
        title=title,
        date=datetime.fromtimestamp(int(microseconds) / 1e6, UTC) if microseconds else None,
        tags=[label["name"] for label in note.get("labels", ())],
        headings=[],
        private=says_private(lines[0]),
    )
