import ast
import json
import re
import shlex
import shutil
import stat
import sys
import venv
from pathlib import Path

import pytest

from cortive_kit import Kit

pytestmark = pytest.mark.slow
SAMPLE = Path(__file__).parents[3] / "samples" / "hermes-link-1.json"
CONFIGS = {
    "comments": "# mine\n---\nmodel:\n  default: 'x'  # why\n\nmemory:\n  provider: honcho\n"
    "# about plugins\nplugins:\n  enabled:\n  - other\n# end\nname: café ${USER}\n",
    "wide": "plugins:\n    enabled:\n        - other\n    disabled: [cortive, old]\nmode: off\n",
    "windows": "\ufeffmemory:\r\n  provider: ''\r\nplugins:\r\n  enabled: []\r\n",
    "only comments": "# nothing yet\n",
    "empty": "",
}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def doctor():
    (frontend,) = (frontend for frontend in Kit.open().frontends() if frontend.name == "hermes")
    return {check.name: (check.state, check.detail) for check in frontend.checks(Kit.open())}


@pytest.mark.parametrize("name", CONFIGS)
def test_connect_twice_and_disconnect_leave_every_byte(hermes, connect, cli, name):
    hermes.config.write_bytes(CONFIGS[name].encode())
    before = files(hermes.home)
    connect("--memory")
    once = files(hermes.home)
    assert b"provider: cortive" in once[hermes.config].replace(b"'", b"")
    connect("--memory")
    assert files(hermes.home) == once
    assert cli("disconnect", "hermes")[0] == 0
    assert files(hermes.home) == before


def test_a_dry_run_changes_nothing(hermes, connect, cli):
    before = files(hermes.home)
    assert "Would select the provider cortive" in connect("--dry-run")
    assert files(hermes.home) == before
    connect()
    before = files(hermes.home)
    assert "Would remove" in cli("disconnect", "hermes", "--dry-run")[1]
    assert files(hermes.home) == before


@pytest.mark.parametrize("text", ["key: [private", "- private", "plugins: {enabled: private}"])
def test_a_bad_config_is_named_and_left_alone(hermes, cli, text):
    hermes.config.write_text(text)
    before = files(hermes.home)
    status, _, err = cli("connect", "hermes")
    assert status == 1
    assert str(hermes.config) in err
    assert "private" not in err
    assert files(hermes.home) == before


def test_the_original_plugin_and_a_linked_config_survive(hermes, connect, cli, tmp_path):
    original = hermes.home / "plugins/cortive/original.py"
    original.parent.mkdir(parents=True)
    original.write_text("theirs")
    real = hermes.config.rename(tmp_path / "dotfile.yaml")
    real.chmod(0o640)
    hermes.config.symlink_to(real)
    connect()
    assert not original.exists()
    assert "provider: cortive" in real.read_text()
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    cli("disconnect", "hermes")
    assert original.read_text() == "theirs"


def test_switching_providers_and_back(hermes, connect, cli):
    hermes.config.write_text("memory:\n  provider: honcho\n")
    connect()
    connect("--provider", "renor")
    assert "provider: renor" in hermes.config.read_text()
    cli("disconnect", "hermes", "--provider", "renor")
    assert "provider: cortive" in hermes.config.read_text()
    connect("--provider", "renor")
    cli("disconnect", "hermes")
    assert hermes.config.read_text() == "memory:\n  provider: honcho\n"
    assert "not connected" in cli("disconnect", "hermes")[1]
    assert cli("connect", "hermes", "--provider", "mem0")[0] == 2


def test_a_wrapper_script_and_the_active_profile_are_followed(hermes, connect, cli, tmp_path):
    wrapper = tmp_path / "bin" / "hermes"
    wrapper.unlink()
    assert "no `hermes` on PATH" in cli("connect", "hermes")[2]
    wrapper.write_text(f'#!/bin/sh\nexec "{hermes.bin}/hermes" "$@"\n')
    wrapper.chmod(0o755)
    (hermes.home / "profiles/work").mkdir(parents=True)
    (hermes.home / "active_profile").write_text("work\n")
    connect()
    assert (hermes.home / "profiles/work/plugins/cortive/plugin.yaml").exists()
    assert not (hermes.home / "plugins").exists()


def test_a_stored_link_is_understood_and_a_newer_one_refused(hermes, cli):
    link = hermes.home / "plugins/cortive/link.json"
    link.parent.mkdir(parents=True)
    link.write_text(json.dumps({"format": 2}))
    assert "newer format" in cli("disconnect", "hermes")[2]
    shutil.copy(SAMPLE, link)
    hermes.config.write_text("memory:\n  provider: cortive\n")
    assert cli("disconnect", "hermes")[0] == 0
    assert hermes.config.read_text() == "memory:\n  provider: honcho\n"


def test_doctor_asks_the_real_hermes(hermes, connect, library):
    assert doctor()["hermes"][0] == "note"
    connect()
    report = doctor()
    assert report["hermes provider"] == (
        "ok",
        "cortive loads. Cortive knowledge base active: 2 captures.",
    )
    assert report["hermes hooks"][0] == "ok"

    hermes.config.write_text("memory:\n  provider: cortive\n")
    library.path.unlink()
    report = doctor()
    assert {state for state, _ in report.values()} == {"problem"}
    assert str(library.path) in report["hermes provider"][1]
    assert "not live" in report["hermes hooks"][1]


def test_the_folder_needs_only_the_standard_library_and_hermess_public_modules(hermes, connect):
    connect()
    folder = hermes.home / "plugins/cortive"
    public = {"agent", "agent.memory_provider", "hermes_constants", "hermes_cli.config"}
    for node in (n for file in folder.glob("*.py") for n in ast.walk(ast.parse(file.read_text()))):
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            name = getattr(node, "module", node.names[0].name)
            assert name in public or name.partition(".")[0] in sys.stdlib_module_names
    manifest = (folder / "plugin.yaml").read_text()
    for wanted in ("name:", "version:", "description:", "- pre_tool_call", "- transform_tool"):
        assert wanted in manifest


LAUNCHER = """\
import json, sys
assert sys.argv[1:3] == ["--print-runtime-command", "--module"]
code = f"import sys, runpy; sys.path.insert(0, {root!r}); import hermes_bootstrap; "
code += f"runpy.run_module({sys.argv[3]!r}, run_name='__main__', alter_sys=True)"
print(json.dumps([sys.executable, "-I", "-c", code]))
"""


def test_connect_and_doctor_go_through_a_bootstrap_launcher(hermes, connect, cli, tmp_path):
    root = tmp_path / "check out"
    venv.create(root / "bare", symlinks=True)
    [packages] = hermes.bin.parent.glob("lib/*/site-packages")
    (root / "hermes_bootstrap.py").write_text(f"import site; site.addsitedir({str(packages)!r})")
    inner = [root / "bare/bin/python", "-I", "-c", f"root = {str(root)!r}\n{LAUNCHER}"]
    for file, words in ((root / "hermes", inner), (tmp_path / "bin/hermes", [root / "hermes"])):
        file.unlink(missing_ok=True)
        file.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
        file.chmod(0o755)
    before = hermes.config.read_text()
    connect()
    assert [state for state, _ in doctor().values()] == ["ok", "ok"]
    assert cli("disconnect", "hermes")[0] == 0
    assert hermes.config.read_text() == before


def test_a_missing_kit_is_switched_off_as_the_message_says(hermes, connect):
    connect()
    link = hermes.home / "plugins/cortive/link.json"
    link.write_text(json.dumps({**json.loads(link.read_text()), "python": "/gone/python"}))
    inside, call = hermes.inside(), {"tool_name": "terminal", "args": {}, "result": "text"}
    assert "pre_tool_call" in inside.hooks_of_the_provider()
    [refusal] = inside.hook("pre_tool_call", **call)
    [words] = re.findall(r"`hermes (.+?)`", refusal["message"])
    hermes.command(*words.split())
    assert (
        inside.hook("pre_tool_call", **call) == inside.hook("transform_tool_result", **call) == []
    )
    assert inside.hooks_of_the_provider() == []
