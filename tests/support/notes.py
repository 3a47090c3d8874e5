"""A user's folder of notes, added to the kit's own library."""

import pytest

from cortive_kit import Gate, Kit, Verdict
from support.replies import plugin

OPEN_GATE = plugin("gate", Gate("open", lambda gating: Verdict(gating.scores, "It is open.")))
FILLER = "The committee approved the minutes and adjourned the meeting. "


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def names(results):
    return [result.path.rpartition("/")[2] for result in results]


@pytest.fixture
def notes(tmp_path):
    """Writes files, adds them, and gives a kit whose gate lets every match through."""
    kits = []

    def opener(files, **settings):
        write(tmp_path / "Notes", files)
        kits.append(kit := Kit.open(plugins=[OPEN_GATE], **{"gate": "open", **settings}))
        kit.files.add(tmp_path / "Notes")
        return kit

    yield opener
    for kit in kits:
        kit.close()
