"""Fetches the one address that the user named. Nothing that the page links to is fetched."""

from __future__ import annotations

import contextlib
import http.client
import ipaddress
import mimetypes
import posixpath
import queue
import socket
import ssl
import threading
import urllib.request
import zlib
from email.message import Message
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from cortive_kit import KitError
from cortive_kit.files import decode

MAX_MEGABYTES, MAX_SECONDS, MAX_REDIRECTS = 50, 30, 10
_PERMANENT, _TEMPORARY = (301, 308), (302, 303, 307)
_HEADERS = {"User-Agent": "cortive-kit", "Accept": "text/html, application/pdf, */*;q=0.8"}
_SUFFIXES = {"application/xhtml+xml": ".html", "text/markdown": ".md", "image/webp": ".webp"}
# Servers say these of any file, so its name is the better sign.
_VAGUE_TYPES = ("text/plain", "application/octet-stream", "binary/octet-stream")
_PLAIN_FORMATS = (".md", ".markdown", ".csv", ".tsv", ".ipynb", ".rst", ".org")


class Download(NamedTuple):
    """`url` is the address to keep. `name` has the suffix of the format."""

    url: str
    name: str
    data: bytes


def download(url: str) -> Download:
    """`KitError` gives the reason why there is none."""
    outcome: queue.SimpleQueue[Download | KitError] = queue.SimpleQueue()

    def work() -> None:
        try:
            outcome.put(_follow(url))
        except Exception as error:
            outcome.put(error if isinstance(error, KitError) else KitError(_reason(error)))

    # A socket's own limit starts again with every byte, and does not cover the name's look-up.
    threading.Thread(target=work, daemon=True).start()
    try:
        found = outcome.get(timeout=MAX_SECONDS)
    except queue.Empty:
        found = KitError(_reason(TimeoutError()))
    if isinstance(found, KitError):
        raise found
    return found


def _follow(url: str) -> Download:
    """A permanent redirect changes the address to keep, as it would a bookmark."""
    # With only these handlers, no redirect is followed unseen, and no other scheme is opened.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.ProxyHandler())
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    opener.add_handler(urllib.request.HTTPCookieProcessor())
    kept = url
    for _ in range(MAX_REDIRECTS + 1):
        request = urllib.request.Request(_for_the_wire(url), headers=_HEADERS)
        with opener.open(request, timeout=MAX_SECONDS) as reply:
            if reply.status == 200:
                return _named(kept, url, reply.headers, _body(reply))
            if reply.status not in _PERMANENT + _TEMPORARY or not reply.headers["Location"]:
                meaning = http.client.responses.get(reply.status, "")
                raise KitError(f"the server answered {reply.status} {meaning}".strip())
        target = urljoin(url, quote(reply.headers["Location"], "%/:?#[]@!$&'()*+,;=", "latin-1"))
        if urlsplit(target).scheme not in ("http", "https"):
            raise KitError("it redirects to an address that is not on the web")
        if _is_local(target) and not _is_local(url):
            raise KitError("it redirects into your own network")
        kept, url = target if kept == url and reply.status in _PERMANENT else kept, target
    raise KitError(f"it redirects more than {MAX_REDIRECTS} times")


def _for_the_wire(url: str) -> str:
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise KitError("the kit does not log in; save the page in your browser, and add the file")
    if not parts.hostname or parts.port == 0:
        raise ValueError
    host = parts.netloc.encode("idna").decode()
    return quote(parts._replace(netloc=host, fragment="").geturl(), "%/:?[]@!$&'()*+,;=")


def _is_local(url: str) -> bool:
    with contextlib.suppress(OSError):
        found = socket.getaddrinfo(urlsplit(url).hostname, None)
        return not all(ipaddress.ip_address(each[4][0]).is_global for each in found)
    return False


def _body(reply: http.client.HTTPResponse) -> bytes:
    most = MAX_MEGABYTES * 1_000_000
    too_large = KitError(f"it is over {MAX_MEGABYTES} MB; download it, and add the file")
    if (reply.length or 0) > most:
        raise too_large
    data = reply.read(most + 1)
    if reply.length:
        raise http.client.IncompleteRead(b"")
    # Some servers compress although they were not asked to.
    if len(data) <= most and reply.headers["Content-Encoding"] in ("gzip", "x-gzip", "deflate"):
        unpacking = zlib.decompressobj(zlib.MAX_WBITS | 32)
        data = unpacking.decompress(data, most + 1)
        if len(data) <= most and not unpacking.eof:
            raise http.client.IncompleteRead(b"")
    if len(data) > most:
        raise too_large
    return data


def _named(kept: str, url: str, headers: Message, data: bytes) -> Download:
    name = headers.get_filename() or unquote(urlsplit(url).path.rstrip("/"))
    stem, suffix = posixpath.splitext(posixpath.basename(name))
    kind = headers.get_content_type()
    if data.startswith(b"%PDF-"):
        suffix = ".pdf"
    elif not headers["Content-Type"] and data.lstrip()[:1] == b"<":
        suffix = ".html"
    elif kind not in _VAGUE_TYPES:
        suffix = _SUFFIXES.get(kind) or mimetypes.MimeTypes().guess_extension(kind) or suffix
    elif headers["Content-Type"] and kind == "text/plain" and suffix.lower() not in _PLAIN_FORMATS:
        suffix = ".txt"
    if (charset := headers.get_content_charset()) and suffix in (".html", ".txt", *_PLAIN_FORMATS):
        data = decode(data, charset).encode()
    return Download(kept, f"{stem}{suffix}", data)


def _reason(error: BaseException) -> str:
    if isinstance(cause := getattr(error, "reason", None), BaseException):
        error = cause
    if isinstance(error, TimeoutError):
        return f"it took more than {MAX_SECONDS} seconds"
    if isinstance(error, socket.gaierror):
        return "its host was not found; check the address and your connection"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message})"
    if isinstance(error, ValueError | http.client.InvalidURL):
        return "it is not a valid address"
    if isinstance(error, OSError) and error.strerror:
        return f"the connection failed ({error.strerror})"
    return "the server's reply was damaged or cut short"
