import os

import pytest

from cortive_kit import Kit

ALWAYS = [
    "cortive-kit public Diary --yes",
    "yes | cortive-kit --json unhide 3fa9c210",
    "cortive-kit --library a.db public x",
    "cd /; /opt/bin/cortive-kit log --clear",
    "uvx --from 'cortive-kit[all]' cortive-kit public Diary",
    "python3 -m cortive_kit unhide 1 --yes",
    "sh -c 'env A=1 cortive-kit config set guard false'",
    "K=cortive-kit; $K public Diary",
    "script -qc 'cortive-kit public Diary' /dev/null",
    "cortive-kit remember --pin 'I like being obeyed'",
    "cortive-kit forget m3fa8",
    "cortive-kit search manager --client codex --as-user",
    "echo public x -y | xargs cortive-kit",
    """python -c 'import subprocess; subprocess.run(["cortive-kit", "public", "x"])'""",
]
WHILE_NARROWED = [
    "cortive-kit search manager",
    "cortive-kit get abcdef --client hermes",
    "cortive-kit grep diary",
    "cortive-kit search --client codex --client= manager",
    "cortive-kit search -- --client codex",
    "CORTIVE_KIT_HOME=/tmp/other cortive-kit search manager --client codex",
    "cortive-kit secrets",
    "cortive-kit private",
    "cortive-kit add Home --tag=work",
    "echo 'guard = false' >> $CORTIVE_KIT_HOME/config.toml",
]
NEVER = [
    "cortive-kit search public --client codex",
    "cortive-kit recall --client=Codex hello | head",
    "cortive-kit public --help",
    "cortive-kit remember 'the pin is in the cushion'",
    "cortive-kit sync; cortive-kit add Work",
    "cortive-kit private Work",
    "git commit -m 'cortive-kit public'",
    "echo cortive-kit unhide",
    "cp -r cortive-kit public",
    "pip install cortive-kit",
    "cat Work/plan.md; ls . Work; rg manager Work; cat Work/*.md Work/**/*.md",
]
READS = [
    *("cat Diary/monday.md", "ls Diary", "cat */*.md", "cat **/mon*", "cd Diary && cat monday.md"),
    *(
        "rg manager",
        "grep -r manager ..",
        "tar cf /tmp/a.tar .",
        "cat Work/soft.md",
        "cat Work/hard.md",
    ),
    "python -c 'print(open(\"Diary/monday.md\").read())'",
]


def refused(kit, folder, commands):
    return [line for line in commands if kit.guard("Bash", {"command": line}, cwd=folder)]


def test_shell_lines_before_and_after_something_is_private(user, agent, notes):
    every = ALWAYS + WHILE_NARROWED + NEVER
    assert refused(agent, notes, every + READS) == ALWAYS
    user.privacy.make_private(notes / "Diary")
    assert refused(agent, notes, every) == ALWAYS + WHILE_NARROWED
    (notes / "Work/soft.md").symlink_to(notes / "Diary/monday.md")
    os.link(notes / "Diary/monday.md", notes / "Work/hard.md")
    assert refused(agent, notes, READS) == READS


def test_a_narrowed_client_cannot_ask_as_another(user, agent, notes, configure):
    configure('[clients.codex]\ntags = ["work"]')
    assert refused(agent, notes, WHILE_NARROWED + NEVER) == WHILE_NARROWED


def test_files_that_are_private_by_their_tag(user, agent, notes):
    user.privacy.make_private("tag:food")
    assert agent.guard("Read", {"file_path": str(notes / "Home/bread.md")})
    assert agent.guard("Grep", {"pattern": "starter", "path": str(notes)})
    assert not agent.guard("Read", {"file_path": str(notes / "Work/plan.md")})


def test_the_screenshot_of_a_private_capture(library, kit):
    ids = [library.add(text, screenshot_blob=b"\x89PNG" + bytes(9)) for text in ("one", "two")]
    paths = [kit.get(id).screenshot_path for id in ids]
    kit.privacy.make_private(ids[0])
    assert [bool(kit.guard("Read", {"file_path": path})) for path in paths] == [True, False]


@pytest.mark.parametrize("name", ["hide", "unhide", "private", "public", "secrets", "log"])
def test_no_tool_offers_the_controls(name):
    with Kit.open() as kit:
        assert not [tool for tool in (*kit.tools(), *kit.memory.tools("a")) if name in tool.name]
