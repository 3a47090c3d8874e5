"""The contracts of the plugins at the kit's edges: all but those of search and the redactors."""

from __future__ import annotations

import contextlib
import copy
import io
import itertools
import secrets
import shlex
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .._contract.errors import KitError
from .._contract.frontends import Command, Frontend
from .._contract.records import Renderer
from .._service.commands import parse, parser_for
from ._case import Case
from ._sandbox import expect

if TYPE_CHECKING:
    from ..files import Document, Ignorer, Importer
    from ..memory import Picker, Store


def check_renderer(renderer: Renderer, case: Case) -> None:
    with case.kit() as kit:
        newest = kit.search("*", limit=20)
        replies: list[tuple[str, Any]] = [
            *(("search", kit.search(query)) for query in ("*", "zzyzx", *case.queries)),
            *(("get", kit.get(result.id)) for result in newest),
            ("collections", kit.collections()),
            ("collections", kit.collections("Travel")),
            *(("recall", kit.recall(query)) for query in case.queries),
        ]
    for kind, reply in replies:
        data = {"success": True, **reply.to_dict()}
        given = copy.deepcopy(data)
        text = renderer.render(kind, given)
        expect(isinstance(text, str), f"it must return text for a {kind} reply")
        expect(given == data, f"it changes the {kind} reply that it is given")
        expect(text == renderer.render(kind, given), f"its text varies for a {kind} reply")


def check_importer(importer: Importer, case: Case) -> None:
    from ..files import SourceFile

    expect(not importer.unavailable, f"it cannot run here: {importer.unavailable}")
    expect(
        importer.suffixes and all(s[:1] in ("", ".") and s == s.lower() for s in importer.suffixes),
        "its suffixes must be a list such as ['.txt'], in lower case",
    )
    samples = [Path(s) for s in case.samples if s.lower().endswith(tuple(importer.suffixes))]
    samples = [s for s in samples if not importer.recognise or importer.recognise(SourceFile(s))]
    expect(samples, "`samples` must name a file that it reads")
    for sample in samples if importer.archive else ():
        _check_members(importer, sample)
    for sample in () if importer.archive else samples:
        data = sample.read_bytes()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            file = Path(folder, sample.name)
            file.write_bytes(data)
            found = _documents(importer, file)
            for document in found.values():
                texts = (document.text, document.title, document.url, *document.tags)
                expect(all(isinstance(t, str) for t in texts), "a Document's texts must be str")
                _check_places(document)
            has_something = any(each.text.strip() or each.image for each in found.values())
            expect(has_something, f"it finds nothing in {sample.name}")
            expect(list(file.parent.iterdir()) == [file], "it writes or removes a file")
            expect(file.read_bytes() == data, "it changes the file")
            expect(found == _documents(importer, file), f"its reading of {sample} varies")
            for damaged in (b"", data[: len(data) // 2], bytes(range(256))):
                file.write_bytes(damaged)
                expect(
                    _refuses_or_reads(importer, file), "it must refuse a damaged file by raising"
                )


def _check_members(importer: Importer, sample: Path) -> None:
    from ..files import Member, SourceFile

    found: Any = importer.read(SourceFile(sample))
    expect(members := [*found], f"it finds nothing in {sample.name}")
    for member in members:
        expect(isinstance(member, Member), "an archive's `read` must give Members")
        member.unpack(unpacked := io.BytesIO())
        expect(unpacked.tell() <= member.size, "a Member unpacks to more than its size")


def _documents(importer: Importer, file: Path) -> dict[tuple[str, bytes | str], Document]:
    """What the file gives, by the key and stamp of each part."""
    from ..files import Document, Part, SourceFile

    found: Any = importer.read(SourceFile(file))
    if isinstance(found, Document):
        return {("", ""): found}
    wrong = "it must return a Document, or yield Parts"
    expect(isinstance(found, Iterable), wrong)
    documents = {}
    stamps: dict[str, bytes | str] = {}
    for part in found:
        expect(isinstance(part, Part) and isinstance(part.key, str), wrong)
        stamps[part.key] = stamps.get(part.key, part.stamp)
        expect(stamps[part.key] == part.stamp, "two different parts have one key")
        documents[part.key, part.stamp] = document = part.read()
        expect(isinstance(document, Document), "a Part's `read` must return a Document")
    return documents


def _refuses_or_reads(importer: Importer, file: Path) -> bool:
    from ..files import Document, Part, SourceFile

    try:
        found: object = importer.read(SourceFile(file))
        if isinstance(found, Iterator | list | tuple):
            return all(isinstance(part, Part) for part in found)
    except Exception:  # The host takes any error as a refusal.
        return True
    return isinstance(found, Document)


def _check_places(document: Document) -> None:
    text = document.text
    for offsets in (
        document.pages,
        *([at for at, _ in each] for each in (document.headings, document.lines)),
    ):
        expect(list(offsets) == sorted(offsets), "a Document's offsets must ascend")
        are_starts = all(at in (0, len(text)) or text[at - 1 : at] == "\n" for at in offsets)
        expect(are_starts, "each of a Document's offsets must be the start of a line")


def check_ignorer(ignorer: Ignorer, case: Case) -> None:
    expect(case.samples, "`samples` must name a file that it leaves out of its folder")
    for sample in map(Path, case.samples):
        reason = ignorer.rules(str(sample.parent), lambda warning: None)(str(sample), False)
        expect(reason and isinstance(reason, str), f"it gives no reason to leave out {sample.name}")


def check_store(store: Store, case: Case) -> None:
    from ..memory import Entry, Lookup

    expect(store.configured(case.variables), "it is not set up; give `variables` that set it up")
    word = f"ferry{secrets.token_hex(4)}"
    texts = [f'The {word} leaves at {hour}: "café" 渡轮 100% O\'Neil' for hour in ("six", "nine")]
    with contextlib.closing(store.open(case.variables)) as backend:
        expect(backend.location, "it needs a location")
        for text in texts:
            expect(backend.save(Entry(text)).action == "store", "a new memory must be stored")
        expect(len(backend.search(Lookup(word, 1)).entries) == 1, "a search must keep to its limit")
        for query in case.queries:
            backend.search(Lookup(query, 5))
    with contextlib.closing(store.open(case.variables)) as backend:

        def found() -> dict[str, str]:
            return {entry.text: entry.id for entry in backend.search(Lookup(word, 5)).entries}

        ids = found()
        expect(ids.keys() >= set(texts), "what was saved must be found, unchanged, after reopening")
        with contextlib.suppress(KitError):  # A store may refuse either.
            backend.retire(ids[texts[0]], "", "")
            expect(texts[0] not in found(), "a retired memory must not be found")
            backend.restore(ids[texts[0]])
            expect(texts[0] in found(), "a restored memory must be found again")


def check_picker(picker: Picker, case: Case) -> None:
    for message in case.queries:
        picked = list(picker.pick(message))
        expect(picked or message not in case.samples, f"it picks nothing from {message!r}")
        expect(picked == list(picker.pick(message)), f"its answer varies for {message!r}")
        for statement in picked:
            is_typed = " ".join(statement.split()) in " ".join(message.split())
            expect(is_typed, "it must pick the user's own words")
        expect(isinstance(picker.is_about_project(message), bool), "is_about_project gives a bool")
        expect(isinstance(picker.opts_out(message), bool), "opts_out gives a bool")


def check_frontend(frontend: Frontend, case: Case) -> None:
    """Nothing is run: commands, clients and checks act on the user's machine."""
    with case.kit(frontend) as kit:
        commands = [command.name for each in kit.frontends() for command in each.commands]
        clients = [client.name for each in kit.frontends() for client in each.clients]
    for client in frontend.clients:
        expect(clients.count(client.name) == 1, f"the client name {client.name!r} is taken")
    for command in frontend.commands:
        expect(commands.count(command.name) == 1, f"the command name {command.name!r} is taken")
        expect(command.help and "\n" not in command.help, f"{command.name} needs one line of help")
        _check_arguments(command)


def _check_arguments(command: Command) -> None:
    parser_for(command).format_help()
    for example in command.examples:
        words = shlex.split(example, comments=True)
        name, *arguments = itertools.takewhile(lambda word: word not in ("<", ">", "|"), words)
        try:
            if name == command.name:
                parse(command, arguments)
        except SystemExit:
            raise AssertionError(f"an example of {name} does not parse: {example}") from None
