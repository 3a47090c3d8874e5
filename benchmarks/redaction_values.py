"""Made-up values of every sort that people keep, for the slots of the model-labelled cases."""

import base64
import string
import uuid

_SMALL, _CAPITAL, _DIGITS = string.ascii_lowercase, string.ascii_uppercase, string.digits
_CODE = _CAPITAL + _DIGITS
_ANY = _SMALL + _CAPITAL + _DIGITS
_NOUNS = """
    acorn almond apricot attic bamboo banjo beaver blossom bonfire button camel carrot castle cherry
    clover comet coral cricket dragon eagle fiddle forest fossil giraffe glacier goose hammer honey
    island jungle kitten ladder lizard lobster magnet melon mitten monkey noodle ocean orange panda
    parrot pencil pirate planet purple puzzle rocket silver sparrow summer thunder tomato tunnel
    turtle violet waffle window winter wizard
""".split()
_NAMES = (
    "Alfie Biscuit Chelsea Coco Emma Felix Hugo Jessie Lola Marley Nala Pedro Ruby Simba".split()
)
_TENS = ["twelve", "seventeen", "twenty six", "thirty-one", "forty two", "sixty", "eighty nine"]
_SURNAMES = "Abernathy Dubois Fitzgerald Ivanova Moreno O'Neill Patel Schneider Tanaka".split()


def _some(chance, alphabet, low, high=None):
    return "".join(chance.choices(alphabet, k=chance.randint(low, high or low)))


def _random(chance, low, high=None, symbols=""):
    """Random text with each sort of character in it, as sites demand."""
    sorts = list(filter(None, (_SMALL, _CAPITAL, _DIGITS, symbols)))
    while True:
        value = _some(chance, _ANY + symbols, low, high)
        if all(set(value) & set(sort) for sort in sorts):
            return value


def _groups(chance, alphabet, size, count, joint="-"):
    return joint.join(_some(chance, alphabet, size) for _ in range(count))


def _number(chance, length):
    return chance.choice("3456789") + _some(chance, _DIGITS, length - 1)


def _decorated(chance):
    word = chance.choice([*_NAMES, *map(str.title, _NOUNS)])
    other, mark = chance.choice(_NOUNS).title(), chance.choice("!!!!##$*@&-_")
    number = chance.choice([chance.randrange(1950, 2026), chance.randrange(1, 100)])
    leet = word[0] + word[1:].translate(str.maketrans("aeios", chance.choice(["@310s", "43!0$"])))
    forms = (f"{word}{number}{mark}", f"{word}{mark}{number}", f"{leet}{number}{mark}")
    return chance.choice([*forms, f"{word}{other}{number}{mark}", f"{word}{mark}{other}{number}"])


def _numbered(chance):
    first, second = chance.sample(_NOUNS, 2)
    number = chance.randrange(2, chance.choice([100, 10_000]))
    words = (first, first + second, first.title(), *[first.title() + second.title()] * 2)
    return f"{chance.choice(words)}{number}"


def _joined(chance):
    words = chance.sample(_NOUNS, chance.randint(3, 5))
    if chance.random() < 0.5:
        return "-".join(words)
    return "-".join(map(str.title, words[:3])) + chance.choice(["", "-"]) + chance.choice(_DIGITS)


def _syllables(chance):
    """As Safari makes them: three groups of two syllables, with one capital and one digit."""
    letters = [
        chance.choice("aeiouy" if at % 3 == 1 else "bcdfghjkmnpqrstvwxz") for at in range(18)
    ]
    capital, digit = chance.choice([1, 3, 6, 8, 12, 15]), chance.choice([5, 11, 17])
    letters[capital], letters[digit] = letters[capital].upper(), chance.choice(_DIGITS)
    return "-".join("".join(letters[at : at + 6]) for at in (0, 6, 12))


def _codes(chance):
    form = chance.choice(
        [
            (_DIGITS, 4, 2, " "), (_DIGITS, 8, 1), ("0123456789abcdef", 5, 2),
            (_SMALL + _DIGITS, 8, 1), (_CAPITAL + _DIGITS, 4, 2), (_SMALL + _DIGITS, 4, 3),
        ]
    )  # fmt: skip
    return "\n".join(_groups(chance, *form) for _ in range(chance.randint(4, 8)))


def _iban(chance):
    body = _number(chance, 18)
    whole = f"DE{98 - int(body + '131400') % 97:02}{body}"
    return " ".join(whole[at : at + 4] for at in range(0, 22, 4))


def _spoken(words):
    names = words.split()
    return lambda chance: chance.choice([" ", " ", ", ", "-"]).join(
        chance.choices(names, k=chance.choice([4, 4, 4, 5, 6]))
    )


def _either(*names):
    return lambda chance: VALUES[chance.choice(names)](chance)


VALUES = {
    "generated": lambda chance: _random(chance, 12, 24, "!@#$%^&*-_+?"),
    "punctuated": lambda chance: _random(chance, 13, 24, string.punctuation),
    "dashed": lambda chance: "-".join(_random(chance, 4, 7) for _ in "ab"),
    "random": lambda chance: _random(chance, 12, 22),
    "initial": lambda chance: _random(chance, 8, 10),
    "syllables": _syllables,
    "decorated": _decorated,
    "numbered": _numbered,
    "small": lambda chance: f"{chance.choice(_NOUNS)}{chance.randrange(10, 10_000)}",
    "joined": _joined,
    "password": _either(
        *["decorated", "numbered"] * 2, "generated", "random", "initial", "syllables", "joined"
    ),
    "strong": _either("generated", "random", "syllables", "decorated"),
    "glued": lambda chance: "".join(chance.sample(_NOUNS, 2)),
    "phrase": lambda chance: " ".join(chance.sample(_NOUNS, chance.randint(4, 5))),
    "seed": lambda chance: " ".join(chance.sample(_NOUNS, chance.choice([12, 24]))),
    "unknown": lambda chance: _syllables(chance)[:5].title(),
    "noun": lambda chance: chance.choice(_NOUNS),
    "name": lambda chance: chance.choice(_NAMES + _SURNAMES),
    "pin": lambda chance: _number(chance, chance.choice([4, 4, 4, 5, 6, 6])),
    "three": lambda chance: _number(chance, 3),
    "apart": lambda chance: chance.choice(" -").join(_number(chance, chance.choice([4, 6]))),
    "spoken": _spoken("oh zero one two three four five six seven eight nine"),
    "tens": lambda chance: chance.choice([" ", ", "]).join(chance.choices(_TENS, k=2)),
    "gesprochen": _spoken("null eins zwei drei vier fünf sechs sieben acht neun"),
    "dit": _spoken("zéro un deux trois quatre cinq six sept huit neuf"),
    "dicho": _spoken("cero uno dos tres cuatro cinco seis siete ocho nueve"),
    "digits": lambda chance: _number(chance, chance.choice([6, 8, 8, 9])),
    "dial": lambda chance: "-".join(str(chance.randrange(10, 90)) for _ in range(3)),
    "keypad": lambda chance: chance.choice(["{}A{}", "{}B{}", "C{}{}X", "{}{}#"]).format(
        _number(chance, 2), _number(chance, 2)
    ),
    "sticker": lambda chance: chance.choice(_CAPITAL) + _some(chance, _CODE, 8, 12) + "7",
    "grouped": lambda chance: _groups(
        chance, *chance.choice([(_CODE, 4, 6), (_CODE, 5, 5), (_DIGITS, 6, 8), (_CODE, 4, 7)])
    ),
    "spaced": lambda chance: _groups(chance, _DIGITS, 4, 5, " "),
    "codes": _codes,
    "base32": lambda chance: _some(chance, _CAPITAL + "234567", chance.choice([16, 32, 32])),
    "fours": lambda chance: _groups(
        chance, *chance.choice([(_SMALL, 4, 4), (_SMALL + "234567", 4, 8)]), " "
    ),
    "token": lambda chance: _random(chance, 28, 42),
    "base64": lambda chance: base64.b64encode(chance.randbytes(32)).decode(),
    "hex": lambda chance: _some(chance, "0123456789abcdef", chance.choice([32, 40, 64])),
    "key": _either("token", "token", "hex", "base64"),
    "iban": _iban,
    "uuid": lambda chance: str(uuid.UUID(int=chance.getrandbits(128), version=4)),
    "booking": lambda chance: _groups(chance, _CAPITAL, 3, 2, _number(chance, 1))[1:],
    "parcel": lambda chance: chance.choice(["1Z9X", "JD00", "RR"]) + _number(chance, 12),
    "video": lambda chance: _random(chance, 11),
    "document": lambda chance: "1" + _random(chance, 43),
    "handle": lambda chance: chance.choice(["_", "", "."]).join(
        [chance.choice(_NAMES).lower(), _number(chance, 2)]
    ),
    "offer": lambda chance: chance.choice(_NOUNS).upper() + chance.choice(["10", "25", "50"]),
    "reference": _either("booking", "parcel", "digits", "pin", "sticker", "initial", "random"),
}  # fmt: skip
