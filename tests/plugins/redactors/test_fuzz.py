"""Seeded fuzzing. Slow inputs are sought by benchmarks/redaction.py, which may use a clock."""

import random
import subprocess
import sys

import pytest

from cortive_kit.text import HIDDEN
from support.redaction import EVERYDAY_SECRETS, FINDERS, LOOKALIKES, NAMES, SECRETS, cases
from support.tables import EXPORTS, TEXT_FORMS, table

PIECES = [*" \n\t\f\"'`*_-=:;,|<>()[]{}\\/@#$%&?.!0aAİß密は²①٣\ud800", "", "\\n", HIDDEN]


def mutate(chance, texts):
    text = chance.choice(texts)
    for _ in range(chance.randrange(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = chance.choice(
            [
                text[:at],
                text[:at] + chance.choice(PIECES) + text[at + chance.randrange(3) :],
                text[:at] + chance.choice(texts)[chance.randrange(8) :],
                text[:at] + text[at : at + 6] * 40 + text[at:],
            ]
        )
    return text


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_damaged_text_gives_spans_within_it(seed):
    chance = random.Random(seed)
    texts = [case.text for case in cases(SECRETS + LOOKALIKES + EVERYDAY_SECRETS * 2)]
    texts += [form(table(chance)[0])[:600] for form in TEXT_FORMS.values() for _ in range(40)]
    texts += [export("Kettle42x") for export in EXPORTS.values()] * 10
    found = 0
    for _ in range(2000):
        text = mutate(chance, texts)
        for find in FINDERS.values():
            for start, end, *_ in find(text):
                assert 0 <= start < end <= len(text), ascii(text)
                found += 1
    assert found > 500


@pytest.mark.slow
def test_importing_the_redactors_loads_no_tables():
    imports = "".join(f"import cortive_plugins.redactors.{name};" for name in (*NAMES, "custom"))
    code = f"{imports}import sys;print(*(m for m in sys.modules if 'redactors._' in m))"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert {name.rpartition(".")[2] for name in output.split()} == {"_patterns", "_scan"}
