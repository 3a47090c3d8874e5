"""The store `local`: one SQLite file on this machine, shared by all of the user's agents."""

from collections.abc import Iterator, Mapping

from cortive_kit import Settings, hookimpl
from cortive_kit.memory import Backend, Store


@hookimpl
def cortive_stores(settings: Settings) -> Iterator[Store]:
    def open_store(variables: Mapping[str, str]) -> Backend:
        from ._store import LocalStore

        return LocalStore(settings.data_dir / "memory.db")

    yield Store("local", open_store)
