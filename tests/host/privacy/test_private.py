import shutil
from pathlib import Path

import pytest

from cortive_kit import Kit, KitError

ALL = {"monday.md", "plan.md", "bread.md"}
OPEN = ALL - {"monday.md"}
SAMPLES = Path(__file__).parents[2] / "samples" / "privacy"


@pytest.mark.parametrize(
    "target", ["{}/Diary", "{}/Diary/monday.md", "diary", "collection:Diary", "id"]
)
def test_private_and_public_reach_a_running_kit(user, agent, notes, sees, target):
    target = user.search("Quentin").results[0].id if target == "id" else target.format(notes)
    assert [rule["captures"] for rule in user.privacy.make_private(target)] == [1]
    assert (sees(agent), sees(user)) == (OPEN, ALL)
    user.files.sync(reread=True)
    assert sees(agent) == OPEN
    assert user.privacy.make_public(target) == 0
    assert sees(agent) == ALL


def test_a_kit_without_a_client_is_an_agent(user, sees):
    user.privacy.make_private("Diary")
    with Kit.open() as kit:
        assert sees(kit) == OPEN
        assert kit.call_tool("cortive_search", {"query": "Quentin"})["count"] == 0
        assert kit.status().captures == 2


def test_a_tag_takes_in_nested_tags_and_later_notes(user, agent, notes, sees):
    user.privacy.make_private("#Food")
    (notes / "Work/lunch.md").write_text("Soup. #food")
    user.files.sync()
    assert sees(agent) == ALL - {"bread.md"}


@pytest.mark.parametrize("target", ["Diary", "Diary/monday.md"])
def test_a_moved_file_stays_private_until_it_is_made_public(user, agent, notes, sees, target):
    user.privacy.make_private(notes / target)
    moved = (notes / "Diary/monday.md").rename(notes / "Work/first.md")
    assert agent.guard("read_file", {"path": str(moved)})  # even before the sync
    user.files.sync()
    moved = moved.rename(notes / "Home/second.md")
    moved.write_text(moved.read_text() + " Truly.")
    user.files.sync()
    assert sees(agent) == OPEN
    assert agent.guard("read_file", {"path": str(moved)})
    user.privacy.make_public(moved)
    assert sees(agent) == OPEN | {"second.md"}


def test_a_later_file_of_a_private_folder_stays_private_outside_it(user, agent, notes, sees):
    user.privacy.make_private(notes / "Diary")
    (notes / "Diary/tuesday.md").write_text("Worse.")
    user.files.sync()
    (notes / "Diary/tuesday.md").rename(notes / "Work/tuesday.md")
    user.files.sync()
    assert sees(agent) == OPEN


def test_a_file_that_left_before_the_rule_is_not_private(user, agent, notes, sees):
    (notes / "Diary/monday.md").rename(notes / "Work/monday.md")
    user.files.sync()
    user.privacy.make_private(notes / "Diary")
    assert sees(agent) == ALL


def test_a_renamed_folder_stays_private_with_its_new_files(user, agent, notes, sees):
    user.privacy.make_private(notes / "Diary")
    (notes / "Diary").rename(notes / "Journal")
    (notes / "Journal/tuesday.md").write_text("Worse.")
    user.files.sync()
    assert sees(agent) == OPEN
    user.privacy.make_public(notes / "Journal")
    assert sees(agent) == ALL | {"tuesday.md"}


def test_a_file_that_is_added_anew_elsewhere_stays_private(user, agent, notes, sees, tmp_path):
    user.privacy.make_private(notes / "Diary/monday.md")
    moved = (notes / "Diary/monday.md").rename(tmp_path / "elsewhere.md")
    user.files.sync()
    user.files.add(moved)
    assert (sees(agent), sees(user)) == (OPEN, OPEN | {"elsewhere.md"})


def test_a_path_can_be_private_before_there_is_a_library(notes, sees):
    with Kit.open() as kit:
        kit.privacy.make_private(notes / "Diary")
        kit.files.add(notes)
        assert sees(kit) == OPEN


def test_a_folder_that_was_reached_through_a_link(user, agent, notes, sees, tmp_path):
    (tmp_path / "Far").mkdir()
    (tmp_path / "Far/far.md").write_text("Far away.")
    (notes / "Near").symlink_to(tmp_path / "Far")
    user.files.sync(follow_links=True)
    assert "far.md" in sees(agent)
    user.privacy.make_private(tmp_path / "Far")
    assert sees(agent) == ALL


def test_one_message_of_a_mailbox_and_then_all(user, agent, notes):
    mail = "From a@example.com Tue Mar  5 09:00:00 2024\nSubject: {0}\n\n{0} news\n\n"
    (notes / "a.mbox").write_text(mail.format("Tram") + mail.format("Clinic"))
    user.files.sync()
    user.privacy.make_private(user.search("clinic").results[0].id)
    assert [found.title for found in agent.search("news").results] == ["Tram"]
    assert agent.guard("read_file", {"path": str(notes / "a.mbox")})
    user.privacy.make_private(notes / "a.mbox")
    assert not agent.search("news").results


@pytest.mark.parametrize(
    "matter, is_private",
    [
        *(
            (f"---\n{line}\n---", True)
            for line in ("private: true", 'Private: "yes"', "private: ture")
        ),
        ("---\ntitle: [broken\nprivate: true # mine\n---", True),
        ("+++\nprivate = true\n+++", True),
        ("+++\nprivate = true\nbroken = = \n+++", True),
        *(
            (f"---\n{line}\n---", False)
            for line in ("private: false", "private:", "private: No # ok")
        ),
        ("---\nprivate_key_id: 4\nrepo:\n  private: true\n---", False),
        ("private: true", True),
    ],
)
def test_front_matter(user, agent, notes, sees, matter, is_private):
    (notes / "Work/plan.md").write_text(f"{matter}\nThe manager wants a roadmap.")
    user.files.sync()
    assert ("plan.md" not in sees(agent)) is is_private
    assert bool(agent.guard("read_file", {"path": str(notes / "Work/plan.md")})) is is_private


def test_public_names_what_keeps_a_thing_private(user, notes):
    (notes / "Work/plan.md").write_text("---\nprivate: true\n---\nA roadmap.")
    user.files.sync()
    user.privacy.make_private("Diary")
    with pytest.raises(KitError, match="front matter"):
        user.privacy.make_public(notes / "Work/plan.md")
    with pytest.raises(KitError, match=r"through the path .*Diary"):
        user.privacy.make_public(notes / "Diary/monday.md")
    with pytest.raises(KitError, match="is not private"):
        user.privacy.make_public("Home")
    with pytest.raises(KitError, match="nothing was changed"):
        user.privacy.make_private("Dairy")


def test_masking_a_name_does_not_open_its_rule(library, kit):
    library.add("one", tags=["quentin"])
    library.add("two", source_context="/data/Quentin/a.pdf")
    library.add("three", source_context="/data/b.pdf")
    library.add("four", source_context="/data/c.pdf", id="open")
    kit.privacy.hide("quentin")
    for target in ("quentin", "path:/data/Quentin", "path:/data/b.pdf"):
        kit.privacy.make_private(target)
    assert [found.id for found in kit.search("*").results] == ["open"]


def test_a_capture_stays_private_when_cortive_files_it_anew(library, kit):
    id = library.add("sad", collection="Sorrows")
    kit.privacy.make_private("sorrows")
    library.add("sadder", collection="Sorrows")
    with library.batch() as db:
        db.execute("DELETE FROM capture_collections WHERE capture_id = ?", [id])
    assert kit.collections().total_captures == 0


@pytest.mark.parametrize(
    "table, expected",
    [
        ('folders = ["{}/Work"]', {"plan.md"}),
        ('folders = "work"\ntags = ["food"]', OPEN),
        ('collections = ["Home"]', {"bread.md"}),
        ('folders = ["{}"]\nexclude_tags = ["work"]', {"monday.md", "bread.md"}),
        ('exclude_folders = ["{}/DIARY/"]', OPEN),
        ('exclude_collections = ["Diary"]', OPEN),
        ("folders = []", set()),
        ('folders = ["Wrok"]', set()),
    ],
)
def test_a_client_is_narrowed_by_the_next_reply(
    user, agent, notes, sees, configure, table, expected
):
    configure(f"[clients.Codex]\n{table.format(notes)}")
    assert sees(agent) == expected
    with Kit.open(client="hermes") as other:
        assert sees(other) == sees(user) == ALL


def test_a_name_is_not_taken_for_a_folder_above_all_notes(
    user, agent, sees, configure, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(KitError, match="nothing was changed"):
        user.privacy.make_private(tmp_path.name)
    configure(f'[clients.codex]\nfolders = ["{tmp_path.name}", "Work"]')
    assert sees(agent) == {"plan.md"}
    user.privacy.make_private("Notes")
    assert not sees(agent)


def test_a_folder_in_cortives_library_by_its_name(library, open_kit):
    library.add("one", id="work", source_context="/data/Work/2030/a.pdf")
    library.add("two", source_context="/data/Homework/a.pdf")
    library.add("three")
    kit = open_kit(clients={"unnamed": {"folders": ["work"]}})
    assert [found.id for found in kit.search("*").results] == ["work"]


def test_a_collections_name_does_not_tell_of_a_private_one(user, agent, notes):
    before = agent.collections().collections
    (notes / "Diary/Work").mkdir()
    (notes / "Diary/Work/gripes.md").write_text("Gripes.")
    user.files.sync()
    user.privacy.make_private(notes / "Diary/Work")
    assert "Notes/Work" in [each.name for each in user.collections().collections]
    assert agent.collections().collections == before


def test_unnamed_agents_can_be_narrowed(user, sees, configure):
    configure('[clients.unnamed]\ntags = ["work"]')
    with Kit.open() as kit:
        assert sees(kit) == {"plan.md"}


@pytest.mark.parametrize(
    "text",
    [
        *('[clients.codex]\nexclude = ["Diary"]', "[clients.codex]\ntags = [3]", "clients = 3"),
        *('[clients.codex]\nexclude_folders = ["*/Diary"]', '[clients]\ntags = ["work"]'),
        *('[client.codex]\ntags = ["work"]', '[clients.codex\ntags = ["work"]'),
    ],
)
def test_a_table_that_cannot_be_read_closes(agent, configure, text):
    configure(text)
    reply = agent.call_tool("cortive_search", {"query": "manager"})
    assert (reply["success"], "config.toml" in reply["error"]) == (False, True)
    assert not agent.recall("What did I save about my manager Quentin?").text
    assert agent.status().captures is None


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 2}', '{"format": 1, "private": [{"kind": "mood", "value": ""}]}']
)
def test_rules_that_cannot_be_read_close_and_are_kept(user, agent, notes, home, sees, text):
    user.privacy.make_private("Diary")
    file = home / "data/privacy/private.json"
    file.write_text(text)
    for call in (lambda: agent.search("manager"), lambda: user.privacy.make_private("Work")):
        with pytest.raises(KitError, match=r"private\.json"):
            call()
    assert agent.guard("read_file", {"path": str(notes / "Diary/monday.md")})
    assert (sees(user), file.read_text()) == (ALL, text)


def test_format_1(library, kit, home):
    shutil.copytree(SAMPLES / "choices-1", home / "data/privacy")
    library.add("one", source_context="/example/Diary/a.pdf")
    library.add("two", tags=["health"])
    library.add("three", id="filed")
    library.add("four", id="single")
    library.add("marmalade on toast\npassword: Changeme-2024x", id="open")
    [found] = kit.search("*").results
    assert ("marmalade" in found.excerpt, "Changeme-2024x" in found.excerpt) == (False, True)
