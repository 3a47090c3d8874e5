"""The built-in plugins pass the checks that third parties use.

At start-up the registry does not compare them with the hookspecs. `check_plugin` does.
"""

import base64
import contextlib
import importlib
import json
import tomllib
import wave
from email.message import EmailMessage

import docx
import pytest
from matplotlib.figure import Figure

from cortive_kit.testing import check_plugin
from support.documents import zipped
from support.envs import ROOT, model_folder
from support.outlook import compound_file, properties
from support.own_library import SAMPLES
from support.renor import Hosted

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
MODULES = PROJECT["entry-points"]["cortive_kit"]
TEXT = "The ferry leaves Lisbon at noon"
NOISE = base64.b32encode(bytes(range(7, 250, 5))).decode().title()
PEM = " ".join(["RSA", "PRIVATE", "KEY"])
JSON_PART = base64.urlsafe_b64encode(b'{"alg":"HS256","typ":"JWT"}').decode()
SECRETS = {
    "vendor_keys": f"Use {'ghp'}_{NOISE[:36]} here",
    "jwt": f"Use {JSON_PART}.{JSON_PART}.{NOISE[:43]} here",
    "private_keys": f"-----BEGIN {PEM}-----\n{NOISE[:64]}\n-----END {PEM}-----",
    "webhooks": f"https://hooks.slack.com/services/T{'01' * 5}/B{'02' * 5}/{NOISE[:24]}",
    "labels": f"My password is {NOISE[:12]}",
    "tables": f"site,user,password\nshop,ana,{NOISE[:12]}\n",
    "urls": f"postgres://ana:{NOISE[:12]}@db.example/shop",
    "commands": f"curl -u ana:{NOISE[:12]} https://shop.example",
    "phrases": "Seed phrase: " + "abandon ability able about above absent " * 2,
    "cards": f"Card 4111{' 1111' * 3}",
    "ssn": f"SSN {'-'.join(['536', '22', '8174'])}",
    "identity": "Passport no. 533812907",
    "context": "When the alarm beeps, punch in 5829",
    "custom": "Show BADGE-204817",
}
SETTINGS = {"redactor.custom": {"redactors": {"custom": {"patterns": ["BADGE-[0-9]{6}"]}}}}
# These two read nothing: each refuses its kind of file, and says why.
SETTINGS["importer.chats"] = {"disable": ["importer.downloads"]}
SETTINGS["importer.note_apps"] = {"disable": ["importer.keep_page"]}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    message = EmailMessage()
    message["Subject"], message["From"] = "Ferry", "ana@example.org"
    message.set_content(TEXT)
    texts = {"txt": TEXT, "md": f"# Ferry\n{TEXT}", "csv": f"note,day\n{TEXT},Monday"}
    texts |= {"eml": str(message), "html": f"<html><body><p>{TEXT}</p></body></html>"}
    said = {"type": "user", "sessionId": "s", "message": {"content": TEXT}}
    chat = {"uuid": "c", "chat_messages": [{"sender": "human", "text": TEXT}]}
    texts |= {"mbox": f"From ana Tue Mar  5 10:00:00 2024\n{message}", "maildir": str(message)}
    texts |= {"jsonl": json.dumps(said), "json": json.dumps([chat])}
    texts["htm"] = f'<!DOCTYPE NETSCAPE-Bookmark-file-1><DT><A HREF="https://a.example">{TEXT}</A>'
    texts["ipynb"] = json.dumps({"cells": [{"cell_type": "markdown", "source": TEXT}]})
    texts["canvas"] = json.dumps({"nodes": [{"type": "text", "text": TEXT}]})
    texts["enex"] = f"<en-export><note><content><![CDATA[{TEXT}]]></content></note></en-export>"
    texts["ics"] = f"BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:{TEXT}\nEND:VEVENT\nEND:VCALENDAR\n"
    texts["vcf"] = f"BEGIN:VCARD\nVERSION:3.0\nFN:Ana\nNOTE:{TEXT}\nEND:VCARD\n"
    texts["keep.json"] = json.dumps({"isTrashed": False, "isPinned": False, "textContent": TEXT})
    told = {"date": "2024-03-05T21:14:05", "from": "Ana", "from_id": "user1", "text": TEXT}
    texts["telegram.json"] = json.dumps({"name": "Bo", "id": 1, "messages": [told]})
    texts["whatsapp.txt"] = f"15/03/2024, 21:14 - Ana: {TEXT}\n"
    for suffix, text in texts.items():
        (folder / f"ferry.{suffix}").write_text(text)
    (folder / "2024-03-05.json").write_text(json.dumps([{"ts": "1709679600.0001", "text": TEXT}]))
    (folder / "ferry.msg").write_bytes(compound_file(properties({0x0037: "Ferry", 0x1000: TEXT})))
    (folder / "ferry.zip").write_bytes(zipped({"ferry.txt": TEXT}))
    with wave.open(str(folder / "ferry.wav"), "w") as silence:
        silence.setparams((1, 2, 16_000, 0, "NONE", ""))
        silence.writeframes(bytes(3200))
    document = docx.Document()
    document.add_paragraph(TEXT)
    document.save(folder / "ferry.docx")
    figure = Figure(figsize=(4, 1))
    figure.text(0.1, 0.5, TEXT)
    for suffix in ("pdf", "png"):
        figure.savefig(folder / f"ferry.{suffix}")
    saved = ("house.odt", "house.rtf", "house.epub", "talk.pptx", "talk.odp", "sums.*")
    return [*folder.iterdir(), *(file for name in saved for file in SAMPLES.glob(name))]


@pytest.mark.slow
@pytest.mark.parametrize("entry", [entry for entry in MODULES if entry != "store.renor"])
def test_keeps_the_contract(entry, request):
    kind, _, name = entry.partition(".")
    samples = [SECRETS[name]] if kind == "redactor" else []
    if kind == "importer":
        samples = request.getfixturevalue("files")
    if kind == "ignorer":
        folder = request.getfixturevalue("tmp_path")
        (folder / ".gitignore").write_text("*.md")
        (folder / "a.md").touch()
        samples = [folder / "a (conflicted copy).md"]
    model = {"meaning": {"model": str(model_folder())}} if kind == "embedder" else {}
    plugin = importlib.import_module(MODULES[entry])
    check_plugin(plugin, samples=samples, **SETTINGS.get(entry, model))


def test_the_renor_store_keeps_the_contract_against_a_stand_in_on_loopback():
    with contextlib.closing(Hosted()) as renor:
        check_plugin(importlib.import_module(MODULES["store.renor"]), variables=renor.variables)
