"""`hook`, run as the agents run it."""

import json
import subprocess
import sys

import pytest

from cortive_kit.text import HIDDEN
from cortive_plugins.frontends.agents import _endings
from support import resident
from support.mcp_peers import install_plugin

pytestmark = pytest.mark.slow

QUESTION = "What did I save about the Lisbon ferry?"
# The deadline would make these tests depend on how busy the machine is.
PATIENT = """\
import sys
from cortive_kit.__main__ import main
from cortive_plugins.frontends.agents import _hook
_hook._RECALL_SECONDS = _hook._GUARD_SECONDS = 30
for extra in ("mcp", "tomlkit", "rich", "numpy"):
    sys.modules[extra] = None
{}
sys.exit(main())
"""
HANG = """\
import threading
from cortive_kit import Kit
_hook._RECALL_SECONDS = _hook._GUARD_SECONDS = _hook._EVENT_SECONDS = 0.5
def hang(*arguments, **keywords):
    threading.Thread(target=threading.Event().wait, daemon=False).start()
    threading.Event().wait()
Kit.recall = Kit.guard = Kit.close = hang
"""


@pytest.fixture
def hook(library, monkeypatch):
    library.add("The Lisbon ferry to Huế leaves at nine.", title="Lisbon ferry")
    monkeypatch.setenv("RENOR_PREFETCH_TIMEOUT_MS", "10000")

    def run(event, *words, setup="", close=True):
        command = [sys.executable, "-c", PATIENT.format(setup), "hook", "--library", library.path]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen([*command, *words], **pipes, bufsize=0) as process:
            process.stdin.write(event if isinstance(event, bytes) else json.dumps(event).encode())
            if close:
                process.stdin.close()
            assert process.wait(60) == 0
            output = process.stdout.read()
        return json.loads(output) if output else None

    return run


def context(answer):
    return answer["hookSpecificOutput"]["additionalContext"]


@pytest.mark.parametrize("name", ["UserPromptSubmit", "BeforeAgent"])
def test_a_prompt_gets_the_recall_block(hook, open_kit, name):
    answer = hook({"hook_event_name": name, "prompt": QUESTION})
    text = open_kit().recall(QUESTION).text
    assert answer == {"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}
    assert "Huế" in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_and_an_open_pipe_are_fine(hook, encoding):
    event = f'{{"prompt": "{QUESTION} Olá"}}\r\n'.encode(encoding)
    assert "leaves at nine" in context(hook(event, close=False))


def test_a_plugins_noise_stays_out(hook, tmp_path, monkeypatch):
    install_plugin(monkeypatch, tmp_path / "site")
    assert "leaves at nine" in context(hook({"prompt": QUESTION}))


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ({"prompt": "Write a haiku about rain"}, []),
        ({"prompt": QUESTION, "hook_event_name": "SessionEnd"}, []),
        ({"prompt": [5], "hook_event_name": {}}, []),
        ({"prompt": QUESTION}, ["--library", "missing.db"]),
        (b"", ["--no-such-flag"]),
        (b"", ["--env", "=", "--json"]),
        (b"", []),
        (b"\xff[[", []),
    ],
)
def test_all_else_is_silence_and_status_0(hook, event, words):
    assert hook(event, *words) is None


def test_notices_and_attached_files_trigger_nothing(hook):
    assert hook({"prompt": f"<task-notification>{QUESTION}</task-notification>"}) is None
    attached = f"Summarise @a.md\n--- Content from referenced files ---\n{QUESTION}"
    assert hook({"prompt": attached, "hook_event_name": "BeforeAgent"}) is None


@pytest.mark.parametrize(
    ("between", "is_given_again"),
    [
        ({"hook_event_name": "SessionStart", "source": "compact"}, True),
        ({"hook_event_name": "SessionStart", "source": "clear"}, True),
        ({"hook_event_name": "SessionStart", "source": "resume"}, False),
        ({"hook_event_name": "PreCompress", "trigger": "manual"}, True),
        ({"hook_event_name": "PreCompress", "trigger": "auto"}, False),
    ],
)
def test_a_passage_comes_once_until_the_agent_has_lost_it(hook, between, is_given_again):
    asked = {"prompt": QUESTION, "session_id": "one"}
    assert hook(asked)
    assert hook({**between, "session_id": "one"}) is None
    assert bool(hook(asked)) == is_given_again


def test_another_conversation_and_a_sub_agent_get_it_too(hook):
    asked = {"prompt": QUESTION, "session_id": "one"}
    events = (asked, asked, {**asked, "session_id": "two"}, {**asked, "agent_id": "a1"})
    assert [bool(hook(event)) for event in events] == [True, False, True, True]


def test_broken_settings_do_not_block_the_prompt(hook, home):
    home.mkdir()
    (home / "config.toml").write_text("limit = [")
    assert hook(b"") is None


def test_at_the_deadline_a_prompt_goes_on_and_a_tool_call_is_refused(hook):
    assert hook(b'{"prompt', setup=HANG, close=False) is None
    assert hook({"prompt": QUESTION}, setup=HANG) is None
    assert "could not check" in hook({"hook_event_name": "BeforeTool"}, setup=HANG)["reason"]


def test_the_guard_answers_in_each_agents_terms(hook, library):
    call = {"cwd": str(library.path.parent.parent), "tool_name": "Bash"}
    read = {**call, "tool_input": {"command": "cd cortive-ai && sqlite3 cortive.db .dump"}}
    claude = hook({**read, "hook_event_name": "PreToolUse"})["hookSpecificOutput"]
    assert (claude["hookEventName"], claude["permissionDecision"]) == ("PreToolUse", "deny")
    gemini = hook({**read, "hook_event_name": "BeforeTool"})
    assert gemini == {"decision": "deny", "reason": claude["permissionDecisionReason"]}
    assert "could not check" not in gemini["reason"]


def test_the_guard_lets_other_calls_and_the_kits_own_tools_be(hook, library):
    event = {"hook_event_name": "PreToolUse", "cwd": "/"}
    assert hook({**event, "tool_name": "Bash", "tool_input": {"command": "git status"}}) is None
    own = {"tool_name": "mcp__cortive__cortive_search", "tool_input": {"query": str(library.path)}}
    assert hook({**event, **own}) is None


def test_memories_are_counted_but_never_shown(hook, open_kit):
    open_kit().memory.remember("My favourite editor is Helix")
    event = {"prompt": "Which editor is my favourite?"}
    with_tools, without = context(hook(event, "--memory")), context(hook(event))
    assert with_tools.startswith("1 saved memory") and "memory_recall" in with_tools
    assert without.startswith("1 saved memory") and "memory_recall" not in without
    assert "Helix" not in with_tools + without


def test_only_the_users_own_words_are_saved_and_only_on_request(hook, open_kit):
    memory = open_kit().memory
    hook({"prompt": "I prefer spaces over tabs."}, "--memory")
    hook({"prompt": "I prefer long answers.", "agent_id": "a1"}, "--auto-save")
    hook({"prompt": "I prefer mornings.", "source": "schedule_wakeup"}, "--auto-save")
    hook({"prompt": "<task-notification>\nI prefer red.\n</task-notification>"}, "--auto-save")
    hook({"prompt": "I prefer tea over coffee."}, "--auto-save", "--client", "codex")
    [entry] = memory.search().entries
    assert "tea over coffee" in entry.text and entry.author == "codex"


def test_another_store_is_not_asked_without_the_flag(hook, tmp_path):
    asked = tmp_path / "asked"
    setup = (
        f"from cortive_kit import Kit; Kit.memory = property(lambda _: open({str(asked)!r}, 'w'))"
    )
    event, words = {"prompt": "Which editor do I use?"}, ("--env", "CORTIVE_KIT_STORE=other")
    hook(event, *words, setup=setup)
    assert not asked.exists()
    hook(event, *words, "--memory", setup=setup)
    assert asked.exists()


SECRET = "-".join(["Vq7", "marlin", "Zx42"])
LINE = f"it is {SECRET}\n"
READ = {"type": "text", "file": {"filePath": "/a.md", "content": LINE * 2, "numLines": 2}}
BROKEN = "from cortive_kit import Kit; Kit.mask = lambda *_, **__: 1 / 0"
SLOW = (
    "import time; from cortive_kit import Kit; "
    "Kit.mask = lambda *_, **__: time.sleep(60); _hook._MASK_SECONDS = 0.2"
)


@pytest.fixture
def after(hook, library):
    library.add(f"Router password: {SECRET}")

    def run(output, client="claude-code", tool="Read", **options):
        name = "AfterTool" if client == "gemini" else "PostToolUse"
        event = {"hook_event_name": name, "tool_name": tool, "tool_response": output}
        return hook(event, "--client", client, **options)

    return run


@pytest.mark.parametrize(
    ("line", "refused_by"),
    [
        ("cat a.md; sleep 60", ["claude-code", "codex"]),
        ("tail -f a.md", ["claude-code", "codex"]),
        ("cat a.md missing.md", ["claude-code"]),
        ("diff a.md b.md", ["claude-code"]),
        ("cd . && cat *.md | grep 'it is.x'; diff a.md b.md || true", []),
        ("cat b.md && make", []),
        ("python show.py a.md", ["claude-code", "codex"]),
        ("cat a.md | ./slow | sort", ["codex"]),
        ("python show.py a.md 2>&1 | tail -n 50", []),
        ("python show.py a.md | tail -n 50", ["codex"]),
        ("python show.py a.md > log 2>&1", []),
        ("mv a.md c.md", []),
    ],
)
def test_a_read_whose_output_would_get_past_is_refused(hook, after, tmp_path, line, refused_by):
    (tmp_path / "a.md").write_text(LINE)
    (tmp_path / "b.md").write_text("Nothing here.")
    call = {"tool_name": "Bash", "tool_input": {"command": line}, "cwd": str(tmp_path)}
    for client in ("claude-code", "codex"):
        answer = hook({"hook_event_name": "PreToolUse", **call}, "--client", client)
        assert ("may then fail" in str(answer)) is (client in refused_by)


def test_a_search_may_go_on_only_in_a_large_folder(tmp_path):
    for number in range(600):
        (tmp_path / "large" / str(number)).mkdir(parents=True)
    lines = (
        "rg key",
        "grep -rn key large",
        "rg key large/7",
        "grep key large",
        "cd large/7; rg key",
    )
    advised = [bool(_endings.advice("codex", line, str(tmp_path))) for line in lines]
    assert advised == [True, True, False, False, False]


def test_claude_codes_output_is_masked_in_its_own_shape(after):
    picture = {"type": "image", "data": SECRET, "mimeType": "image/png"}
    answer = after([READ, picture, {SECRET: True}])["hookSpecificOutput"]["updatedToolOutput"]
    file = {**READ["file"], "content": f"it is {HIDDEN}\n" * 2}
    assert answer == [{"type": "text", "file": file}, picture, {HIDDEN: True}]


@pytest.mark.parametrize(
    ("client", "output", "decision"),
    [
        ("codex", LINE, "block"),
        ("codex", {"content": [{"type": "text", "text": LINE}]}, "block"),
        ("gemini", {"llmContent": [{"text": LINE}], "returnDisplay": LINE}, "deny"),
        ("gemini", {"llmContent": "", "error": {"message": LINE}}, "deny"),
    ],
)
def test_the_others_get_a_text_in_its_place(after, client, output, decision):
    answer = after(output, client)
    assert answer["decision"] == decision and f"it is {HIDDEN}" in answer["reason"]
    assert SECRET not in str(answer)


def test_output_with_nothing_to_hide_gets_no_answer(after):
    assert after({"stdout": "build Unsaved-77-value", "stderr": ""}) is None
    assert after({"llmContent": "fine", "returnDisplay": LINE}, "gemini") is None


def test_without_any_library_there_is_nothing_to_hide(home):
    event = {"hook_event_name": "PostToolUse", "tool_response": f"password: {SECRET}"}
    assert resident.hook(event)[0] is None


@pytest.mark.parametrize("fault", [BROKEN, SLOW], ids=["error", "late"])
def test_a_fault_withholds_the_output_until_the_check_is_turned_off(after, home, fault):
    output = after(READ, setup=fault)["hookSpecificOutput"]["updatedToolOutput"]
    assert (output["type"], output["file"]["numLines"]) == ("text", 2)
    assert "`mask = false` under [frontends.agents]" in output["file"]["content"]
    assert SECRET not in str(output)
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text("[frontends.agents]\nmask = false")
    assert after(READ, setup=fault) is None


@pytest.mark.parametrize("close", [True, False], ids=["cut off", "late"])
def test_an_event_that_is_not_whole_lets_no_tool_through(hook, close):
    def answer(name, client):
        start = f'{{"hook_event_name": "{name}", "tool_name": "Bash", "tool_input": {{"comm'
        return hook(start.encode(), "--client", client, setup=HANG, close=close)

    assert answer("BeforeTool", "gemini")["decision"] == "deny"
    assert answer("preToolUse", "cursor")["permission"] == "deny"
    assert answer("PostToolUse", "codex")["decision"] == "block"
    assert answer("PostToolUse", "claude-code")["continue"] is False


def test_an_event_that_never_begins_is_refused(hook):
    assert hook(b"", setup=HANG, close=False)["decision"] == "block"


def test_an_oversized_event_is_refused_or_withheld_in_its_own_shape(after, hook):
    small = "_hook._event.MAX_BYTES = 50"
    output = after(READ, setup=small)["hookSpecificOutput"]["updatedToolOutput"]
    assert "too large" in output["file"]["content"] and SECRET not in str(output)
    call = {"tool_input": {"command": "date; " * 20}, "hook_event_name": "BeforeTool"}
    assert hook(call, setup=small)["decision"] == "deny"


def test_broken_settings_withhold_the_output_and_are_named(after, home):
    home.mkdir()
    (home / "config.toml").write_text("limit = [")
    reason = after(LINE, "codex")["reason"]
    assert "cortive-kit config" in reason and SECRET not in reason


def test_cursor_is_answered_in_its_own_terms(hook, after, library):
    def cursor(name, client="cursor", **fields):
        event = {"hook_event_name": name, "conversation_id": "one", **fields}
        return hook({**event, "workspace_roots": [str(library.path.parent)]}, "--client", client)

    assert cursor("beforeSubmitPrompt", "claude-code", prompt=QUESTION) == {"continue": True}
    for line, permission in (("date", "allow"), ("cat cortive.db", "deny")):
        call = {"tool_name": "Shell", "tool_input": {"command": line}}
        assert cursor("preToolUse", "claude-code", **call)["permission"] == permission
    assert "at nine" in cursor("beforeSubmitPrompt", prompt=QUESTION)["additional_context"]
    assert cursor("beforeSubmitPrompt", prompt=QUESTION) == {"continue": True}

    refused = cursor("preToolUse", tool_name="Shell", tool_input={"command": "cat cortive.db"})
    assert refused["permission"] == "deny" and "private data" in refused["agent_message"]
    allowed = cursor("preToolUse", tool_name="Shell", tool_input={"command": "date"})
    assert allowed == {"permission": "allow"}
    (note := library.path.parent.parent / "router.md").write_text(LINE)
    refused = cursor("preToolUse", tool_name="Shell", tool_input={"command": f"cat {note}"})
    assert refused["permission"] == "deny" and "cortive_get" in refused["agent_message"]
    reads = [(str(library.path), ""), ("/a.md", LINE), ("/a.md", "plain")]
    answers = [cursor("beforeReadFile", file_path=path, content=text) for path, text in reads]
    assert [answer["permission"] for answer in answers] == ["deny", "deny", "allow"]

    answer = cursor("postToolUse", tool_name="MCP:read", tool_output=json.dumps({"text": LINE}))
    assert answer["updated_mcp_tool_output"] == {"text": f"it is {HIDDEN}\n"}


def test_vscode_may_not_read_a_secret_that_no_hook_could_mask(hook, after, tmp_path):
    for name, text in (("router.md", LINE), ("plain.md", "plain")):
        (tmp_path / name).write_text(text)

    def ask(tool, name):
        call = {"tool_name": tool, "tool_input": {"filePath": str(tmp_path / name)}}
        return hook({"hook_event_name": "PreToolUse", **call}, "--client", "vscode")

    assert ask("read_file", "router.md")["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert ask("read_file", "plain.md") is None and ask("Read", "router.md") is None


def test_a_message_that_attaches_a_secret_is_kept_back_in_the_editors(hook, after, tmp_path):
    (folder := tmp_path / "work" / "notes").mkdir(parents=True)
    (folder / "my router.md").write_text(LINE)
    (folder / "plain.md").write_text("plain")

    def cursor(prompt, name, client="cursor", **options):
        event = {"hook_event_name": "beforeSubmitPrompt", "workspace_roots": [str(folder)]}
        attachments = [{"type": "file", "file_path": str(folder / name)}]
        event |= {"prompt": prompt, "attachments": attachments}
        return hook(event, "--client", client, **options)

    def vscode(prompt, **options):
        event = {"hook_event_name": "UserPromptSubmit", "prompt": prompt, "cwd": str(folder.parent)}
        return hook(event, "--client", "vscode", **options)

    for client in ("cursor", "claude-code"):
        answer = cursor("Look", "my router.md", client)
        assert answer["continue"] is False and "my router.md" in answer["user_message"]
        assert cursor("Look at @plain.md, @Ann", "plain.md", client) == {"continue": True}
    assert cursor("Look at @my\\ router.md", "plain.md")["continue"] is False
    assert vscode("Compare #file:plain.md and #file:my router.md:1-2.")["decision"] == "block"
    assert vscode(f"{QUESTION} See #file:plain.md") is None
    broken = "from cortive_kit import Kit; Kit.guard = lambda *_, **__: 1 / 0"
    assert cursor("Look", "plain.md", setup=broken)["continue"] is False
    assert vscode("See #file:plain.md", setup=broken)["decision"] == "block"


@pytest.mark.parametrize(
    ("later", "is_kept_back"),
    [
        ({"$set": {"summary": "Nothing"}}, True),
        ({"$rewindTo": "c"}, True),
        ({"$rewindTo": "b"}, False),
        ({"$patch": {"removeIds": ["a", "b"]}}, False),
        ({"$set": {"messages": []}}, False),
    ],
)
def test_gemini_waits_while_a_commands_secret_is_in_its_conversation(
    hook, after, tmp_path, later, is_kept_back
):
    ran = "I ran the following shell command:\n"
    texts = {"a": LINE, "b": ran + LINE, "c": ran + "plain"}
    records = [{"id": id, "type": "user", "content": [{"text": t}]} for id, t in texts.items()]
    (file := tmp_path / "chat.jsonl").write_text("\n".join(map(json.dumps, [*records, later])))
    answer = hook({"hook_event_name": "BeforeAgent", "prompt": "Hi", "transcript_path": str(file)})
    assert ("/rewind" in str(answer)) is is_kept_back


def test_gemini_is_sent_a_shell_commands_output_masked_and_what_was_typed_as_it_is(
    hook, after, home
):
    ran = "I ran the following shell command:\n```sh\ncat a\n```\n"
    texts = [("user", LINE), ("model", LINE), ("user", ran + LINE)]
    messages = [{"role": role, "content": text} for role, text in texts]

    def sent():
        answer = hook({"hook_event_name": "BeforeModel", "llm_request": {"messages": messages}})
        return [each["content"] for each in answer["hookSpecificOutput"]["llm_request"]["messages"]]

    assert sent() == [LINE, LINE, ran + LINE.replace(SECRET, HIDDEN)]
    (home / "config.toml").write_text("limit = [")
    assert sent()[:2] == [LINE, LINE] and "withheld" in sent()[2]
    assert hook(b'{"hook_event_name": "BeforeModel", "llm_req')["decision"] == "deny"


def test_an_attached_file_is_masked_by_where_it_lies(hook, after, tmp_path):
    (project := tmp_path / "project" / ".git").mkdir(parents=True)
    setting = "DB_PASSWORD=Plum7-tiger-Kettle42"
    for file in (project.with_name("sample.txt"), tmp_path / "mine.txt"):
        file.write_text(setting)
    texts = [f"<path>{name}</path>\n{setting}" for name in ("sample.txt", "../mine.txt")]
    messages = [{"text": text} for text in (*texts, setting)]
    answer = hook({"hook_event_name": "Messages", "messages": messages, "cwd": str(project.parent)})
    assert [HIDDEN in text for text in answer["hookSpecificOutput"]["texts"]] == [False, True, True]


def test_the_resident_masks_output(library):
    library.add(f"Router password: {SECRET}")
    event = {"hook_event_name": "PostToolUse", "tool_response": LINE}
    words = ["--library", library.path]
    with subprocess.Popen([*resident.COMMAND, "serve", *words]) as serve:
        try:
            resident.eventually(lambda: resident.hook(event, *words)[1])
            answer, is_residents = resident.hook(event, *words, "--client", "codex")
        finally:
            serve.terminate()
    assert is_residents and answer["reason"].endswith(f"it is {HIDDEN}\n")
