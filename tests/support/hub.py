"""A stand-in for the model hub on loopback, which serves the files of the default embedder."""

import contextlib
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .envs import model_folder


@contextlib.contextmanager
def hub(*, status=200, change=lambda data: data):
    """Yields a server with its `url`, and the path and headers of its `requests`."""
    folder = model_folder()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append((self.path, self.headers))
            revision, _, name = self.path.partition("/resolve/")[2].partition("/")
            is_known = self.path.startswith("/Xenova/") and (folder / name).is_file()
            data = change((folder / name).read_bytes()) if is_known else b""
            self.send_response(server.status if is_known else 404)
            self.send_header("X-Repo-Commit", revision)
            self.send_header("ETag", hashlib.sha256(data).hexdigest())
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            return data

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *message):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        server.status = status
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
