"""Redaction beside detect-secrets: what is hidden, what is left alone, and how fast.

    python benchmarks/redaction.py [FOLDER]

The sets are model-labelled, and the rules and weights were tuned on them: redaction_sets.py judges
a set written without sight of either. A form counts as hidden by the kit when `Kit.redact` leaves
no character of any secret in it. detect-secrets gives no spans, so it is credited when it flags
every line that holds a secret. A look-alike counts when it comes back unchanged, or unflagged.

Real text is Python's standard library, its tests included, and every corpus.jsonl below FOLDER.
Every marker that `Kit.redact` puts there is counted, though tests and tutorials do hold sample
passwords; --misses lists them, to be judged. detect-secrets reads an even sample of the same text,
as it is slow. Speed is that of all the redactors, by the processor time of this thread, the best of
three runs. Last, the corpora become a library, and `mask` reads the source of twenty packages.
"""

import argparse
import contextlib
import importlib
import json
import os
import sysconfig
import tempfile
import time
from importlib import metadata
from pathlib import Path

from detect_secrets.core.scan import scan_file
from detect_secrets.settings import default_settings
from redaction_cases import cases, everyday, labelled

from cortive_kit import Kit
from cortive_kit.testing import LibraryBuilder
from cortive_kit.text import HIDDEN

CAPTURE = 3600
PEER_SAMPLE = 1_000_000
TRIGGERS = (
    "password: ",
    "password is ",
    "密码",
    "pin ",
    "sk-",
    "eyJ",
    "://a:",
    "4111 ",
    "mysql -p ",
    'connect("a",',
    "door 4821 ",
    "safe one two ",
    "code a+1*",
    "a@b.com x7Kq92Lm\n",
    "user,password\n",
    "passport 1 ",
    "security question: ",
    '{"value":"password",',
)


def built_in_finders():
    entries = metadata.entry_points(group="cortive_kit")
    names = [e.value for e in entries if e.value.startswith("cortive_plugins.redactors.")]
    # `custom` does nothing without patterns.
    return [importlib.import_module(name).find for name in names if not name.endswith("custom")]


def flagged_lines(text):
    file = Path("note.txt")
    file.write_text(text, encoding="utf-8", errors="replace")
    return [secret.line_number for secret in scan_file(str(file))]


def is_hidden(kit, case):
    """Whether what is left is made only of the text around the secrets."""
    edges = [0, *(edge for span in case.secrets for edge in span), len(case.text)]
    around = [case.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
    pieces = kit.redact(case.text).split(HIDDEN)
    return all(any(piece in part for part in around) for piece in pieces)


def is_flagged(case):
    lines = {case.text.count("\n", 0, start) + 1 for start, _ in case.secrets}
    return lines <= set(flagged_lines(case.text))


def report_set(name, templates, ours, peer, verbose):
    built = cases(templates)
    missed = [case for case in built if not ours(case)]
    share = 1 - len(missed) / len(built)
    print(
        f"{name:<34}{len(built) - len(missed):>4} of {len(built)} = {share:6.1%}"
        f"   detect-secrets {sum(map(peer, built)) / len(built):6.1%}"
    )
    for case in missed if verbose else ():
        print("   ", case.template)


def real_texts(folder):
    files = sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py"))
    code = (file for file in files if "site-packages" not in file.parts)
    yield "standard library", [file.read_text("utf-8", "replace") for file in code]
    if folder:
        yield "corpora", corpora(folder)


def corpora(folder):
    lines = [line for file in sorted(folder.rglob("corpus.jsonl")) for line in file.open("rb")]
    return [f"{each.get('title', '')}\n{each['text']}" for each in map(json.loads, lines)]


def megabytes(texts):
    return sum(len(text.encode()) for text in texts) / 1e6


def best_seconds(finders, texts, rounds=3):
    times = []
    for turn in range(rounds):
        # A text that differs each turn gets nothing from the views kept of the last one.
        fresh = [text + "\n" * (turn + 1) for text in texts]
        start = time.thread_time()
        for text in fresh:
            for find in finders:
                list(find(text))
        times.append(time.thread_time() - start)
    return min(times)


def report_real_text(kit, finders, name, texts, verbose):
    size = megabytes(texts)
    shown = [kit.redact(text) for text in texts]
    hides = sum(text.count(HIDDEN) for text in shown)
    for line in (line for text in shown if verbose for line in text.split("\n")):
        if HIDDEN in line:
            print("   ", line.strip()[:160])
    sample = texts[:: max(1, round(size * 1e6 / PEER_SAMPLE))]
    start = time.thread_time()
    flags = sum(len(flagged_lines(text)) for text in sample)
    peer_speed = megabytes(sample) / (time.thread_time() - start)
    print(
        f"{name}, {size:.1f} MB: {hides / size:.2f} hides per MB;"
        f" detect-secrets {flags / megabytes(sample):.2f}"
    )
    whole = "\n".join(texts[:: max(1, round(size / 4))])
    captures = [whole[start : start + CAPTURE] for start in range(0, len(whole), CAPTURE)]
    for layout, pieces in (("one text", [whole]), ("3.6 KB captures", captures)):
        speed = megabytes(pieces) / best_seconds(finders, pieces)
        print(
            f"    as {layout:<16}{speed:6.1f} MB/s = {speed / peer_speed:4.0f} x detect-secrets"
            f" (target 10 MB/s: {'met' if speed >= 10 else 'MISSED'})"
        )


def report_spreading(texts, path):
    library = LibraryBuilder(path)
    with library.batch():
        for text in texts:
            library.add(text)
    sources = [
        list(package.rglob("*.py"))
        for package in sorted(Path(sysconfig.get_path("purelib")).iterdir())
    ]
    files = [file for package in sorted(sources, key=len)[-20:] for file in package]
    with Kit.open(library=path) as kit:
        kit.index()
        code = (file.read_text("utf-8", "replace") for file in files)
        changed = sum(kit.mask(text) != text for text in code)
    print(f"mask changes {changed} of {len(files):,} files of the twenty largest packages")


def report_growth(finders):
    print("one trigger repeated: seconds for 1 MB, and its ratio to 0.25 MB (4 is linear)")
    for trigger in TRIGGERS:
        text = trigger * (250_000 // len(trigger.encode()))
        small, large = (best_seconds(finders, [text * factor], rounds=1) for factor in (1, 4))
        print(f"    {trigger!r:<24}{large:6.2f} s {large / small:5.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=lambda name: Path(name).resolve())
    parser.add_argument("--misses", action="store_true", help="list the cases that went wrong")
    arguments = parser.parse_args()
    finders = built_in_finders()
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
        os.environ["CORTIVE_KIT_HOME"] = home
        with default_settings() as settings, Kit.open(library=Path(home, "none.db")) as kit:
            # This filter would send what it finds to each vendor.
            settings.disable_filters(
                "detect_secrets.filters.common.is_ignored_due_to_verification_policies"
            )
            hides = (lambda case: is_hidden(kit, case), is_flagged)
            spares = (
                lambda case: kit.redact(case.text) == case.text,
                lambda case: not flagged_lines(case.text),
            )
            for name, templates, judges in (
                ("labelled secrets hidden", labelled("secrets") + labelled("known_misses"), hides),
                ("their look-alikes kept", labelled("lookalikes"), spares),
                ("everyday secrets hidden", everyday()[0], hides),
                ("their look-alikes kept", everyday()[1], spares),
            ):
                report_set(name, templates, *judges, arguments.misses)
            for name, texts in real_texts(arguments.folder):
                report_real_text(kit, finders, name, texts, arguments.misses)
        if arguments.folder:
            report_spreading(corpora(arguments.folder), Path(home, "corpora.db"))
    report_growth(finders)


if __name__ == "__main__":
    main()
