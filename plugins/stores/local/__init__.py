"""The store `local`: one SQLite file on this machine, shared by all of the user's agents."""

from collections.abc import Iterator, Mapping
from typing import Any

from cortive_kit import Settings, hookimpl
from cortive_kit.memory import Backend, Store


@hookimpl
def cortive_stores(settings: Settings) -> Iterator[Store]:
    # A resident opens the store anew for each hook, and this spares it reading every vector again.
    shortlists: dict[str, Any] = {}

    def open_store(variables: Mapping[str, str]) -> Backend:
        from ._store import LocalStore

        return LocalStore(settings.data_dir / "memory.db", shortlists)

    yield Store("local", open_store)
