"""Runs `cortive-kit ui`, and asks it for screens as a browser would."""

import contextlib
import http.client
import json
import subprocess
import sys
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import lxml.html

COMMAND = (sys.executable, "-m", "cortive_kit", "ui", "--no-browser", "--json")


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    html: str

    def text(self, id="main"):
        return " ".join(
            lxml.html.fromstring(self.html).get_element_by_id(id).text_content().split()
        )


class Page:
    def __init__(self, address):
        self.address, self.host = address, urlsplit(address).netloc
        self.origin, self.key, self.cookie = f"http://{self.host}", address.rpartition("=")[2], ""
        self.cookie = self.get("/", key=self.key).headers["Set-Cookie"].partition(";")[0]

    def request(self, method, path, body=None, **changes):
        headers = {"Cookie": self.cookie, **{k.replace("_", "-"): v for k, v in changes.items()}}
        with contextlib.closing(http.client.HTTPConnection(self.host)) as client:
            client.request(method, path, body, {k: v for k, v in headers.items() if v})
            answer = client.getresponse()
            return Answer(answer.status, answer.headers, answer.read().decode())

    def get(self, path, /, **fields):
        return self.request("GET", f"{path}?{urlencode(fields)}")

    def post(self, path, /, **fields):
        return self.request("POST", path, urlencode(fields), Origin=self.origin)


@contextlib.contextmanager
def running_page(*words):
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Page(json.loads(process.stdout.readline())["url"])
        finally:
            process.terminate()
