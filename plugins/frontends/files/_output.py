"""Prints what a run did."""

from __future__ import annotations

import json

from cortive_kit.files import Changes

from .._terminal import counted, printable, wrapped


def show(
    changes: Changes,
    as_json: bool,
    *,
    summary: str = "",
    error: str = "",
    secrets: int | None = None,
) -> None:
    if as_json:
        reply = changes.to_dict() | ({"success": False, "error": error} if error else {})
        reply |= {} if secrets is None else {"secrets_hidden": secrets}
        print(json.dumps(reply, ensure_ascii=False), flush=True)
        return
    lines = [f"Skipped {skip.path}: {skip.reason}." for skip in changes.skips]
    if changes.skips and changes.skipped > len(changes.skips):
        lines.append(f"Skipped {changes.skipped - len(changes.skips):,} more.")
    lines += [f"Offline: {path}. Its captures are kept." for path in changes.offline]
    lines += [*changes.warnings, summary or _counts(changes)]
    if secrets:
        lines.append(f"{counted(secrets, 'secret')} hidden. `cortive-kit secrets` lists where.")
    print("\n".join(wrapped(printable(line)) for line in lines), flush=True)


def _counts(changes: Changes) -> str:
    moved = f" ({changes.moved:,} moved)" if changes.moved else ""
    removed = f", {changes.removed:,} removed" if changes.removed else ""
    finished = f", {changes.finished:,} read in full" if changes.finished else ""
    line = (
        f"{changes.added:,} added, {changes.updated:,} updated{moved}, "
        f"{changes.unchanged:,} unchanged, {changes.skipped:,} skipped{removed}{finished}."
    )
    return f"{line} Its id is {changes.ids[0]}." if len(changes.ids) == 1 else line
