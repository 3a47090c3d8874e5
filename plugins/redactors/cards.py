"""Payment card numbers: a real issuer's prefix and length, and a correct Luhn digit."""

import re
from collections.abc import Iterator

from cortive_kit import Redactor, hookimpl

from ._patterns import rule
from ._scan import Place, scan

_NUMBER = rule(
    r"(?<![\dA-Za-z_])[2-6]\d{3}(?:\d{9,15}"
    r"|(?P<gap>  ?|[-.–]| - )(?:\d{6}(?P=gap)\d{4,5}|\d{4}(?P=gap)\d{4}(?P=gap)\d{1,4}))"
    r"(?![\dA-Za-z_]|[.,]\d{1,2}\b(?![/-])(?!,)|\.\d|-\w{4})"
)
_MANY_DIGITS = re.compile(rb"0000(?:[ .?-]{0,3}0){9}")
_LAST_GROUP = rule(r"[ -]\d{3}\b")
_MORE_GROUPS = rule(r"(?: \d{4}){3,4}\b")
_ISSUER = rule(
    r"""(?x)
      4(?:\d{12}|\d{15}|\d{18})                                   # Visa
    | (?:5[1-5]\d\d|222[1-9]|22[3-9]\d|2[3-6]\d\d|27[01]\d|2720)\d{12}  # Mastercard
    | 3[47]\d{13}                                                 # American Express
    | 3(?:0[0-5]|[689]\d)\d{11}(?:\d\d)?                          # Diners Club
    | 35(?:2[89]|[3-8]\d)\d{12}                                   # JCB
    | (?:6011|64[4-9]\d|65\d\d|62\d\d)\d{12}(?:\d{3})?            # Discover, UnionPay
    | (?:220[0-4]|5018|5019|5020|5038|5893|6304|6759|676[1-3])\d{12}  # Mir, Maestro
    | 60[678]\d{13}                                               # RuPay
    """
)
# The tail of a decimal, a path, an IBAN or a longer row of numbers; or another kind of number.
_OTHER_NUMBER = rule(
    r"(?:[\d\[]\.|\w[-/]|\b[a-z\d]{2}\d\d |[+*^]\ ?"
    r"|(?:id|rand|rng|state)[=(]|(?:\b|_)(?:id|imei|isbn|ean|order|tracking|invoice|serial|ref|reference|ticket|timestamp"
    r"|seed|sku|part|transaction|parcel|barcode)(?: (?:number|no|id|is))*[\W_]{0,4})\Z"
)
_SECURITY_CODE = rule(r"[^\d\f]{1,16}[01]\d ?/ ?\d{2,4}[\s,|/-]{1,3}(\d{3})(?![\w.,/-]\w|\w)")
_INTEGER = rule(r"4\d{18}")
_CARD_WORD = rule(r"card|visa|amex|\bcc")


def find(text: str) -> Iterator[Place]:
    views = scan(text)
    digits, position, last_card = views.digits, 0, -2
    while many := _MANY_DIGITS.search(digits, position):
        start = many.start()
        position = start + 4
        number = _NUMBER.match(views.text, start)
        if not number or not (end := _end_of_card(views.text, start, number.end())):
            continue
        before = views.before(start, 30)
        # Nineteen digits in a row are more often a 64-bit integer than a Visa card.
        other = _OTHER_NUMBER.search(before) or _INTEGER.fullmatch(number[0])
        if start == last_card + 1 or _CARD_WORD.search(before) or not other:
            position = last_card = end
            yield start, end
            if code := _SECURITY_CODE.match(views.lower, end):
                yield code.span(1)


def _end_of_card(text: str, start: int, end: int) -> int:
    """Where a valid number ends, or 0. Three more digits are its own only if it needs them."""
    if _is_card(text[start:end]):
        row = _MORE_GROUPS.match(text, end)
        return 0 if row and not _is_card(row[0][:20]) else end
    more = _LAST_GROUP.match(text, end)
    return more.end() if more and _is_card(text[start : more.end()]) else 0


def _is_card(written: str) -> bool:
    number = "".join(filter(str.isdecimal, written))
    if not _ISSUER.fullmatch(number):
        return False
    doubled = sum(sum(divmod(2 * int(digit), 10)) for digit in number[-2::-2])
    return (doubled + sum(map(int, number[::-2]))) % 10 == 0


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("cards", find)
