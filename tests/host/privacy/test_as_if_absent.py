"""Every reply to a client is the one that a library without its unseen captures would give."""

import random

import pytest

from cortive_kit import Kit, KitError
from cortive_kit.testing import LibraryBuilder
from support import app

SHARED = "ferry ferries harbour manager managers bread lisbon ticket timetable".split()
RARE = "quentin zanzibar oncologist therapy ferryman harbourmaster ticketing breadcrumb".split()
SOURCES = ["clipboard_capture", "pdf_import", "screenshot", "web_capture"]
QUERIES = [
    *("*", "ferry", "manager ticket", '"ferry harbour"', "pdf ferry", "screenshots", "harb"),
    *("quentin", "quentim", "zanzibr", "oncolog", "therapies", "master", "crumb", "ferryman"),
]


def captures(seed):
    chance, made = random.Random(seed), []
    for number in range(24):
        why = chance.choice([None, None, None, "tag", "collection", "id", "path", "client"])
        words = SHARED + (RARE if why else [])
        drawn = chance.choices(words, k=chance.choice([5, 30, 900]))
        if why:  # With so few words, a public passage would else repeat a private one by chance.
            drawn[::4] = chance.choices(RARE, k=len(drawn[::4]))
        content, is_duplicate = " ".join(drawn) + ".", why == "client" and made and number % 2
        folder = "Diary/2020" if why == "path" else "Papers"
        columns = {
            "id": f"same-start-{number:02}" if why or number == 23 else f"c{number}",
            "content": made[-1][1]["content"] if is_duplicate else content,
            "title": " ".join(chance.choices(words, k=2)),
            "timestamp": f"20{chance.randint(10, 24)}-03-{number + 1:02}T10:00:00+00:00",
            "source": chance.choice(SOURCES + ["voice_memo"] * 4 * bool(why)),
            "tags": {"tag": ["Health/mind"], "client": ["home"]}.get(why, ["misc"]),
            "collection": "Sorrows" if why == "collection" else chance.choice(["Trips", None]),
            "source_context": f"/data/{folder}/{number}.pdf",
        }
        made.append((why, columns))
    return made


def build(path, made):
    library = LibraryBuilder(path)
    with library.batch() as db:
        db.execute("INSERT INTO collections VALUES ('k1', 'Trips', 0, 0, NULL, 0, '', '')")
        for _, columns in made:
            library.add(**columns)
    return path


def replies(kit, ids):
    def outcome(call, *arguments, **keywords):
        try:
            reply = call(*arguments, **keywords).to_dict()
        except KitError as error:
            return arguments, str(error)
        reply.get("explain", {}).pop("milliseconds", None)
        return arguments, reply

    for query in QUERIES:
        yield outcome(kit.search, query, limit=20, explain=True)
        yield outcome(kit.recall, f"What did I save about {query}?", explain=True)
    for narrowed in (
        *({"source": source} for source in ("voice_memo", "pdf", "nonsense")),
        *({"collection": name} for name in ("Sorrows", "Sor", "Trips")),
        *({"tag": "health"}, {"tag": "home"}, {"folder": "Diary"}, {"to_date": "2015"}),
    ):
        yield outcome(kit.search, "*", **narrowed)
        yield outcome(kit.grep, "ferry", **narrowed)
    for pattern in ("quentin", "zanz|oncol", r"harbour\w+", "."):
        yield outcome(kit.grep, pattern, limit=5)
    for id in (*ids, "same-start"):
        yield outcome(kit.get, id)
    for id in ids[:6]:
        yield outcome(kit.get, id, query="ferry quentim")
    yield from (outcome(kit.collections, name) for name in ("", "Trips", "Sorrows", "k2"))
    yield kit.status().captures


@pytest.mark.thorough
@pytest.mark.parametrize("seed, ranker", [(1, "bm25"), (2, "documented"), (3, "bm25")])
def test_an_unseen_capture_is_as_one_that_does_not_exist(
    tmp_path, monkeypatch, seed, ranker, engine
):
    made = captures(seed)
    ids = [columns["id"] for _, columns in made]
    seen = [each for each in made if not each[0]]
    settings = {"ranker": ranker, "client": "codex", **engine}

    with (
        app.app(app.reply(*(each["id"] for _, each in seen if each["id"] in ids[::3]))) as server,
        Kit.open(library=build(tmp_path / "less.db", seen), socket=server.path, **settings) as kit,
    ):
        expected = list(replies(kit, ids))

    monkeypatch.setenv("CORTIVE_KIT_HOME", str(tmp_path / "second-home"))
    settings["clients"] = {"codex": {"exclude_tags": ["home"]}}
    with (
        app.app(app.reply(*ids[::3])) as server,
        Kit.open(library=build(tmp_path / "all.db", made), socket=server.path, **settings) as kit,
    ):
        whole = list(replies(kit.as_user(), ids))  # It also fills every cache.
        targets = ["tag:health", "path:/data/Diary", *(c["id"] for why, c in made if why == "id")]
        for target in targets + ["Sorrows"] * any(why == "collection" for why, _ in made):
            kit.privacy.make_private(target)
        for got, wanted in zip(replies(kit, ids), expected, strict=True):
            assert got == wanted
        assert list(replies(kit.as_user(), ids)) == whole != expected


def test_the_secrets_of_a_private_capture_stay_masked(library, kit):
    secret = "Plum7-" + "tiger-Kettle42"
    library.add(f"wifi password: {secret}", id="diary")
    library.add(f"I told Anna {secret} on the ferry", id="ferry")
    kit.privacy.make_private("diary")
    assert secret not in kit.get("ferry").content + kit.mask(secret)
