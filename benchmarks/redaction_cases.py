"""Turns the model-labelled sets into texts. Keys are made at run time, so none is committed.

A set has one case a line, and ⏎ and ⇥ stand for a line break and a tab. ‹…› marks
a secret. «a36» is 36 random characters of an alphabet below. «V» is a made-up password, «W» a
plain word, «K» a key, «N» a PIN, «J» a web token, «S» a seed phrase and «C4:16» a card number with
that prefix and length; ‹V› is short for ‹«V»›. A word, as in «pin» or ‹pin›, names a sort of value
in redaction_values. ⟨a¦b⟩ is either a or b.
"""

import base64
import json
import random
import re
import string
from pathlib import Path
from typing import NamedTuple

from redaction_values import VALUES

_ALPHANUMERIC = string.ascii_letters + string.digits
_ALPHABETS = {
    "a": _ALPHANUMERIC,
    "b": _ALPHANUMERIC + "+/",
    "w": _ALPHANUMERIC + "_-",
    "u": string.ascii_uppercase + string.digits,
    "l": string.ascii_lowercase + string.digits,
    "h": "0123456789abcdef",
    "d": "123456789",
}
_WORDS = """
    marmalade walrus tulip kettle harbor pumpkin velvet otter lantern saffron maple biscuit
    penguin thimble cactus meadow
""".split()
_PASSWORDS = ("{A}{n}x", "{A}{n}{b}", "{a}-{b}-{n}", "{A}#{n}{B}", "{a}{n}", "{A}{B}{n}!", "{n}{A}")
_NAMED = re.compile(f"([«‹])({'|'.join(VALUES)})[»›]")
_CONTROLS = str.maketrans("⏎⇥", "\n\t")


class Case(NamedTuple):
    template: str
    text: str
    secrets: list[tuple[int, int]]


def cases(templates, seed=0):
    chance = random.Random(seed)
    return [build(line, chance) for line in templates.strip().split("\n") if line]


def labelled(name):
    """The `secrets` and `lookalikes` that the rules were tuned on, or their `known_misses`."""
    return (Path(__file__).with_name("redaction_labelled") / f"{name}.txt").read_text("utf-8")


def everyday():
    """The secrets and the look-alikes of all rounds, each of which has the two around =====."""
    rounds = sorted(Path(__file__).with_name("redaction_everyday").glob("*.txt"))
    halves = [file.read_text("utf-8").split("=====\n") for file in rounds]
    return "".join(half[0] for half in halves), "".join(half[1] for half in halves)


def build(template, chance):
    chosen = re.sub("⟨([^⟩]*)⟩", lambda slot: chance.choice(slot[1].split("¦")), template)
    marked = re.sub(r"‹([A-Z])›", r"‹«\1»›", chosen).translate(_CONTROLS)
    marked = re.sub("«([A-Za-z][0-9:]*)»", lambda slot: _fill(slot[1], chance), marked)
    marked = _NAMED.sub(lambda slot: _named(slot, chance), marked)
    text, secrets = "", []
    for index, piece in enumerate(re.split("[‹›]", marked)):
        if index % 2:
            secrets.append((len(text), len(text) + len(piece)))
        text += piece
    return Case(template, text, secrets)


def _named(slot, chance):
    value = VALUES[slot[2]](chance)
    # Each line of a list of codes is a secret of its own.
    return value if slot[1] == "«" else "\n".join(f"‹{line}›" for line in value.split("\n"))


def _fill(slot, chance):
    kind, size = slot[0], slot[1:]
    if kind in _ALPHABETS:
        return "".join(chance.choices(_ALPHABETS[kind], k=int(size)))
    if kind == "C":
        return _card(*size.split(":"), chance)
    if kind == "J":
        parts = [json.dumps(part).encode() for part in ({"alg": "HS256"}, {"sub": chance.random()})]
        encoded = [base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts]
        return ".".join([*encoded, _fill("w43", chance)])
    a, b = chance.sample(_WORDS, 2)
    password = chance.choice(_PASSWORDS)
    return {
        "V": password.format(a=a, b=b, A=a.title(), B=b.title(), n=chance.randrange(10, 99)),
        "W": a,
        "K": _fill(chance.choice(["a24", "a32", "a40"]), chance),
        "N": _fill("d4", chance),
        "S": " ".join(chance.sample(_WORDS, 12)),
    }[kind]


def _card(prefix, length, chance):
    body = prefix + _fill(f"d{int(length) - len(prefix) - 1}", chance)
    total = sum(sum(divmod(int(d) * (2 - i % 2), 10)) for i, d in enumerate(reversed(body)))
    return body + str(-total % 10)
