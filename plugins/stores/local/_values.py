"""Tells a value ("my editor is Helix") from a description ("my editor is slow")."""

from __future__ import annotations

import re


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


#: Marks a value in small letters where a proper name is usual. It replaces only its own kind.
PLAIN = " (plain)"
#: Ends the topic of what a person may have two of.
ONE_OF_TWO = " (one of two)"

# Things that have one value at a time, which is a proper name.
_NAMED = _set(
    """employer company manager boss city town country hometown bank laptop computer car bike camera
    keyboard airline dentist doctor accountant landlord"""
)
# Many people have two of these. A second one replaces the first only if it is called a change.
_OFTEN_TWO = _set(
    """email phone mobile number bank account card iban laptop computer tablet car bike camera
    keyboard airline website domain handle username nickname doctor insurer insurance provider"""
)
# A value of one of these forms never replaces a value of another form.
_FORMS = {
    "email": re.compile(r"[\w.+-]+@[\w-]+\.\w"),
    "url": re.compile(r"https?://|\bwww\."),
    "ip": re.compile(r"\b(?:\d{1,3}\.){3}\d{1,3}\b"),
    "code": re.compile(r"^(?=\S*\d)[^\W_]{12,}$"),
    "phone": re.compile(r"^\+\d[\d ()-]{6}|^[(\d](?:[ ().-]{0,2}\d){8}"),
}
# These too, however the value is spelt.
_SETTINGS = _NAMED | _set(
    """name nickname username handle surname pronouns editor ide shell terminal browser os system
    distro distribution stack framework database theme font layout branch region currency locale
    team department role job title position occupation location provider host hostname domain
    registry formatter linter runner compiler phone licence license"""
)
# And these, whose values may be numbers, dates or addresses.
_FIGURES = _set(
    """timezone zone address email number birthday anniversary age size height weight budget salary
    rate rent port version deadline date day time hours id code postcode limit url website type"""
)
# People have several of these, or much to say of them, so a second statement is no correction.
_SEVERAL = _set(
    """sister brother sibling son daughter child kid cousin aunt uncle niece nephew parent friend
    grandmother grandfather grandma grandpa grandson granddaughter colleague coworker teammate
    neighbour neighbor roommate flatmate student client customer cat dog pet hobby interest goal
    allergy project task idea skill language question problem issue point concern note meeting
    appointment flight trip order answer other another wife husband partner mother father mum mom
    dad"""
)
_ONE_EACH = _set("wife husband partner mother father mum mom dad")
# "My son" may be another son each time.
_NAMESAKES = _set(
    """sister brother sibling son daughter child kid cousin aunt uncle niece nephew friend grandson
    granddaughter grandmother grandfather grandma grandpa colleague neighbour neighbor cat dog pet
    other"""
)
# Predicates that take any number of objects.
_OF_MANY = _set(
    """allergic allergen intolerant intolerance like dislike love hate enjoy avoid speak know own
    have play take attend children medication condition restriction preference rule interested
    visited member learning studying depend fluent"""
)
_CHOSEN = _set("favourite favorite preferred default main primary usual go-to native")
_TOOL_MANAGERS = (["package"], ["window"], ["file"], ["password"], ["version"])
_ROLES = _set("role job title position occupation")
_COLOURS = _set("black white grey gray silver red blue green yellow pink purple brown dark light")
_DESCRIBING = _COLOURS | _set(
    """a an the not no very too so quite really pretty rather still always never often sometimes
    also just only almost way much more less most kind sort bit on in at off out up down over under
    from for with without to of about near behind ahead like as where what how that this it there
    here back away good great fine ok okay bad best better worse worst slow fast quick old new big
    small large huge tiny long short hard easy nice cool full empty busy free late early dead broken
    frozen stuck gone done set open ready wrong right weird odd strange ugly heavy cheap loud
    quiet safe secure private public remote hybrid fun sick ill happy sad angry strict smart young
    tall rare common unique simple complex perfect modern different same similar important urgent
    hot cold warm clean dirty mine ours tight high low silent offline online due soon trash rubbish
    garbage junk crap lame neat solid lean minimal superb excellent decent poor rich tough rough
    electric written built
    made known hidden taken paid shut"""
)
_DESCRIBING_ENDING = re.compile(
    r"\w{3,}(?:ed|ing|ly|ful|less|ous|ive|able|ible|ish|some|ical|ant|ent|atic|ional|ete)"
    r"|\w+(?:gg|pp|ss|[khsz])y|un(?!it|i[xv])\w{3,}|(?:over|under|out|half|non)-?\w{3,}(?<!outlook)"
)
_NATIONALITY = re.compile(
    r"(?:germ|americ|itali|indi|canadi|brazili|mexic|kore|russi|australi|europe|afric|asi"
    r"|nigeri|keny|egypti|irani|ukraini|austri|belgi|norwegi|hungari|romani|colombi|chile|cub)an"
    r"|\w{3,}(?:ese|ish)|french|dutch|swiss|greek|thai|welsh|czech"
)
_MEASURE = re.compile(r"\S+ (?:years?|months?|weeks?|days?|minutes?|hours?|miles?|km|people)\b")


def has_several(subject: str, predicate: str) -> bool:
    """Whether a fact's folded subject and predicate can have more values than one at a time."""
    said = re.split(r"[\W_]+", predicate.strip())
    if _CHOSEN.intersection(said) or said[0] in ("reply", "answer", "response"):
        return False
    if subject.rpartition(" ")[2] in _NAMESAKES:
        return True
    if said[-1] in (_SETTINGS | _FIGURES) and said[0] not in _NAMESAKES:
        return False
    forms = {form for word in said for form in (word, word.removesuffix("s"))}
    is_plural = re.fullmatch(r"\w+[^sui]s", said[-1]) and said[-1] not in (
        "runs",
        "weighs",
        "costs",
    )
    return bool(is_plural or forms & (_SEVERAL - _ONE_EACH | _OF_MANY))


def form_of(value: str) -> str:
    """A suffix that tells an e-mail address from a street, for one."""
    return next((f" <{name}>" for name, form in _FORMS.items() if form.search(value)), "")


def is_often_one_of_two(owner: str, noun: str, value: str) -> bool:
    """Whether it may be a second bank, phone or e-mail address. A "main" one is the only one."""
    said = re.split(r"[\W_]+", noun.replace("e-mail", "email").strip())
    if owner == "the" or _CHOSEN.intersection(said):
        return False
    return said[-1] in _OFTEN_TWO or form_of(value) in (" <email>", " <phone>")


def value_kind(owner: str, noun: str, value: str) -> str | None:
    """A suffix that keeps unlike values of one noun apart, or None if the value replaces nothing.

    The owner and the noun are folded; the value is as it was typed, since capitals mark names.
    """
    *before, head = noun.replace("'s", "").split() or [""]
    value = re.sub(r"^(?:called|named) ", "", value).strip("\"'`“‘*")
    if _CHOSEN.intersection(before):
        return "" if _is_choice(head, re.sub(r"^(?:an?|the) ", "", value)) else None
    if head in _SEVERAL or _NAMESAKES.intersection(before):
        return None
    if form_of(value):
        return ""
    if head in _FIGURES:
        value = re.sub(r"^(?:(?:on|at|in|the) )+(?=[A-Z\d])", "", value)
        return None if describes(value) else ""
    if head in _SETTINGS:
        return _setting_kind("tool" if before[-1:] in _TOOL_MANAGERS else head, value)
    if owner == "the" or head.endswith("s") or describes(value):
        return None
    # Of a noun that no list holds, such as "medication", nothing says that there is only one.
    return _figure_kind(value) or (ONE_OF_TWO if value[:1].isupper() else None)


def _is_choice(head: str, value: str) -> bool:
    """One word after "my favourite sport is" names it, even "swimming", unless it is "closed"."""
    if head in ("colour", "color") or value[:1].isupper() or value.partition(" ")[0] in _COLOURS:
        return True
    if " " in value:
        return not describes(value)
    return value not in _DESCRIBING and not re.fullmatch(r"\w{3,}ed", value)


def _setting_kind(head: str, value: str) -> str | None:
    if head in _ROLES and re.match(r"(?:an? )?(?:\w+ ){0,2}\w{3,}(?:er|or|ist|yst|ect)$", value):
        return ""
    if head == "theme" and value in _COLOURS:
        return ""
    value = re.sub(r"^(?:an?|the) (?=\w?[A-Z])", "", value)
    # A value is a name or a short label; a long run of plain words tells a story instead.
    if describes(value) or re.match(r"(?:[a-z']+ ){4}", value):
        return None
    if head in _NAMED and value[:1].islower() and value.split()[0].islower():
        return PLAIN
    return "" if head == "phone" else _figure_kind(value)


def _figure_kind(value: str) -> str:
    """Numbers replace only numbers of the same unit."""
    figure = re.match(r"([$€£]?)\d[\d.,:]*\s?([^\W\d]*)", value)
    return f" #{figure[1]}{figure[2].lower()}" if figure else ""


def describes(value: str) -> bool:
    first = (value.split() or ["not"])[0].rstrip(",")
    if _MEASURE.match(value) or _NATIONALITY.fullmatch(value.lower()):
        return True
    if first.isupper() and len(first) > 3:
        return first.lower() in _DESCRIBING
    ends_so = any(_DESCRIBING_ENDING.fullmatch(part) for part in (first, first.split("-")[-1]))
    return first.islower() and (first in _DESCRIBING or ends_so)
