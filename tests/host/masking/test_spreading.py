"""Only what is someone's secret is hidden beyond its own place."""

import pytest

from cortive_kit.text import HIDDEN
from support.replies import ids


@pytest.mark.parametrize(
    ("tutorial", "value"),
    [
        ("RAILS_MASTER_KEY={}", "abc123"),
        ("password: {}", "mysecretpassword1"),
        ("DB_PASSWORD={}", "Secret123"),
        ('password: "{}"', "super_s3cr3t"),
        ('password: "{}"', "SecureRandom.uuid"),
        ("POSTGRES_PASSWORD={}", "postgresql"),
        ("password: {}", "8081:8081"),
        ("When the alarm beeps, punch in {}", "582913"),
    ],
)
def test_samples_code_and_guesses_do_not_spread(library, kit, tutorial, value):
    library.add(tutorial.format(value))
    other = library.add(f"see {value} there")
    assert kit.get(other).content == kit.mask(f"see {value} there") == f"see {value} there"


def test_a_product_s_name_stays_searchable_beside_its_default_password(library, kit):
    docs = library.add("Neo4j in Docker\nThe default password is neo4j.\nRestart Neo4j.")
    assert kit.get(docs).content.count("Neo4j") == 2
    assert ids(kit.search("neo4j")) == [docs]


def test_a_generated_password_on_the_clipboard_spreads(library, kit):
    value = "q7!Lm9#Tz2@Vx4w"
    capture = kit.get(library.add(value, title=value[:9] + "…"))
    assert (capture.title, capture.content) == (f"{HIDDEN}…", HIDDEN)
    assert kit.mask(f"typed {value}") == f"typed {HIDDEN}"


def test_tags_and_collections_with_numbers_are_no_passwords(library, kit):
    names = ["Summer2024", "TaxReturn2023", "Q3-2025", "covid19"]
    ferry = library.add("ferry", tags=names, collection=names[1])
    assert list(kit.get(ferry).tags) == names
    assert kit.collections().collections[0].name == names[1]


def test_memory_is_screened_with_the_library_s_secrets(library, kit):
    value = "tulip4821"
    kit.memory.remember(f"Bo likes {value} best")
    library.add(f"wifi password: {value}")
    kit.memory.remember(f"{value} pleases the visitors")
    (recall,) = (tool for tool in kit.memory.tools("a") if tool.name == "memory_recall")
    shown = str(recall.handler({"query": "*"}))
    assert shown.count(HIDDEN) == 2 and value not in shown
    assert f"{value} pleases" not in str(kit.memory.export())


def test_memory_without_a_library_gives_no_warning(library, kit, caplog):
    library.path.unlink()
    kit.memory.remember("I like ferries")
    assert not caplog.text
