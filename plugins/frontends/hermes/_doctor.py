"""The checks of `doctor`. They ask the real Hermes, which drops a broken plugin silently."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from cortive_kit import Check, Kit, KitError

from ._folder import PROVIDERS, Folder
from ._install import Hermes, command

_MEND = "Run `cortive-kit connect hermes`."


def checks(kit: Kit) -> Iterator[Check]:
    try:
        hermes = Hermes(kit.settings)
        folders = [Folder(hermes.home, name) for name in PROVIDERS]
        connected = {folder.provider: folder for folder in folders if folder.record}
        if not connected and command():
            yield Check("hermes", "note", f"Hermes is installed but not connected. {_MEND}")
        for name, folder in connected.items():
            report = hermes.run("probe", provider=name, protected=str(kit.settings.own_library))
            if report["selected"] == name or report["selected"] not in connected:
                yield _provider(folder, report)
            if name == "cortive":
                yield _hooks(report)
    except KitError as error:
        yield Check("hermes", "problem", str(error))


def _provider(folder: Folder, report: Mapping[str, Any]) -> Check:
    title, name, summary = "hermes provider", folder.provider, report["summary"]
    mend = f"Run `cortive-kit connect hermes --provider {name}`."
    differs = "" if folder.is_current else f"{folder.path} differs from this version's. {mend}"
    if report["selected"] != name:
        return Check(title, "problem", f"Hermes has not selected {name}. {mend}")
    if "problem" in summary:
        return Check(title, "problem", f"{name} is off. {summary['problem']}")
    if differs:
        return Check(title, "note", f"{name} loads, but {differs}")
    memory = f"Memory: {summary['memory']}" if "memory" in summary else ""
    parts = (f"{name} loads.", summary.get("library", ""), memory)
    return Check(title, "ok", " ".join(part for part in parts if part))


def _hooks(report: Mapping[str, Any]) -> Check:
    title, maskers = "hermes hooks", report["maskers"]
    ours = [place for place, module in enumerate(maskers) if "cortive" in module.split(".")]
    if not ours:
        return Check(title, "problem", f"The hooks are not live, so nothing is guarded. {_MEND}")
    if faults := [message for message in report["refusals"] if "could not check" in message]:
        return Check(title, "problem", f"The hooks refuse every call. {faults[0]}")
    if lacking := ", ".join(report["unmasked"]):
        fault = "so attached files may reach a model unmasked in its titles and summaries"
        return Check(title, "problem", f"This Hermes lacks {lacking}, {fault}.")
    if report["summary"].get("guard") == "off":
        return Check(title, "note", "The hooks are live, but the setting guard is off.")
    if not report["refusals"]:
        return Check(title, "problem", f"The guard let a read of the kit's data through. {_MEND}")
    if ours[0]:
        return Check(
            title,
            "note",
            f"The hooks are live, but {maskers[0]} runs first. Output that it rewrites is not "
            "masked.",
        )
    return Check(title, "ok", "pre_tool_call and transform_tool_result are live.")
