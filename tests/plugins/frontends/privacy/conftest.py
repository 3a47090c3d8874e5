import pytest


@pytest.fixture
def notes(tmp_path, cli):
    """Two notes about a manager, of which the diary is private."""
    folder = tmp_path / "Notes"
    (folder / "Diary").mkdir(parents=True)
    (folder / "Diary/monday.md").write_text("I must message my manager Quentin. He is unbearable.")
    (folder / "Messages to my manager.md").write_text(
        "Draft each message to my manager as three bullet points. Sign it with marmalade."
    )
    assert cli("add", folder)[0] == cli("private", folder / "Diary")[0] == 0
    return folder
