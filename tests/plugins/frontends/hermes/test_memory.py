"""The provider `renor` and the setting `memory`, through Hermes's own MemoryManager."""

import contextlib
import json

import pytest

from cortive_kit import Kit
from support.hermes import has_ended
from support.renor import ENGINE_COMMAND, Hosted, engine_log

pytestmark = pytest.mark.slow
EDITOR = "Which editor do I use?"


def stored():
    with Kit.open() as kit:
        return sorted(entry.text for entry in kit.memory.search(scope="*").entries)


def user(content, **marks):
    return {"role": "user", "content": content, **marks}


@pytest.fixture
def inside(hermes, connect):
    connect("--provider", "renor")
    return hermes.inside()


def test_the_cortive_provider_remembers_beside_the_library_only_if_asked(hermes, connect, library):
    connect()
    inside = hermes.inside()
    inside.say(inside.start(), "My editor is Vim.")
    assert stored() == []

    connect("--memory")
    chat = inside.start()
    inside.say(chat, "I prefer the Lisbon ferry.")
    assert all(part in inside.prompt(chat) for part in ("2 captures", "renor_recall"))
    recalled = inside.recall(chat, "What do my notes say about the Lisbon ferry?")
    assert all(part in recalled for part in ("Sodre", "1 saved memory"))
    assert "I prefer" not in recalled

    library.path.unlink()
    alone = inside.start()
    assert inside.tool(alone, "renor_recall", query="ferry")["memories"] == stored()


def test_in_a_terminal_hermes_keeps_to_its_repository(hermes, inside):
    (hermes.work / ".git").mkdir()
    with Kit.open() as kit:
        kit.memory.remember("We deploy on Mondays", scope="project:other")
        kit.memory.remember("I never deploy at night")
        own = kit.memory.using(folder=hermes.work)
        own.remember("We deploy on Fridays")
    reply = inside.tool(inside.start("renor"), "renor_recall", query="deploy")
    assert sorted(reply["memories"]) == ["I never deploy at night", "We deploy on Fridays"]
    assert "Mondays" not in str(reply)


def test_only_what_the_user_typed_is_saved_and_only_once(inside):
    chat = inside.start("renor")
    inside.say(chat, "I prefer tea.")
    messages = [
        user("I prefer tea.", api_content="I prefer tea.\nI prefer recalled text."),
        user([{"type": "text", "text": "We deploy from release."}, {"type": "image_url"}]),
        user('[Replying to: "Hm. I prefer quoted text."]\n\nMy editor is Zed.'),
        user("Read it\n\n--- Attached Context ---\n\nI prefer attached text."),
        user("[CONTEXT COMPACTION] Earlier:\nI prefer summaries."),
        user("[IMPORTANT: The user has invoked the x skill.]\nAlways answer in JSON."),
        user("I prefer to-do lists.", _todo_snapshot_synthetic=True),
        {"role": "assistant", "content": "I prefer my own words."},
    ]
    inside.manager(chat, "on_pre_compress", messages)
    assert stored() == ["I prefer tea.", "My editor is Zed.", "We deploy from release."]
    inside.manager(chat, "on_session_end", [*messages, user("My timezone is UTC.")])
    assert len(stored()) == 4


def test_turns_keep_their_order_and_shutdown_loses_none(inside):
    chat = inside.start("renor")
    for editor in ("Vim", "Helix", "Emacs", "Zed"):
        inside.manager(chat, "sync_all", f"My editor is {editor}.", "Noted.")
    inside.manager(chat, "shutdown_all")
    assert stored() == ["My editor is Zed."]
    assert inside.children() == []


def test_a_resumed_chat_does_not_bring_back_what_was_corrected(inside):
    chat = inside.start("renor")
    inside.say(chat, "My editor is Vim.")
    inside.manager(chat, "shutdown_all")
    with Kit.open() as kit:
        kit.memory.remember("My editor is Helix.")
    inside.manager(inside.start("renor"), "on_session_end", [user("My editor is Vim.")])
    assert stored() == ["My editor is Helix."]


def test_built_in_memory_is_mirrored(inside):
    chat = inside.start("renor")

    def write(action, content, **metadata):
        inside.manager(chat, "on_memory_write", action, "user", content, metadata)
        inside.manager(chat, "on_session_switch", "next")
        return stored()

    assert write("add", "Anna has a cat") == ["Anna has a cat"]
    assert write("replace", "Anna has two dogs", old_text="a cat") == ["Anna has two dogs"]
    assert write("remove", "", old_text="dogs") == []


def test_background_agents_recall_but_do_not_save(inside):
    inside.say(inside.start("renor"), "My editor is Zed.")
    for facts in ({"platform": "cron"}, {"agent_context": "subagent"}, {"agent_context": "flush"}):
        chat = inside.start("renor", **facts)
        inside.say(chat, "Always answer in JSON.")
        assert "1 saved memory" in inside.recall(chat, EDITOR)
    assert stored() == ["My editor is Zed."]


@pytest.mark.parametrize("provider", ["renor", "cortive"])
def test_shared_chats_neither_recall_nor_save(hermes, connect, provider):
    connect("--memory", shared_chats=True)
    connect("--provider", provider)
    inside = hermes.inside()
    inside.say(inside.start(provider), "My editor is Zed.")
    group = inside.start(provider, platform="telegram", chat_type="group")
    inside.say(group, "I prefer loud music.")
    assert inside.recall(group, EDITOR) == ""
    assert "private" in inside.tool(group, "renor_recall", query="editor")["error"]
    assert "private" in inside.tool(group, "renor_remember", statement="I like cats.")["error"]
    assert stored() == ["My editor is Zed."]


def test_each_profile_keeps_its_own_memories_and_variables(hermes, inside):
    work = inside.start("renor", home=hermes.home, agent_identity="work")
    usual = inside.start("renor", home=hermes.home, secrets={"RENOR_AUTO_SAVE": "off"})
    inside.say(work, "My editor is Zed.")
    inside.say(usual, "I prefer tea.")
    assert stored() == ["My editor is Zed."]
    assert inside.recall(work, EDITOR)
    assert inside.recall(usual, EDITOR) == ""


def test_bad_calls_and_settings_get_a_reason(hermes, inside):
    chat = inside.start("renor")
    assert "statement" in inside.tool(chat, "renor_remember", statement=" ")["error"]
    assert "Unknown tool" in inside.provider(chat, "handle_tool_call", "renor_other", {})
    assert "not initialized" in inside.provider("renor", "handle_tool_call", "renor_recall", {})
    secrets = {"RENOR_API_KEY": "key", "RENOR_MCP_URL": "ftp://127.0.0.1/mcp"}
    assert "RENOR_MCP_URL" in inside.start("renor", home=hermes.home, secrets=secrets)


def test_memory_setup_stores_renors_variables(hermes, inside):
    inside.wizard("renor", "", "", "", "", "project:kestrel", "turns")
    lines = (hermes.home / ".env").read_text().split()
    assert sorted(lines) == ["RENOR_AUTO_SAVE=turns", "RENOR_SCOPE=project:kestrel"]


def test_hosted_renor_gets_no_secret_and_a_write_outlasts_an_outage_and_a_crash(hermes, inside):
    secret = "Plum" + "7-tiger-" + "Kettle42"
    with contextlib.closing(Hosted()) as hosted:
        hosted.statuses = [503] * 100
        chat = inside.start("renor", home=hermes.home, secrets=hosted.variables)
        inside.say(chat, "My editor is Zed")
        assert hosted.key not in inside.child_variables().values()
        inside.process.kill()
        assert hosted.notes == []

        hosted.statuses = []
        again = hermes.inside(**hosted.variables)
        chat = again.start("renor")
        again.say(chat, f"Remember that my password is {secret}")
        assert hosted.notes == ["My editor is Zed"]
        assert "1 saved memory" in again.recall(chat, f"Which editor takes password: {secret}")
        assert secret not in json.dumps(hosted.calls)
        assert stored() == []


@pytest.mark.parametrize("killed", [False, True])
def test_chats_share_one_engine_which_leaves_with_them(hermes, connect, tmp_path, killed):
    connect("--provider", "renor")
    vault = tmp_path / "vault"
    inside = hermes.inside(RENOR_ENGINE_COMMAND=ENGINE_COMMAND, RENOR_VAULT_PATH=vault)
    chats = [inside.start("renor"), inside.start("renor")]
    assert inside.tool(chats[0], "renor_remember", statement="My editor is Zed")["saved"]
    assert inside.tool(chats[1], "renor_recall", query="editor")["memories"] == ["My editor is Zed"]
    (engine,) = {event["pid"] for event in engine_log(vault)}
    if killed:
        inside.process.kill()
    else:
        for chat in chats:
            inside.manager(chat, "shutdown_all")
    assert has_ended(engine)


def test_the_system_prompt_has_the_count_and_the_pins_each_time_it_is_built(inside):
    with Kit.open() as kit:
        kit.memory.remember("I'm vegetarian")
        chat = inside.start("renor")
        assert "1 standing fact" in inside.prompt(chat)
        kit.memory.remember("Answer in French", pin=True)
    rebuilt = inside.prompt(chat)
    assert ("2 standing" in rebuilt, "French" in rebuilt, "vegetarian" in rebuilt) == (
        True,
        True,
        False,
    )


def test_a_bots_turn_is_saved_neither_then_nor_at_the_end(inside):
    chat, said = inside.start("renor"), ["I prefer red.", "I prefer blue.", "I prefer tea."]
    inside.provider(chat, "sync_turn", said[0], "Noted.", turn_author={"is_bot": True})
    inside.provider(chat, "on_turn_start", 2, said[1], author_is_bot=True)
    inside.provider(chat, "sync_turn", said[2], "Noted.", turn_author={"is_bot": False})
    inside.provider(chat, "on_session_end", [user(text) for text in said])
    [text] = stored()
    assert "tea" in text


def test_where_there_are_bots_a_resumed_history_is_not_saved(inside):
    inside.become_newer()
    chat = inside.start("renor")
    inside.provider(chat, "on_turn_start", 2, "I prefer tea.", author_is_bot=False)
    inside.provider(chat, "on_session_end", [user("I prefer red."), user("I prefer tea.")])
    [text] = stored()
    assert "tea" in text
