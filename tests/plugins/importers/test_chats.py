import io
import json
import shutil
import zipfile

import pytest

from cortive_kit import Kit, KitError
from cortive_plugins.importers.chats import _archive
from support.own_library import counts, reasons

SAID = "User: When is the ferry?\n\nAssistant: At nine.\nFrom pier 2."
QUESTION, ANSWER = "When is the ferry?", "At nine.\nFrom pier 2."
WHEN = "2024-03-05T09:00:00Z"


def chatgpt(key="c1"):
    def node(parent, role, *parts, **more):
        content = {"content_type": "text", "parts": parts}
        return {"parent": parent, "message": {"author": {"role": role}, "content": content, **more}}

    picture = {"content_type": "image_asset_pointer", "asset_pointer": "noise"}
    hidden = {"is_visually_hidden_from_conversation": True}
    mapping = {
        "root": {"parent": None, "message": None},
        "a": node("root", "user", "noise", metadata=hidden),
        "b": node("a", "user", picture, QUESTION),
        "c": node("b", "assistant", "noise", recipient="web"),
        "d": node("c", "tool", "noise"),
        "e": node("d", "assistant", f"{ANSWER}\ue200cite\ue202turn0search1\ue201", recipient="all"),
        "dropped": node("b", "assistant", "noise"),
    }
    return {
        "title": "Ferry",
        "create_time": 1709629200.5,
        "mapping": mapping,
        "current_node": "e",
        "id": key,
    }


def claude(key="c1"):
    blocks = [{"type": "thinking", "thinking": "noise"}, {"type": "tool_result", "text": "noise"}]
    messages = [
        {"sender": "human", "text": QUESTION, "content": []},
        {
            "sender": "assistant",
            "text": "noise",
            "content": [*blocks, {"type": "text", "text": ANSWER}],
        },
    ]
    return {"uuid": key, "name": "Ferry", "created_at": WHEN, "chat_messages": messages}


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, items in members.items():
            archive.writestr(name, json.dumps(items))
    return data.getvalue()


@pytest.mark.parametrize("make", [chatgpt, claude])
def test_an_export_gives_each_conversation_and_a_later_one_keeps_the_ids(own, make):
    capture = own.imported("export.zip", zipped({"conversations.json": [make()], "user.json": {}}))
    assert (capture["title"], capture["content"]) == ("Ferry", SAID)
    assert capture["timestamp"] == "2024-03-05T09:00:00+00:00" and capture["url"].endswith("/c1")
    assert capture["source"] == f"{make.__name__}_import"
    later = {"conversations-000.json": [make("c2"), 7], "conversations-001.json": [make()]}
    own.write("export.zip", zipped(later))
    assert counts(own.files.sync()) == {"added": 1, "unchanged": 1, "skipped": 1}
    assert own.imported("a.json", json.dumps([make()]).encode("utf-16"))["content"] == SAID


def test_other_archives_and_data_are_not_taken_and_damage_is_named(own):
    own.write("photos.zip", zipped({"a.json": []}))
    own.write("cut.zip", zipped({"conversations.json": [claude()]})[:-30])
    own.write("cut.json", json.dumps([claude(), claude("c2")])[:-30])
    own.write("log.jsonl", '{"debug": "started", "sessionId": "s"}')
    assert reasons(own.add()) == {
        "cut.json": "its list of conversations is damaged or cut short",
        "cut.zip": "it is a damaged zip file, or its download was cut short",
        "log.jsonl": "no importer reads .jsonl files",
        "photos.zip": "no importer reads what it holds (.json)",
    }
    assert own.titles() == ["Ferry"]


@pytest.mark.parametrize("piece", [2, 7, 1000])
def test_a_list_is_read_alike_wherever_the_pieces_end(monkeypatch, piece):
    items = [{"text": "]," * number} for number in range(20)]
    monkeypatch.setattr(_archive, "_PIECE", piece)
    assert [item for item, _ in _archive._items(io.StringIO(json.dumps(items, indent=1)))] == items


def test_a_conversation_past_the_limit_is_refused(own, monkeypatch):
    monkeypatch.setattr(_archive, "_MAX_CONVERSATION_MEGABYTES", 0)
    monkeypatch.setattr(_archive, "_PIECE", 10)
    with pytest.raises(KitError, match="over"):
        list(_archive.conversations(own.write("a.json", json.dumps([claude()]))))


def claude_code(recall):
    def record(kind, content, **more):
        return {"type": kind, "message": {"content": content}, "timestamp": WHEN, **more}

    return [
        {"type": "queue-operation", "content": "noise", "sessionId": "s"},
        record("user", "<command-name>/noise</command-name>"),
        record("user", "noise", isMeta=True),
        record("user", f"<system-reminder>noise</system-reminder>{QUESTION}\n\n{recall}"),
        {
            "type": "attachment",
            "attachment": {"type": "hook_additional_context", "content": [recall]},
        },
        record("assistant", [{"type": "tool_use", "input": {"command": "noise"}}]),
        record("user", [{"type": "tool_result", "content": "noise"}]),
        record("assistant", [{"type": "text", "text": "noise"}], isSidechain=True),
        record(
            "assistant",
            [{"type": "thinking", "thinking": "noise"}, {"type": "text", "text": ANSWER}],
        ),
    ]


def codex(recall):
    def item(role, text, *kinds):
        payload = {
            "type": "message",
            "role": role,
            "content": [{"type": "input_text", "text": text}],
        }
        payload["internal_chat_message_metadata_passthrough"] = {"content_item_kinds": kinds}
        return {"timestamp": WHEN, "type": "response_item", "payload": payload}

    return [
        {"type": "session_meta", "payload": {"base_instructions": {"text": "noise"}}},
        item("user", "<environment_context>noise</environment_context>"),
        item("user", "noise", "agents_md.instructions"),
        item("user", QUESTION, "user.text"),
        {"type": "event_msg", "payload": {"type": "user_message", "message": QUESTION}},
        item("developer", recall),
        {"type": "response_item", "payload": {"type": "function_call_output", "output": "noise"}},
        item("assistant", ANSWER, "unknown"),
    ]


def gemini(recall):
    asked = [{"text": QUESTION}, {"text": f"<hook_context>{recall}</hook_context>"}]
    return [
        {"sessionId": "s", "projectHash": "p", "startTime": WHEN},
        {
            "id": "1",
            "type": "user",
            "content": [{"text": "<session_context>noise</session_context>"}],
        },
        {"id": "2", "timestamp": WHEN, "type": "user", "content": asked},
        {"$set": {"lastUpdated": WHEN}},
        {"id": "3", "type": "user", "content": [{"functionResponse": {"response": "noise"}}]},
        {"id": "4", "type": "gemini", "content": "At", "thoughts": [{"subject": "noise"}]},
        {"id": "4", "type": "gemini", "content": ANSWER},
    ]


@pytest.mark.parametrize("make", [claude_code, codex, gemini])
def test_a_transcript_keeps_only_what_was_said(own, make):
    own.files.add_note("The ferry leaves Lisbon at noon", title="Lisbon ferry")
    with Kit.open() as kit:
        recall = kit.recall("What did I save about the Lisbon ferry?").text
    assert "noon" in recall
    lines = [json.dumps(record) for record in make(recall)]
    capture = own.imported("session.jsonl", "\n".join([*lines, '{"type": "us']))
    assert (capture["title"], capture["content"]) == (QUESTION, SAID)
    assert capture["source"] == f"{make.__name__}_import"
    assert capture["timestamp"] == "2024-03-05T09:00:00+00:00"
    assert json.loads(capture["kit_layout"])["lines"][-2:] == [[2, len(lines)], [3, len(lines)]]


def test_an_older_gemini_session_is_one_json_object(own):
    header, *messages = gemini("")
    text = json.dumps({**header, "messages": messages}, indent=2)
    assert own.imported("session.json", text)["content"] == SAID


def test_a_damaged_line_of_a_transcript_is_named_and_costs_only_itself(own):
    lines = [json.dumps(record) for record in gemini("")]
    own.write("session.jsonl", "\n".join([lines[0], "{cut", "", *lines[1:], "{unfinished"]))
    (warning,) = own.add().warnings
    assert "from line 2 on" in warning and own.captures()[0]["content"] == SAID


def test_a_pruned_transcript_stays_until_it_is_removed(own):
    said = {"type": "user", "sessionId": "s", "message": {"content": "The ferry leaves at six."}}
    pruned, excluded = (
        own.write(f"p/{name}.jsonl", json.dumps(said) + " " * len(name)) for name in ("a", "bb")
    )
    own.add()
    pruned.unlink()
    assert own.files.sync(exclude=[excluded.name]).removed == 1
    for gone in (None, own.folder):
        shutil.rmtree(gone or pruned.parent)
        assert not own.files.sync().removed
        with Kit.open(auto_sync=True) as kit:
            found = kit.search("ferry")
            assert [hit.path for hit in found.results] == [str(pruned)] and not found.warnings
    assert own.files.remove(pruned).removed == 1


@pytest.mark.parametrize("make", [chatgpt, claude])
def test_one_conversation_in_a_file_of_its_own(own, make):
    assert own.imported("ferry.json", json.dumps(make(), indent=1))["content"] == SAID


def test_an_artifact_is_a_part_of_the_answer_and_stands_once(own):
    def reply(text, name, **call):
        blocks = [{"type": "text", "text": text}, {"type": "tool_use", "name": name, "input": call}]
        return {"sender": "assistant", "content": blocks}

    messages = [
        reply("Here it is.", "artifacts", id="a", title="Packing", content="- crampons\n- rope"),
        reply("Changed.", "artifacts", id="a", old_str="rope", new_str="axe"),
        reply("Looking.", "web_search", content="noise"),
        reply("A file.", "create_file", path="/out/route.md", file_text="North ridge"),
    ]
    capture = own.imported("a.json", json.dumps([claude() | {"chat_messages": messages}]))
    assert capture["content"].split("\n\n") == [
        *("Assistant: Here it is.", "Changed.", "Packing\n- crampons\n- axe"),
        *("Looking.", "A file.", "North ridge"),
    ]


def test_a_list_of_downloads_is_named_as_such(own):
    links = json.dumps({"files": [{"url": "https://example.com/conversations-000.zip"}]})
    assert "list of downloads" in own.refusal("manifest-9d86-2026-09-10.json", links)
