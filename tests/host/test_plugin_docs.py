"""docs/plugins.md and the example package, run as an author would."""

import dataclasses
import inspect
import json
import re
import shutil

import pytest

import cortive_kit
from cortive_kit import hookspecs
from cortive_kit.text import HIDDEN
from support.distributions import Shell
from support.envs import ROOT

PAGE = (ROOT / "docs" / "plugins.md").read_text("utf-8")
IBAN = "NL91 ABNA 0417 1643 00"


def hook_rows():
    for name, hook in vars(hookspecs).items():
        if name.startswith("cortive_"):
            record = re.fullmatch(r"Iterable\[(\w+)\]", hook.__annotations__["return"])[1]
            fields = dataclasses.fields(getattr(cortive_kit, record))
            names = [field.name for field in fields if not field.kw_only]
            names += [f"{field.name}=" for field in fields if field.kw_only]
            call = f"{name}({', '.join(inspect.signature(hook).parameters)})"
            yield f"| `{call}` | `{record}({', '.join(names)})` | {hook.__doc__} |"


def test_the_hook_reference_matches_the_hookspecs():
    assert re.findall(r"^\| `cortive_\w+\(.*", PAGE, re.MULTILINE) == list(hook_rows())


@pytest.mark.slow
def test_the_tutorial_runs(tmp_path):
    shell, printed = Shell(tmp_path), ""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL):
        first, _, rest = block.partition("\n")
        if language == "python":
            file = shell.folder / first.removeprefix("# ")
            assert file.exists()
            file.write_text(block)
        elif language == "console":
            assert shell.run(first.removeprefix("$ ")).stdout == rest
        else:
            printed += shell.run(block).stdout
    for row in ("brief:penalty=2", "inside", "numbers", "triples"):
        assert re.search(rf"^{row} +1\.000", printed, re.MULTILINE)


@pytest.mark.slow
def test_the_example_takes_effect_and_fails_safely(tmp_path, library):
    library.add(f"Pay the landlord at {IBAN} by Friday.", title="Rent")
    shell = Shell(tmp_path)
    shutil.copytree(ROOT / "examples" / "cortive-iban", shell.folder / "example")
    search = f"cortive-kit search landlord --json --library '{library.path}'"

    def state():
        plugins = json.loads(shell.run("cortive-kit plugins --json").stdout)["plugins"]
        return next(tuple(row.values())[2:] for row in plugins if row["name"] == "iban")

    assert IBAN in shell.run(f"cortive-kit index --library '{library.path}' && {search}").stdout
    shell.run("python -m pip install ./example && python -m pytest example/tests")
    assert f"at {HIDDEN} by" in shell.run(search).stdout
    assert state() == ("cortive-iban", "1.0.0", "active", "")

    module = shell.site_packages / "cortive_iban.py"
    source = module.read_text()
    for fault in ("def _numbers(text): raise ValueError(text)", "raise ImportError('too old')"):
        module.write_text(f"{source}\n{fault}\n")
        done = shell.run(search, status=1)
        assert "iban" in json.loads(done.stdout)["error"]
        assert "landlord" not in done.stdout + done.stderr
    assert state()[2:] == ("failed", "ImportError: too old")
    assert IBAN in shell.run(f"CORTIVE_KIT_DISABLE=redactor.iban {search}").stdout
