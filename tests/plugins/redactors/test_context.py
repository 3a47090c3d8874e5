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


@pytest.mark.parametrize(
    "template",
    [
        'box = Fernet(b"‹base64›")',
        'jwt.sign({ id: a.id, role: "admin" }, "‹our-dog-is-called-rex›", { expiresIn: "7d" })',
        "createDecipheriv('aes-256-gcm', Buffer.from('‹«h64»›', 'hex'), iv)",
        'new SecretKeySpec("‹K›".getBytes(UTF_8), "AES")',
        "hash_hmac('sha256', 'some-message', '‹V›')",
        'hmac.new(key, b"some-message", "sha256")',
        'Fernet(os.getenv("Fernet2Key"))',
        'jwt.verify(token, "your-secret-here")',
        "snmpget -v2c -c ‹V› 10.0.0.1 sysName.0",
        "snmpget -v2c -c public 10.0.0.1 sysName.0",
        "https://shop.example.com/password/reset/‹«h32»›",
        "https://shop.example.com/reset-password/what-to-do-if-it-fails",
        "Renew the API key: SEC-2041",
    ],
)
def test_a_key_is_known_by_its_place(template):
    (case,) = cases(template)
    assert spans(case.text, ("labels", "commands", "urls")) == case.secrets


@pytest.mark.parametrize(
    "template",
    [
        "The private key of the savings wallet⏎‹0x«h64»›",
        "Paid from the wallet, transaction 0x«h64»",
        "saved password for example.com ‹kq4vzt-wmb7xe-rjd2pa›",
        "One recovery code is left for the forum:⏎‹7c1e9-b40fa›",
        "Bo: what's the login code they texted?⏎Anna: ‹582 914›",
        "Cambié la contraseña del servidor de la tienda a ‹Ventana#Oeste4› ayer.",
        "La clave del wifi es ‹Sopa_de_ajo›, la red es la primera.",
        "Bo: what's the password for the tablet?⏎Anna: ‹armadillo›",
        "Bo: wie war das Passwort für Netflix?⏎Anna: ‹knusperkeks›",
        "Bo : c'est quoi le mot de passe du wifi ?⏎Anna : ‹mirabelle›",
        "Bo: ¿cuál es la contraseña del wifi?⏎Anna: ‹alcachofa›",
        "Tu cherches le cryptogramme de ma carte ? C'est ‹582›.",
        "Die Prüfziffer der Karte ist ‹582›.",
        "A little Amazon present, claim code ‹QK4V-ZT7WMB-XE2RJ›",
        "Before you go, arm with ‹5829› + AWAY",
        "Desarmar con ‹5829› al llegar.",
        "Type ‹walrus› when the file asks for the password.",
        "the password is ‹capital O Otter underscore fifty three›",
        "das Passwort ist ‹großes F Fuchs Bindestrich acht drei›",
        "A password needs one capital and an underscore.",
    ],
)
def test_a_secret_is_known_by_what_is_said_of_it(template):
    (case,) = cases(template)
    assert spans(case.text) == case.secrets
