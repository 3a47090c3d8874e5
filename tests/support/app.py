"""A stand-in for the Cortive app, on a real Unix socket."""

import contextlib
import json
import socketserver
import tempfile
import threading
from pathlib import Path


def reply(*ids, engine="meaning", meaning=0.7):
    results = [
        {"id": id, "score": 1 / place, "meaning": meaning} for place, id in enumerate(ids, 1)
    ]
    return json.dumps({"ok": True, "engine": engine, "results": results}).encode() + b"\n"


@contextlib.contextmanager
def app(answer):
    """`answer` is the bytes to send, or a function that is given the connection."""

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            server.requests.append(json.loads(self.rfile.readline()))
            with contextlib.suppress(OSError):
                answer(self.request) if callable(answer) else self.request.sendall(answer)

    # A socket's path must be short, and pytest's folders are not.
    with tempfile.TemporaryDirectory() as folder:
        server = socketserver.ThreadingUnixStreamServer(str(Path(folder, "s.sock")), Handler)
        server.daemon_threads, server.requests, server.path = True, [], server.server_address
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            server.server_close()
