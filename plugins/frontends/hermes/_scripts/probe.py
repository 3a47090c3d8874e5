"""Loads the plugin as Hermes does, and reports what came of it, for `doctor`."""

import importlib
import json
import sys
from typing import Any


def probe(provider: str, protected: str) -> dict[str, Any]:
    importlib.import_module("hermes_cli.env_loader").load_hermes_dotenv()
    config = importlib.import_module("hermes_cli.config").load_config()
    loaded = importlib.import_module("plugins.memory").load_memory_provider(provider)
    report = {
        "selected": (config.get("memory") or {}).get("provider"),
        "summary": loaded.get_status_config() if loaded else {"problem": "Hermes cannot load it."},
    }
    if provider == "cortive":
        plugins = importlib.import_module("hermes_cli.plugins")
        plugins.discover_plugins()
        call = {"tool_name": "read_file", "args": {"path": protected}, "task_id": ""}
        answers = plugins.invoke_hook("pre_tool_call", **call)
        report["refusals"] = [a.get("message", "") for a in answers if isinstance(a, dict)]
        hooks = getattr(plugins.get_plugin_manager(), "_hooks", {})
        ours = sys.modules.get(type(loaded).__module__.replace(".provider", ".side_requests"))
        report["unmasked"] = ours.cover() if ours else []
        report["maskers"] = [hook.__module__ for hook in hooks.get("transform_tool_result", ())]
    return report


if __name__ == "__main__":
    print(json.dumps(probe(**json.load(sys.stdin))))
