"""Every case that the rules were tuned on, each with several made-up values."""

import pytest

from cortive_kit.text import HIDDEN
from support.redaction import LOOKALIKES, SECRETS, cases, spans, values

SEEDS = range(5)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", SEEDS)
def test_each_span_is_exactly_the_secret(seed):
    wrong = {c.text: values(c.text) for c in cases(SECRETS, seed) if spans(c.text) != c.secrets}
    assert wrong == {}


@pytest.mark.thorough
@pytest.mark.parametrize("seed", SEEDS)
def test_look_alikes_are_left_alone(seed):
    assert {c.text: values(c.text) for c in cases(LOOKALIKES, seed) if spans(c.text)} == {}


@pytest.mark.thorough
def test_a_case_reads_the_same_as_a_part_of_a_capture():
    before, after = "Notes – naïve İzmir 🙂\n\f\n", "\n\f\ntravel\n\f\n"
    for case in cases(SECRETS + LOOKALIKES):
        expected = [case.text[start:end] for start, end in case.secrets]
        assert values(before + case.text + after) == expected, case.text


@pytest.mark.thorough
def test_redacted_text_stays_as_it_is(open_kit):
    kit = open_kit()
    for case in cases(SECRETS):
        once = kit.redact(case.text)
        assert HIDDEN in once, case.text
        assert kit.redact(once) == once
