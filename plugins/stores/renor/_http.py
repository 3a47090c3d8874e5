"""One MCP session over Streamable HTTP. `http.client` follows no redirect and finds no proxy."""

from __future__ import annotations

import base64
import contextlib
import json
import selectors
import socket
import threading
import time
from collections.abc import Iterator
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import SplitResult, unquote, urlsplit

from cortive_kit import BusyError, KitError, __version__

from . import _protocol as protocol
from ._config import Endpoint, is_loopback, is_plain
from ._events import event_data
from ._protocol import Message

_SESSION = "Mcp-Session-Id"


class _SessionEnded(KitError):
    pass


class HttpSession:
    """Calls run one at a time, each within `timeout` seconds, over a connection that is kept."""

    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        self._url, self._key, self._timeout = endpoint.url, endpoint.key, timeout
        self._lock = threading.Lock()
        self._connection: HTTPConnection | None = None
        self._socket: socket.socket | None = None
        self._agreed: dict[str, str] = {}
        self._end = 0.0
        self._closed = False

    def open(self) -> None:
        with self._turn():
            self._shake_hands()

    def call(self, name: str, arguments: Message) -> list[str]:
        with self._turn():
            try:
                self._shake_hands()
                reply, _ = self._post(protocol.tool_call(name, arguments))
            except _SessionEnded:
                self._shake_hands()
                reply, _ = self._post(protocol.tool_call(name, arguments))
        return protocol.texts(reply, self._key)

    def close(self) -> None:
        self._closed = True
        if self._socket:
            # This ends a call in flight, which then closes the connection itself.
            with contextlib.suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
        if self._lock.acquire(blocking=False):
            self._disconnect()
            self._lock.release()

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        end = time.monotonic() + self._timeout
        if self._closed or not self._lock.acquire(timeout=self._timeout):
            raise BusyError("Renor is still busy with an earlier call. Try again later.")
        self._end = end
        try:
            yield
        except TimeoutError:
            raise BusyError(f"Renor did not answer within {self._timeout:g} s.") from None
        except (OSError, HTTPException) as error:
            cause = getattr(error, "strerror", None) or type(error).__name__
            raise BusyError(f"Cannot reach Renor at {self._url.netloc}: {cause}.") from None
        finally:
            self._lock.release()

    def _shake_hands(self) -> None:
        if self._agreed:
            return
        reply, session = self._post(protocol.initialize())
        version = str(protocol.result(reply, self._key).get("protocolVersion") or protocol.VERSION)
        agreed = {"MCP-Protocol-Version": version} | ({_SESSION: session} if session else {})
        if not all(map(is_plain, agreed.values())):
            raise protocol.garbled()
        self._agreed = agreed
        try:
            self._post(protocol.INITIALIZED)
        except BaseException:
            self._agreed = {}
            raise

    def _post(self, message: Message) -> tuple[Message, str]:
        """The reply, and the id of the session if the server gave one."""
        headers = {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "Authorization": f"Bearer {self._key}",
            "User-Agent": f"cortive-kit/{__version__}",
            **self._agreed,
        }
        target = (self._url.path or "/") + (self._url.query and f"?{self._url.query}")
        reusable = False
        try:
            connection = self._connect()
            connection.request("POST", target, json.dumps(message).encode(), headers)
            with connection.getresponse() as response:
                self._check(response.status)
                reply = self._read(response, message.get("id"))
                reusable = response.isclosed() or response.length == 0
                return reply, response.getheader(_SESSION, "")
        finally:
            if not reusable or self._closed:
                self._disconnect()

    def _check(self, status: int) -> None:
        if status == 404 and _SESSION in self._agreed:
            self._agreed = {}
            raise _SessionEnded("Renor keeps ending the session (HTTP 404). Check RENOR_MCP_URL.")
        if status >= 500 or status in (408, 429):
            raise BusyError(f"Renor cannot answer now (HTTP {status}). Try again later.")
        if status in (401, 403):
            raise KitError(f"Renor refused the key (HTTP {status}). Check RENOR_API_KEY.")
        if status >= 400:
            self._agreed = {}
            raise KitError(f"Renor refused the request (HTTP {status}). Check RENOR_MCP_URL.")
        if status >= 300:
            raise KitError(
                f"Renor's address redirects (HTTP {status}). A redirect is never followed, since "
                "the key would go along. Set RENOR_MCP_URL to the final address."
            )

    def _read(self, response: HTTPResponse, id: int | None) -> Message:
        is_stream = "text/event-stream" in response.getheader("Content-Type", "").lower()
        if id is None:
            return {}
        chunks = self._chunks(response)
        for frame in event_data(chunks) if is_stream else [b"".join(chunks)]:
            for reply in protocol.replies(frame):
                if reply.get("id") in (id, None):
                    return reply
        raise protocol.garbled()

    def _chunks(self, response: HTTPResponse) -> Iterator[bytes]:
        size = 0
        while not response.isclosed() and response.length != 0:
            self._limit_wait()
            if not (chunk := response.read1(65536)):
                return
            size += len(chunk)
            if size > protocol.MAX_REPLY:
                raise protocol.too_large()
            yield chunk

    def _limit_wait(self) -> float:
        left = self._end - time.monotonic()
        if left <= 0:
            raise TimeoutError
        if self._socket:
            self._socket.settimeout(left)
        return left

    def _connect(self) -> HTTPConnection:
        if not self._connection or not self._connection.sock or _has_hung_up(self._connection.sock):
            self._disconnect()
            self._connection = _connection(self._url, self._limit_wait())
            self._connection.connect()
            self._socket = self._connection.sock
        self._limit_wait()
        return self._connection

    def _disconnect(self) -> None:
        connection, self._connection, self._socket = self._connection, None, None
        if connection:
            connection.close()


def _has_hung_up(idle: socket.socket) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(idle, selectors.EVENT_READ)
        return bool(selector.select(0))


def _connection(url: SplitResult, timeout: float) -> HTTPConnection:
    """Not yet connected. Only HTTPS goes through a proxy, in a tunnel that hides the key."""
    host = url.hostname or ""
    if url.scheme == "http":
        return HTTPConnection(host, url.port or 80, timeout=timeout)
    proxy = _proxy(host)
    if not proxy:
        return HTTPSConnection(host, url.port or 443, timeout=timeout)
    connection = HTTPSConnection(proxy.hostname or "", proxy.port or 80, timeout=timeout)
    login = base64.b64encode(unquote(f"{proxy.username}:{proxy.password or ''}").encode()).decode()
    headers = {"Proxy-Authorization": f"Basic {login}"} if proxy.username else {}
    connection.set_tunnel(host, url.port or 443, headers)
    return connection


def _proxy(host: str) -> SplitResult | None:
    from urllib.request import getproxies, proxy_bypass

    address = getproxies().get("https")
    if not address or is_loopback(host) or host == "localhost" or proxy_bypass(host):
        return None
    return urlsplit(address if "://" in address else f"http://{address}")
