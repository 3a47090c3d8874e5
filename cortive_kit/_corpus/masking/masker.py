"""Runs the redactors. One that is broken withholds the text."""

from __future__ import annotations

import operator
import re
import threading
import time
from functools import cached_property

from ..._contract.errors import PluginError, UsageError
from ..._contract.records import Evidence, Finding, Reach, Redactor
from ..._contract.registry import Registry
from ..._contract.settings import Settings
from ...text import HIDDEN, clean
from .choices import ChoiceStore
from .spans import hide, merge

LONGEST_TEXT = 64_000_000
_STUCK_SECONDS, _SLOWEST_CHARACTERS_A_SECOND = 4.0, 100_000
_REACHES: tuple[Reach, ...] = ("place", "capture", "library")


class Masker:
    def __init__(self, settings: Settings, registry: Registry) -> None:
        self._settings, self._registry = settings, registry
        self.choices = ChoiceStore(settings.data_dir)
        self._running: dict[int, tuple[str, float]] = {}

    def check(self) -> None:
        """Withhold text while a redactor has been at another for far too long."""
        now = time.monotonic()
        for name, due in [*self._running.values()]:
            if due < now:
                raise PluginError(f"The text is withheld, because the redactor {name} hangs.")

    @cached_property
    def identity(self) -> str:
        """Differs whenever the same text could be masked differently."""
        self._redactors  # noqa: B018 (a redactor that failed to load stops everything here)
        return repr((self._registry.identities("redactor"), [p.pattern for p in self._allowed]))

    @property
    def names(self) -> list[str]:
        return [redactor.name for redactor in self._redactors]

    def redact(self, text: str) -> str:
        from .values import Repeats

        text = clean(checked(text))
        found = self.find(text)
        again = Repeats((text[each.start : each.end], each.reach) for each in found).find(text)
        choices = self.choices.get()
        chosen = choices.values.places_in(text) if choices.hidden else []
        return hide(text, merge([*found, *again, *chosen]))

    def find(self, text: str, *evidence: Evidence) -> list[Finding]:
        """The values that the redactors find, in order. They may overlap.

        With any kinds of `evidence`, only those redactors run.
        """
        found: list[Finding] = []
        allowed = self._allowed
        self.check()
        thread = threading.get_ident()
        due = time.monotonic() + _STUCK_SECONDS + len(text) / _SLOWEST_CHARACTERS_A_SECOND
        running, redactors = self._running, self._redactors
        if evidence:
            redactors = [redactor for redactor in redactors if redactor.evidence in evidence]
        try:
            for redactor in redactors:
                running[thread] = (redactor.name, due)
                for span in redactor.find(text):
                    found.append(_finding(span, redactor, text))
        except (Exception, SystemExit) as error:
            # The error's own message could quote the text.
            raise PluginError(
                f"The text is withheld, because the redactor {redactor.name} failed "
                f"({type(error).__name__}). Mend or uninstall it, or add "
                f"'redactor.{redactor.name}' to the setting disable."
            ) from None
        finally:
            running.pop(thread, None)
        if not found:
            return found
        # Where rules agree on a span, the one that reaches furthest speaks for it.
        by_span: dict[tuple[int, int], Finding] = {}
        for each in sorted(found, key=lambda each: (-_REACHES.index(each.reach), each.rule)):
            by_span.setdefault((each.start, each.end), each)
        choices = self.choices.get()
        return [
            each
            for (start, end), each in sorted(by_span.items())
            if _counts(text[start:end], allowed)
            and not (choices.released and choices.releases(text[start:end]))
        ]

    @cached_property
    def _redactors(self) -> list[Redactor]:
        if failures := self._registry.failures("redactor"):
            raise PluginError(f"The text is withheld. {' '.join(failures.values())}")
        return list(self._registry.all("redactor").values())

    @cached_property
    def _allowed(self) -> list[re.Pattern[str]]:
        patterns = []
        for pattern in self._settings["allow"]:
            try:
                patterns.append(re.compile(pattern))
            except (re.error, TypeError, OverflowError) as error:
                raise UsageError(
                    f"Bad pattern {pattern!r} in the setting allow: {error}."
                ) from None
        return patterns


def checked(text: str) -> str:
    if not isinstance(text, str):
        raise UsageError(f"The text must be a string, not {type(text).__name__}.")
    if len(text) > LONGEST_TEXT:
        raise UsageError(f"The text is over {LONGEST_TEXT:,} characters. Pass it in pieces.")
    return text


def _counts(value: str, allowed: list[re.Pattern[str]]) -> bool:
    if not value.strip() or value == HIDDEN:
        return False
    return not any(pattern.fullmatch(value) for pattern in allowed)


def _finding(span: tuple[int, int] | Finding, redactor: Redactor, text: str) -> Finding:
    """The checked span, with its rule as `redactor` or `redactor.rule`."""
    given = Finding(*span)
    start, end = operator.index(given.start), operator.index(given.end)
    if not 0 <= start <= end <= len(text):
        raise IndexError
    if given.reach not in _REACHES:
        raise ValueError
    return Finding(start, end, f"{redactor.name}.{given.rule}".rstrip("."), given.reach)
