"""Passport, national identity and bank account numbers that a label gives away."""

from collections.abc import Iterator

from cortive_kit import Finding, Redactor, hookimpl

from ._patterns import load, rule
from ._scan import Scan, scan

# Capitals and digits in groups, as in "AB 12 34 56 C" and "123.456.789-09".
_NUMBER = rule(
    r"(?<![\w+/.$€£-])(?:[A-Z]{2} (?=\d\d ))?[A-Z]{0,6}-?\d[A-Z\d]{0,33}+"
    r"(?:[ ./-](?:[A-Z]{0,4}\d[A-Z\d]*+|[A-Z]{4}(?= ?\d)|[A-Z](?![^\s.,;)]))){0,9}(?![a-z\d@%])"
)
_NOT_A_NUMBER = rule(
    r"""(?x) (?:1-)?\d{3}-\d{3}-\d{4} | \d+\.\d\d                     # a telephone, an amount
    | \d\d?[./-]\d\d?[./-]\d{2,4}(?:\ .*)? | \d{4}-\d\d-\d\d.* | \d{4}[-/]\d{2,4}  # dates"""
)
_SOMETHING_ELSE = rule(
    r"\b(?:order|ref|reference|application|appointment|booking|invoice|tracking|ticket|case|phone"
    r"|call|tel|helpline|office|agency|fee|form|flight|customer|ending|example|format|e\.g)\b"
    r"|\f|[a-z]{3}\. [a-z]|\A_id"
)
_BANK = rule(
    r"bank|banc|banq|iban|\bsort\b|routing\D{0,12}\d{9}\b|checking|saving|current acc|bsb|swift"
    r"|\bbic\b|transfer|\bwire|salary|deposit|\brent|blz|überweis|virement|银行|銀行|은행"
)
_PLAIN_ACCOUNT = rule(r"(?:account n\w+|kontonummer)(?: is)?\W{1,4}\d{8,12}\b")
_SUPPLIER = rule(r"electri|\bgas\b|water|energy|broadband|mobile|customer|member|bill|order|\baws")
_BRANCHES = ("routing", "sort", "bsb", "bank d")
_VAGUE = ("acc", "to acc", "routing", "a/c", "konto", "compte", "numéro de c", "número de c")
_IBAN = rule(r"(?a)[0-9](?<=\b[A-Z]{2}\d)\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3}\b)?")
_NAMES_ACCOUNT = rule(r"account|bank|banc|konto|compte|cuenta|conto|rekening")
_NAMES_PAYMENT = rule(
    r"transfer|überweis|virement|\brent|salary|deposit|refund|wire|send|miete|loyer"
)
_REACH = 70


def find(text: str) -> Iterator[Finding]:
    views = scan(text)
    for label in views.labels:
        if label.kind is load("_vocabulary").Kind.IDENTITY:
            around = views.lower[max(0, label.start - 120) : label.end + 120]
            plain = _PLAIN_ACCOUNT.match(views.lower, label.start) and not _SUPPLIER.search(around)
            if plain or not label.word.startswith(_VAGUE) or _BANK.search(around):
                yield from _numbers_after(views, label.end, label.word.startswith(_BRANCHES))
    if b"0000" in views.digits and (b"0000 0000" in views.digits or b"0" * 10 in views.digits):
        yield from _ibans(views)


def _numbers_after(views: Scan, start: int, after_branch: bool) -> Iterator[Finding]:
    """The first long number, and one as long on each following line, as in a family's list."""
    length = 0
    for number in _NUMBER.finditer(views.text, start, start + 400):
        gap = views.lower[start : number.start()]
        if len(gap) > _REACH or _SOMETHING_ELSE.search(gap):
            return
        is_long = len(number[0]) >= 7 and sum(map(str.isdigit, number[0])) >= 5
        goes_on = not length or after_branch or (length == len(number[0]) and "\n" in gap)
        if is_long and goes_on and not _NOT_A_NUMBER.fullmatch(number[0]):
            yield Finding(*number.span())
            start, length = number.end(), len(number[0])


def _ibans(views: Scan) -> Iterator[Finding]:
    """Those that are called an account, as their check digits leave no doubt what is meant."""
    for match in _IBAN.finditer(views.text):
        start = match.start() - 2
        before = views.lower[max(0, start - 100) : start].rpartition("\f")[2]
        # A kind of payment labels the number that it leads up to. Further up, it is only a topic.
        lead = before.rstrip().rpartition("\n")[2]
        if not (_NAMES_ACCOUNT.search(before) or _NAMES_PAYMENT.search(lead)):
            continue
        iban = views.text[start : match.end()]
        # The last group may be a word that follows the number: EUR, BIC.
        for number in filter(None, (iban, iban.rpartition(" ")[0])):
            compact = (number[4:] + number[:4]).replace(" ", "")
            if int("".join(str(int(each, 36)) for each in compact)) % 97 == 1:
                yield Finding(start, start + len(number), "iban")


@hookimpl
def cortive_redactors() -> Iterator[Redactor]:
    yield Redactor("identity", find)
