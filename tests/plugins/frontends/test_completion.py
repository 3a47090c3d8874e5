"""Presses Tab in the real shells."""

import contextlib
import os
import select
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow

SHELLS = {
    "bash": (["--norc"], "source ./_cortive-kit"),
    "zsh": (["-f"], "fpath=($PWD $fpath); autoload -Uz compinit; compinit -u -D"),
    "fish": (["--no-config"], "source ./_cortive-kit"),
}
LINES = {
    "sea": "search",
    "search ferry --ranker hy": "search ferry --ranker hybrid",
    "search --expl": "search --explain",
    "connect cod": "connect codex",
    "config set timez": "config set timezone",
    "add fer lisb": "add fer lisbon.md",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(cli, tmp_path, shell):
    if sys.platform == "win32" or not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "_cortive-kit").write_text(cli("completion", shell)[1])
    (tmp_path / "lisbon.md").touch()
    (program := tmp_path / "cortive-kit").write_text('#!/bin/sh\necho "$*" >> ran\n')
    program.chmod(0o700)
    flags, load = SHELLS[shell]
    env = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "TERM": "dumb"}
    typed = [f"cd {tmp_path}", load, *(f"cortive-kit {line}\t" for line in LINES), "exit", ""]
    leader, follower = os.openpty()
    with subprocess.Popen(
        [shell, *flags, "-i"], env=env, preexec_fn=lambda: os.login_tty(follower)
    ) as process:
        os.close(follower)
        os.write(leader, "\n".join(typed).encode())
        with contextlib.suppress(OSError):
            while select.select([leader], [], [], 60)[0] and os.read(leader, 65536):
                pass
        process.kill()
    os.close(leader)
    assert (tmp_path / "ran").read_text().splitlines() == [*LINES.values()]
