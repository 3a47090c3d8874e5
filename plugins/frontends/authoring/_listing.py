"""The list of plugins."""

from __future__ import annotations

import contextlib
import json
import sys
from argparse import Namespace

from cortive_kit import Kit
from cortive_kit.text import clean

_COLUMNS = ("kind", "name", "distribution", "version", "state")


def run(kit: Kit, args: Namespace) -> None:
    with contextlib.redirect_stdout(sys.stderr):  # A plugin may print as it loads.
        plugins = kit.plugins()
    if args.json:
        reply = {"success": True, "plugins": [plugin._asdict() for plugin in plugins]}
        print(json.dumps(reply, ensure_ascii=False))
        return
    rows = [(*_COLUMNS, ""), *plugins]
    widths = [max(len(row[at]) for row in rows) for at in range(len(_COLUMNS))]
    for *cells, reason in rows:
        line = "  ".join([*map(str.ljust, cells, widths), " ".join(reason.split())])
        print(clean(line).rstrip())
