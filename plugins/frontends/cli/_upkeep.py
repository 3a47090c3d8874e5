"""`index`, `serve`, `status` and `doctor`."""

from __future__ import annotations

import contextlib
import json
import signal
import sys
import time
from argparse import Namespace

from cortive_kit import Kit, KitError

from .._caller import asking
from .._checks import all_checks, captures_are, files_are, state_checks
from .._models import index_with_models
from .._progress import progress_display
from .._terminal import counted, wrapped

_MARKS = {"ok": "ok", "note": "note", "problem": "PROBLEM"}
_SERVING = "This process is now the resident. Press Ctrl-C to stop."
_STANDING_BY = "Another process is the resident. This one takes over when that ends."


def index(kit: Kit, args: Namespace) -> None:
    if not kit.settings["index"]:
        raise KitError("The setting index is false, so the kit writes no index.")
    if args.meaning:
        _insist_on_meaning(kit)
    is_only_for_memories = args.meaning and not kit.status().available
    warnings = [] if is_only_for_memories else index_with_models(kit, brief=False)
    status = asking(kit, args).status()
    if args.json:
        reply = {"success": True, **status.to_dict()} | ({"warnings": warnings} if warnings else {})
        print(json.dumps(reply, ensure_ascii=False))
        return
    for warning in warnings:
        print(wrapped(f"Warning: {warning}"), file=sys.stderr)
    if is_only_for_memories:
        print("Search by meaning is on for memories. There is no library yet.")
        return
    state = "is up to date" if status.index == "ready" else "was updated, and has more to do"
    print(f"The index {state}: {counted(status.captures or 0, 'capture')}.")
    if status.not_embedded:
        print(f"{captures_are(status.not_embedded)} not embedded. Run: cortive-kit index")
    if status.stale:
        print(f"{files_are(status.stale)} not read yet. Run: cortive-kit sync")


def _insist_on_meaning(kit: Kit) -> None:
    with progress_display() as bar:

        def progress(stage: str, done: int, total: int) -> None:
            if total:
                bar(stage, done, total)
            else:
                print(f"{stage}.", file=sys.stderr)

        kit.index(meaning=True, progress=progress)


def serve(kit: Kit, args: Namespace) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    said = None
    with contextlib.suppress(KeyboardInterrupt):
        while True:
            if (is_resident := kit.serve("serve")) != said:
                said = is_resident
                line = _SERVING if is_resident else _STANDING_BY
                reply = json.dumps({"success": True, "resident": is_resident})
                print(reply if args.json else line, flush=True)
            time.sleep(1)


def status(kit: Kit, args: Namespace) -> int:
    kit = asking(kit, args)
    found = kit.status()
    if args.json:
        error = {} if found.available else {"error": found.reason}
        reply = {"success": found.available, **error, **found.to_dict()}
        print(json.dumps(reply, ensure_ascii=False))
    else:
        for check in state_checks(kit, found):
            print(wrapped(f"{check.name}: {check.detail}"))
    return 0 if found.available else 1


def doctor(kit: Kit, args: Namespace) -> int:
    checks = all_checks(asking(kit, args))
    is_well = all(check.state != "problem" for check in checks)
    if args.json:
        reply = {"success": is_well, "checks": [check._asdict() for check in checks]}
        if not is_well:
            reply["error"] = " ".join(check.detail for check in checks if check.state == "problem")
        print(json.dumps(reply, ensure_ascii=False))
    else:
        for check in checks:
            print(wrapped(f"{_MARKS[check.state]:<9}{check.name}: {check.detail}", 9))
    return 0 if is_well else 1
