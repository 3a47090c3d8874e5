"""Residents and hooks as processes of their own."""

import json
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-P", "-m", "cortive_kit"]


def eventually(condition, seconds=20):
    end = time.monotonic() + seconds
    while not (outcome := condition()):
        if time.monotonic() > end:
            pytest.fail("it did not happen in time")
        time.sleep(0.05)
    return outcome


def hook(event, *words, **options):
    """A hook's answer, and whether a resident gave it: then the hook imports no part of the kit."""
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "hook", *map(str, words)]
    done = subprocess.run(command, input=json.dumps(event).encode(), capture_output=True, **options)
    assert done.returncode == 0
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    is_light = imported.isdisjoint({"pluggy", "dataclasses", "typing", "importlib.metadata"})
    return json.loads(done.stdout or "null"), is_light
