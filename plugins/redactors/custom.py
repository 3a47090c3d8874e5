"""The user's own patterns, from `[redactors.custom]` in config.toml."""

from collections.abc import Iterator

from cortive_kit import Redactor, Settings, hookimpl


@hookimpl
def cortive_redactors(settings: Settings) -> Iterator[Redactor]:
    patterns = settings.options("redactors.custom", patterns=())["patterns"]
    if not patterns:
        yield Redactor("custom", lambda text: (), version="none")
        return
    from ._user_patterns import UserPatterns

    checked = UserPatterns(patterns)
    yield Redactor("custom", checked.find, version=checked.version, evidence="shape")
