"""Environments of their own for the real programs that the tests run against."""

import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def environment(name, *requirements):
    """The `bin` folder of `.envs/NAME`, which is built on first use and then kept."""
    folder = ROOT / ".envs" / name
    folder.parent.mkdir(exist_ok=True)
    receipt, wanted = folder / "requirements.txt", "\n".join(requirements)
    with open(folder.with_name(f"{name}.lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not receipt.exists() or receipt.read_text() != wanted:
            shutil.rmtree(folder, ignore_errors=True)
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
            subprocess.run([folder / "bin" / "pip", "install", "-q", *requirements], check=True)
            receipt.write_text(wanted)
    return folder / "bin"


def model_folder():
    """The default embedding model, which is downloaded on first use and then kept."""
    from huggingface_hub import hf_hub_download

    folder = ROOT / ".envs" / "model"
    for name in ("onnx/model_quantized.onnx", "tokenizer.json"):
        if not (folder / name).exists():
            hf_hub_download("Xenova/all-MiniLM-L6-v2", name, local_dir=folder)
    return folder
