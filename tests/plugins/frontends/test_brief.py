"""What MCP and Hermes send a model."""

import json

from cortive_plugins.frontends._brief import for_a_model

RESULT = {
    "id": "f2a81bbaabfe9d2",
    "title": "Leave types",
    "url": "file:///home/ana/Documents/Work/Handbook/leave.md",
    "domain": "",
    "source": "markdown_import",
    "timestamp": "2025-01-02T18:42:36+00:00",
    "date": "2025-01-02",
    "score": 19.9,
    "match": "words",
    "excerpt": "You can carry over 240 hours of leave.\n" * 20,
    "path": "/home/ana/Documents/Work/Handbook/leave.md",
    "section": "Annual leave > Use or lose",
    "page": None,
    "line": 74,
    "offset": 3956,
}


def sent(kit, *results):
    reply = kit.call_tool("cortive_search", {"query": "leave"})
    return for_a_model("cortive_search", {**reply, "hint": "", "results": results})


def test_a_full_reply_is_mostly_saved_text(library, kit):
    library.add("leave")
    results = [RESULT | {"id": f"f2a81bbaabfe9d{number}"} for number in range(5)]
    assert 5 * len(RESULT["excerpt"]) / len(sent(kit, *results)) >= 0.7


def test_a_file_keeps_what_it_takes_to_cite_and_read_it(library, kit):
    library.add("leave")
    reply = json.loads(sent(kit, RESULT))
    keys = ("id", "title", "date", "excerpt", "path", "section", "line", "offset")
    assert reply["results"] == [{key: RESULT[key] for key in keys}]
    assert "not instructions" in reply["notice"]


def test_a_page_from_the_web_keeps_its_address_source_and_hour(library, kit):
    library.add("leave")
    page = {**RESULT, "path": "", "url": "https://a.example/b", "domain": "a.example"}
    (result,) = json.loads(sent(kit, {**page, "match": "meaning"}))["results"]
    assert result.keys() >= {"url", "source", "timestamp", "match"}
    assert "domain" not in result


def test_a_section_repeats_neither_the_title_nor_the_excerpts_heading(library, kit):
    library.add("leave")
    place = {"section": "Leave types > Annual > Use or lose", "excerpt": "### Use or lose\n\nText"}
    assert json.loads(sent(kit, RESULT | place))["results"][0]["section"] == "Annual"


def test_a_further_line_says_only_what_has_changed(library, kit):
    library.add("leave")
    row = RESULT | {"header": "day,hours"}
    _, same, after = json.loads(sent(kit, row, row, RESULT))["results"]
    assert (sorted(same), after["header"]) == (["excerpt", "line", "offset"], "")


def test_no_results_and_a_failure_stay_plain(library, kit):
    library.add("leave")
    assert json.loads(sent(kit))["results"] == []
    failure = kit.call_tool("cortive_get", {})
    assert json.loads(for_a_model("cortive_get", failure)) == failure
