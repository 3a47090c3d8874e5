"""Runs one command beside a scripted model, and prints what the model was sent.

It is started in a network namespace of its own, with a plan as JSON on standard input. The plan's
`calls` are the tool calls that the model makes, one a request. With no plan, it only checks that
there is no way out of the namespace.
"""

import fcntl
import json
import os
import select
import socket
import struct
import subprocess
import sys
import termios
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORT = 18080
SIOCSIFFLAGS, IFF_UP = 0x8914, 1
REPLY = "Noted."


def claude_events(call, id):
    start, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": REPLY}
    if call:
        start = {"type": "tool_use", "id": id, "name": call["name"], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call["arguments"])}
    usage = {"input_tokens": 10, "output_tokens": 10}
    message = {"id": id, "type": "message", "role": "assistant", "model": "m", "content": []}
    yield "message_start", {"message": {**message, "usage": usage}}
    yield "content_block_start", {"index": 0, "content_block": start}
    yield "content_block_delta", {"index": 0, "delta": delta}
    yield "content_block_stop", {"index": 0}
    reason = "tool_use" if call else "end_turn"
    yield "message_delta", {"delta": {"stop_reason": reason}, "usage": usage}
    yield "message_stop", {}


def codex_events(call, id):
    text = {"type": "output_text", "text": REPLY}
    item = {"type": "message", "id": id, "role": "assistant", "content": [text]}
    if call and "script" in call:
        item = {"type": "custom_tool_call", "call_id": id, "name": "exec", "input": call["script"]}
    elif call:
        arguments = json.dumps(call["arguments"])
        item = {**call, "type": "function_call", "call_id": id, "arguments": arguments}
    yield "response.created", {"response": {"id": id}}
    yield "response.output_item.done", {"item": item}
    yield "response.completed", {"response": {"id": id}}


def gemini_events(call, id):
    part = {"text": REPLY}
    if call:
        part = {"functionCall": {"name": call["name"], "args": call["arguments"]}}
    candidate = {"finishReason": "STOP", "content": {"role": "model", "parts": [part]}}
    yield None, {"candidates": [candidate], "usageMetadata": {"totalTokenCount": 20}}


PROTOCOLS = {
    "/messages": claude_events,
    "/responses": codex_events,
    ":streamGenerateContent": gemini_events,
}


class Model(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        path = self.path.split("?")[0]
        events = next((events for end, events in PROTOCOLS.items() if path.endswith(end)), None)
        if path.endswith(":generateContent"):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(next(gemini_events(None, ""))[1]).encode())
            return
        if events is None:
            self.send_error(404)
            return
        # A request without tools is a side job, such as a title. Codex's code mode lists none.
        is_turn = events is codex_events or request.get("tools")
        call = next(self.server.calls, None) if is_turn else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for name, data in events(call, f"id_{uuid.uuid4().hex}"):
            head, data = (f"event: {name}\n", {"type": name, **data}) if name else ("", data)
            self.wfile.write(f"{head}data: {json.dumps(data)}\n\n".encode())

    def log_message(self, *details):
        pass


def at_a_terminal(words, keys, **options):
    """Of each pair of `keys`, type the first, and then wait for the screen to show the second."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (50, 300))
    subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, **options)
    screen = ""
    for typed, awaited in keys:
        start, deadline = len(screen), time.monotonic() + 100
        os.write(ours, typed.encode())
        # Keys that come in a rush are taken for pasted text, so the screen has to settle too.
        while (is_busy := select.select([ours], [], [], 1)[0]) or awaited not in screen[start:]:
            screen += os.read(ours, 1 << 16).decode(errors="replace") if is_busy else ""
            if time.monotonic() > deadline:
                sys.exit(f"{awaited!r} did not show: {screen[-4000:]}")
    return screen


def main():
    if (interfaces := [name for _, name in socket.if_nameindex()]) != ["lo"]:
        sys.exit(f"the namespace has more than loopback: {interfaces}")
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
    if not (plan := json.loads(sys.stdin.read() or "null")):
        return
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Model)
    server.calls, server.requests = iter(plan["calls"]), []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    words = [word.replace("{port}", str(PORT)) for word in plan["command"]]
    env = {name: value.replace("{port}", str(PORT)) for name, value in plan["env"].items()}
    if plan["keys"]:
        status, log = 0, at_a_terminal(words, plan["keys"], env=env, cwd=plan["cwd"])
    else:
        given = {"input": plan["piped"], "env": env, "cwd": plan["cwd"]}
        done = subprocess.run(words, **given, capture_output=True, text=True, timeout=150)
        status, log = done.returncode, done.stdout + done.stderr
    json.dump({"status": status, "log": log, "requests": server.requests}, sys.stdout)


if __name__ == "__main__":
    main()
