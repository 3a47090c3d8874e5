"""The product as a user gets it: built from a copy of the checkout, and run from elsewhere."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from support.envs import ROOT

pytestmark = pytest.mark.slow
SOURCES = ("cortive_kit", "plugins")
# The tests have a home of their own, but pip needs the user's settings and cache.
PIP_ENVIRONMENT = dict(os.environ)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    for name in SOURCES:
        shutil.copytree(
            ROOT / name, folder / "source" / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder / "source")
    run(sys.executable, "-m", "venv", folder / "env")
    run(folder / "env" / "bin" / "pip", "install", folder / "source", env=PIP_ENVIRONMENT)
    return folder


def test_the_base_install_is_small_and_whole(installed):
    listed = run(installed / "env" / "bin" / "pip", "freeze")
    assert re.findall(r"^[a-z-]+", listed, re.M) == [
        "chardet",
        "cortive-kit",
        "platformdirs",
        "pluggy",
    ]
    (packages,) = (installed / "env" / "lib").glob("*/site-packages")
    assert not (packages / "plugins").exists()
    for source, target in zip(SOURCES, ("cortive_kit", "cortive_plugins"), strict=True):
        files = [file for file in (ROOT / source).rglob("*.*") if "__pycache__" not in file.parts]
        assert [
            f for f in files if not (packages / target / f.relative_to(ROOT / source)).exists()
        ] == []


def test_the_readme_and_the_demo_work_on_it(installed, tmp_path):
    python, readme = installed / "env" / "bin" / "python", (ROOT / "README.md").read_text("utf-8")
    shown = run(python, ROOT / "examples" / "demo.py", cwd=tmp_path)
    assert ("Cacilhas" in shown, "Cortive recalled 1 of 5" in shown, "Tulip77" in shown) == (
        True,
        True,
        False,
    )
    session = re.search(r"```console\n(.*?)```", readme, re.S)[1]
    steady = [
        line for line in session.splitlines() if not line.startswith("$") and " id " not in line
    ]
    assert [line for line in steady if line not in shown] == []
    run(python.with_name("cortive-kit"), "add", ROOT / "examples" / "notes", cwd=tmp_path)
    assert "Lisbon ferry" in run(
        python, "-c", re.search(r"```python\n(.*?)```", readme, re.S)[1], cwd=tmp_path
    )


@pytest.mark.parametrize(
    ("words", "extra"), [(["index", "--meaning"], "meaning"), (["mcp"], "mcp")]
)
def test_a_missing_extra_is_named(installed, library, tmp_path, words, extra):
    command = [installed / "env" / "bin" / "cortive-kit", *words, "--library", library.path]
    done = subprocess.run(
        command, capture_output=True, text=True, cwd=tmp_path, stdin=subprocess.DEVNULL
    )
    assert (done.returncode, f"[{extra}]" in done.stderr) == (1, True)
