"""Machines that share memories. Each has its own home, and its own copy of the shared folder."""

import os
import shutil
import subprocess
from pathlib import Path
from unittest import mock

from cortive_kit import Kit


class Machine:
    def __init__(self, root: Path, **settings):
        self.root, self.home, self.folder = root, root / "home", root / "shared"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.open(**settings)

    def open(self, **settings):
        settings = {"stores": {"local": {"shared_folder": self.folder}}, **settings}
        with mock.patch.dict(os.environ, CORTIVE_KIT_HOME=str(self.home)):
            self.kit = Kit.open(**settings)
        self.memory = self.kit.memory

    def reopen(self, **settings):
        self.kit.close()
        self.open(**settings)

    def texts(self, **options):
        return sorted(entry.text for entry in self.memory.search(limit=999, **options).entries)

    def everything(self):
        return sorted(self.memory.search(limit=9999, scope="*", history=True).entries)

    def own_files(self):
        """`receive` marks the folders of the others."""
        files = sorted(self.folder.glob("*/*.jsonl"))
        return [file for file in files if not (file.parent / "arrived").exists()]

    def receive(self, file: Path, data: bytes | None = None, name: str = ""):
        """Copy another machine's file here, or put `data` in its place."""
        folder = self.folder / file.parent.name
        folder.mkdir(exist_ok=True)
        (folder / "arrived").touch()
        (folder / ".copying").write_bytes(file.read_bytes() if data is None else data)
        shutil.move(folder / ".copying", folder / (name or file.name))

    def holders(self, word: str):
        """In a process of its own: closing a database here would drop this process's locks."""
        found = subprocess.run(["grep", "-rli", word, self.root], capture_output=True, text=True)
        return found.stdout.splitlines()


def carry(source: Machine, target: Machine):
    for folder in {file.parent for file in source.own_files()}:
        for copy in (target.folder / folder.name).glob("*.jsonl"):
            if not (folder / copy.name).exists():
                copy.unlink()
    for file in source.own_files():
        copy = target.folder / file.parent.name / file.name
        if not copy.exists() or copy.read_bytes() != file.read_bytes():
            target.receive(file)


def settle(*machines: Machine):
    """Sync until no machine has anything left to write."""
    before = None
    for _ in range(8):
        for source in machines:
            source.memory.search()
            for target in machines:
                if target is not source:
                    carry(source, target)
        now = [file.read_bytes() for machine in machines for file in machine.own_files()]
        if now == before:
            return
        before = now
    raise AssertionError("The machines keep rewriting their files.")
