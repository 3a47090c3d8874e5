"""What `make run` shows. FROM names a folder and Q a question; the library is a scratch one."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> int:
    folder, question = os.environ.get("FROM"), os.environ.get("Q")
    commands = [
        ["add", os.path.expanduser(folder or os.path.relpath(Path(__file__).parent / "notes"))]
    ]
    if question:
        commands += [["search", "--", question], ["recall", "--", question]]
    elif folder:
        commands += [["collections"]]
    else:
        commands += [
            ["search", "when does the last ferry leave?"],
            ["search", "guest wifi"],
            ["recall", "how often does the Lisbon fery go?"],
        ]
    with tempfile.TemporaryDirectory() as scratch:
        environment = {key: value for key, value in os.environ.items() if "CORTIVE_" not in key}
        environment["CORTIVE_KIT_HOME"] = scratch
        environment["CORTIVE_KIT_DOWNLOAD"] = "false"  # The models would go with this folder.
        environment["CORTIVE_DB_PATH"] = os.path.join(scratch, "demo.db")
        environment["CORTIVE_AGENT_SOCKET"] = os.path.join(scratch, "no-app")
        for words in commands:
            print(f"\n$ cortive-kit {shlex.join(words)}", flush=True)
            done = subprocess.run([sys.executable, "-m", "cortive_kit", *words], env=environment)
            if done.returncode:
                return done.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main())
