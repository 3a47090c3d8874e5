import base64
import random
import re
import string
import unicodedata

import pytest

from cortive_plugins.redactors._vendors import FORMATS
from cortive_plugins.redactors._vocabulary import LABELS, Kind
from cortive_plugins.redactors._word_search import WordSearch
from support.redaction import FINDERS, cases, spans, values

VALUE = "Kettle42x"


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("vendor_keys", "‹ghp_«a36»›"),
        ("jwt", "‹J›"),
        ("private_keys", "‹«b64»⏎«b20»⏎-----END RSA PRIVATE KEY-----›"),
        ("webhooks", "https://hooks.slack.com/services/‹T«u8»/B«u8»/«a24»›"),
        ("labels", "password: ‹V›"),
        ("tables", "user,password⏎anna,‹V›"),
        ("urls", "https://example.com/?token=‹K›"),
        ("commands", "mysql -p‹V›"),
        ("phrases", "seed phrase: ‹S›"),
        ("cards", "‹«C4:16»›"),
        ("ssn", "SSN ‹219-09-«d4»›"),
        ("identity", "Passport no. ‹«d9»›"),
        ("context", "‹generated›"),
    ],
)
def test_each_redactor_works_without_the_others(name, template):
    (case,) = cases(template)
    assert spans(case.text, [name]) == case.secrets


@pytest.mark.parametrize("form", FORMATS, ids=lambda form: form.vendor)
def test_every_prefix_is_found_at_any_greater_length(form):
    chance = random.Random(0)
    alphabet = re.findall(f"[{form.alphabet}]", string.ascii_letters + string.digits)
    for prefix in form.prefixes.split():
        for length in (form.shortest, form.shortest + 70):
            key = prefix + "".join(chance.choices(alphabet, k=length))
            assert values(f"see {key}.", ["vendor_keys"]) == [key]


def test_every_word_for_password_works_in_any_case_and_normal_form():
    for word in LABELS[Kind.PASSWORD].replace("identified+by", "").split():
        label = word.replace("+", " ")
        spellings = {label, label.title(), unicodedata.normalize("NFD", label)}
        for spelling in spellings:
            assert values(f"{spelling}: {VALUE}") == [VALUE], spelling


@pytest.mark.parametrize(
    "text",
    [
        f"Wifi password\n\f\n{VALUE}",
        f"Wifi password:\n\f\n{VALUE}",
        f"user,password\n\f\nanna,{VALUE}",
        f"Passwords\n\f\nBank: {VALUE}",
        "Backup codes\n\f\n11223344 55667788 99001122",
        "SSN\n\f\n219099999",
    ],
)
def test_no_label_reaches_across_a_form_feed(text):
    assert values(text, [name for name in FINDERS if name != "context"]) == []
    assert values(text.replace("\n\f\n", "\n")) != []


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000"])
def test_odd_spaces_count_as_spaces(space):
    assert values(f"mot{space}de{space}passe{space}:{space}{VALUE}") == [VALUE]
    card = space.join(["4111", "1111", "1111", "1111"])
    assert values(f"card {card}") == [card]


def test_full_width_letters_and_digits_count_as_plain_ones():
    def wide(text):
        return "".join(chr(ord(letter) + 0xFEE0) for letter in text)

    assert values(wide(f"Password:{VALUE}")) == [wide(VALUE)]
    assert values(wide("4111111111111111")) == [wide("4111111111111111")]


@pytest.mark.parametrize("filler", range(4080, 4100))
def test_a_foreign_label_is_found_anywhere_in_a_long_plain_text(filler):
    prose = "\n" * filler
    assert values(f"{prose}contraseña: {VALUE}{prose}") == [VALUE]


@pytest.mark.parametrize("form", ["Password: {}", "the password is {}", "DB_PASSWORD={}"])
def test_generated_passwords_with_any_symbols_are_hidden(form):
    chance = random.Random(0)
    alphabet = string.ascii_letters + string.digits + "!@#$%^&*()[]{}<>-_=+;:,.?/|~"
    passwords = ["".join(chance.choices(alphabet, k=15)) + "q" for _ in range(300)]
    hidden = sum(values(form.format(password)) == [password] for password in passwords)
    assert hidden >= 0.95 * len(passwords)


def test_a_sentence_s_last_mark_gives_the_value_both_ways():
    text = f"The password is {VALUE}!"
    assert {text[a:b] for a, b, *_ in FINDERS["labels"](text)} == {VALUE, f"{VALUE}!"}


def test_a_key_file_in_base64_is_found_and_a_certificate_is_not():
    def encoded(kind):
        body = base64.b64encode(random.Random(0).randbytes(90)).decode()
        return base64.b64encode(f"-----BEGIN {kind}-----\n{body}".encode()).decode()

    assert values(f"data: {encoded('RSA PRIVATE KEY')}") == [encoded("RSA PRIVATE KEY")]
    assert values(f"data: {encoded('CERTIFICATE')}") == []


@pytest.mark.parametrize("line", ["pw=abc1 ", "password: password1\n", f"pin 4821, pw {VALUE}; "])
def test_every_copy_of_a_repeated_secret_is_found(line):
    assert len(set(FINDERS["labels"](line * 300))) == 300 * len(values(line)) > 0


def test_a_secret_is_found_after_a_flood_of_labels():
    assert values("password: " * 500 + VALUE) == [VALUE]


def test_a_long_table_is_read_to_its_end():
    rows = "".join(f"user{number},Tulip{number}x\n" for number in range(3000))
    assert len(set(FINDERS["tables"](f"name,password\n{rows}"))) == 3000


def test_the_word_search_agrees_with_a_plain_one():
    words = {word.replace("+", " ") for group in LABELS.values() for word in group.split()}
    text = " ".join(random.Random(0).choices(sorted(words), k=3000))
    expected = {(m.start(), w) for w in words for m in re.finditer(re.escape(w), text)}
    search = WordSearch(words)
    # The second search goes by what the first has remembered.
    assert sorted(search.find(text)) == sorted(search.find(text)) == sorted(expected)
