"""The routes: a GET shows a screen, and a POST makes a change and leads back."""

from __future__ import annotations

import os
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from cortive_kit import BusyError, KitError
from cortive_kit.serving import describe

from ._site import Site
from ._templates import environment
from ._visit import Unconfirmed, View, Visit
from .screens import activity, ask, capture, health, library, memory, secrets

_Screen = Callable[[Site, Visit], View]
_Change = Callable[[Site, Visit], str]
SCREENS: dict[str, _Screen] = {
    "/": ask.show,
    "/activity": activity.show,
    "/library": library.folders,
    "/library/folder": library.folder,
    "/library/private": library.private,
    "/library/skipped": library.skipped,
    "/library/capture": capture.show,
    "/secrets": secrets.show,
    "/memory": memory.show,
    "/memory/conflicts": memory.conflicts,
    "/health": health.show,
}
CHANGES: dict[str, _Change] = {
    "/library/make-private": library.make_private,
    "/library/make-public": library.make_public,
    "/library/read": library.read_files,
    "/secrets/hide": secrets.hide,
    "/secrets/release": secrets.release,
    "/memory/save": memory.save,
    "/memory/pin": memory.pin,
    "/memory/unpin": memory.unpin,
    "/memory/retire": memory.retire,
    "/memory/restore": memory.restore,
    "/memory/forget": memory.forget,
    "/memory/keep-both": memory.keep_both,
    "/health/check": health.check_again,
}
_MOST_FORM_BYTES = 100_000
_SECONDS_TO_GET_READY = 8


def build(site: Site) -> Starlette:
    pages = _Pages(site)
    routes = [
        *(Route(path, partial(pages.get, screen)) for path, screen in SCREENS.items()),
        *(Route(path, partial(pages.post, do), methods=["POST"]) for path, do in CHANGES.items()),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    return Starlette(routes=routes, exception_handlers={404: pages.missing})


class _Pages:
    def __init__(self, site: Site) -> None:
        self._site, self._templates = site, environment(site.kit.settings.zone)

    def get(self, screen: _Screen, request: Request) -> Response:
        visit = Visit(request.url.path, dict(request.query_params))

        def show() -> Response:
            is_ready = screen is health.show or self._site.is_ready(_SECONDS_TO_GET_READY)
            view = screen(self._site, visit) if is_ready else View("preparing", {})
            notice = ""
            if "x-refresh" not in request.headers:
                notice, self._site.notice = self._site.notice, ""
            return self._render(visit, View(view.template, {**view.values, "notice": notice}))

        return self._reporting(visit, show)

    async def post(self, change: _Change, request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > _MOST_FORM_BYTES:
                refusal = f"That is too long. The limit is {_MOST_FORM_BYTES:,} bytes."
                return self._fault(Visit(request.url.path, {}), refusal, 413)
        visit = Visit(request.url.path, dict(parse_qsl(body.decode(errors="replace"))))

        def carry_out() -> Response:
            back = _own_screen(visit["back"] or request.headers.get("referer", ""))
            try:
                self._site.notice = change(self._site, visit)
            except Unconfirmed as asked:
                return self._render(visit, View("confirm", {"asked": asked, "back": back}))
            return RedirectResponse(back, 303)

        return await run_in_threadpool(self._reporting, visit, carry_out)

    def missing(self, request: Request, error: Exception) -> Response:
        return self._fault(Visit(request.url.path, {}), "There is no such screen.", 404)

    def _reporting(self, visit: Visit, work: Callable[[], Response]) -> Response:
        try:
            if reason := self._site.kit.outdated():
                return self._fault(visit, reason, 503)
            return work()
        except KitError as error:
            return self._fault(visit, str(error), 503 if isinstance(error, BusyError) else 400)
        except Exception as error:
            if os.environ.get("CORTIVE_KIT_DEBUG"):
                traceback.print_exc()
            return self._fault(visit, describe(error), 500)

    def _fault(self, visit: Visit, message: str, status: int) -> Response:
        return self._render(visit, View("fault", {"message": message}), status)

    def _render(self, visit: Visit, view: View, status: int = 200) -> Response:
        template = self._templates.get_template(f"{view.template}.html")
        html = template.render({"visit": visit, "notice": "", **view.values})
        # A file's name may hold bytes that are not text.
        return HTMLResponse(html.encode(errors="replace"), status)


def _own_screen(address: str) -> str:
    """Where to go after a change, which is never another site."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return "/"
    return f"{parts.path}?{parts.query}".removesuffix("?") if parts.path in SCREENS else "/"
