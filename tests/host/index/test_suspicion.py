"""A reader may suspect a capture while the writer is at work on it."""

import math

import pytest

from cortive_kit._index import sync
from cortive_kit._index.budget import Budget


@pytest.mark.parametrize("while_masking", [False, True])
def test_the_capture_ends_with_its_latest_version_alone(library, kit, monkeypatch, while_masking):
    library.add("The ferry leaves at nine.", id="ferry")
    map_, suspected = sync.Writer._map, []

    def suspect_midway(writer, work, entries):
        results = [*map_(writer, work, entries)]
        if (work is sync._mask_all) == while_masking and not suspected:
            suspected.append(sync.suspect(writer._db, ["ferry"]))
        return results

    monkeypatch.setattr(sync.Writer, "_map", suspect_midway)
    kit.index()
    assert suspected and kit.get("ferry").content == "The ferry leaves at nine."
    with library.batch() as db:
        db.execute("UPDATE captures SET content = 'The ferry leaves at ten.'")
    kit.index()
    assert [found.excerpt for found in kit.search("ferry")] == ["The ferry leaves at ten."]


def test_a_capture_does_not_blink_out_between_its_two_versions(library, kit, monkeypatch):
    library.add("The ferry leaves at nine.", id="ferry")
    kit.index()
    host, edits = kit._host, ["The ferry leaves at ten."]
    catch_up = host._catch_up

    def meet_a_writer_that_has_only_scanned(session, *arguments, **options):
        outcome = catch_up(session, *arguments, **options)
        if edits:
            with library.batch() as db:
                db.execute("UPDATE captures SET content = ?", [edits.pop()])
            sync.suspect(session.db, ["ferry"])
            sync.Writer(session, Budget())._scan(math.inf)
        return outcome

    monkeypatch.setattr(host, "_catch_up", meet_a_writer_that_has_only_scanned)
    assert [found.excerpt for found in kit.search("ferry")] == ["The ferry leaves at ten."]
