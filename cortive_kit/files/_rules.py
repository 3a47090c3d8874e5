"""What a walk leaves out: hidden and generated folders, key files, and the user's patterns."""

from __future__ import annotations

import fnmatch
import os
import re
from collections.abc import Callable, Iterable

from .._contract.importing import Ignorer
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.library.paths import composed
from ._roots import Root

KEY_FILE = "it looks like a key file"
REMOVED = "it was removed; add it by name to bring it back"
UNSUPPORTED = "no importer recognises it"
HIDDEN_PREFIXES = (".", "~$")
_GENERATED = frozenset(
    {"node_modules", "bower_components", "jspm_packages", "site-packages", "dist-packages", "venv"}
    | {"__pycache__", "__pypackages__", "__macosx", "$recycle.bin", "system volume information"}
    | {"lost+found"}
)
# Virtual environments and build caches have any name, and one of these inside.
_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
# People give their own folders these names too, so a package manager's file must stand beside it.
_BESIDE = {
    "vendor": ("go.mod", "composer.json", "Gemfile", "Cargo.toml", "package.json"),
    "pods": ("Podfile",),
    "deps": ("mix.exs",),
}
_KEY_NAME = re.compile(
    r"id_(?:rsa|dsa|ecdsa|ed25519)(?![a-z])|(?:credentials|secrets?)(?:\.(?:json|ya?ml|toml|csv))?$"
)
_KEY_SUFFIXES = frozenset(
    {".pem", ".key", ".ppk", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".kdbx", ".gpg", ".env"}
)
# The Finder shows each of these folders as one file.
_BUNDLES = frozenset(
    {".photoslibrary", ".musiclibrary", ".tvlibrary", ".imovielibrary", ".fcpbundle", ".logicx"}
    | {".sparsebundle", ".xcodeproj", ".xcworkspace", ".framework", ".pages", ".numbers", ".key"}
    | {".rtfd"}
)
_UNWANTED_MAIL = re.compile(r"\.(?:trash|junk|spam|deleted)", re.IGNORECASE)
_KEY_TEXT = re.compile(r"\s*(?:-----BEGIN [A-Z ]*PRIVATE KEY|PuTTY-User-Key-File)")


def is_key_name(lowered: str, suffix: str) -> bool:
    return suffix in _KEY_SUFFIXES or _KEY_NAME.match(lowered) is not None


def is_keynote(path: str) -> bool:
    """Keynote's decks have the suffix of a key file, but they are zips."""
    try:
        with open(path if path.lower().endswith(".key") else os.devnull, "rb") as file:
            return file.read(4) == b"PK\3\4"
    except OSError:
        return False


def is_bundle(folder: str) -> bool:
    """People also name a folder of notes for a service, such as "cash.app"."""
    suffix = os.path.splitext(folder)[1].lower()
    return suffix in _BUNDLES or (suffix == ".app" and _exists(os.path.join(folder, "Contents")))


def is_key_text(text: str) -> bool:
    """A file that is a private key and little else. A note that holds one is masked instead."""
    return _KEY_TEXT.match(text) is not None and len(text.rpartition("-----")[2].split()) < 3


def member_path(archive: str, member: str) -> str:
    """An archive counts as a folder. With no member, this is the file's own path."""
    return os.path.join(archive, member.replace("/", os.sep)) if member else archive


def _exists(path: str) -> bool:
    return os.access(path, os.F_OK)


def is_generated(folder: str, exists: Callable[[str], bool] = _exists) -> bool:
    """Whether a program made the folder: dependencies, a cache, the parts of a saved page."""
    parent, name = os.path.split(folder)
    if name.lower() in _GENERATED or name.endswith((".egg-info", ".dist-info")):
        return True
    signs = [f"{folder}{os.sep}{marker}" for marker in _MARKERS]
    signs += [os.path.join(parent, file) for file in _BESIDE.get(name.lower(), ())]
    if name.endswith("_files"):
        signs += [folder.removesuffix("_files") + suffix for suffix in (".html", ".htm")]
    return any(map(exists, signs))


def is_mail_folder(hidden: str) -> bool:
    """Maildir keeps each of its folders, such as .Sent, as a hidden one beside `cur`."""
    parent, name = os.path.split(hidden)
    signs = (os.path.join(hidden, "cur"), os.path.join(parent, "cur"))
    return not _UNWANTED_MAIL.search(name) and all(map(os.path.isdir, signs))


def own_data(settings: Settings, registry: Registry) -> list[str]:
    """The folders that the kit and Cortive write to."""
    folders = [settings.data_dir, settings.cache_dir, settings.cortive_library.parent]
    folders += registry.store_folders()
    return [os.path.realpath(folder) for folder in (*folders, settings["screenshots"]) if folder]


class Ignoring:
    """The ignorers' rules for one walk. One that fails is named, and is asked no more."""

    def __init__(self, ignorers: Iterable[Ignorer], top: str, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._rules: dict[str, Callable[[str, bool], str]] = {}
        for ignorer in ignorers:
            try:
                self._rules[ignorer.name] = ignorer.rules(top, warn)
            except Exception as error:
                self._drop(ignorer.name, error)

    def reason(self, path: str, is_folder: bool) -> str:
        for name, rule in self._rules.items():
            try:
                if reason := rule(path, is_folder):
                    return str(reason)
            except Exception as error:
                self._drop(name, error)
        return ""

    def _drop(self, name: str, error: Exception) -> None:
        self._rules = {other: rule for other, rule in self._rules.items() if other != name}
        self._warn(
            f"The ignorer {name} failed with {type(error).__name__}, and left nothing more out."
        )


class Patterns:
    """A root's `--exclude` and `--include`. One that matches a folder holds for all inside it."""

    def __init__(self, root: Root) -> None:
        self._top = root.path
        self.excluded = matcher(root.path, root.exclude)
        self._included = matcher(root.path, root.include)
        # Only a pattern that spells out the dot reaches hidden files, as in a shell.
        dotted = [each for each in root.include if each.rpartition("/")[2].startswith(".")]
        self.included_hidden = matcher(root.path, dotted)

    def excludes(self, path: str) -> bool:
        return self._at_or_above(self.excluded, path)

    def includes(self, path: str) -> bool:
        return self._at_or_above(self._included, path)

    def _at_or_above(self, matches: Callable[[str], object] | None, path: str) -> bool:
        while matches and len(path) > len(self._top):
            if matches(path):
                return True
            path = os.path.dirname(path)
        return False


def matcher(root: str, patterns: Iterable[str]) -> Callable[[str], object] | None:
    """A test for paths inside `root`. A pattern matches the end of a path, in any letter case."""
    expressions = []
    for pattern in patterns:
        pattern = composed(os.path.expanduser(pattern)).replace(os.sep, "/").rstrip("/")
        for prefix in (composed(root).replace(os.sep, "/"), "."):
            if pattern.startswith(f"{prefix}/"):
                pattern = pattern.removeprefix(prefix)
        pattern = pattern.removeprefix("**/").removesuffix("/**")
        start = "" if pattern.startswith("/") else "(?:.*/)"
        # A name such as "[old] drafts" is meant as it stands; "a/**/b" matches "a/b" too.
        forms = [re.escape(pattern) + r"\Z", fnmatch.translate(pattern.replace("/**/", "/"))]
        if "/" not in pattern:
            start += r"(?=[^/]*\Z)"
        expressions += [f"{start}(?:{form})" for form in (*forms, fnmatch.translate(pattern))]
    if not expressions:
        return None
    match = re.compile("|".join(expressions), re.IGNORECASE | re.DOTALL).match
    inside = len(root.rstrip(os.sep))
    return lambda path: match(composed(path[inside:]).replace(os.sep, "/"))
