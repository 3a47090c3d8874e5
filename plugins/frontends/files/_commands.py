"""Runs `add`, `note`, `sync` and `remove`."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import os
import re
import shlex
import sys
from argparse import Namespace

from cortive_kit import Kit, KitError, UsageError
from cortive_kit.files import Changes, Skip, decode

from .._caller import is_kept_from_caller, refuse_known_agents
from .._models import index_with_models
from .._progress import progress_display
from .._terminal import counted
from ._output import show

_MAX_NOTE_BYTES = 50_000_000
_NEXT_STEP = "Next, give your agents the library: cortive-kit connect --all"
_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"www\.\S+$|[\w.-]+\.(?:com|org|net|io|edu|gov)(?:/\S*)?$")
_PATH = re.compile(r"^\S*[/\\]|\.[A-Za-z]\w{0,4}$")


def add(kit: Kit, args: Namespace) -> int:
    if "-" in args.paths:
        if len(args.paths) > 1 or args.exclude or args.include or args.follow_links is not None:
            raise UsageError("With -, add takes one note, and only --title, --tag and --encoding.")
        return _save_note(kit, args, _read_note(args.encoding or ""))
    urls = [path for path in args.paths if _ADDRESS.match(path)]
    paths = [path for path in args.paths if path not in urls]
    if urls:
        refuse_known_agents("add an address")
        if args.title and len(args.paths) > 1:
            raise UsageError("A title suits one address, not several.")
    is_first = not kit.settings.own_library.exists()
    added = [_add_paths(kit, args, paths)] if paths else []
    fetched = [_add_address(kit, args, url) for url in urls]
    if len(args.paths) == 1 and fetched and fetched[0].skips:
        raise KitError(f"Cannot add {_shown(urls[0])}: {fetched[0].skips[0].reason}.")
    changes = sum([*added, *fetched], Changes())
    failed = changes.skipped and not (changes.added or changes.updated or changes.unchanged)
    changes = changes if failed else _indexed(kit, changes, may_download=True)
    changes += _finished(kit, paths) if paths else Changes()
    if is_kept_from_caller(kit, args):
        return _without_counts(args)
    error = "Nothing was added: every file was skipped." if failed else ""
    show(changes, args.json, error=error, secrets=None if failed else _secrets(kit, paths, changes))
    if is_first and changes.added and not args.json and sys.stderr.isatty():
        print(_NEXT_STEP, file=sys.stderr)
    return 1 if failed or any(each.skipped for each in fetched) else 0


def note(kit: Kit, args: Namespace) -> int:
    return _save_note(
        kit, args, _read_note("") if args.text in ([], ["-"]) else " ".join(args.text)
    )


def _save_note(kit: Kit, args: Namespace, text: str) -> int:
    changes = kit.files.add_note(text, title=args.title, tags=args.tag)
    changes = _indexed(kit, changes, may_download=True)
    show(changes, args.json, secrets=_secrets(kit, [], changes))
    return 0


def _add_paths(kit: Kit, args: Namespace, paths: list[str]) -> Changes:
    try:
        with progress_display() as progress:
            return kit.files.add(
                *paths,
                exclude=args.exclude,
                follow_links=args.follow_links,
                tags=args.tag,
                title=args.title,
                include=args.include,
                encoding=args.encoding,
                finish=False,
                progress=progress,
            )
    except KitError as error:
        if hint := _other_meaning(paths):
            raise KitError(f"{error} {hint}") from None
        raise


def _other_meaning(words: list[str]) -> str:
    """What to run if these were never meant as paths."""
    missing = [word for word in words if not os.path.lexists(os.path.expanduser(word))]
    if missing and _BARE_ADDRESS.match(missing[0]):
        return f"To save a web page: cortive-kit add {shlex.quote(f'https://{missing[0]}')}"
    if missing and not _PATH.search(missing[0]):
        return f"To save these words: cortive-kit note {shlex.quote(' '.join(words))}"
    return ""


def _add_address(kit: Kit, args: Namespace, url: str) -> Changes:
    from ._download import download

    try:
        found = download(url)
    except KitError as error:
        return Changes(skipped=1, skips=(Skip(_shown(url), str(error)),))
    return kit.files.add_download(*found, title=args.title, tags=args.tag)


def _shown(url: str) -> str:
    return re.sub(r"//[^/]*@", "//", url, count=1)


def sync(kit: Kit, args: Namespace) -> None:
    with progress_display() as progress:
        changes = kit.files.sync(
            exclude=args.exclude,
            follow_links=args.follow_links,
            reread=args.reread,
            include=args.include,
            finish=False,
            progress=progress,
        )
    if changes == Changes() and not kit.files.sources():
        changes = Changes(warnings=("No path was added yet. Start with: cortive-kit add FOLDER",))
    else:
        changes = _indexed(kit, changes) + (Changes() if args.watch else _finished(kit, []))
    if is_kept_from_caller(kit, args):
        _without_counts(args)
    else:
        show(changes, args.json)
    if args.watch:
        with contextlib.suppress(KeyboardInterrupt):
            _watch(kit, changes, args)


def remove(kit: Kit, args: Namespace) -> None:
    is_uncounted = is_kept_from_caller(kit, args)
    with progress_display() as progress:
        changes = kit.files.remove(*args.targets, progress=progress)
    if is_uncounted:
        _without_counts(args)
    else:
        show(changes, args.json, summary=f"{counted(changes.removed, 'capture')} removed.")


def _without_counts(args: Namespace) -> int:
    """The counts and the names of skipped files would tell an agent of what is kept from it."""
    done = "Done. The details are shown in a terminal, or with --as-user."
    print(json.dumps({"success": True, "warnings": [done]}) if args.json else done, flush=True)
    return 0


def _secrets(kit: Kit, paths: list[str], changes: Changes) -> int | None:
    """None if they cannot be counted. The files are safe."""
    with contextlib.suppress(KitError):
        return kit.privacy.count_secrets(paths, changes.ids)
    return None


def _indexed(kit: Kit, changes: Changes, *, may_download: bool = False) -> Changes:
    """Leave the index ready, so that the first recall need not build it. The files are safe."""
    warnings: list[str] = []
    try:
        if kit.settings["index"] and may_download:
            warnings = index_with_models(kit, brief=True)
        elif kit.settings["index"]:
            with progress_display() as progress:
                kit.index(brief=True, progress=progress)
    except KitError as error:
        warnings = [f"The index was not brought up to date. {error}"]
    return dataclasses.replace(changes, warnings=(*changes.warnings, *warnings))


def _finished(kit: Kit, paths: list[str]) -> Changes:
    """This comes after the indexing, as it can take hours."""
    with progress_display() as progress:
        changes = kit.files.finish(*paths, progress=progress)
    return _indexed(kit, changes) if changes.finished else changes


def _watch(kit: Kit, before: Changes, args: Namespace) -> None:
    for number, changes in enumerate(kit.files.watch()):
        if not number:
            print("Watching for changes. Press Ctrl-C to stop.", file=sys.stderr, flush=True)
        changes, known = _indexed(kit, changes), set(before.skips)
        news = tuple(skip for skip in changes.skips if skip not in known)
        written = changes.added or changes.updated or changes.removed
        has_news = written or news or changes.offline != before.offline
        if has_news and not is_kept_from_caller(kit, args):
            show(changes if args.json else dataclasses.replace(changes, skips=news), args.json)
        before = changes


def _read_note(encoding: str) -> str:
    if sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        print(f"Type the note, and end it with {end}.", file=sys.stderr)
    data = sys.stdin.buffer.read(_MAX_NOTE_BYTES + 1)
    if len(data) > _MAX_NOTE_BYTES:
        raise UsageError(f"The note was not saved: it is over {_MAX_NOTE_BYTES // 1_000_000} MB.")
    try:
        return decode(data, encoding)
    except KitError as error:
        raise UsageError(f"The note was not saved: {error}.") from None
