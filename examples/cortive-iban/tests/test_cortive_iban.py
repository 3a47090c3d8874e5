import cortive_iban
import pytest

from cortive_kit.testing import check_plugin, temporary_kit
from cortive_kit.text import HIDDEN

NUMBER = "NL91 ABNA 0417 1643 00"


def redact(text, **settings):
    with temporary_kit(cortive_iban, **settings) as kit:
        return kit.redact(text)


def test_keeps_the_contract():
    check_plugin(cortive_iban, samples=[f"Pay to {NUMBER} by Friday"])


@pytest.mark.parametrize("number", [NUMBER, "NL91ABNA0417164300", "BE68 5390 0754 7034"])
def test_hides_the_number_and_no_more(number):
    assert redact(f"Ref XY34 {number} EUR 20") == f"Ref XY34 {HIDDEN} EUR 20"


def test_leaves_a_number_with_wrong_check_digits():
    assert redact("Order NL92 ABNA 0417 1643 00") == "Order NL92 ABNA 0417 1643 00"


def test_leaves_a_kept_number():
    assert redact(NUMBER, redactors={"iban": {"keep": ["nl91abna0417164300"]}}) == NUMBER
