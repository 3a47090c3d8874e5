import pytest

from cortive_kit import Kit
from support.page import running_page

NOTES = {
    "Travel/ferry.md": "# Lisbon ferry\n\nThe last ferry back to Lisbon leaves at 01:20.",
    "Home/router.md": "# Router\n\nThe guest network is Harbour. Wi-Fi password: Gl4cier-Mq77",
    "Diary/monday.md": "# Monday\n\nI was seasick on the ferry, and told Quentin nothing of it.",
}


@pytest.fixture
def notes(tmp_path):
    for name, text in NOTES.items():
        file = tmp_path / "Notes" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    return tmp_path / "Notes"


@pytest.fixture
def user(notes):
    """The user's own kit on the notes, of which the diary is private."""
    with Kit.open() as kit:
        kit.files.add(notes)
        kit.privacy.make_private(str(notes / "Diary"))
        yield kit.as_user()


@pytest.fixture
def page(user):
    with running_page() as running:
        yield running
