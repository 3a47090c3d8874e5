"""A process that gives up on its answer while the models load still ends well."""

import json
import subprocess
import sys

import pytest

from cortive_kit import Kit
from support.envs import install_models

pytestmark = pytest.mark.slow
# The deadline passes at the very moment when the runtime starts up on another thread.
HURRIED = """
import os, sys
from cortive_kit.__main__ import main
from cortive_kit._contract.calls import Call
def seconds_left(call):
    if any(name.startswith("onnxruntime") for name in [*sys.modules]):
        os.write(2, b"loading\\n")
        return 0
    return 30
Call.seconds_left = seconds_left
sys.exit(main())
"""
QUESTION = "I prefer tea. When does the ferry leave?"


@pytest.mark.parametrize(
    "words", [["hook", "--memory", "--auto-save"], ["recall", QUESTION], ["search", "ferry"]]
)
def test_a_command_that_ends_while_a_model_loads_does_not_abort(home, tmp_path, words):
    install_models(home)
    (note := tmp_path / "ferry.md").write_text("The ferry leaves at nine.")
    with Kit.open() as kit:
        kit.files.add(note)
        kit.index()
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": QUESTION}
    command = [sys.executable, "-c", HURRIED, *words]
    done = subprocess.run(command, input=json.dumps(event), capture_output=True, text=True)
    assert done.returncode in ((0,) if words[0] == "hook" else (0, 1)), done.stderr
    assert "Traceback" not in done.stderr
    assert "loading" in done.stderr
