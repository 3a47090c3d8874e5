"""Makes a kit's parts when they are first needed, lends them to other kits, and closes them."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Self

from ._contract.calls import once
from ._contract.errors import KitError
from ._contract.registry import Registry
from ._contract.settings import Settings

if TYPE_CHECKING:
    from ._service.host import Host
    from ._service.privacy.asker import Asker
    from ._service.privacy.log import Log
    from ._service.privacy.rules import Rules
    from ._service.resident.server import Resident
    from ._service.upgrades import UpgradeWatch
    from .memory import Memory

_CLOSED_IN_ORDER = ("_resident", "memory", "_own_host")


class Wiring:
    """The base of `Kit`. A kit with a lender answers from the lender's host, as another client."""

    def __init__(self, settings: Settings, registry: Registry) -> None:
        self.settings = settings
        self._registry = registry
        self._lender: Wiring | None = None
        self._is_user = self._serves_a_model = self._is_preview = False
        self._agent = ""

    def close(self) -> None:
        """Stop the background work, and release what the kit holds."""
        for name in _CLOSED_IN_ORDER:
            if part := vars(self).pop(name, None):
                part.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def outdated(self) -> str:
        """Why this process no longer answers, or "": its code has changed, or the data is newer."""
        return self._lender.outdated() if self._lender else self._upgrades.reason()

    def _open_memory(self) -> Memory:
        from ._corpus.masking.foreign import Origin
        from ._service.memory_aids import HostAids
        from .memory import Memory
        from .memory._screened import ScreenedStore

        def redact(text: str) -> str:
            return self._host.masker.redact(text)

        def mask(text: str) -> str:
            return self._host.mask(text, Origin()) if self._has_library else text

        def given(query: str, ids: Sequence[str]) -> None:
            if self._client is not None:
                start = self._log.masked(query, lambda text: mask(redact(text)))
                self._log.add(
                    self._client,
                    "memory",
                    query=start,
                    memories=[*dict.fromkeys(filter(None, ids))],
                )

        def forgotten(statement: str) -> None:
            from ._service.forgetting import erase_mentions

            erase_mentions(self.settings, self._log, statement)

        aids = partial(HostAids, lambda: self._host)
        name = self.settings["store"]
        return Memory(
            ScreenedStore(self.settings, self._registry, name, redact, mask, aids, given, forgotten)
        )

    @property
    def _has_library(self) -> bool:
        return any(path.exists() for path in self.settings.libraries)

    @once
    def _resident(self) -> Resident:
        from ._service.resident.server import Resident

        duties = (self._take_over, self._stand_down, self._as_guest)
        return Resident(self.settings, self._registry, self._upgrades, *duties)

    @once
    def _upgrades(self) -> UpgradeWatch:
        from ._service.upgrades import UpgradeWatch

        return UpgradeWatch(self.settings.data_dir, self._registry)

    def _refuse_if_outdated(self) -> None:
        if reason := self.outdated():
            raise KitError(reason)

    def _stand_down(self) -> None:
        if host := vars(self).pop("_own_host", None):
            host.close()

    def _take_over(self) -> None:
        self._host.files.watch()
        self._keep_fresh()

    def _keep_fresh(self) -> None:
        self._host.upkeep.stays = True
        self._host.upkeep.wake()

    @contextlib.contextmanager
    def _as_guest(self, settings: Settings) -> Iterator[Self]:
        """A kit for another process's hook: its own settings and memory, on this kit's index."""
        with type(self)(settings, self._registry) as guest:
            guest._lender = self
            yield guest

    @property
    def _host(self) -> Host:
        if self._lender:
            return self._lender._host
        self._refuse_if_outdated()
        return self._own_host

    @once
    def _own_host(self) -> Host:
        from ._service.host import Host
        from ._service.privacy.access import secrecy

        host = Host(self.settings, self._registry, secrecy(self._rules))
        host.files.may_name = self._rules.hide_nothing
        return host

    @property
    def _asker(self) -> Asker:
        from ._service.privacy.asker import Asker

        # A program that only searches for itself leaves no record.
        is_agent = bool(self._serves_a_model or self.settings["client"])
        is_logged = is_agent and not (self._is_user or self._is_preview)
        return Asker(self._host, self._rules, self._log if is_logged else None, self._client)

    @once
    def _for_a_model(self) -> Self:
        kit = self._borrower()
        kit._serves_a_model = True
        return kit

    def _borrower(self) -> Self:
        """A kit of the same class that borrows this one's host."""
        kit, own = object.__new__(type(self)), (*_CLOSED_IN_ORDER, "_for_a_model", "_once")
        vars(kit).update((name, part) for name, part in [*vars(self).items()] if name not in own)
        kit._lender = self
        return kit

    @property
    def _client(self) -> str | None:
        from ._service.privacy.rules import client_name

        return None if self._is_user else client_name(self._agent or self.settings["client"])

    @once
    def _rules(self) -> Rules:
        from ._service.privacy.rules import Rules

        return Rules(self.settings)

    @once
    def _log(self) -> Log:
        from ._service.privacy.log import Log

        return Log(self.settings.data_dir, self._rules.settings)
