"""Password managers' exports, of which only an entry's name, site and user stay readable."""

from collections.abc import Iterator, Mapping

from cortive_kit import Finding

from ._label_search import kind_of
from ._patterns import rule
from ._rows import Row
from ._scan import Place, Scan
from ._shapes import Shape, is_made_up, shape_of
from ._vocabulary import Kind, Label

_STRING = r'"((?:[^"\\\n]|\\.){1,4000}+)"'
_FLAT_OBJECT = rule(r'\{(?:[^{}"]++|"(?:[^"\\\n]|\\.){0,4000}+"){1,120}+\}')
_VALUE = rule(rf'"value": ?{_STRING}')
# Bitwarden, 1Password, Enpass and Proton Pass each flag a hidden field in their own way.
_FLAGGED = rule(r'"type": ?1,\s*"linkedId"|"fieldType": ?"P"|"sensitive": ?1|"type": ?"CONCEALED"')
_FIELD_NAME = rule(r'"(?:name|label|designation|type)": ?"([^"\n]{2,30})"')
_MANAGER = rule(r'"(?:linkedId|passwordHistory|notesPlain|reprompt|itemEmail)"|<KeePassFile')
_FREE_TEXT = rule(
    rf'"(?:notes?|notesPlain|extra|value|content)": ?{_STRING}'
    r"|<Key>(?!(?:Title|UserName|URL)<)[^<]{1,200}</Key>\s*<Value[^<>/]{0,60}>([^<]++)</"
)
_NAMES_USER = rule(r'[^{}]{0,200}"(?:username|email)"[^{}]{0,200}\}')
_SITE_HEADING = rule(r"ur[li]s?\b|web ?site")
_USER_HEADING = rule(r"user|login\b|benutzer|utilisateur|usuario")
# A folder or a type is part of how an entry is named.
_NAMING = rule(r"name|titl?e|titel|account|e-?mail|origin|realm|folder|group|type|vault|category")
_IN_JSON = rule(
    r'"(?:concealed|totp|totpUri|otpSecret|type": ?"hidden",\s*"data": ?\{\s*"content'
    rf'|expYear": ?"\d+",\s*"code|(?P<plain>[Pp]assword))": ?{_STRING}'
)
_IN_XML = rule(
    r"<(?:(?P<plain>[Pp]assword)|Key>(?:Password|otp)</Key>\s*<Value[^<>/]{0,60}"
    r'|Value ProtectInMemory="True")>(?:<!\[CDATA\[(.{1,4000}?)\]\]>|([^<]{1,4000}+))</'
)
_ACCOUNT = rule(r'["<](?:username|login|email|itemusername|lastuseddate)[">]')
_SITE = rule(r'["<](?:urls?|uris|login_url|domain|title|lastuseddate)[">]')
_SLOT = rule(r"(?i)\$?\{\{?[\w .]+\}\}?|(.)\1*|string|.*\b(?:password|your)\b.*")


def exported_secrets(scan: Scan) -> Iterator[Place | Finding]:
    text = scan.text
    for field in (*_IN_JSON.finditer(text), *_IN_XML.finditer(text)):
        start, end = field.span(field.lastindex or 0)
        around = scan.lower, max(0, start - 600), end + 600
        vouched = not field["plain"] or (_ACCOUNT.search(*around) and _SITE.search(*around))
        if vouched and (is_made_up(text[start:end]) or not _SLOT.fullmatch(text, start, end)):
            yield start, end
    for record in _FLAT_OBJECT.finditer(text) if '"value"' in text else ():
        if value := _VALUE.search(text, *record.span()):
            kinds = {kind_of(name.lower()) for name in _FIELD_NAME.findall(record[0])}
            named = Kind.PASSWORD in kinds and shape_of(value[1]) > Shape.NONE
            if named or _FLAGGED.search(record[0]):
                yield value.span(1)
    for field in _FREE_TEXT.finditer(text) if _MANAGER.search(text) else ():
        if not _NAMES_USER.match(text, field.end()):
            yield _free_text(text, *field.span(field.lastindex or 0))


def private_columns(scan: Scan, form: str, header: Row, known: Mapping[int, Label]) -> list[int]:
    """The columns of notes, custom fields and the like, if this is a password manager's header."""
    names = [scan.lower[start:end] for start, end in header]
    has_password = any(label.kind is Kind.PASSWORD for label in known.values())
    kept = [[*map(each.search, names)] for each in (_SITE_HEADING, _USER_HEADING, _NAMING)]
    if form not in ",;\t" or not has_password or not all(map(any, kept[:2])):
        return []
    columns = enumerate(zip(*kept, strict=True))
    return [index for index, matches in columns if not any(matches) and index not in known]


def private_cells(text: str, row: Row, columns: list[int]) -> Iterator[Finding]:
    """A cell of one character is a flag."""
    cells = (row[index] for index in columns if index < len(row))
    return (_free_text(text, start, end) for start, end in cells if end - start > 1)


def _free_text(text: str, start: int, end: int) -> Finding:
    """A short remark, such as "shared with Tom", may well be said elsewhere."""
    distinct = end - start >= 30 or is_made_up(text[start:end])
    return Finding(start, end, "export", "library" if distinct else "place")
