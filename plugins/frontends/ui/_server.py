"""Listens on loopback, tells the user the address, and serves until Ctrl-C."""

from __future__ import annotations

import contextlib
import json
import signal
import sys
import webbrowser

import uvicorn

from cortive_kit import Kit
from cortive_kit.serving import Task

from .._listening import checked_port, listen
from ._access import HOST, Access
from ._app import build
from ._site import Site


def serve(kit: Kit, port: int, *, opens_browser: bool, as_json: bool) -> None:
    with listen(HOST, checked_port(port), "--port") as listener:
        kit.serve("ui")
        with kit.as_user() as user:
            access = Access(build(Site(user)), listener.getsockname()[1])
            config = uvicorn.Config(
                access,
                log_level="error",
                access_log=False,  # An address can hold the key, or what the user asked.
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=2,
            )
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with contextlib.suppress(KeyboardInterrupt):
                _announce(access.address, as_json)
                if opens_browser:
                    Task(lambda: webbrowser.open(access.single_use_address))
                uvicorn.Server(config).run([listener])


def _announce(address: str, as_json: bool) -> None:
    print(json.dumps({"success": True, "url": address}) if as_json else address, flush=True)
    advice = "That address is the key to your page, so keep it to yourself. Press Ctrl-C to stop."
    print(advice, file=sys.stderr, flush=True)
