"""A short note whose title is the label, and whose value is somewhere in its first lines."""

from collections.abc import Iterator

from ._label_search import Label
from ._next_line import WORDS, is_heading
from ._scan import Place, Scan, rule, word_set
from ._shapes import is_made_up, is_ordinary
from ._values import read_value
from ._vocabulary import TOPICS, USER_WORDS, Kind

_LINES = 4
_REST_OF_TITLE = rule(
    r"(?:(?:,| [-–—])(?: [^\W\d]{1,20}){1,3}| 20\d\d|\.txt|\.md)?[^\w\n\f:=({\[]{0,4}\n\n?"
)
_LEAD = rule(r"(?:(?:[\w ]{1,24}:|(?:[\w ]{1,30} is|[Ii]t['’]s)) )?(?=\S+ *\Z)")
_CARD_NAME = rule(r"[^\W\d]{2,20} (?=\S+ *\Z)")
_PIN = rule(r"(?!20\d\d\Z)\d{4,6}")
_OTHER_FIELDS = TOPICS.union(USER_WORDS, word_set("username model router server host serial room"))


def under_title(scan: Scan, label: Label) -> Iterator[Place]:
    """The values under "Password - Netflix": alone, after a name, or ending a sentence."""
    text = scan.text
    rest = label.kind in (Kind.PASSWORD, Kind.PIN) and _REST_OF_TITLE.match(text, label.end)
    if not rest:
        return
    owned = label.qualifier and not is_ordinary(label.qualifier)
    if not owned and not rest[0].startswith((" -", " –", " —")):
        return
    start = scan.line_start(label.start, 80)
    if start and not text.endswith(("\f\n", "\n\n"), 0, start):
        return
    if not is_heading(scan.before(label.start)) or TOPICS.intersection(rest[0].lower().split()):
        return
    position = rest.end()
    for _ in range(_LINES):
        end = scan.line_end(position, 100)
        if end <= position or text[position] in "\f#":
            return
        if place := _value_in_line(scan, label, position, end):
            yield place
        position = end + 1


def _value_in_line(scan: Scan, label: Label, start: int, end: int) -> Place | None:
    text, is_pin = scan.text, label.kind is Kind.PIN
    lead = _LEAD.match(text, start, end) or (is_pin and _CARD_NAME.match(text, start, end))
    value = read_value(text, lead.end()) if lead else None
    if not lead or not value or _OTHER_FIELDS.intersection(WORDS.findall(lead[0].lower())):
        return None
    found = _PIN.fullmatch(value.text) if is_pin else is_made_up(value.text)
    return value.place if found and not value.text.isupper() else None
