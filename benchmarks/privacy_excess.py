"""What privacy hides that it need not. It prints each case, to be judged.

    python benchmarks/privacy_excess.py FOLDER [PACKAGE ...]

Each folder below FOLDER is made private in turn, and the passages outside it that agents then lose
are listed. Next all of FOLDER is made private, and `mask` gets each text file of the installed
packages, as the output of `cat` in a Git repository and as text of unknown origin.
"""

import argparse
import difflib
import importlib.metadata
import os
import tempfile
from pathlib import Path

from cortive_kit import Kit

PACKAGES = (
    "numpy pydantic starlette uvicorn anyio urllib3 jsonschema cryptography pyjwt mcp "
    "huggingface-hub fsspec pip rich pygments openpyxl lxml pillow click matplotlib"
)


def withheld(kit, top):
    folders = sorted(path for path in top.rglob("*") if path.is_dir())
    losses = 0
    for folder in folders:
        kit.privacy.make_private(folder)
        for copy in kit.privacy.copies():
            losses += copy["passages"]
            print(f"{folder.relative_to(top)}: {copy['passages']} of {copy['target']}")
            text = text_of(kit.as_user(), copy["capture"])
            masked = kit.mask(text, tool="Read", arguments={"path": copy["target"]}, cwd=top)
            print(*changed_lines(text, masked, "-"), sep="\n")
        kit.privacy.make_public(folder)
    print(f"{losses} passages withheld, over {len(folders)} folders", flush=True)


def text_of(kit, id):
    text, offset = "", 0
    while offset is not None:
        page = kit.get(id, offset)
        text, offset = text + page.content, page.next_offset
    return text


def changed_lines(text, masked, signs):
    lines = [*difflib.unified_diff(text.splitlines(), masked.splitlines(), n=0)][2:]
    return [f"    {line[:200]}" for line in lines if line.startswith(signs)]


def texts(packages):
    for package in packages:
        for file in importlib.metadata.files(package):
            data = file.read_binary() if file.locate().is_file() else b""
            if data and b"\0" not in data:
                yield str(file), data.decode(errors="replace")


def changed(kit, packages, project):
    count, changes = 0, {"in a repository": 0, "of unknown origin": 0}
    call = {"tool": "Bash", "arguments": {"command": "cat file"}, "cwd": project}
    for name, text in texts(packages):
        count += 1
        for origin, masked in zip(changes, (kit.mask(text, **call), kit.mask(text)), strict=True):
            if masked != text:
                changes[origin] += 1
                print(f"{origin}: {name}", *changed_lines(text, masked, ("-", "+")), sep="\n")
    print(f"Of {count:,} files of {len(packages)} packages, these changed: {changes}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("packages", nargs="*", default=PACKAGES.split())
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["CORTIVE_KIT_HOME"] = os.path.join(scratch, "home")
        Path(scratch, "project", ".git").mkdir(parents=True)
        with Kit.open(download=False) as kit:
            kit.files.add(top := given.folder.resolve())
            withheld(kit, top)
            kit.privacy.make_private(top)
            changed(kit, given.packages, Path(scratch, "project"))


if __name__ == "__main__":
    main()
