"""Health: what `doctor` says, with the lines about each agent set apart."""

from __future__ import annotations

from cortive_kit import Check

from .._site import Site
from .._visit import View, Visit

_SECONDS_FOR_CHECKS = 3
_WORST_FIRST = ("problem", "note", "ok")


def show(site: Site, visit: Visit) -> View:
    report = site.checks.latest(_SECONDS_FOR_CHECKS)
    checks = sorted(report.value if report else (), key=lambda c: _WORST_FIRST.index(c.state))
    by_agent: dict[str, list[Check]] = {name: [] for name in sorted(site.agents)}
    others: list[Check] = []
    for check in checks:
        by_agent.get(check.name.removeprefix("client ").partition(" ")[0], others).append(check)
    is_empty = not any(library.exists() for library in site.kit.settings.libraries)
    if is_empty:  # The steps to begin say it better.
        others = [check for check in others if check.name != "library"]
    agents = {name: lines for name, lines in by_agent.items() if lines}
    shown = [*others, *(check for lines in agents.values() for check in lines)]
    values = {
        "report": report,
        "checks": others,
        "agents": agents,
        "absent": [name for name in by_agent if name not in agents],
        "problems": sum(check.state == "problem" for check in shown),
        "is_empty": is_empty,
    }
    return View("health", values)


def check_again(site: Site, visit: Visit) -> str:
    return "Checked just now." if site.checks.renew(_SECONDS_FOR_CHECKS) else ""
