"""Lets in the user's own browser, and nothing else."""

from __future__ import annotations

import hmac
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_HTTP_PORT = 80
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no-referrer, a browser would send the page's own forms with the origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_KEY = "This page needs its key. Open the whole address that `cortive-kit ui` printed."


class Access:
    """Wraps the application, so that no route can go without these checks and headers."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self._key = app, secrets.token_urlsafe(32)
        self._single_use_key = secrets.token_urlsafe(32)
        suffix = "" if port == _HTTP_PORT else f":{port}"
        self._hosts = (f"{HOST}{suffix}", f"localhost{suffix}")
        # All ports of a host share their cookies, so two pages need two names.
        self._cookie = f"cortive-kit-{port}"
        self.address = f"http://{self._hosts[0]}/?key={self._key}"
        #: For the browser's command line, which the machine's other users can read.
        self.single_use_address = f"http://{self._hosts[0]}/?key={self._single_use_key}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._own_answer(Request(scope))
        await (answer or self._app)(scope, receive, send_with_headers)

    def _own_answer(self, request: Request) -> Response | None:
        headers, is_reading = request.headers, request.method in ("GET", "HEAD")
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if host not in self._hosts:
            return PlainTextResponse(f"This page answers only as {self._hosts[0]}.", 403)
        if origin not in (None, f"http://{host}"):
            return PlainTextResponse("Another site cannot use this page.", 403)
        if is_reading and self._accepts(request.query_params.get("key", "")):
            # The redirect takes the key out of the address bar.
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(self._cookie, self._key, httponly=True, samesite="strict")
            return welcome
        if not _is_same(request.cookies.get(self._cookie, ""), self._key):
            return PlainTextResponse(_NO_KEY, 401)
        # A page on another port of this host is the same site, so its requests have the cookie.
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return PlainTextResponse("Another site cannot use this page.", 403)
        if not (is_reading or origin):
            return PlainTextResponse("A change must come from the page itself.", 403)
        return None

    def _accepts(self, key: str) -> bool:
        if self._single_use_key and _is_same(key, self._single_use_key):
            self._single_use_key = ""
            return True
        return _is_same(key, self._key)


def _is_same(given: str, key: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), key.encode())
