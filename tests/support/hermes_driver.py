"""Runs on Hermes's interpreter, and drives its own loaders and MemoryManager, a call a line."""

import asyncio
import contextvars
import dataclasses
import json
import os
import sys
import threading
import time
import types

import hermes_constants
import psutil
from agent import memory_provider, secret_scope
from agent.memory_manager import MemoryManager
from plugins.memory import load_memory_provider

managers = []
shown = []
threads = []


def start(name="cortive", home=None, secrets=None, session="session", **facts):
    """Start a chat as Hermes does, and give its number. A gateway's has a home and secrets."""

    def begin():
        if home:
            hermes_constants.set_hermes_home_override(home)
            secret_scope.set_multiplex_active(True)
            secret_scope.set_secret_scope(secrets or {})
        manager, loaded = MemoryManager(), load_memory_provider(name)
        if not loaded.is_available():
            return loaded.unavailable_reason()
        manager.add_provider(loaded)
        callbacks = {"status_callback": shown.append, "warning_callback": shown.append}
        manager.initialize_all(session, **{"platform": "cli", **callbacks, **facts})
        managers.append(manager)
        return len(managers) - 1

    return contextvars.copy_context().run(begin)


def manager(chat, method, *arguments, **keywords):
    return getattr(managers[chat], method)(*arguments, **keywords)


def provider(chat, method, *arguments, **keywords):
    """Call a chat's provider or, given a name, one that is loaded afresh."""
    found = load_memory_provider(chat) if isinstance(chat, str) else managers[chat].providers[0]
    return getattr(found, method)(*arguments, **keywords)


def prompt(chat):
    return managers[chat].build_system_prompt()


def recall(chat, message):
    return managers[chat].prefetch_all(message)


def tool(chat, name, **arguments):
    return json.loads(managers[chat].handle_tool_call(name, arguments))


def say(chat, message):
    """A finished turn, and the wait for whatever it saves."""
    managers[chat].sync_all(message, "Noted. I prefer to be brief.")
    managers[chat].flush_pending(10)
    managers[chat].on_pre_compress([])


def hook(name, **keywords):
    from hermes_cli import plugins

    plugins.discover_plugins()
    return plugins.invoke_hook(name, **keywords)


def slash(words, **source):
    """The /cortive command; with a source, as a gateway dispatches it."""
    from hermes_cli import plugins

    async def dispatch():
        if source:
            event = types.SimpleNamespace(source=types.SimpleNamespace(**source))
            hook("pre_gateway_dispatch", event=event)
        return plugins.get_plugin_command_handler("cortive")(words)

    return asyncio.run(dispatch())


def talk(*lines):
    """Type these at Hermes's own terminal interface. None awaits a background command's notice."""
    from cli import HermesCLI
    from tools.process_registry import format_process_notification, process_registry

    terminal = HermesCLI()
    for line in lines:
        if line is None:
            terminal.chat(format_process_notification(process_registry.completion_queue.get()))
        elif line.startswith("/"):
            terminal.process_command(line)
        else:
            terminal.chat(line)
        for titling in [each for each in threading.enumerate() if each.name == "auto-title"]:
            titling.join()


def ask_aside(text):
    """As a plugin, or a goal's judge, asks an auxiliary model. It gives the error, if any."""
    from agent.auxiliary_client import call_llm
    from hermes_cli import plugins

    plugins.discover_plugins()
    try:
        call_llm(task="compression", messages=[{"role": "user", "content": text}])
    except RuntimeError as error:
        return str(error)
    return None


def wizard(*answers):
    """`hermes memory setup`, with a word of each choice, or the text, that the user gives."""
    from hermes_cli import memory_setup

    answers = iter(answers)
    memory_setup._prompt = lambda *_, default=None, **__: next(answers) or default or ""
    memory_setup._curses_select = lambda _, items, **__: [i[0] for i in items].index(next(answers))
    memory_setup.cmd_setup(None)


def become_newer():
    """Add what later versions of Hermes have in `agent.memory_provider`."""
    fields = ["provider_label", "count", ("glyph", str, "🧠")]
    memory_provider.RecallStatus = dataclasses.make_dataclass("RecallStatus", fields)
    memory_provider.MemoryProvider.sync_turn = lambda self, user, reply, *, turn_author=None: None


def hooks_of_the_provider():
    """The hooks that `register` gives a memory loader which, as later ones do, would keep them."""
    package = sys.modules[type(load_memory_provider("cortive")).__module__.rpartition(".")[0]]
    names = []
    package.register(types.SimpleNamespace(register_hook=lambda name, _: names.append(name)))
    return names


def children():
    found = psutil.Process().children(recursive=True)
    return [child.pid for child in found if child.status() != psutil.STATUS_ZOMBIE]


def child_variables():
    return psutil.Process(children()[0]).environ()


def notices():
    return shown


def in_background(function, *arguments, **keywords):
    threads.append(threading.Thread(target=globals()[function], args=arguments, kwargs=keywords))
    threads[-1].start()
    threads[-1].join(0.2)


def is_still_running():
    return threads[-1].is_alive()


def timed(times, function, *arguments, **keywords):
    """The seconds that each of so many calls takes."""
    samples = []
    for _ in range(times):
        begun = time.perf_counter()
        globals()[function](*arguments, **keywords)
        samples.append(time.perf_counter() - begun)
    return samples


if __name__ == "__main__":
    with open(os.dup(1), "w") as replies:
        os.dup2(2, 1)
        for line in sys.stdin:
            function, arguments, keywords = json.loads(line)
            result = globals()[function](*arguments, **keywords)
            print(json.dumps(result, default=repr), file=replies, flush=True)
