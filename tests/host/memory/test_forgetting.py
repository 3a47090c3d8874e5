"""What `forget` leaves behind, and what is never saved at all."""

import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "message",
    [
        "My therapist is Zqxwvut Nair. When is the Lisbon ferry?",
        "When is the Lisbon ferry? By the way, remember that my therapist is Zqxwvut Nair",
        "When is the Lisbon ferry? " * 6 + "Well, then. So. My therapist is Zqxwvut Nair.",
    ],
)
def test_a_forgotten_sentence_is_in_no_file(library, open_kit, home, message):
    library.add("The Lisbon ferry leaves at nine.", title="Lisbon ferry")
    kit = open_kit(client="codex")
    kit.recall("What did I save about the Lisbon ferry?", conversation="other")
    kit.recall(message, conversation="one")
    kit.search(message)
    id = kit.memory.remember("My therapist is Zqxwvut Nair.").id

    def holders():
        # In a process of its own: closing a database here would drop this process's locks.
        found = subprocess.run(["grep", "-rli", "qxwvut", home], capture_output=True, text=True)
        return {Path(line).parent.name for line in found.stdout.splitlines()}

    assert holders() >= {"conversations", "log", "data"}
    kit.memory.forget(id)
    assert holders() == set()
    assert "Lisbon ferry" in kit.privacy.log()[0]["query"]


def test_a_queued_copy_does_not_bring_it_back(memory, remote, store):
    store.gate.clear()
    remote.session("a").turn("I prefer tea.")
    assert memory.queued() == 1
    memory.forget(memory.remember("I prefer tea").id)
    assert memory.queued() == 0


@pytest.mark.parametrize("mode", ["cues", "turns"])
def test_nothing_is_saved_from_a_message_that_opts_out(memory, mode):
    session = memory.session("a", auto_save=mode)
    message = "I have bipolar disorder. Please don't save that."
    session.turn(message, "Understood.")
    assert session.checkpoint("end", [{"role": "user", "content": message}])
    assert memory.search(history=True).entries == []
