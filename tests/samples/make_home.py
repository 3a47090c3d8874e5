"""Uses an installed release in a scratch home, and prints what it stored there.

    RELEASE/bin/python tests/samples/make_home.py > tests/samples/home-RELEASE.json

`hermes` must be on PATH. The home's path is written as /home/anna, and the release's as /opt/kit.
"""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

FILES = {
    "Notes/Ferry.md": "---\ntags: [travel]\n---\nThe Lisbon ferry leaves Cais do Sodre at noon.\n",
    "Notes/Router.md": "The guest network is called Harbour.\nWi-Fi password: plum-Otter-4821\n",
    "Notes/Draft.txt": "An old draft about kayaks.\n",
    "Drive/Boiler.md": "The boiler is serviced by Marta every October.\n",
    ".config/cortive-kit/config.toml": "limit = 3\n\n[rankers.documented]\nrecency = 0.1\n",
    ".hermes/config.yaml": "# Mine\nmemory:\n  provider: honcho\n",
    ".claude.json": '{"theme": "dark"}\n',
    ".codex/config.toml": '# Mine\nmodel = "small"\n',
}
USE = """
cortive-kit add Notes Drive
echo "The spare bicycle is at Rui's." | cortive-kit add - --title Bicycle
cortive-kit remove Notes/Draft.txt
rm -r Drive
cortive-kit sync
if cortive-kit private > /dev/null; then  # The first release has none of these commands.
  mkdir Notes/Diary
  echo "Quentin was unbearable at the regatta." > Notes/Diary/Monday.md
  echo "The regatta starts at ten." > Notes/Diary/Left.md
  echo "The regatta hurt my knee. #health" > Notes/Knee.md
  echo "Bring marmalade to the regatta." > Notes/Picnic.md
  echo "My salary pays for the regatta. #pay" > Notes/Salary.md
  cortive-kit sync
  cortive-kit private Notes/Diary
  cortive-kit private tag:health
  mv Notes/Diary/Left.md Notes/
  cortive-kit sync
  mv Notes/Diary Notes/Journal
  cortive-kit sync
  echo marmalade | cortive-kit hide
  cortive-kit config set clients.codex.exclude_tags pay
  cortive-kit remember --pin "answer in British English"
  python -c "import cortive_kit; cortive_kit.Kit.open(client='codex').search('picnic')"
fi
cortive-kit index
cortive-kit remember "my editor is Vim"
cortive-kit remember "my editor is Helix"
cortive-kit remember "staging runs Debian" --scope project:kestrel
cortive-kit export > memories.json
cortive-kit connect hermes --memory
cortive-kit connect claude-code --auto-save
mkdir .gemini .cursor
for client in codex gemini cursor; do cortive-kit connect $client; done
python - <<END  # An agent that dies while the store is busy leaves its write in the queue.
import os, sqlite3, cortive_kit
busy = sqlite3.connect(".local/share/cortive-kit/memory.db")
busy.execute("BEGIN IMMEDIATE")
cortive_kit.Kit.open().memory.session("claude-code").turn("From now on, use metric units.", "Yes.")
os._exit(0)
END
"""
# Locks hold nothing, and the plugin's code is no stored format.
LEFT_OUT = re.compile(r"lock|-wal$|-shm$|\.pyc?$|SOUL|/logs/")


def dump(file):
    if file.suffix != ".db":
        try:
            return {"text": file.read_text()}
        except UnicodeError:
            return {"bytes": " ".join(map(str, file.read_bytes()))}
    db = sqlite3.connect(file)
    names = ("application_id", "user_version", "journal_mode")
    pragmas = [f"PRAGMA {n} = {db.execute(f'PRAGMA {n}').fetchone()[0]};" for n in names]
    # A full-text table's rows come with its shadow tables.
    virtual = db.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%'")
    doubled = tuple(f'INSERT INTO "{name}" ' for (name,) in virtual)
    lines = [line for line in db.iterdump() if not line.startswith(doubled)]
    if file.parent.name == "index":  # A cache, which no other version reads.
        lines = [line for line in lines if not line.startswith("INSERT")]
    if file.name == "library.db":  # A dump drops the rowids, which its full-text table shares.
        for row, id in db.execute("SELECT rowid, id FROM captures ORDER BY rowid DESC"):
            lines.append(f"UPDATE captures SET rowid = {row} WHERE id = '{id}';")
    return {"sql": lines + pragmas}


if __name__ == "__main__":
    home = Path(tempfile.mkdtemp()).resolve()
    for name, text in FILES.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    variables = {"HOME": str(home), "PATH": f"{sys.prefix}/bin:{os.environ['PATH']}"}
    variables["CORTIVE_KIT_DOWNLOAD"] = "false"
    subprocess.run(["sh", "-ec", USE], cwd=home, env=variables, stdout=sys.stderr, check=True)
    files = {str(f.relative_to(home)): f for f in sorted(home.rglob("*")) if f.is_file()}
    text = json.dumps({n: dump(f) for n, f in files.items() if not LEFT_OUT.search(n)}, indent=1)
    text = text.replace(bytes(home).hex().upper(), b"/home/anna".hex().upper())
    print(text.replace(str(home), "/home/anna").replace(sys.prefix, "/opt/kit"))
    shutil.rmtree(home)
