"""Replies for a person to read."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

from cortive_kit import Renderer, hookimpl
from cortive_kit.text import inert

from ._citation import citation
from ._layout import Layout

Reply = Mapping[str, Any]


def render(kind: str, reply: Reply) -> str:
    """The command line adds `display` to a reply; see `Layout`."""
    display = dict(reply.get("display", {}))
    corrected = reply.get("spelling_corrected", {}).values()
    layout = Layout(display | {"query": " ".join([display.get("query", ""), *corrected])})
    results = _lines if reply.get("mode") == "grep" else _search
    if view := {"search": results, "get": _page}.get(kind):
        lines = [*view(reply, layout)]
    else:
        plain = _recall if kind == "recall" else _members if "captures" in reply else _overview
        lines = [*map(inert if kind == "recall" else layout.row, plain(reply))]
    lines += [layout.line(each, "warning", "Warning: ") for each in reply.get("warnings", ())]
    return "\n".join(lines).rstrip("\n")


def _search(reply: Reply, layout: Layout) -> Iterator[str]:
    for typed, used in reply.get("spelling_corrected", {}).items():
        yield layout.line(f"Searched for {used} instead of {typed}.")
    yield from map(layout.line, filter(None, [reply.get("note"), reply.get("hint")]))
    for rank, result in enumerate(reply["results"], 1):
        score = f", score {result['score']:.3f}" if reply["mode"] == "search" else ""
        indent = " " * len(f"{rank}. ")
        yield layout.line(_title(result), "title", f"{rank}. ")
        if place := _place(result) or result.get("domain"):
            yield layout.line(place, "place", indent)
        yield layout.line(_about(result) + score, "faint", indent)
        yield from layout.text(_excerpt(result), indent)
        yield from map(layout.row, _why(result))
        yield ""
    yield from map(layout.row, _trace(reply.get("explain", {})))


def _lines(reply: Reply, layout: Layout) -> Iterator[str]:
    """The lines that `grep` found, under their capture. None is wrapped, so each stays one line."""
    for _, group in groupby(reply["results"], itemgetter("id")):
        first, *_ = results = [*group]
        yield layout.line(f"{_title(first)} ({_about(first)})", "title")
        yield from map(_line, filter(None, [inert(first["path"] or first["url"])]))
        header = ""
        for result in results:
            if header != (header := result.get("header", "")) and header:
                yield f"  {'':>8}  {_line(inert(header))}"
            place = f"p. {result['page']}" if result["page"] else result["line"] or ""
            yield f"  {place:>8}  {_line(inert(result['excerpt']))}"
        yield ""
    yield from map(layout.line, filter(None, [reply.get("note"), reply.get("hint")]))


def _recall(reply: Reply) -> Iterator[str]:
    yield from filter(None, [reply.get("text")])
    if trace := reply.get("explain"):
        yield f"gate {trace['gate']}: {reply['reason']}"
        for result in reply["results"]:
            yield f"{result['id']}:"
            yield from _why(result)
        yield from _trace(trace)


def _why(result: Reply) -> Iterator[str]:
    if why := result.get("explain"):
        parts = " + ".join(f"{name} {value:.3f}" for name, value in why["parts"].items())
        yield f"   score = {parts or result['score']}"
        words, finders = (", ".join(why[key]) or "none" for key in ("words", "found_by"))
        yield f"   words: {words}; found by {finders}"


def _trace(trace: Reply) -> Iterator[str]:
    if not trace:
        return
    if earlier := trace.get("earlier"):
        taken = f"{' '.join(earlier['terms'])}, from {_line(earlier['text'])!r}"
        yield f"earlier messages: {'took ' + taken if earlier['text'] else 'took nothing'}"
    for name, changes in trace["rewriters"].items():
        yield f"rewriter {name}: {'; '.join(changes)}"
    for name, count in trace["retrievers"].items():
        yield f"retriever {name}: {'did not take part' if count is None else f'nominated {count}'}"
    yield f"ranker {trace['ranker']}: scored {trace['candidates']} for {' '.join(trace['terms'])}"
    yield from (f"reranker {name}" for name in trace.get("rerankers", ()))
    yield f"redactors: {', '.join(trace['redactors'])}"
    yield "time: " + ", ".join(f"{stage} {ms} ms" for stage, ms in trace["milliseconds"].items())


def _page(reply: Reply, layout: Layout) -> Iterator[str]:
    yield layout.line(_title(reply), "title")
    yield layout.line(_about(reply), "faint")
    details = {
        "File": reply.get("path"),
        "Place": _place({**reply, "path": ""}),
        "Address": "" if reply.get("path") and reply["url"].startswith("file:") else reply["url"],
        "Tags": ", ".join(reply["tags"]),
        "Screenshot": reply["screenshot_path"],
    }
    for name, value in details.items():  # Unbroken, since most are there to be copied.
        if value:
            yield inert(f"{name}: {value}").replace("\n", "\\n")
    if reply["note"]:
        yield from layout.text(f"Note: {reply['note']}")
    yield from map(layout.line, filter(None, [reply.get("hint")]))
    for more in reply.get("passages", ())[1:]:
        place = _place({**more, "title": reply["title"]})
        yield layout.line(place or f"offset {more['offset']}", lead="And: ")
    yield from layout.text(f"\n{reply['content']}")
    if reply["next_offset"]:
        size = f"{reply['content_chars']:,} characters in all"
        yield "\n" + layout.line(f"{size}. Next page: --offset {reply['next_offset']}", "faint")


def _overview(reply: Reply) -> Iterator[str]:
    span = (
        f", {reply['first_capture']} to {reply['latest_capture']}" if reply["first_capture"] else ""
    )
    yield f"{_captures(reply['total_captures'])}{span}"
    yield from (f"{each['count']:>8,}  {_kind(each)}" for each in reply["by_source"])
    if reply["newest"]:
        yield "\nNewest:"
        yield from map(_heading, reply["newest"])
    if reply["collections"]:
        yield f"\nCollections ({_captures(reply['in_no_collection'])} in none):"
    for each in reply["collections"]:
        yield f"{each['count']:>8,}  {_line(each['name'])}{' (pinned)' if each['pinned'] else ''}"
    if more := reply.get("more_collections"):
        yield f"and {more['count']:,} more: {_line(', '.join(more['names']))}"


def _members(reply: Reply) -> Iterator[str]:
    yield f"{_line(reply['collection']['name'])}: {_captures(reply['count'])}"
    yield from map(_heading, reply["captures"])
    if reply["more"]:
        yield f"and {reply['more']:,} more. Next page: --offset {reply['next_offset']}"


def _heading(capture: Reply) -> str:
    return f"  {capture['date']}  {_title(capture)} (id {capture['id']})"


def _about(capture: Reply) -> str:
    return ", ".join(filter(None, [capture["date"], _kind(capture), f"id {capture['id']}"]))


def _kind(capture: Reply) -> str:
    return _line(capture["source"]).removesuffix("_import").removesuffix("_capture")


def _place(result: Reply) -> str:
    """The file with its folder, which `get` takes, and where in it."""
    folder = os.path.basename(os.path.dirname(result.get("path", "")))
    headings = result.get("section", "").split(" > ")
    section = " > ".join(headings[_line(headings[0]) == _title(result) :])
    place = os.path.join(folder, citation(result))
    return ", ".join(filter(None, [place, "" if place.endswith(f" at {section}") else section]))


def _excerpt(result: Reply) -> str:
    """Without a heading that only repeats the title."""
    first, _, rest = str(result["excerpt"]).partition("\n")
    is_repeat = first.startswith("# ") and _line(first[2:]) == _title(result) and rest.strip()
    return rest.lstrip("\n") if is_repeat else str(result["excerpt"])


def _title(capture: Reply) -> str:
    return _line(capture["title"]) or "Untitled"


def _line(text: str) -> str:
    return " ".join(text.split())


def _captures(count: int) -> str:
    return f"{count:,} capture{'s' * (count != 1)}"


@hookimpl
def cortive_renderers() -> Iterator[Renderer]:
    yield Renderer("terminal", render)
