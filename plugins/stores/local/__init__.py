"""The store `local`: one SQLite file on this machine, shared by all of the user's agents."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cortive_kit import Settings, UsageError, hookimpl
from cortive_kit.memory import Backend, Store


@hookimpl
def cortive_stores(settings: Settings) -> Iterator[Store]:
    shared = _shared_folder(settings)
    # A resident opens the store anew for each hook, and this spares it reading every vector again.
    shortlists: dict[str, Any] = {}

    def open_store(variables: Mapping[str, str]) -> Backend:
        from ._store import LocalStore

        return LocalStore(settings.data_dir / "memory.db", shortlists, shared)

    yield Store("local", open_store, folders=(shared,) if shared else ())


def _shared_folder(settings: Settings) -> Path | None:
    if not (given := settings.options("stores.local", shared_folder="")["shared_folder"]):
        return None
    try:
        folder = settings.config_file.parent / Path(given).expanduser()
        real = folder.resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise UsageError(f"The setting stores.local.shared_folder is no path: {error}.") from None
    # A synced database would be torn, and the guard would close a whole home to agents.
    for kept, what in ((settings.data_dir, "the kit's database"), (Path.home(), "your home")):
        if kept.resolve().is_relative_to(real):
            raise UsageError(
                f"The setting stores.local.shared_folder names {folder}, which holds {what}. "
                "Name a folder for shared memories alone, such as ~/Sync/memory."
            )
    return folder
