"""The self-hosted engine's tools: search, keyword, note and remember_fact."""

from __future__ import annotations

import os
import re
from typing import Any

from cortive_kit import KitError
from cortive_kit.memory import Backend, Entry, Found, Lookup, Receipt, Standing
from cortive_kit.text import HIDDEN, fold, keywords

from . import _items as items
from . import _protocol as protocol
from ._config import Program
from ._protocol import Message
from ._stdio import StdioSession

_MOST_HITS = 50


class EngineStore(Backend):
    remote = True

    def __init__(self, program: Program, has_hosted_scope: bool) -> None:
        vault = program.environment["VAULT_PATH"]
        self.location = f"{vault} (through {os.path.basename(program.arguments[0])})"
        self._has_hosted_scope = has_hosted_scope
        self._session = StdioSession(program, 30)

    def save(self, entry: Entry, replaces: str = "") -> Receipt:
        self._check_scope(entry.scope)
        if replaces:
            raise self.refusal("replace a memory by its id")
        items.check_lengths(entry)
        details = {}
        if entry.subject:
            fact = {"subject": entry.subject, "predicate": entry.predicate, "object": entry.object}
            details["fact"] = self._write("remember_fact", {**fact, "source": entry.author})
        details["note"] = self._write("note", {"text": entry.text, "source": entry.author})
        return items.receipt(details.get("fact", {}), details)

    def search(self, lookup: Lookup) -> Found:
        self._check_scope(lookup.scope)
        if lookup.history or not lookup.query:
            raise self.refusal("show the history" if lookup.history else "list without a query")
        most = min(lookup.limit, _MOST_HITS)
        hits = self._hits("search", lookup.query, most)
        for word in _longest_words(lookup.query):
            hits += self._hits("keyword", word, most)
        hits.sort(key=lambda hit: hit.get("reason") != "fact")
        return Found(items.entries(hits)[: lookup.limit])

    def standing(self, lookup: Lookup) -> Standing:
        return Standing([], 0)  # These tools cannot list.

    def warm(self) -> None:
        self._session.open()

    def close(self) -> None:
        self._session.close()

    def refusal(self, action: str) -> KitError:
        return KitError(
            f"The store renor cannot {action}: the engine's tools for searching and saving do not "
            f"offer that. Its memory is plain Markdown in {self.location}."
        )

    def _check_scope(self, scope: str) -> None:
        # RENOR_SCOPE is documented as hosted only, so it may be set and is then passed over.
        if scope not in ("", "*", "global") and not self._has_hosted_scope:
            raise self.refusal("keep scopes apart")

    def _write(self, tool: str, arguments: Message) -> Message:
        return items.accepted(self._session.call(tool, arguments)[0])

    def _hits(self, tool: str, query: str, most: int) -> list[Message]:
        found: Any = protocol.decode(self._session.call(tool, {"query": query, "topK": most})[0])
        if not isinstance(found, list | dict):
            raise protocol.garbled()
        if isinstance(found, dict):
            found = found.get("hits") or found.get("result")
        return protocol.objects(found)


def _longest_words(query: str) -> list[str]:
    """The engine takes a keyword query as one exact phrase, so it is asked word by word."""
    query = query.replace(HIDDEN, " ")
    telling = set(keywords(query))
    typed = dict.fromkeys(re.findall(r"\w{4,}", query.lower()))
    return sorted((word for word in typed if fold(word) in telling), key=len, reverse=True)[:3]
