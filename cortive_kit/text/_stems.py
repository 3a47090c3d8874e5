"""English stems, after Martin Porter's second algorithm, with the common irregular forms."""

from __future__ import annotations

from functools import cache, lru_cache

_VOWELS = frozenset("aeiouy")
_IRREGULAR = tuple(
    tuple(family.split("/"))
    for family in """
    become/became begin/began/begun blow/blew/blown break/broke/broken bring/brought build/built
    buy/bought catch/caught child/children choose/chose/chosen come/came die/died/dying
    draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed
    feel/felt fight/fought fly/flew/flown foot/feet forget/forgot/forgotten freeze/froze/frozen
    give/gave/given go/goes/went/gone grow/grew/grown half/halves hear/heard hide/hid/hidden
    hold/held keep/kept knife/knives know/knew/known lead/led leaf/leaves learn/learnt lend/lent
    lose/lost make/made man/men mean/meant meet/met mouse/mice pay/paid person/people
    ride/rode/ridden run/ran say/said see/saw/seen seek/sought sell/sold send/sent shelf/shelves
    shoot/shot sing/sang/sung sit/sat sky/skies sleep/slept speak/spoke/spoken spend/spent
    stand/stood steal/stole/stolen swim/swam/swum take/took/taken teach/taught tell/told
    think/thought throw/threw/thrown tooth/teeth understand/understood wake/woke/woken
    wear/wore/worn wife/wives win/won woman/women write/wrote/written bus/buses gas/gases
    index/indices matrix/matrices analysis/analyses crisis/crises criterion/criteria
    """.split()
)
# "leaves" is more often the verb, so it is a form of "leaf" without taking that stem.
_BASES = {form: family[0] for family in _IRREGULAR for form in family[1:] if form != "leaves"}
_UNCHANGED = frozenset(["news", "sky", "bias", "atlas", "series", "species", "evening", "early"])
_SECOND_STEP = (
    ("ization", "ize"), ("isation", "ize"), ("ational", "ate"), ("fulness", "ful"),
    ("ousness", "ous"), ("iveness", "ive"), ("tional", "tion"), ("biliti", "ble"),
    ("lessli", "less"), ("entli", "ent"), ("ation", "ate"), ("alism", "al"), ("aliti", "al"),
    ("ousli", "ous"), ("iviti", "ive"), ("fulli", "ful"), ("enci", "ence"), ("anci", "ance"),
    ("abli", "able"), ("izer", "ize"), ("ator", "ate"), ("alli", "al"), ("logi", "log"),
    ("bli", "ble"),
)  # fmt: skip
_THIRD_STEP = (
    ("ational", "ate"), ("tional", "tion"), ("alize", "al"), ("icate", "ic"), ("iciti", "ic"),
    ("ical", "ic"), ("ness", ""), ("ful", ""),
)  # fmt: skip
_FOURTH_STEP = (
    "ement", "ative", "ance", "ence", "able", "ible", "ment", "ant", "ent", "ism", "ate", "iti",
    "ous", "ive", "ize", "ise", "ion", "al", "er", "ic",
)  # fmt: skip


def irregular_forms(word: str) -> tuple[str, ...]:
    """The forms of an English word that no ending gives, with their base: buy, bought."""
    return _families().get(stem(word), ())


@cache
def _families() -> dict[str, tuple[str, ...]]:
    return {stem(family[0]): family for family in _IRREGULAR}


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What the forms of a folded English word have in common. Other words come back as they are."""
    word = _BASES.get(word, word)
    if len(word) < 3 or word in _UNCHANGED or not (word.isascii() and word.isalpha()):
        return word
    special = next(
        (len(p) for p in ("gener", "commun", "univers", "organ") if word.startswith(p)), 0
    )
    first = special or _after_syllable(word, 0)
    second = _after_syllable(word, first)
    word = _without_tense(_singular(word), first)
    if len(word) > 2 and word[-1] == "y" and word[-2] not in _VOWELS:
        word = word[:-1] + "i"
    word = _swap_ending(word, _SECOND_STEP, first)
    if word.endswith("li") and len(word) - 2 >= first and word[-3] in "cdeghkmnrt":
        word = word[:-2]
    word = _swap_ending(word, _THIRD_STEP, first)
    ending = next((ending for ending in _FOURTH_STEP if word.endswith(ending)), "")
    if ending and len(word) - len(ending) >= second and (ending != "ion" or word[-4] in "st"):
        word = word[: -len(ending)]
    last = len(word) - 1
    if word[-1] == "e" and (last >= second or (last >= first and not _ends_short(word[:-1]))):
        return word[:-1]
    return word[:-1] if word.endswith("ll") and last >= second else word


def _after_syllable(word: str, start: int) -> int:
    for at in range(start + 1, len(word)):
        is_consonant = word[at] not in _VOWELS or (word[at] == "y" and word[at - 1] in _VOWELS)
        if is_consonant and word[at - 1] in _VOWELS:
            return at + 1
    return len(word)


def _ends_short(word: str) -> bool:
    if len(word) < 2 or word[-1] in _VOWELS or word[-2] not in _VOWELS:
        return False
    return len(word) == 2 or (word[-3] not in _VOWELS and word[-1] not in "wx")


def _singular(word: str) -> str:
    if word.endswith("sses"):
        return word[:-2]
    if word.endswith(("ied", "ies")):
        return word[:-2] if len(word) > 4 else word[:-1]
    if word[-1] == "s" and word[-2] not in "us" and not _VOWELS.isdisjoint(word[:-2]):
        return word[:-1]
    return word


def _without_tense(word: str, first: int) -> str:
    if word.endswith("eed"):
        return word[:-1] if len(word) - 3 >= first else word
    ending = next((e for e in ("ingly", "edly", "ing", "ed") if word.endswith(e)), "")
    base = word[: -len(ending)]
    if not ending or _VOWELS.isdisjoint(base):
        return word
    if len(base) > 3 and base[-1] == base[-2] and base[-1] in "bdfgmnprt":
        return base[:-1]
    if base.endswith(("at", "bl", "iz", "lis", "nis", "ris")) or (
        first >= len(base) and _ends_short(base)
    ):
        return base + "e"
    return base


def _swap_ending(word: str, swaps: tuple[tuple[str, str], ...], first: int) -> str:
    for ending, replacement in swaps:
        if word.endswith(ending):
            fits = len(word) - len(ending) >= first
            return word[: -len(ending)] + replacement if fits else word
    return word
