"""The store `renor`: hosted Renor over Streamable HTTP, or its engine over stdio."""

from collections.abc import Iterator, Mapping

from cortive_kit import hookimpl
from cortive_kit.memory import Backend, Store


@hookimpl
def cortive_stores() -> Iterator[Store]:
    yield Store("renor", _open, configured=_is_configured)


def _is_configured(variables: Mapping[str, str]) -> bool:
    return any(_is_set(variables, name) for name in ("RENOR_API_KEY", "RENOR_ENGINE_COMMAND"))


def _is_set(variables: Mapping[str, str], name: str) -> bool:
    return bool((variables.get(name) or "").strip())


def _open(variables: Mapping[str, str]) -> Backend:
    from . import _config

    if _is_set(variables, "RENOR_ENGINE_COMMAND"):
        from ._engine import EngineStore

        return EngineStore(_config.program(variables), _is_set(variables, "RENOR_SCOPE"))
    from ._hosted import HostedStore

    return HostedStore(_config.endpoint(variables))
