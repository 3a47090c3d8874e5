"""Ask: what an agent would be given with a message, and what would be kept from it."""

from __future__ import annotations

from typing import Any

from cortive_kit import Kit, Results

from ..._memories import has_local_memories, matching
from ..._recall import block
from .._site import ANY_AGENT, Site
from .._visit import View, Visit

_UNNAMED = "unnamed"
_RESULTS = 5


def show(site: Site, visit: Visit) -> View:
    folders, message = site.folders(), visit["message"].strip()
    narrowed = [*filter(None, folders[0]["seen_by"])] if folders else []
    installed_first = sorted(site.agents, key=lambda name: (not site.agents[name], name))
    agents = [*dict.fromkeys([*installed_first, *narrowed, _UNNAMED])]
    agent = visit["agent"].strip().casefold() or agents[0]
    values = {
        "agents": [*dict.fromkeys([*agents, agent])],
        "agent": agent,
        "message": message,
        "captures": sum(folder["captures"] for folder in folders),
        "visible": sum(_for_agent(folder["seen_by"], agent) for folder in folders),
    }
    if message and folders:
        values |= _answers(site.kit, agent, message)
    elif folders:
        values["newest"] = site.kit.search("*", limit=_RESULTS)
    return View("ask", values)


def _answers(kit: Kit, agent: str, message: str) -> dict[str, Any]:
    with kit.as_agent(agent, logged=False) as preview:
        recall = preview.recall(message)
        found = preview.search(message, limit=_RESULTS)
        is_narrowed = preview.is_narrowed()
    # The gate's first sentences are for people, and its figures follow them.
    reason, mark, figures = recall.reason.partition(" The evidence is ")
    return {
        "recall": recall,
        "block": block(recall),
        "reason": reason,
        "figures": (mark + figures).strip(),
        "found": found,
        "query": " ".join([message, *found.spelling_corrected.values()]),
        "kept": _kept(kit, agent, kit.search(message, limit=_RESULTS)) if is_narrowed else [],
        "memories": [
            kit.redact(entry.text)
            for entry in (matching(kit.memory, message) if has_local_memories(kit) else ())
        ],
    }


def _kept(kit: Kit, agent: str, found: Results) -> list[Any]:
    """Those of the user's own best results that the agent may not see."""
    described = kit.privacy.passages({"id": result.id} for result in found)
    return [
        (result, each["seen_by"])
        for result, each in zip(found, described, strict=True)
        if each and not _for_agent(each["seen_by"], agent)
    ]


def _for_agent(seen_by: dict[str, int], agent: str) -> int:
    return seen_by.get(agent, seen_by[ANY_AGENT])
