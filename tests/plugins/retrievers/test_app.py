import time

import pytest

from support.app import app, reply
from support.replies import ids


@pytest.fixture(autouse=True)
def captures(library):
    library.add("Trams in Lisbon", id="lisbon", days_ago=300)
    library.add("Wine in Porto", id="porto", source="pdf_import")
    library.add("Portugal trip, Portugal trip", id="words", title="Portugal trip")
    library.add("Trams in Lisbon", id="copy")


def test_its_order_leads_and_words_fill_up(open_kit):
    with app(reply("lisbon", "gone", "porto", "copy")) as running:
        kit = open_kit(socket=running.path)
        found = kit.search("my Portugal trip")
        assert [(each.id, each.match) for each in found] == [
            *(("lisbon", "meaning"), ("porto", "meaning"), ("words", "words"))
        ]
        assert found.engine == "meaning+words"
        assert running.requests == [{"op": "search", "query": "my Portugal trip", "limit": 50}]
        assert ids(kit.search("Portugal", source="pdf")) == ["porto"]
        kit.search("trip " * 1000)
        assert len(running.requests[-1]["query"]) == 1000


def test_recall_uses_its_results_alone_and_needs_no_cue(open_kit):
    with app(reply("porto", engine="keyword", meaning=None)) as running:
        recall = open_kit(socket=running.path).recall("Portugal trip")
        assert (ids(recall.results), recall.engine) == (["porto"], "words")
    with app(reply()) as running:
        assert open_kit(socket=running.path).recall("my notes on the Portugal trip").text == ""


def trickle(connection):
    for _ in range(100):
        connection.sendall(b" ")
        time.sleep(0.1)


@pytest.mark.parametrize(
    "answer",
    [
        b"",
        b"\xff\xfe not json\n",
        b"[]\n",
        b"[" * 100_000 + b"\n",
        b'{"ok": false, "results": []}\n',
        b'{"ok": true, "results": 7}\n',
        b'{"ok": true, "results": [7, {"id": null}]}\n',
        reply("lisbon")[:-1] + b" " * 300_000 + b"\n",
        trickle,
    ],
    ids=range(9),
)
def test_anything_else_leaves_words(open_kit, answer):
    with app(answer) as running:
        kit = open_kit(socket=running.path)
        found = kit.search("Portugal trip")
        assert (ids(found), found.engine) == (["words"], "words")
        assert ids(kit.recall("my notes on the Portugal trip").results) == ["words"]


def test_a_socket_that_is_absent_or_dead(open_kit, tmp_path):
    (tmp_path / "dead").write_text("")
    for name in ("absent", "dead"):
        found = open_kit(socket=tmp_path / name).search("Portugal")
        assert (ids(found), found.warnings) == (["words"], ())


def test_odd_scores_do_not_lose_the_hit(open_kit):
    answer = b'{"ok": true, "results": [{"id": "porto", "score": NaN, "meaning": "x"}]}\n'
    with app(answer) as running:
        assert open_kit(socket=running.path).search("Portugal")[0].id == "porto"
