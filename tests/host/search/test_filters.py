from datetime import date

import pytest

from support.replies import ids


@pytest.fixture
def kinds(library):
    for source in ("screenshot_capture", "jpg_import", "m4a_import", "pdf_import", "docx_import"):
        library.add(f"report {source}", id=source, source=source)
    library.add("report web", id="page", source="browser_extension")
    library.add("report watched", id="watched", source="watched_folder", url="file:///a/b.PDF")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("screenshots", {"screenshot_capture"}),
        ("Photo", {"jpg_import"}),
        ("voice", {"m4a_import"}),
        ("pdf", {"pdf_import", "watched"}),
        ("docs", {"pdf_import", "docx_import", "watched"}),
        ("word", {"docx_import"}),
        ("browser_extension", {"page"}),
        (["web", "audio"], {"page", "m4a_import"}),
        ("clipboard", set()),
    ],
)
def test_kinds(kinds, either_kit, source, expected):
    assert set(ids(either_kit.search("report", source=source))) == expected
    assert set(ids(either_kit.search("*", source=source))) == expected


def test_the_reply_names_the_sources(kinds, kit):
    assert kit.search("report", source="pdf").sources_matched == ("pdf_import", "watched_folder")


def test_filters_apply_before_anything_is_cut(library, either_kit):
    with library.batch():
        for number in range(1200):
            library.add(f"file file file {number}", title="file", days_ago=30)
        weak = [library.add(f"file {'x ' * 200}{n}", source="pdf_import") for n in range(3)]
    assert set(ids(either_kit.search("file", source="pdf"))) == set(weak)
    assert set(ids(either_kit.search("file", since_days=7))) == set(weak)


def test_days_are_the_users_and_instants_are_compared(library, open_kit, monkeypatch):
    library.add("a x", id="tokyo", timestamp="2026-03-11T05:00+09:00")
    library.add("b x", id="pacific", timestamp="2026-03-10T20:00-08:00")
    library.add("c x", id="plain", timestamp="2026-03-10 12:00:00")
    library.add("d x", id="nanos", timestamp="2026-03-09T23:59:59.123456789Z")
    library.add("e x", id="undated", timestamp=None)
    utc = open_kit(timezone="UTC")
    assert ids(utc.search("*")) == ["pacific", "tokyo", "plain", "nanos", "undated"]
    day = {"from_date": "2026-03-10", "to_date": date(2026, 3, 10)}
    assert ids(utc.search("*", **day)) == ["tokyo", "plain"]
    assert "undated" not in ids(utc.search("*", to_date="9999"))
    monkeypatch.setenv("HERMES_TIMEZONE", "Asia/Tokyo")
    found = open_kit().search("*", **day)
    assert [(each.id, each.date) for each in found] == [
        ("plain", "2026-03-10"),
        ("nanos", "2026-03-10"),
    ]


def test_dates_in_words(library, kit):
    library.add("a", id="september", timestamp="2025-09-15T12:00:00Z")
    library.add("b", id="recent", days_ago=7)
    assert ids(kit.search("*", from_date="September 2025", to_date="September 2025")) == [
        "september"
    ]
    assert ids(kit.search("*", from_date="last week")) == ["recent"]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({}, "or * to list the newest"),
        ({"query": "  "}, "or * to list the newest"),
        ({"query": ["a"]}, "query must be"),
        ({"query": "a", "since_days": "week"}, "since_days must be a whole number"),
        ({"query": "a", "limit": 0}, "limit must be a whole number of 1 or more"),
        ({"query": "a", "limit": True}, "limit must be"),
        ({"query": "a", "limit": float("inf")}, "limit must be"),
        ({"query": "a", "source": "carrier pigeon"}, "Use one of screenshots, photos"),
        ({"query": "a", "source": 3}, "source must be"),
        ({"query": "a", "from_date": "01/02/2025"}, "Use a year, month or day"),
        ({"query": "a", "from_date": "2026", "to_date": "2025"}, "Swap the dates"),
        ("ferry", "must be a JSON object"),
    ],
)
def test_a_wrong_argument_says_how_to_mend_it(kit, arguments, says):
    reply = kit.call_tool("cortive_search", arguments)
    assert reply["success"] is False
    assert says in reply["error"]


def test_numbers_may_come_as_text_and_the_limit_is_capped(library, open_kit):
    with library.batch():
        for number in range(30):
            library.add(f"ferry {number}")
    kit = open_kit(limit=7)
    counts = [
        kit.call_tool("cortive_search", {"query": "ferry", "limit": limit, "source": ""})["count"]
        for limit in ("3", 4.0, None, 500)
    ]
    assert counts == [3, 4, 7, 20]
