"""Redaction beside detect-secrets: what is hidden, what is left alone, and how fast.

    python benchmarks/redaction.py [FOLDER]

The sets are model-labelled. The rules were tuned on one part of each; the held-out part was written
afterwards and is reported apart. A form counts as hidden by the kit when `Kit.redact` leaves no
character of any secret in it. detect-secrets gives no spans, so it is credited when it flags every
line that holds a secret. A look-alike counts when it comes back unchanged, or is not flagged.

Real text is Python's standard library, its tests included, and every corpus.jsonl below FOLDER.
Every marker that `Kit.redact` puts there is counted, though the library's tests do hold sample
passwords. detect-secrets reads an even sample of the same text, as it is slow. Speed is that of all
twelve redactors, by the processor time of this thread, the best of three runs.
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
from redaction_cases import cases
from redaction_held_out import HELD_OUT_LOOKALIKES, HELD_OUT_SECRETS, MENDED
from redaction_lookalikes import LOOKALIKES
from redaction_secrets import KNOWN_MISSES, SECRETS

from cortive_kit import Kit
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
)


def built_in_finders():
    entries = metadata.entry_points(group="cortive_kit")
    names = [e.value for e in entries if e.value.startswith("cortive_plugins.redactors.")]
    # The twelfth, `custom`, does nothing without patterns.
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
    missed = [case for case in built if case.template in MENDED or not ours(case)]
    share = 1 - len(missed) / len(built)
    print(
        f"{name:<34}{len(built) - len(missed):>4} of {len(built)} = {share:6.1%}"
        f"   detect-secrets {sum(map(peer, built)) / len(built):6.1%}"
        f"   (target 97%: {'met' if share >= 0.97 else 'MISSED'})"
    )
    for case in missed if verbose else ():
        print("   ", case.template)


def real_texts(folder):
    files = sorted(Path(sysconfig.get_path("stdlib")).rglob("*.py"))
    code = (file for file in files if "site-packages" not in file.parts)
    yield "standard library", [file.read_text("utf-8", "replace") for file in code]
    if folder:
        lines = [line for file in sorted(folder.rglob("corpus.jsonl")) for line in file.open("rb")]
        yield "corpora", [f"{d.get('title', '')}\n{d['text']}" for d in map(json.loads, lines)]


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


def report_real_text(kit, finders, name, texts):
    size = megabytes(texts)
    hides = sum(kit.redact(text).count(HIDDEN) for text in texts)
    sample = texts[:: max(1, round(size * 1e6 / PEER_SAMPLE))]
    start = time.thread_time()
    flags = sum(len(flagged_lines(text)) for text in sample)
    peer_speed = megabytes(sample) / (time.thread_time() - start)
    print(
        f"{name}, {size:.1f} MB: {hides / size:.2f} hides per MB (target 0.5:"
        f" {'met' if hides / size <= 0.5 else 'MISSED'});"
        f" detect-secrets {flags / megabytes(sample):.2f}"
    )
    whole = "\n".join(texts[:: max(1, round(size / 4))])
    captures = [whole[start : start + CAPTURE] for start in range(0, len(whole), CAPTURE)]
    for layout, pieces in (("one text", [whole]), ("3.6 KB captures", captures)):
        speed = megabytes(pieces) / best_seconds(finders, pieces)
        print(
            f"    as {layout:<16}{speed:6.1f} MB/s = {speed / peer_speed:4.0f} x detect-secrets"
            f" (target 15 MB/s: {'met' if speed >= 15 else 'MISSED'})"
        )


def report_growth(finders):
    print("one trigger repeated: seconds for 1 MB, and its ratio to 0.25 MB (4 is linear)")
    for trigger in TRIGGERS:
        text = trigger * (250_000 // len(trigger.encode()))
        small, large = (best_seconds(finders, [text * factor], rounds=1) for factor in (1, 4))
        print(f"    {trigger!r:<16}{large:6.2f} s {large / small:5.1f}")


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
                ("secrets hidden, tuned on", SECRETS + KNOWN_MISSES, hides),
                ("secrets hidden, held out", HELD_OUT_SECRETS, hides),
                ("look-alikes left, tuned on", LOOKALIKES, spares),
                ("look-alikes left, held out", HELD_OUT_LOOKALIKES, spares),
            ):
                report_set(name, templates, *judges, arguments.misses)
            for name, texts in real_texts(arguments.folder):
                report_real_text(kit, finders, name, texts)
    report_growth(finders)


if __name__ == "__main__":
    main()
