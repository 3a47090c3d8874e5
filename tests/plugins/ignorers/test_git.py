import json
import os
import random
import shutil
import subprocess
import time

import pytest

from cortive_kit import Kit
from support.own_library import OwnLibrary, counts

PASSWORD = "Gl4cier" + "-Mq77"


def notes(own, *names):
    for name in names:
        own.write(name, f"the ferry in {name}")


def stored(own):
    rows = own.query("SELECT path FROM kit_files WHERE problem IS NULL")
    return sorted(os.path.relpath(os.fsdecode(path), own.folder) for (path,) in rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_ignored_output_is_left_out_and_named_once(own, encoding):
    notes(own, "docs/setup.md", "site/setup.md", "dist/setup.md", "café.md")
    own.write(".gitignore", "site/\r\n/dist\r\ncafé.md".encode(encoding))
    (skip,) = own.add().skips
    assert stored(own) == ["docs/setup.md"] and ".gitignore names it (2 more too)" in skip.reason


def test_the_kits_own_file_outranks_gits(own):
    notes(own, "a.md", "b.md", "in/a.md", "in/b.md")
    own.write("in/.gitignore", "a.md\n!b.md")
    own.write(".cortiveignore", "!a.md\nb.md")
    own.add()
    assert stored(own) == ["a.md", "in/a.md"]


def test_what_is_named_comes_in_and_stays(own):
    notes(own, "site/a.md", "site/b.md", "out/c.md", "out/d.log.md", "docs/e.md", "docs/f.log.md")
    own.write(".git/HEAD", "")
    own.write(".gitignore", "site\nout\n*.log.md")
    own.files.add(own.folder / "docs", own.folder / "site/a.md", own.folder / "out")
    own.add()
    own.files.sync()
    assert stored(own) == ["docs/e.md", "out/c.md", "out/d.log.md", "site/a.md"]


def test_a_gitignore_holds_neither_in_an_inner_repository_nor_from_above_none(own):
    notes(own, "a.md", "b.md", "inner/b.md")
    own.write("../.gitignore", "a.md")
    own.write(".gitignore", "b.md")
    own.write("inner/.git", "gitdir: elsewhere")
    own.add()
    assert stored(own) == ["a.md", "inner/b.md"]


def test_a_change_of_the_rules_counts_at_once(own):
    notes(own, "a.md", "b.md")
    own.add()
    rules = own.write(".cortiveignore", "a.md")
    assert counts(own.files.sync()) == {"unchanged": 1, "removed": 1, "skipped": 1}
    with Kit.open(auto_sync=True) as kit:
        kit.serve("test")
        for ignored, found in ("ba", "ab"):
            rules.write_text(f"{ignored}.md")
            for _ in range(100):
                if (titles := [hit.title for hit in kit.search("ferry").results]) == [found]:
                    break
                time.sleep(0.02)
            assert titles == [found]


def test_a_secret_in_an_ignored_file_is_still_masked(own):
    notes(own, "a.md")
    own.write(".git/HEAD", "")
    own.write(".gitignore", "local/")
    file = own.write("local/router.md", text := f"Router password: {PASSWORD}")
    own.add()
    with Kit.open() as kit:
        masked = kit.mask(text, tool="Bash", arguments={"command": f"cat {file}"})
    assert stored(own) == ["a.md"] and PASSWORD not in json.dumps(masked)


NAMES = ["a", "b", "ab", "a b", "a-", "]", "!a", "#a", "é", "a.x", "A", "a ", "[a]", "1"]
PIECES = [*NAMES, *"*?/!/*/", "**", "**/", "/**", "\\", "\\ ", "[a-b]", "[!a]", "[]]", "[", "??"]
PIECES += ["[b-a]", "[[:digit:]]", "[[:no:]]", "[a-]", "[^b]", "[\\]a]", "[/]", ".md", "*.md"]


@pytest.mark.skipif(not shutil.which("git") or os.name != "posix", reason="compares with git")
@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_git(tmp_path, seed):
    rng, own = random.Random(seed), OwnLibrary(tmp_path / "repository")
    paths = {
        "/".join(rng.choices(NAMES[: rng.choice([3, 99])], k=rng.randint(1, 4))) + ".md"
        for _ in range(120)
    }
    notes(own, *paths)
    git = ["git", "-C", own.folder, "-c", "core.excludesFile="]
    subprocess.run([*git, "init", "-q"], check=True)
    own.add()
    for _ in range(15):
        for name in (".gitignore", "a/.gitignore", "b/a/.gitignore", ".git/info/exclude"):
            lines = ["".join(rng.choices(PIECES, k=rng.randint(1, 4))) for _ in range(6)]
            own.write(name, "\n".join(rng.choice(["", "", "!"]) + line for line in lines))
        asked = "\0".join(paths).encode()
        told = subprocess.run(
            [*git, "check-ignore", "-z", "--stdin"], input=asked, capture_output=True
        )
        assert told.returncode in (0, 1)
        own.files.sync()
        assert stored(own) == sorted(paths - {*told.stdout.decode().split("\0")})
