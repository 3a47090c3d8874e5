"""Third-party packages for tests, with real entry points."""

import importlib.util
import os
import site
import subprocess
import sys
import sysconfig
import textwrap
import uuid
import venv
from pathlib import Path

_IMPORTS = "from cortive_kit import *\n"
# pip sets this variable for an isolated build, which must not see the outer setuptools.
_LEND = "import os, site; 'PYTHONNOUSERSITE' in os.environ or site.addsitedir({!r})\n"


def install(folder, monkeypatch, entry, code, *, distribution="acme", version="1.2"):
    """Lay out a package as pip would, on this process's path, and give its module's name."""
    module = f"plugin_{uuid.uuid4().hex}"
    site_packages = folder / module
    info = site_packages / f"{distribution.replace('-', '_')}-{version}.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: {distribution}\nVersion: {version}\n"
    )
    (info / "entry_points.txt").write_text(f"[cortive_kit]\n{entry} = {module}\n")
    (site_packages / f"{module}.py").write_text(_IMPORTS + textwrap.dedent(code))
    monkeypatch.syspath_prepend(site_packages)
    return module


class Shell:
    """Runs commands in a scratch environment that sees this one's packages, but installs apart."""

    def __init__(self, folder):
        self.folder = folder / "work"
        self.folder.mkdir()
        root = folder / "env"
        venv.create(root, with_pip=not importlib.util.find_spec("pip"), symlinks=True)
        self.site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": root}))
        lines = (_LEND.format(path) for path in site.getsitepackages())
        (self.site_packages / "outer.pth").write_text("".join(lines))
        self._bin = root / "bin"
        script = self._bin / "cortive-kit"
        script.write_text('#!/bin/sh\nexec python -P -m cortive_kit "$@"\n')
        script.chmod(0o755)
        assert self.run("python -c 'import sys; print(sys.prefix)'").stdout.strip() != sys.prefix

    def run(self, script, status=0):
        variables = {**os.environ, "PATH": f"{self._bin}{os.pathsep}{os.environ['PATH']}"}
        variables.pop("PYTEST_ADDOPTS", None)
        variables.pop("PYTHONNOUSERSITE", None)
        done = subprocess.run(
            ["sh", "-ec", script], cwd=self.folder, env=variables, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done
