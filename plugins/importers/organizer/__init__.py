"""Calendars and address books, as Google, Apple, Outlook and phones export them."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Settings, hookimpl
from cortive_kit.files import Importer

from .._built_in import built_in


@hookimpl
def cortive_importers(settings: Settings) -> Iterator[Importer]:
    yield built_in("calendar", (".ics",), "organizer._events.parts", settings, needs="icalendar")
    yield built_in("contacts", (".vcf", ".vcard"), "organizer._contacts.parts", needs="vobject")
