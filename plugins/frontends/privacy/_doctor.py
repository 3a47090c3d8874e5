"""What `doctor` says of the privacy rules."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Check, Kit, KitError, LibraryError

from .._terminal import counted


def checks(kit: Kit) -> Iterator[Check]:
    try:
        if kit.is_narrowed():
            return
        if rules := kit.privacy.private():
            yield Check("private", "ok", f"{counted(len(rules), 'rule')}: cortive-kit private")
        known = {"unnamed", *(each.name for one in kit.frontends() for each in one.clients)}
        for each in kit.privacy.clients():
            name, unmatched = each["client"], ", ".join(map(repr, each["unmatched"]))
            notes = [f"Nothing is called {unmatched}."] if unmatched else []
            notes += [] if name in known else [f"Only a server with --client {name} has this name."]
            detail = " ".join([f"sees {counted(each['captures'], 'capture')}.", *notes])
            yield Check(f"client {name}", "note" if notes else "ok", detail)
    except LibraryError:
        return  # The library has a line of its own.
    except KitError as error:
        yield Check("privacy", "problem", str(error))
