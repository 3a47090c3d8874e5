"""What `doctor` says about the own library."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Iterator

from cortive_kit import Check, Kit, KitError

from .._terminal import counted, printable


def checks(kit: Kit) -> Iterator[Check]:
    if not kit.is_narrowed():
        yield from _sources(kit)
    by_reason = defaultdict(list)
    for importer in kit.files.importers():
        by_reason[importer.unavailable].append(importer.name)
    for reason, names in sorted(by_reason.items()):
        listed = ", ".join(names)
        yield Check("importers", "note" if reason else "ok", f"{listed}: {reason or 'ready'}")
    if program := shutil.which("tesseract"):
        yield Check("tesseract", "ok", program)
    else:
        detail = "Not installed, so text in pictures and scans is not read. Install it, and sync."
        yield Check("tesseract", "note", detail)


def _sources(kit: Kit) -> Iterator[Check]:
    try:
        sources = kit.files.sources()
    except KitError as error:
        # To read another program's library alone is a choice, not a fault.
        yield Check("added paths", "note" if kit.settings["library"] else "problem", str(error))
        return
    if not sources:
        yield Check("added paths", "note", "None yet. Add a folder with: cortive-kit add FOLDER")
    elif online := [source for source in sources if not source.offline]:
        names = ", ".join(printable(source.path) for source in online[:5])
        more = f" and {len(online) - 5:,} more" if len(online) > 5 else ""
        captures = sum(source.captures for source in online)
        yield Check("added paths", "ok", f"{names}{more}: {counted(captures, 'capture')}")
    for source in sources:
        if source.offline:
            yield Check(
                "added paths",
                "note",
                f"{printable(source.path)} is offline, and its {source.captures:,} captures are "
                "kept. Connect it and sync, or take it out with cortive-kit remove.",
            )
