import threading
from types import SimpleNamespace

import pytest

from cortive_kit import hookimpl
from cortive_kit.memory import Backend, Found, Receipt, Store, _sender


class Scripted(Backend):
    """A remote store that raises `faults` in turn, and answers only while `gate` is set."""

    location, remote = "scripted", True

    def __init__(self):
        self.saved, self.attempts, self.lookups, self.faults, self.entries = [], [], [], [], []
        self.gate = threading.Event()
        self.gate.set()

    def save(self, entry, replaces=""):
        self.attempts.append(entry.text)
        self.gate.wait()
        if self.faults and (fault := self.faults.pop(0)):
            raise fault
        self.saved.append(entry.text)
        return Receipt("store")

    def search(self, lookup):
        self.lookups.append(lookup.query)
        self.gate.wait()
        if self.faults:
            raise self.faults.pop(0)
        return Found(self.entries)


@pytest.fixture
def store(monkeypatch):
    monkeypatch.setattr(_sender, "_BACKOFF", (0.01, 0.02))
    return Scripted()


@pytest.fixture
def remote(open_kit, store):
    """The memory of a kit whose store is the scripted one."""
    hook = hookimpl(lambda: [Store("scripted", lambda variables: store)])
    yield open_kit(store="scripted", plugins=[SimpleNamespace(cortive_stores=hook)]).memory
    store.gate.set()


@pytest.fixture
def memory(open_kit):
    return open_kit().memory
