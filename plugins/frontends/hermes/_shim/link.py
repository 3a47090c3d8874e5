"""The way from a Hermes home to its child, which starts on first use and after a crash."""

from __future__ import annotations

import atexit
import json
import os
import sys
import threading
import time
import types
import weakref
from pathlib import Path
from typing import Any

from .process import Call, Process, Reply

PROTOCOL = 1
_CHILD = "cortive_plugins.frontends.hermes._child"
_PROFILE_VARIABLES = ("CORTIVE_DB_PATH", "CORTIVE_AGENT_SOCKET", "HERMES_TIMEZONE")
_WITHHELD_STARTS = ("PYTHON", "__PYVENV", "VIRTUAL_ENV", "RENOR_")
_WITHHELD_ENDS = ("_KEY", "_TOKEN", "_SECRET", "_PASSWORD")


def link_to(home: object = None) -> Link:
    """The link of a Hermes home; by default, of the profile that is being served."""
    if not home:
        from hermes_constants import get_hermes_home

        home = get_hermes_home()
    # Hermes imports this package twice. The copies find each other here, and share one child.
    shared = vars(sys.modules.setdefault(f"_cortive_kit_links_{PROTOCOL}", types.ModuleType("")))
    key = os.path.abspath(str(home))
    link: Link = shared.get(key) or shared.setdefault(key, Link(Path(key)))
    return link


def profile_variable(name: str) -> str:
    """A variable of the profile. A gateway that serves several keeps theirs apart."""
    try:
        from agent import secret_scope

        value = secret_scope.get_secret(name)
        alone = not getattr(secret_scope, "is_multiplex_active", bool)()
    except ImportError:
        value, alone = None, True
    except Exception:
        return ""
    return str(value or (alone and os.environ.get(name)) or "")


def failure(reply: Reply) -> str:
    """What went wrong and how to mend it, or "" for a reply with a result."""
    if "gone" not in reply:
        return str(reply.get("error", ""))
    mend = "`cortive-kit connect hermes` again"
    if Path(__file__).parent.name == "renor":
        mend = "`cortive-kit connect hermes --provider renor` again"
    return f"cortive-kit does not answer ({reply['gone']}). If that lasts, run {mend}."


class Link:
    def __init__(self, home: Path) -> None:
        self.home = home
        #: The providers in use, by their chats' ids.
        self.providers: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()
        self._lock = threading.RLock()
        self._process: Process | None = None
        self._variables: dict[str, str] | None = None
        self._stamp: object = None
        atexit.register(self.stop)

    def send(self, op: str, **arguments: Any) -> Call | Unsent:
        try:
            with self._lock:
                if not (self._process and self._process.running):
                    self._process = self._start()
                return self._process.send({"op": op, **arguments})
        except OSError as error:
            return Unsent(f"{error.strerror}: {error.filename}")
        except Exception as error:
            return Unsent(f"{type(error).__name__} in the Hermes plugin")

    def ask(self, op: str, seconds: float, **arguments: Any) -> Reply:
        """Wait for the answer to a request that is safe to make twice, should the child die."""
        end = time.monotonic() + seconds
        reply = self.send(op, **arguments).wait(seconds)
        if "gone" in reply and (left := end - time.monotonic()) > 0.05:
            reply = self.send(op, **arguments).wait(left)
        return reply

    def refresh(self) -> None:
        """Take up settings that have changed. A chat does so when it starts."""
        with self._lock:
            self._variables = self._read_variables()
            if self._process and self._stamp != self._current_stamp():
                self.stop()

    def memory_variables(self) -> list[str]:
        """The names of the variables that set the durable memory up."""
        try:
            return list(self._record()["memory_variables"])
        except (OSError, ValueError, KeyError):
            return []

    def release(self, chat: str) -> None:
        with self._lock:
            self.providers.pop(chat, None)
            if not self.providers and self._process and self._process.idle:
                self.stop()

    def stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.stop()

    def _start(self) -> Process:
        if self._variables is None:
            self._variables = self._read_variables()
        record = self._record()
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith((*_WITHHELD_STARTS, *_PROFILE_VARIABLES))
            and not name.endswith(_WITHHELD_ENDS)
        }
        self._stamp = self._current_stamp()
        # -P keeps the folder that Hermes runs in off the child's import path.
        command = [record["python"], "-P", "-m", _CHILD, str(PROTOCOL), str(self.home)]
        return Process(command, {**record["environment"], **inherited, **self._variables})

    def _read_variables(self) -> dict[str, str]:
        names = {*_PROFILE_VARIABLES, *(name for name in os.environ if name.startswith("CORTIVE_"))}
        return {name: value for name in names if (value := profile_variable(name))}

    def _record(self) -> dict[str, Any]:
        # In a gateway, one copy of this package may serve the folders of several profiles.
        here = Path(__file__).with_name("link.json")
        own = self.home / "plugins" / here.parent.name / here.name
        return dict(json.loads((own if own.exists() else here).read_bytes()))

    def _current_stamp(self) -> object:
        try:
            record = self._record()
            files = (self.home / "plugin-data/cortive/config.json", Path(record["config_file"]))
            return record, self._variables, [f.exists() and f.read_bytes() for f in files]
        except (OSError, ValueError, KeyError):
            return None


class Unsent:
    """Stands for a call when no child could be started."""

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def wait(self, seconds: float) -> Reply:
        return {"gone": self._reason}
