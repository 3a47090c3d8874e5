"""The parts of an address that are secret."""

from collections.abc import Iterator
from itertools import chain

from ._patterns import rule, word_set
from ._scan import Place
from ._shapes import Shape, is_made_up, shape_of

# The password runs to the last @ before the host, as people leave @, / and # in it unescaped.
_USER_INFO = rule(
    r"""://(?P<user>[^\s:/@?#"'<>\[]{0,120}+(?:@[\w.-]{1,60}+(?=:\S{1,80}@))?)"""
    r"""(?::(?!\d{1,5}[/?#,])(?P<password>(?:(?!://)[^\s"<>`]){1,300}?))?"""
    r"""@(?=[\w\[%${<.-]*+(?:[:/?,\s"'`)\]}>;]|\Z))"""
)
# Where Go, Oracle and a Wi-Fi QR code keep a password, each under the mark that gives it away.
_FORMS = {
    "@tcp(": rule(r"""(?<![^\s"'=`])[\w.-]{1,60}+:([^\s"']{3,100})@tcp\("""),
    ":thin:": rule(r":thin:\w{1,60}/([^\s@]{3,100})@"),
    "WIFI:": rule(
        r"WIFI:(?:[A-OQ-Z]:(?:\\.|[^;\\\n]){0,100}+;){0,5}P:\"?((?:\\.|[^;\\\n\"]){3,130}+)\"?;"
    ),
}
_RESET = rule(r"/(?:(?:password[-_/])?reset(?:[-_]password)?|magic(?:-link)?)/([\w-]{20,200}+)")
_QUERY = rule(r"""\?[\w.\[\]%-]{1,40}+=[^\s"'<>]*+""")
_FRAGMENT = rule(r"""#[\w.-]{1,40}+=[^\s"'<>]*+""")
_PARAMETER = rule(r"[?&#;]([\w.-]{1,30}+)=([\w.~%+/:|-]{6,}+(?:==?(?!\w))?)")
_NAMES = word_set("""
    token accesstoken refreshtoken idtoken authtoken apitoken privatetoken oauthtoken resettoken
    logintoken sessiontoken apikey accesskey secret clientsecret authkey auth jwt sig signature
    xamzsignature xamzsecuritytoken xgoogsignature subscriptionkey sessionid jsessionid phpsessid
    oobcode rlkey pwd passcode
""")
# These name ids as often as keys, so the value must be long.
_VAGUE_NAMES = word_set("key code appid")
_EXAMPLES = word_set("pass passwd pwd pw password secret token x-oauth-basic")


def secrets_in_addresses(text: str) -> Iterator[Place]:
    if "@" in text:
        yield from _passwords(text)
    for mark in filter(text.__contains__, _FORMS):
        yield from (m.span(1) for m in _FORMS[mark].finditer(text) if shape_of(m[1]) > Shape.NONE)
    yield from (m.span(1) for m in _RESET.finditer(text) if shape_of(m[1]) is Shape.RANDOM)
    yield from _parameters(text)


def _passwords(text: str) -> Iterator[Place]:
    for match in _USER_INFO.finditer(text):
        password = match["password"]
        if password and password not in _EXAMPLES and shape_of(password) > Shape.NONE:
            yield match.span("password")
        elif len(match["user"]) >= 32 and shape_of(match["user"]) is Shape.RANDOM:
            yield match.span("user")


def _parameters(text: str) -> Iterator[Place]:
    for query in chain(_QUERY.finditer(text), _FRAGMENT.finditer(text)):
        for match in _PARAMETER.finditer(text, *query.span()):
            name = match[1].lower().replace("_", "").replace("-", "")
            value = match[2].rstrip(".:")
            vague = name in _VAGUE_NAMES and len(value) >= 20 and shape_of(value) is Shape.RANDOM
            if name == "secret" and "otpauth:" in text[max(0, query.start() - 200) : query.start()]:
                yield match.span(2)
            elif (name in _NAMES and is_made_up(value)) or vague:
                yield match.start(2), match.start(2) + len(value)
