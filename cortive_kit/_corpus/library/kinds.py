"""Cortive's source names, and the kinds that people ask for."""

from __future__ import annotations

from collections.abc import Iterable

from ..._contract.errors import UsageError
from ...text import did_you_mean

_DOCUMENTS: tuple[str, ...] = ("pdf", "docx", "rtf", "markdown", "html", "txt", "csv", "eml")
_DOCUMENTS += ("pptx", "xlsx", "odt", "ods", "odp", "epub", "ipynb", "canvas")
_CHATS = ("chatgpt", "claude", "claude_code", "codex", "gemini", "whatsapp", "telegram", "slack")
_PHOTOS = ("heic", "jpg", "jpeg", "png", "gif", "webp", "tiff", "bmp")
_AUDIO = ("m4a", "wav", "mp3")
_SUFFIXES = {name: name for name in (*_DOCUMENTS, *_PHOTOS, *_AUDIO)} | {
    "md": "markdown",
    "htm": "html",
}


def _imports(*formats: str) -> tuple[str, ...]:
    return tuple(f"{name}_import" for name in formats)


KINDS = {
    "screenshots": ("screenshot_capture",),
    "photos": _imports(*_PHOTOS),
    "audio": _imports(*_AUDIO, "audio"),
    "documents": _imports(*_DOCUMENTS),
    "pdf": _imports("pdf"),
    "web": ("browser_extension", "html_import", "bookmark_import"),
    "clipboard": ("clipboard_capture",),
    "chats": _imports(*_CHATS),
}
_SYNONYMS = {
    KINDS["screenshots"]: "screenshot, screen shot, screen capture",
    KINDS["photos"]: "photo, picture, pic",
    (*KINDS["photos"], *KINDS["screenshots"]): "image",
    KINDS["audio"]: "audio, voice, voice memo, voice note, recording",
    KINDS["documents"]: "document, doc",
    (*KINDS["documents"], "watched_folder"): "file",
    KINDS["web"]: "web, page, web page, webpage, website, browser, link, article, bookmark",
    KINDS["clipboard"]: "clipboard, clip, snippet, copied",
    _imports("docx", "rtf", "odt"): "word, word document, word doc",
    _imports("markdown", "txt", "evernote", "keep"): "note, text",
    _imports("calendar"): "calendar, event, appointment",
    _imports("contacts"): "contact, address book",
    _imports("eml"): "email, e mail, mail, mailbox, mbox, maildir",
    _imports("pptx", "odp"): "slide, presentation, deck, powerpoint",
    _imports("xlsx", "ods", "csv"): "spreadsheet, sheet, excel",
    _imports("epub"): "book, ebook, e book",
    _imports("ipynb"): "notebook, jupyter",
    KINDS["chats"]: "chat, conversation, transcript",
    **{_imports(name): name.replace("_", " ") for name in (*_CHATS, "evernote", "keep")},
    ("watched_folder",): "folder, watched folder",
}
_SOURCES = {name: sources for sources, names in _SYNONYMS.items() for name in names.split(", ")} | {
    suffix: _imports(name) for suffix, name in _SUFFIXES.items()
}
_NAMED = frozenset(source for sources in _SOURCES.values() for source in sources)


def category(source: str, *names: str) -> str:
    """The source, and for a file from a watched folder also the source that its suffix implies."""
    if source == "watched_folder":
        for name in names:
            if known := _SUFFIXES.get(name.lower().rpartition(".")[2] if "." in name else ""):
                return f"{source}\n{known}_import"
    return source


def sources_of(kind: str, present: Iterable[str]) -> tuple[str, ...]:
    """The source names that a kind, or a source name, stands for."""
    wanted = kind.strip().lower()
    own = {source.lower(): source for source in (*_NAMED, *present)}
    if wanted in own:
        return (own[wanted],)
    wanted = " ".join(wanted.replace("_", " ").replace("-", " ").lstrip(".").split())
    if found := _SOURCES.get(wanted) or _SOURCES.get(wanted.removesuffix("s")):
        return found
    guess = did_you_mean(wanted, {*KINDS, *_SOURCES})
    raise UsageError(
        f"Unknown source {kind[:60]!r}.{guess} Use one of {', '.join(KINDS)}, or a source name of "
        f"this library: {', '.join(sorted(present)) or 'it has none yet'}."
    )
