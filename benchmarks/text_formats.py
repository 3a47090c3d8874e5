"""How fast text, mail, bookmarks and chats are read: `python benchmarks/text_formats.py`.

Each importer reads generated files in this process, against its bare library on the same files,
in CPU time. Indexing is left out. With `--mailbox`, the commands also add an mbox of 5,000 and
one of 50,000 messages, and sync after one more, each in a new process (Linux only).
"""

import csv
import email.policy
import io
import json
import mailbox
import sys
import tempfile
import time
import uuid
import zipfile
from html.parser import HTMLParser
from pathlib import Path

from _measure import report, seconds
from files import PEAK_MEMORY, python, sentence, write_notes
from markdown_it import MarkdownIt

from cortive_kit import Kit
from cortive_kit.files import Document, SourceFile

SENTENCES = [sentence(12) for _ in range(5000)]


def lines(number, count):
    return "\n".join(SENTENCES[(number * 31 + line * 7) % 5000] for line in range(count))


def mail(number):
    answers = f"In-Reply-To: <{number - 1}@example.com>\n" if number % 2 else ""
    quoted = "\n\nOn 5 March 2024, Ann wrote:\n> " + lines(number - 1, 5).replace("\n", "\n> ")
    return (
        f"From: Ann <ann@example.com>\nTo: Bo <bo@example.com>\nSubject: {lines(number, 1)}\n"
        f"Date: Tue, 05 Mar 2024 10:00:00 +0100\nMessage-ID: <{number}@example.com>\n{answers}"
        f"Content-Type: text/plain; charset=utf-8\n\n{lines(number, 10)}{answers and quoted}\n"
    )


def append_mail(file, numbers):
    with file.open("a") as stream:
        stream.writelines(f"From ann Tue Mar  5 10:00:00 2024\n{mail(n)}\n" for n in numbers)


def conversation(number):
    keys, mapping = [None, *(str(uuid.uuid4()) for _ in range(13))], {}
    for at, key in enumerate(keys[1:-1]):
        message = {
            "id": key,
            "author": {"role": ("user", "assistant")[at % 2], "name": None, "metadata": {}},
            "create_time": 1709629200.5 + at,
            "content": {"content_type": "text", "parts": [lines(number + at, 1 + at % 2 * 12)]},
            "status": "finished_successfully",
            "metadata": {"model_slug": "gpt", "request_id": key, "citations": []},
            "recipient": "all",
        }
        mapping[key] = {
            "id": key,
            "message": message,
            "parent": keys[at],
            "children": [keys[at + 2]],
        }
    return {"title": lines(number, 1), "mapping": mapping, "current_node": keys[-2], "id": keys[1]}


def transcript_line(number):
    """One line in four is something said, and the rest is tools at work."""
    said, call = lines(number, 3), {"type": "tool_use", "input": {"command": lines(number, 1)}}
    result = {"type": "tool_result", "content": lines(number, 30)}
    kinds = [("user", said), ("assistant", [call]), ("user", [result])]
    kind, content = kinds[0 if number % 4 == 0 else 1 + number % 2]
    ids = {name: str(uuid.uuid4()) for name in ("uuid", "parentUuid", "sessionId")}
    return json.dumps({"type": kind, "message": {"role": kind, "content": content}, **ids})


def write_samples(top):
    write_notes(top / "notes", 500, folders=1, paragraphs=6)
    (top / "a.txt").write_text(lines(1, 100_000))
    with (top / "a.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows(lines(n, 1).split(" ", 5) for n in range(30_000))
    for number in range(300):
        (top / f"{number}.eml").write_text(mail(number))
    append_mail(top / "a.mbox", range(500))
    link = '<DT><A HREF="https://example.com/{}" ADD_DATE="1709629200" ICON="data:{}">{}</A>\n'
    links = "".join(link.format(n, "AbC9" * 150, lines(n, 1)) for n in range(3000))
    (top / "a.html").write_text(f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL>{links}</DL>")
    with zipfile.ZipFile(top / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("conversations.json", json.dumps([conversation(n) for n in range(500)]))
    (top / "a.jsonl").write_text("\n".join(map(transcript_line, range(4000))))


def bare_csv(file):
    with file.open(newline="") as stream:
        csv.writer(io.StringIO()).writerows(csv.reader(stream))


def bare_mail(data):
    message = email.message_from_bytes(data, policy=email.policy.default)
    return message["From"], message["Subject"], message["Date"], message.get_body().get_content()


def bare_mailbox(file):
    box = mailbox.mbox(file)
    for key in box.iterkeys():
        bare_mail(box.get_bytes(key))
    box.close()


def bare_export(file):
    with zipfile.ZipFile(file) as archive:
        json.loads(archive.read("conversations.json"))


def bare_transcript(file):
    with file.open() as stream:
        for line in stream:
            json.loads(line)


MARKDOWN = MarkdownIt()
PEERS = [
    ("text", "*.txt", "read_text", lambda file: file.read_text("utf-8")),
    ("markdown", "notes/*/*", "markdown-it", lambda file: MARKDOWN.parse(file.read_text("utf-8"))),
    ("csv", "*.csv", "csv", bare_csv),
    ("email", "*.eml", "email", lambda file: bare_mail(file.read_bytes())),
    ("mbox", "*.mbox", "mailbox, email", bare_mailbox),
    ("bookmarks", "*.html", "html.parser", lambda file: HTMLParser().feed(file.read_text())),
    ("chats", "*.zip", "zipfile, json", bare_export),
    ("transcript", "*.jsonl", "json", bare_transcript),
]


def cpu_seconds(action, files):
    start = time.process_time()
    for file in files:
        action(file)
    return time.process_time() - start


def formats(top):
    write_samples(top)
    with Kit.open() as kit:
        importers = {importer.name: importer for importer in kit.files.importers()}
    for name, pattern, library, bare in PEERS:

        def read(file, importer=importers[name]):
            found = importer.read(SourceFile(file))
            assert found.text if isinstance(found, Document) else all(p.read().text for p in found)

        files = list(top.glob(pattern))
        rounds = [(cpu_seconds(read, files), cpu_seconds(bare, files)) for _ in range(5)]
        report(f"{name} / {library}", *map(min, zip(*rounds, strict=True)), 1.5)


def large_mailbox(top, count):
    file, home, output = top / f"{count}.mbox", top / f"home {count}", []

    def run(*words, expect):
        took = seconds(
            lambda: output.append(python("-c", MEMORY, *words, home=home, expect=expect))
        )
        kit, reader = (int(kilobytes) / 1024 for kilobytes in output[-1].split()[-2:])
        print(f"{words[0]}, {expect}: {took:.1f} s, {kit:.0f} MB, its reader {reader:.0f} MB")

    append_mail(file, range(count))
    run("add", file, expect=f"{count:,} added")
    append_mail(file, [count])
    run("sync", expect=f"1 added, 0 updated, {count:,} unchanged")
    run("sync", expect=f"0 added, 0 updated, {count + 1:,} unchanged")


MEMORY = (
    f"{PEAK_MEMORY}import resource; print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        formats(Path(temporary))
        for size in (5000, 50_000) if "--mailbox" in sys.argv else ():
            large_mailbox(Path(temporary), size)
