"""Password managers' records in JSON and XML, where a field's place vouches for its value."""

from collections.abc import Iterator

from ._label_search import kind_of
from ._patterns import rule
from ._scan import Scan
from ._shapes import Shape, is_made_up, shape_of
from ._views import Place
from ._vocabulary import Kind

_STRING = r'"((?:[^"\\\n]|\\.){1,4000}+)"'
_FLAT_OBJECT = rule(r'\{(?:[^{}"]++|"(?:[^"\\\n]|\\.){0,4000}+"){1,120}+\}')
_VALUE = rule(rf'"value": ?{_STRING}')
# Bitwarden, 1Password, Enpass and Proton Pass each flag a hidden field in their own way.
_FLAGGED = rule(r'"type": ?1,\s*"linkedId"|"fieldType": ?"P"|"sensitive": ?1|"type": ?"CONCEALED"')
_FIELD_NAME = rule(r'"(?:name|label|designation|type)": ?"([^"\n]{2,30})"')
_HISTORY = rule(r'"passwordHistory": ?\[')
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


def exported_secrets(scan: Scan) -> Iterator[Place]:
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
    for history in _HISTORY.finditer(text):
        position = history.end()
        while older := _FLAT_OBJECT.search(text, position, position + 600):
            if text[position : older.start()].strip(", \n\t"):
                break
            yield from (value.span(1) for value in _VALUE.finditer(text, *older.span()))
            position = older.end()
