"""Hosted Renor's tools: get_context, remember and export_memory."""

from __future__ import annotations

import re

from cortive_kit import KitError, UsageError
from cortive_kit.memory import Backend, Entry, Found, Lookup, Receipt, Standing

from . import _items as items
from . import _protocol as protocol
from ._config import Endpoint
from ._http import HttpSession
from ._protocol import Message

_TOKENS_AN_ITEM = 100
_MOST_TOKENS = 4000
_STANDING_TOKENS = 2000
_LONGEST_QUERY = 1000
_MOST_PAGES = 10_000


class HostedStore(Backend):
    remote = True

    def __init__(self, endpoint: Endpoint) -> None:
        url, self._key = endpoint.url, endpoint.key
        self.location = f"{url.scheme}://{url.netloc}{url.path}"
        self.account = f"{url.query} {endpoint.key}"
        # Two sessions, so that a slow write holds up no recall.
        self._reads, self._writes = HttpSession(endpoint, 10), HttpSession(endpoint, 30)

    def save(self, entry: Entry, replaces: str = "") -> Receipt:
        items.check_lengths(entry)
        arguments = _given(
            statement=entry.text,
            subject=entry.subject,
            predicate=entry.predicate,
            object=entry.object,
            source=items.source(entry.author),
            scope=_scope(entry.scope),
            replaces=replaces,
        )
        details = items.accepted(self._writes.call("remember", arguments)[0], self._key)
        return items.receipt(details, details)

    def search(self, lookup: Lookup) -> Found:
        context = self._context(lookup, min(max(lookup.limit, 8) * _TOKENS_AN_ITEM, _MOST_TOKENS))
        # Pinned rules come with every reply, so they match no query in particular.
        listed = ([] if lookup.query else items.rules(context)) + items.listed(context)
        relevance = context.get("relevance")
        relevant = not isinstance(relevance, dict) or relevance.get("relevant") is not False
        return Found(items.entries(listed, lookup.history)[: lookup.limit], relevant)

    def standing(self, lookup: Lookup) -> Standing:
        """Any agent can pin a rule in Renor, so those are standing rules here, and not pins."""
        context = self._context(lookup._replace(query=""), _STANDING_TOKENS)
        found = items.entries(items.rules(context) + items.listed(context))
        trusted = [entry for entry in found if not entry.untrusted]
        return Standing(trusted[: lookup.limit], len(trusted))

    def export(self) -> str:
        pages: list[str] = []
        cursors: list[Message] = [{}]
        while len(pages) < _MOST_PAGES and cursors[-1] not in cursors[:-1]:
            first, *rest = self._writes.call("export_memory", cursors[-1])
            manifest = self._object(first)
            if not rest:
                raise protocol.garbled()
            pages.append(rest[0] if rest[0].endswith("\n") else rest[0] + "\n")
            if not manifest.get("nextSection"):
                return "".join(pages)
            cursors.append(_given(section=manifest["nextSection"], offset=manifest.get("nextItem")))
        raise KitError("Renor's export does not come to an end. Export from its dashboard instead.")

    def warm(self) -> None:
        self._reads.open()

    def close(self) -> None:
        self._reads.close()
        self._writes.close()

    def refusal(self, action: str) -> KitError:
        return KitError(
            f"The store renor cannot {action}: Renor's recall gives no ids to go by, and it erases "
            "and imports only in its own dashboard. Do it there."
        )

    def _context(self, lookup: Lookup, tokens: int) -> Message:
        arguments = _given(
            query=items.cut(lookup.query, _LONGEST_QUERY),
            max_tokens=tokens,
            scope=_scope(lookup.scope.strip("*")),
            include_history=lookup.history,
        )
        return self._object(self._reads.call("get_context", arguments)[0])

    def _object(self, text: str) -> Message:
        if not (found := items.accepted(text, self._key)):
            raise protocol.garbled()
        return found


def _scope(scope: str) -> str:
    if not re.fullmatch(r"|global|project:[a-z0-9-]{1,64}", scope):
        raise UsageError("Renor's scopes are global and project:NAME, in a-z, digits and hyphens.")
    return scope


def _given(**arguments: object) -> Message:
    return {name: value for name, value in arguments.items() if value}
