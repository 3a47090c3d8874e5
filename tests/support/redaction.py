"""What the redactors' tests share: all the finders at once, and the benchmark's labelled sets."""

import importlib
import sys
from pathlib import Path
from unittest import mock

NAMES = (
    "vendor_keys", "jwt", "private_keys", "webhooks", "labels", "tables", "urls", "commands",
    "phrases", "cards", "ssn", "identity", "context",
)  # fmt: skip
FINDERS = {
    name: importlib.import_module(f"cortive_plugins.redactors.{name}").find for name in NAMES
}


def _benchmark(name):
    with mock.patch.object(sys, "path", [str(Path(__file__).parents[2] / "benchmarks"), *sys.path]):
        return vars(importlib.import_module(f"redaction_{name}"))


def _more(name):
    """Cases that pin the rules' finer points, in the benchmark's notation."""
    return (Path(__file__).parents[1] / "plugins/redactors" / f"more_{name}.txt").read_text("utf-8")


cases = _benchmark("cases")["cases"]
SECRETS = _benchmark("cases")["labelled"]("secrets") + _more("secrets")
EVERYDAY_SECRETS, EVERYDAY_LOOKALIKES = _benchmark("cases")["everyday"]()
LOOKALIKES = _benchmark("cases")["labelled"]("lookalikes") + _more("lookalikes")


def spans(text, names=NAMES):
    """The spans that no other span contains, in order."""
    found = {span[:2] for name in names for span in FINDERS[name](text)}
    return sorted(
        (a, b) for a, b in found if not any(c <= a and b <= d for c, d in found - {(a, b)})
    )


def values(text, names=NAMES):
    return [text[start:end] for start, end in spans(text, names)]
