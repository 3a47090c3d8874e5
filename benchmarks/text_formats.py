"""How fast text, mail and exports are read: `python benchmarks/text_formats.py [IMPORTER...]`.

Each importer reads generated files in this process, against its bare library on the same files,
in CPU time. Indexing is left out. With `--mailbox`, the commands also add an mbox of 5,000 and
one of 50,000 messages, and sync after one more, each in a new process (Linux only).
"""

import base64
import csv
import email.policy
import io
import json
import mailbox
import re
import sys
import tempfile
import time
import uuid
from datetime import datetime, timedelta
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import icalendar
import olefile
import vobject
from _measure import report, seconds
from files import PEAK_MEMORY, python, sentence, write_notes
from markdown_it import MarkdownIt

from cortive_kit import Kit
from cortive_kit.files import Document, SourceFile

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.outlook import compound_file, properties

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
    (top / "chatgpt.json").write_text(json.dumps([conversation(n) for n in range(500)]))
    (top / "a.jsonl").write_text("\n".join(map(transcript_line, range(4000))))


def write_messengers(top):
    """A chat of 30,000 messages, 48 a day, with the fields that each program writes."""
    (top / "chat" / "general").mkdir(parents=True)
    whatsapp, telegram, slack = [], [], {}
    for number in range(30_000):
        at = datetime(2022, 1, 1) + timedelta(minutes=30 * number, seconds=number % 1700)
        who, text = ("Ann Lee", "Bo", "Cy")[number % 3], lines(number, 1)
        whatsapp.append(f"{at:%d/%m/%Y, %H:%M} - {who}: {text}\n")
        message = {
            "id": number,
            "type": "message",
            "date": at.isoformat(),
            "from": who,
            "text": text,
        }
        message |= {"date_unixtime": f"{at.timestamp():.0f}", "from_id": "user700000000"}
        telegram.append(message | {"text_entities": [{"type": "plain", "text": text}]})
        section = {"type": "rich_text_section", "elements": [{"type": "text", "text": text}]}
        message = {
            "type": "message",
            "user": "U0123456789",
            "ts": f"{at.timestamp():.6f}",
            "text": text,
        }
        message |= {"client_msg_id": str(uuid.uuid4()), "team": "T0123456789"}
        message["user_profile"] = {
            "real_name": who,
            "display_name": who,
            "name": who,
            "is_restricted": False,
        }
        message["blocks"] = [{"type": "rich_text", "block_id": "a1b2c", "elements": [section]}]
        slack.setdefault(at.date(), []).append(message)
    (top / "chat" / "WhatsApp Chat.txt").write_text("".join(whatsapp))
    (top / "chat" / "result.json").write_text(
        json.dumps({"name": "A", "messages": telegram}, indent=1)
    )
    for day, messages in slack.items():
        (top / "chat" / "general" / f"{day}.json").write_text(json.dumps(messages, indent=4))


def paragraphs(number, count):
    return "".join(
        f"<div>{lines(number + at, 2)} <b>{lines(at, 1)}</b></div>" for at in range(count)
    )


def write_notes_and_organizer(top):
    (top / "Keep").mkdir()
    notes, events, cards = [], [], []
    for number in range(2000):
        title, text = lines(number, 1)[:40], lines(number + 1, 1)
        notes.append(
            f"<note><title>{title}</title><created>20240305T090000Z</created><content>"
            f"<![CDATA[<en-note>{paragraphs(number, 10)}</en-note>]]></content></note>"
        )
        note = {
            "title": title,
            "textContent": lines(number, 10),
            "textContentHtml": paragraphs(number, 3),
        }
        note |= {"isTrashed": False, "userEditedTimestampUsec": 1709629200 * 10**6}
        (top / "Keep" / f"{number}.json").write_text(json.dumps(note))
        events.append(
            f"BEGIN:VEVENT\nUID:{number}\nDTSTAMP:20240301T090000Z\nDTSTART:20240305T090000Z\n"
            f"DTEND:20240305T100000Z\nSUMMARY:{title}\nDESCRIPTION:{text}\nSTATUS:CONFIRMED\n"
            "ATTENDEE;CN=Bo:mailto:bo@example.com\nEND:VEVENT\n"
        )
        cards.append(
            f"BEGIN:VCARD\nVERSION:3.0\nFN:{title}\nN:Lee;Ann;;;\nTEL;TYPE=CELL:555 {number}\n"
            f"EMAIL:a@example.com\nADR:;;12 Alma Road;Ghent;;9000;\nNOTE:{text}\nEND:VCARD\n"
        )
    (top / "a.enex").write_text(f"<en-export>{''.join(notes)}</en-export>")
    (top / "a.ics").write_text(f"BEGIN:VCALENDAR\n{''.join(events)}END:VCALENDAR\n")
    (top / "a.vcf").write_text("".join(cards))


def write_outlook(top):
    """Outlook writes some forty streams besides those that hold the message."""
    for number in range(20):
        values = {0x6000 + at: lines(at, 1) for at in range(40)}
        values |= {0x0037: lines(number, 1), 0x0C1A: "Ann", 0x1000: lines(number, 600)}
        values[0x1013] = paragraphs(number, 200).encode()
        (top / f"{number}.msg").write_bytes(compound_file(properties(values)))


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


def bare_json(file):
    return json.loads(file.read_bytes())


def bare_whatsapp(file):
    found = re.findall(r"(?m)^(\S+, \S+) - ([^:]+): (.*)", file.read_text("utf-8"))
    return [(datetime.strptime(at, "%d/%m/%Y, %H:%M"), who, text) for at, who, text in found]


def bare_telegram(file):
    return "\n".join(f"{m['date']} {m['from']}: {m['text']}" for m in bare_json(file)["messages"])


def bare_slack(file):
    found = ((datetime.fromtimestamp(float(m["ts"])), m) for m in bare_json(file))
    return "\n".join(f"{at} {m['user']}: {m['text']}" for at, m in found)


def bare_evernote(file):
    for _, element in ElementTree.iterparse(file):
        if element.tag == "content":
            parser, texts = HTMLParser(), []
            parser.handle_data = texts.append
            parser.feed(element.text)
        elif element.tag == "data":
            base64.b64decode(element.text)


def bare_outlook(file):
    with olefile.OleFileIO(file) as ole:
        streams = {tuple(path): ole.openstream(path).read() for path in ole.listdir()}
    HTMLParser().feed(streams[("__substg1.0_10130102",)].decode())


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
    ("outlook", "*.msg", "olefile, html.parser", bare_outlook),
    ("evernote", "*.enex", "xml.etree, html.parser", bare_evernote),
    ("keep", "Keep/*", "json", bare_json),
    ("calendar", "*.ics", "icalendar", lambda file: icalendar.Calendar.from_ical(file.read_text())),
    ("contacts", "*.vcf", "vobject", lambda file: [*vobject.readComponents(file.read_text())]),
    ("whatsapp", "chat/*.txt", "re, strptime", bare_whatsapp),
    ("telegram", "chat/result.json", "json", bare_telegram),
    ("slack", "chat/general/*", "json", bare_slack),
    ("chats", "chatgpt.json", "json", bare_json),
    ("transcript", "*.jsonl", "json", bare_transcript),
]


def cpu_seconds(action, files):
    start = time.process_time()
    for file in files:
        action(file)
    return time.process_time() - start


def formats(top):
    for write in (write_samples, write_messengers, write_notes_and_organizer, write_outlook):
        write(top)
    with Kit.open() as kit:
        importers = {importer.name: importer for importer in kit.files.importers()}
    for name, pattern, library, bare in PEERS:
        if (wanted := set(sys.argv[1:]) & importers.keys()) and name not in wanted:
            continue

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
