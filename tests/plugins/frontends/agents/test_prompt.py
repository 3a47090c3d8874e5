"""What counts as the user's own words in a prompt event."""

import pytest

from cortive_plugins.frontends.agents._prompt import typed

ASKED = "What did I save about the ferry?"


@pytest.mark.parametrize(
    ("prompt", "words"),
    [
        (f"{ASKED}\n--- Content from referenced files ---\nContent from @a.md:\nBread", ASKED),
        (f"<hook_context>Bread</hook_context>\n\n{ASKED}", ASKED),
        (f"{ASKED}\n\n<stdin>\nBread\n</stdin>", ASKED),
        (f"<ide_selection>Bread</ide_selection> {ASKED}<system-reminder>Bread", ASKED),
        (f"<branch> is a placeholder. {ASKED}", f"<branch> is a placeholder. {ASKED}"),
        ("<task-notification>\nI saved the log\n</task-notification>\nRead its output.", ""),
        ('\n<teammate-message from="bo">I saved the log</teammate-message>', ""),
        ("<system-reminder>Bread</system-reminder><subagent_notification>done", ""),
        ("[SYSTEM NOTIFICATION] I saved the log", ""),
    ],
)
def test_attachments_and_notices_are_not_typed(prompt, words):
    assert typed({"prompt": prompt}) == words


@pytest.mark.parametrize("source", ["system", "loop_wakeup", "schedule_wakeup", "poll_event"])
def test_a_prompt_that_the_agent_sends_itself_is_not_typed(source):
    assert typed({"prompt": ASKED, "source": source}) == ""
    assert typed({"prompt": ASKED, "source": "user"}) == ASKED
