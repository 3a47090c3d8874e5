"""Replies for a person to read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from cortive_kit import Renderer, hookimpl

from ._citation import citation

Reply = Mapping[str, Any]


def render(kind: str, reply: Reply) -> str:
    view = {"search": _search, "get": _page, "recall": _recall}.get(kind)
    view = view or (_members if "captures" in reply else _overview)
    lines = [*view(reply), *(f"Warning: {warning}" for warning in reply.get("warnings", ()))]
    return "\n".join(lines).rstrip("\n")


def _search(reply: Reply) -> Iterator[str]:
    for typed, used in reply.get("spelling_corrected", {}).items():
        yield f"Searched for {used} instead of {typed}."
    yield from filter(None, [reply.get("note"), reply.get("hint")])
    for rank, result in enumerate(reply["results"], 1):
        score = f", score {result['score']:.3f}" if reply["mode"] == "search" else ""
        yield f"{rank}. {_title(result)}"
        yield from (f"   {place}" for place in [_place(result)] if place)
        yield f"   {result['date']}, {result['source']}, id {result['id']}{score}"
        yield from _wrapped(result["excerpt"])
        yield from _why(result)
        yield ""
    yield from _trace(reply.get("explain", {}))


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
    yield f"redactors: {', '.join(trace['redactors'])}"
    yield "time: " + ", ".join(f"{stage} {ms} ms" for stage, ms in trace["milliseconds"].items())


def _page(reply: Reply) -> Iterator[str]:
    yield _title(reply)
    yield f"{reply['date']}, {reply['source']}, id {reply['id']}"
    details = {
        "Place": _place(reply),
        "Address": "" if reply.get("path") and reply["url"].startswith("file:") else reply["url"],
        "Tags": ", ".join(reply["tags"]),
        "Note": reply["note"],
        "Screenshot": reply["screenshot_path"],
    }
    yield from (f"{name}: {value}" for name, value in details.items() if value)
    yield from filter(None, [reply.get("hint")])
    for more in reply.get("passages", ())[1:]:
        yield f"And: {_place(more) or 'offset ' + str(more['offset'])}"
    yield f"\n{reply['content']}"
    if reply["next_offset"]:
        size = f"{reply['content_chars']:,} characters in all"
        yield f"\n{size}. Next page: --offset {reply['next_offset']}"


def _overview(reply: Reply) -> Iterator[str]:
    span = (
        f", {reply['first_capture']} to {reply['latest_capture']}" if reply["first_capture"] else ""
    )
    yield f"{reply['total_captures']:,} captures{span}"
    yield from (f"{each['count']:>8,}  {each['source']}" for each in reply["by_source"])
    if reply["newest"]:
        yield "\nNewest:"
        yield from map(_heading, reply["newest"])
    if reply["collections"]:
        yield f"\nCollections ({reply['in_no_collection']:,} captures are in none):"
    for each in reply["collections"]:
        yield f"{each['count']:>8,}  {_line(each['name'])}{' (pinned)' if each['pinned'] else ''}"
    if more := reply.get("more_collections"):
        yield f"and {more['count']:,} more: {_line(', '.join(more['names']))}"


def _members(reply: Reply) -> Iterator[str]:
    yield f"{_line(reply['collection']['name'])}: {reply['count']:,} captures"
    yield from map(_heading, reply["captures"])
    if reply["more"]:
        yield f"and {reply['more']:,} more. Next page: --offset {reply['next_offset']}"


def _heading(capture: Reply) -> str:
    return f"  {capture['date']}  {_title(capture)} (id {capture['id']})"


def _place(result: Reply) -> str:
    return ", ".join(filter(None, [citation(result), _line(result.get("section", ""))]))


def _title(capture: Reply) -> str:
    return _line(capture["title"]) or "Untitled"


def _line(text: str) -> str:
    return " ".join(text.split())


def _wrapped(text: str) -> list[str]:
    import textwrap

    from cortive_kit.text import HIDDEN

    unbroken = text.replace(HIDDEN, HIDDEN.replace(" ", "\0"))
    wrapper = textwrap.TextWrapper(96, "   ", "   ", break_on_hyphens=False)
    lines = (each for line in unbroken.split("\n") for each in wrapper.wrap(line))
    return [line.replace("\0", " ") for line in lines]


@hookimpl
def cortive_renderers() -> Iterator[Renderer]:
    yield Renderer("terminal", render)
