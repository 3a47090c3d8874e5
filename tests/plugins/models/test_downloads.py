"""What a download and a model tell the outside, seen by a stand-in for the hub on loopback."""

import re
import subprocess
import sys

import pytest

from support.envs import install_models
from support.hub import hub

pytestmark = pytest.mark.slow
OPEN = """
from cortive_kit import Kit
from cortive_plugins.embedders.onnx import cortive_embedders
from cortive_plugins.rerankers.cross_encoder import cortive_rerankers
settings = Kit.open().settings
(embedder,), (reranker,) = cortive_embedders(settings), cortive_rerankers(settings)
"""
FETCH = "embedder.fetch(print)"
GRAPH = "data/models/Xenova--all-MiniLM-L6-v2/onnx/model_quantized.onnx"


@pytest.fixture
def run(home, tmp_path):
    """Runs code with no variable of this process, since those of CI silence telemetry."""

    def runner(code, **variables):
        variables |= {"HOME": str(tmp_path / "user"), "CORTIVE_KIT_HOME": str(home)}
        command = [sys.executable, "-c", OPEN + code]
        return subprocess.run(command, env=variables, capture_output=True, text=True)

    return runner


@pytest.mark.parametrize("use", ["embedder.load().passage('a')", "assert reranker.warm()"])
def test_a_model_queues_no_telemetry(run, home, tmp_path, use):
    install_models(home)
    assert run(use).returncode == 0
    assert not [*(tmp_path / "user").iterdir()]


def test_a_download_is_pinned_and_anonymous(run, home, tmp_path):
    with hub() as server:
        about_us = {"HF_TOKEN": "my-own-token", "AI_AGENT": "my-agent", "CLAUDECODE": "1"}
        done = run(FETCH, HF_ENDPOINT=server.url, **about_us)
    assert done.stdout == "Downloading Xenova/all-MiniLM-L6-v2 from 127.0.0.1 (23 MB)\n"
    assert (home / GRAPH).stat().st_size == 22972370
    for path, headers in server.requests:
        assert re.match(r"/Xenova/all-MiniLM-L6-v2/resolve/[0-9a-f]{40}/", path)
        assert (headers["authorization"], headers["user-agent"]) == (None, "cortive-kit")
    assert not [*(tmp_path / "user").iterdir()]
    assert not [*home.glob("data/models/*/.download")]


def test_a_changed_file_is_refused_and_the_next_try_starts_over(run, home):
    with hub(change=lambda data: data[:-1] + b"?") as server:
        assert "with a wrong checksum" in run(FETCH, HF_ENDPOINT=server.url).stderr
    assert not (home / GRAPH).exists()
    with hub() as server:
        assert run(FETCH, HF_ENDPOINT=server.url).returncode == 0


def test_a_model_is_fetched_again_only_if_it_is_damaged(run, home):
    install_models(home)
    with hub() as server:
        assert (run(FETCH, HF_ENDPOINT=server.url).returncode, server.requests) == (0, [])
        (home / GRAPH).write_bytes(b"junk")
        assert run(f"{FETCH}; embedder.load()", HF_ENDPOINT=server.url).returncode == 0


def test_a_hub_that_is_down_is_asked_once(run):
    with hub(status=503) as server:
        assert "Cannot download" in run(FETCH, HF_ENDPOINT=server.url).stderr
    assert len(server.requests) == 1
