"""Environments of their own for the real programs that the tests run against."""

import functools
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from filelock import FileLock

from cortive_plugins.embedders import onnx
from cortive_plugins.rerankers import cross_encoder

ROOT = Path(__file__).parents[2]


def environment(name, *requirements):
    """The `bin` folder of `.envs/NAME`, which is built on first use and then kept."""
    folder = ROOT / ".envs" / name
    folder.parent.mkdir(exist_ok=True)
    receipt, wanted = folder / "requirements.txt", "\n".join(requirements)
    with FileLock(folder.with_name(f"{name}.lock")):
        if not receipt.exists() or receipt.read_text() != wanted:
            shutil.rmtree(folder, ignore_errors=True)
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            subprocess.run([folder / "bin" / "pip", "install", "-q", *requirements], check=True)
            receipt.write_text(wanted)
    return folder / "bin"


@functools.cache
def models(*, multilingual=False):
    """The folder of models, which are fetched on first use as a user's are, and then kept."""
    settings = SimpleNamespace(
        data_dir=ROOT / ".envs",
        options=lambda table, **defaults: (
            defaults | {"model": "multilingual"} if multilingual else defaults
        ),
    )
    settings.data_dir.mkdir(exist_ok=True)
    for record in (*onnx.cortive_embedders(settings), *cross_encoder.cortive_rerankers(settings)):
        record.fetch(lambda message: None)
    return settings.data_dir / "models"


def model_folder():
    """The default embedding model."""
    return models() / "Xenova--all-MiniLM-L6-v2"


def install_models(home, *, multilingual=False):
    """Give a kit's home the models, as if it had downloaded them."""
    shared = models(multilingual=multilingual)
    for file in shared.rglob("[!.]*"):
        copy = home / "data" / "models" / file.relative_to(shared)
        if file.is_file() and (multilingual or "multilingual" not in str(file.relative_to(shared))):
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
