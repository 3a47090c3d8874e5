"""A word in a sentence is not a value, and a code in a sentence is one."""

import pytest

from cortive_kit.text import HIDDEN
from support.redaction import FINDERS, values

PAGE = "The ferry leaves at noon, and we will all be there to see it off.\n" * 40


@pytest.mark.parametrize("page", ["", PAGE], ids=["note", "page"])
@pytest.mark.parametrize(
    "text",
    [
        "Use a password generator for every site.",
        "Keep the password somewhere memorable",
        "Du kannst ein Passwort festlegen.",
        "Wenn du das Passwort verlierst, ist alles weg.",
        "Sie sollten Ihr Passwort niemals herausgeben",
        "Richte die Zwei-Faktor-Anmeldung ein, nachdem du das Passwort gewählt hast.",
        "Ohne die Option WakeOnLanPassword= festgelegt, wird nichts gesendet.",
        "Choisissez le mot de passe superutilisateur",
        "Pedirá la contraseña de forma interactiva.",
        "Sheet1\nItem,Amount\nRent,1250",
        "Login notes\nThe discriminant is b^2-4ac",
        "From: anna84@example.com\n230 S Dearborn, Chicago IL, 60604",
        "my phone number is 555 0101",
        "Mobile phone: +44 7700 900123",
        "Alarm company: +44 (0)1632 960123",
        "Handy: 030/901820",
        "Phone: (01632) 960123",
        "Bank, lost card line: +91 98765 43210",
        "Is it a security question? Is there a tool for that? Finding the root\ncause may help.",
        "ls | list the files\npwd | show the name of the folder\nwhoami | show the user name",
        "if ! getent passwd | grep -q anna; then",
        "password\t[success=1 default=ignore]\tpam_unix.so",
        "Das häufigste Passwort lautet »Passwort«.",
        "ask-password-agent(1) – Wartende Anfragen auflisten oder verarbeiten",
        "Configura la contraseña del usuario root y añade un usuario normal.\n\nclock-setup",
        "Se genera con wpa_passphrase SSID frase de paso.",
        "Ein Teil über den Umgang mit den Sicherheitsfragen ergänzt\n3-6 | Mai 2006 |",
        "Note 11100\nThe login page shows a code when the door is open.",
        "After recovery there are no long-term contracts.",
        "Se souvenir du mot de passe : cocher pour le garder.",
        "Recordar contraseña: marque esta opción para guardarla.",
        "gpasswd - administer /etc/group",
        "open(name, [user, [password]]): svc",
        "rng = default_rng(4111111111111111)",
        "phone 915166",
        "door 214",
        "Der Router ist eine Fritz!Box 7590.",
        "AuthenticationMD5Password (B)\nByte1('R')\n\nIdentifies the message.",
        "Passphrase: Das Wort oder die Phrase, welches private Schlüssel schützt.",
        "htpasswd: Crea y actualiza los ficheros de autenticación",
        "A bind password may also be provided using the rootpw directive.",
        "$ htpasswd -nbs myName myPassword\nmyName:{SHA}" + "Ab1" * 9 + "=",
        "Copy Username | Ctrl + B\nCopy Password | Ctrl + C",
        "Reset | Question | Security question selection\n | Backup email | \n | Department | ",
        "The format of pool_passwd is username:encrypted_passwd.",
        'Password: <input type="password">',
        "The lock server is at 127.0.0.1:58846",
    ],
)
def test_nothing_is_hidden(text, page):
    assert values(f"{page}{text}\n{page}") == []


@pytest.mark.parametrize("page", ["", PAGE], ids=["note", "page"])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("safe in the wardrobe: {}", "340202"),
        ("Flat,Keysafe\nRose Court,{}", "4821"),
        ("pw changed, its {} now", "cedar5986"),
        ("um so the code for the back door is {} and the key is inside", "four eight oh two"),
        ("der Code für die Haustür ist {}", "vier acht null zwei"),
        ("the gate code is {} and then push", "forty two seventeen"),
        ("le code du portail c'est {}", "quarante-deux dix-huit"),
        ("The password is {} if you need it.", "marmalade"),
        ("la contraseña del ordenador es {}", "walrus"),
        ("{} is the wifi password", "Kettle42x"),
        ("the password on the file is still {} I think", "saddleolive"),
    ],
)
def test_a_code_or_a_chosen_password_in_prose(text, value, page):
    assert values(f"{page}\n{text.format(value)}\n\n{page}") == [value]


@pytest.mark.parametrize(
    "text", ["The password is {} if you need it.", "Wifi password\n{}", "Mi contraseña es {}"]
)
def test_a_plain_password_amid_technical_writing(text):
    manual = "Run `make test` in /srv/app/ with --fast, and see [this](a.md).\n" * 12
    assert values(f"{manual}\n{text.format('walrus')}\n\n{manual}") == ["walrus"]


def test_a_chosen_password_that_a_chat_names_spreads(library, kit):
    library.add("pw changed, its cedar5986 now")
    assert kit.mask("typed cedar5986") == f"typed {HIDDEN}"


def test_no_guess_in_source_code_is_sure():
    source = "names = (\n" + "    r'getpassword|'\n    r'getpassword2|'\n" * 30 + ")\n"
    assert [each for each in FINDERS["context"](source) if each.reach == "library"] == []
