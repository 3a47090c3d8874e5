import pytest

from cortive_kit import Kit, UsageError


@pytest.fixture
def config(home):
    home.mkdir()
    return home / "config.toml"


def test_the_order_of_precedence(config, monkeypatch):
    def limit(**given):
        return Kit.open(**given).settings["limit"]

    assert limit() == 5
    config.write_text("limit = 6")
    assert limit() == 6
    assert limit(profile={"limit": "7"}) == 7
    monkeypatch.setenv("CORTIVE_KIT_LIMIT", "8")
    assert limit(profile={"limit": 7}) == 8
    assert limit(profile={"limit": 7}, limit=9) == 9


def test_a_stored_file_of_format_1_opens(config):
    config.write_text(
        'format = 1\nlibrary = "books/cortive.db"\nshared_chats = "false"\n'
        'disable = ["retriever.app"]\n[rankers.documented]\nrecency = 0\n'
    )
    settings = Kit.open().settings
    assert settings.libraries == (config.parent / "books" / "cortive.db",)
    assert (settings["shared_chats"], settings["disable"]) == (False, ("retriever.app",))
    assert settings.options("rankers.documented", recency=0.25, tags=0.15) == {
        "recency": 0,
        "tags": 0.15,
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(config, encoding):
    config.write_bytes("# Größe\r\nlimit = 6\r\n".encode(encoding))
    assert Kit.open().settings["limit"] == 6


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("format = 2", "Upgrade cortive-kit"),
        ("limt = 3", "Unknown setting 'limt'.*Valid settings: .*limit"),
        ("limit = 50", "from 1 to 20"),
        ("guard = 'maybe'", "must be true or false"),
        ("limit = ", "not valid TOML.*line 1|not valid TOML.*end"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(config, text, says):
    config.write_text(text)
    with pytest.raises(UsageError, match=says):
        Kit.open()
    assert config.read_text() == text


def test_a_misspelt_option_of_a_plugin(open_kit):
    with pytest.raises(UsageError, match=r"rankers\.documented\.recensy.*recency"):
        open_kit(rankers={"documented": {"recensy": 1}}).search("ferry")


def test_cortives_own_variables(monkeypatch, tmp_path):
    monkeypatch.setenv("CORTIVE_DB_PATH", "~/x.db")
    monkeypatch.setenv("CORTIVE_AGENT_SOCKET", str(tmp_path / "s"))
    settings = Kit.open().settings
    assert (settings.libraries, settings.socket) == ((tmp_path / "user" / "x.db",), tmp_path / "s")
