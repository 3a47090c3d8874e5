"""US social security numbers. Part numbers have the same shape, so the surroundings decide."""

from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

from ._patterns import rule
from ._scan import Place, Scan, scan

_DASHED = b"000-00-0000"
_NUMBER = rule(r"(?<![\w./-])(?!000|666)\d{3}([-– .]?)(?!00)\d\d\1(?!0000)\d{4}(?![\w/]|[.-]\w)")
_ABOUT_A_PERSON = rule(
    r"\b(?:ssns?|ss ?#|ss no|s\.s\.|social|soc\.? sec|i?tin|tax ?(?:id|payer)|w-?[249]|dob|born"
    r"|date of birth|employee|patient|applicant|spouse|dependent|seguro)(?![a-z])"
)
_THING = (
    r"\b(?:part|order|item|sku|model|serial|ref|reference|invoice|ticket|case|tracking|phone|tel"
    r"|fax|call|catalog|catalogue|product|lot|parcel|p/n|isbn|code|dial|policy|booking)s?\b"
)
_OTHER_NUMBER = rule(rf"{_THING}[^\n,;]{{0,12}}\n?\Z")
_ABOUT_A_THING = rule(rf"{_THING}|\b(?:id|account|format|pattern|replaced?|stock)\b")
# A part's number follows its noun. One that follows a verb or a pronoun is most often a person's.
_IN_A_SENTENCE = rule(
    r"(?:\b(?:his|her|my|your|their|the|\w+['’]s) (?:number|no\.?)(?: is| was)?[:,]?"
    r"|(?<!number )\b(?:is|was|it['’]s|as|them|him|her|me|you|use|used|put|enter|gave|wrote|with"
    r"|mine|hers|his|and|under):?) \Z"
)
_AFTER_A_NAME = rule(r"\b[A-Z][a-z]+,? [A-Z][a-z]+(?:, ?| \| |\t)\Z")
_LEADS_TO_NUMBER = rule(
    r"(?:[_ ]?(?:number|no|num))?(?: (?:for|of) [a-z ]{1,24}?)?(?: is)?[^\w\f]{0,8}"
)


def find(text: str) -> Iterator[Place]:
    views = scan(text)
    position = 0
    while (start := views.digits.find(_DASHED, position)) >= 0:
        position = start + len(_DASHED)
        if _NUMBER.match(views.text, start) and _is_personal(views, start, position):
            yield start, position
    for label in views.labels:
        if label.word.startswith(("ss", "social")):
            number = _NUMBER.search(views.text, label.end, label.end + 60)
            if number and _LEADS_TO_NUMBER.fullmatch(views.lower, label.end, number.start()):
                yield number.span()


def _is_personal(views: Scan, start: int, end: int) -> bool:
    earlier = views.lower[max(0, start - 120) : start].rpartition("\f")[2]
    if _OTHER_NUMBER.search(earlier[-30:]):
        return False
    later = views.lower[end : views.line_end(end, 40)]
    alone = not views.before(start).strip() and not later.strip()
    named = _AFTER_A_NAME.search(views.text, max(0, start - 50), start)
    if alone or named or _ABOUT_A_PERSON.search(f"{earlier} {later}"):
        return True
    sentence = views.before(start).rpartition(". ")[2]
    return bool(_IN_A_SENTENCE.search(sentence[-40:])) and not _ABOUT_A_THING.search(
        f"{sentence} {later.partition('. ')[0]}"
    )


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("ssn", find)
