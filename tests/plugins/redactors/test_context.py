"""Secrets that no label names, and the kinds that are known by their place."""

import random
import string

import pytest

from cortive_kit.text import HIDDEN
from support.redaction import EVERYDAY_LOOKALIKES, EVERYDAY_SECRETS, FINDERS, cases, spans, values

V = "Gl4cier-Mq77"
PROSE = "The ferry leaves at noon, and we will all be there to see it off.\n" * 40


def is_hidden(case):
    found = spans(case.text)
    return all(any(a <= start and end <= b for a, b in found) for start, end in case.secrets)


def test_the_everyday_cases_with_values_that_the_weights_never_saw():
    secrets, lookalikes = cases(EVERYDAY_SECRETS, 7), cases(EVERYDAY_LOOKALIKES, 7)
    assert sum(map(is_hidden, secrets)) >= 0.97 * len(secrets)
    assert sum(not spans(case.text) for case in lookalikes) >= 0.985 * len(lookalikes)


@pytest.mark.parametrize(
    "text",
    [
        V,
        f"Netflix\nanna@example.com\n{V}",
        f"Bo: what's the password\nAnna: {V}",
        f"Password for the mortgage paperwork\nFrom: bo@example.com\nTo: anna@example.com\n\n{V}",
        f"Login details\nanna@example.com\n{V}",
        f"Username:\nPassword:\nanna\n{V}",
        f"bank.example,anna@example.com,{V}",
    ],
)
def test_a_password_without_a_label_beside_it(text):
    assert values(text)[-1:] == [V]


@pytest.mark.parametrize("symbols", ["", "!@#$%^&*", string.punctuation])
def test_a_generated_password_on_the_clipboard(symbols):
    chance, alphabet = random.Random(0), string.ascii_letters + string.digits + symbols
    made = ["".join(chance.choices(alphabet, k=chance.randint(13, 24))) for _ in range(300)]
    hidden = sum(sum(map(len, values(each))) >= len(each) - 2 for each in made)
    assert hidden >= 0.9 * len(made)


@pytest.mark.parametrize(
    ("note", "value"),
    [("The alarm will beep, so punch in 5829.", "5829"), (f"Gym\nanna@example.com\n{V}", V)],
)
def test_a_long_note_is_read_around_its_anchors(note, value):
    assert values(f"{PROSE}{note}\n{PROSE}") == [value]


def test_a_long_page_is_not_read_elsewhere():
    assert values(f"{PROSE}{V}\n{PROSE}") == []


def test_a_long_list_of_logins_is_read_to_its_end():
    logins = "".join(f"Shop\nanna@example.com\nTulip#{number}x\n\n" for number in range(10, 1010))
    assert len({each[:2] for each in FINDERS["context"](logins)}) == 1000


@pytest.mark.parametrize(
    "template",
    [
        "Mother's maiden name: ‹Abernathy›",
        "Security questions⏎First pet? ‹Biscuit›⏎Street you grew up on? ‹Maple Avenue›",
        "Security question: What was your first car?⏎Answer: ‹Fiesta›",
        "Can't scan it? Enter this in your authenticator: ‹fours›",
        "otpauth://totp/Shop:anna?secret=‹ABCDABCDEFGHEFGH›&issuer=Shop",
        "App password for mail: ‹qzxv plmk rtyv wkjd›",
        "Dropbox 2FA⏎‹«d4» «d4»›⏎‹«d4» «d4»›⏎‹«d4» «d4»›",
        "Passports⏎Anna ‹«d9»› exp 2031⏎Tom ‹«d9»› exp 2029",
        "NI number ‹JB 12 34 56 C›",
        "Sort code 20-45-77, account number ‹«d8»›",
        "IBAN: ‹iban› EUR",
        "Rent goes to ‹iban›",
        "Salary⏎‹iban›",
        "My account⏎Anna Smit⏎Use ‹iban›",
        "Pay to «iban»",
        "Rent⏎The agency is at «iban» now",
        "Passport application reference «d9»",
        "Her maiden name was Brontë.",
    ],
)
def test_other_kinds_of_secret(template):
    (case,) = cases(template)
    assert spans(case.text) == case.secrets


def test_a_second_pass_seldom_hides_more(kit):
    once = [kit.redact(case.text) for case in cases(EVERYDAY_SECRETS)]
    once = [text for text in once if HIDDEN in text]
    assert sum(kit.redact(text) != text for text in once) <= 0.01 * len(once)


def test_backup_codes_below_their_explanation_in_a_page():
    codes = "\n".join(["‹«h5»-«h5»›"] * 16)
    page = f"Recovery codes\n\nKeep these somewhere safe.\nEach works only once.\n\n{codes}\n"
    (case,) = cases(f"{PROSE}{page}{PROSE}".replace("\n", "⏎"))
    assert spans(case.text) == case.secrets


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("Picked 4821 g of bramble fruit", []),
        ("Kod do bramy 4821", ["4821"]),
        ("the wifi password is literally saddleolive", ["saddleolive"]),
        ("Site,User,Password\nshop,anna,2024-03-05\nbank,bo,2023-11-20", []),
        ("PIN for the card ****4821 is in the safe", []),
        ("password = `pass show mail`", []),
        ("Bank: security question, first pet?\nAnna: Biscuit", ["Biscuit"]),
    ],
)
def test_what_only_resembles_a_cue_or_a_value(text, hidden):
    assert values(text) == hidden
