"""Where each program takes its password."""

import re
from collections.abc import Iterator

from ._scan import Place, Scan, rule

_REACH = 400
_ARGUMENT = r"""(?:"(?P<double>[^"\n]{1,200})"|'(?P<single>[^'\n]{1,200})'|(?P<bare>[^\s"'`-][^\s"'`]{0,200}))"""
_WORD = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s-]\S*)"""
_OPTIONS = r"(?:[^\n|;&]|\\\n){0,400}?"
_NAME_AND = (
    r"""(?:(?P<quote>["'])|)[\w.@+\\/$-]{0,80}[:%](?P<bare>(?(quote)[^"'\n]|[^\s"'`]){1,200})"""
)
_ECHO = r"(?:echo|printf)(?: -\w)? "


def _option(
    programs: str, option: str, value: str = _ARGUMENT
) -> tuple[list[str], re.Pattern[str]]:
    names = programs.split()
    return names, rule(rf"\b(?:{'|'.join(names)})\b{_OPTIONS}\s{option}{value}")


# The programs, and a pattern whose one matching group of double, single and bare is the password.
_COMMANDS = (
    _option("curl", "(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])", _NAME_AND),
    _option("http https xh", "(?:-a |--auth[ =])", _NAME_AND),
    _option("smbclient rpcclient", "(?:-U ?|--user[ =])", _NAME_AND),
    _option("skopeo podman", "--creds[ =]", _NAME_AND),
    _option("mysql mysqldump mysqladmin mysqlimport mariadb 7z 7za 7zz rar unrar", "-p"),
    (["sshpass"], rule(rf"sshpass -p ?{_ARGUMENT}")),
    _option("mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh", "-p "),
    (
        ["login"],
        rule(rf"\b(?:docker|podman|az|oc|cf|registry|acr) login\b{_OPTIONS}\s-p {_ARGUMENT}"),
    ),
    _option("redis-cli valkey-cli", "-a "),
    _option("sqlcmd bcp ipmitool mosquitto_pub mosquitto_sub zip unzip", "-P ?"),
    _option("ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami add-generic-password", "-w "),
    _option("openssl", "(?:-k |-pass(?:in|out|word)? pass:)"),
    _option("lftp", r"-u [\w.@-]+,"),
    (["htpasswd"], rule(rf"htpasswd(?= (?:-\w+ )*-\w*b)(?: -\w+)+(?: {_WORD}){{1,2}} {_ARGUMENT}")),
    (["wpa_passphrase"], rule(rf"wpa_passphrase {_WORD} {_ARGUMENT}")),
    (
        ["net use"],
        rule(
            rf"(?i)\bnet (?:user {_WORD}|use [^\n]{{0,120}}?/user:\S+) (?![/*]){_ARGUMENT}(?= /| *$|\n)"
        ),
    ),
    (["sqlplus"], rule(r"sqlplus(?: -\w+)* \w+/(?P<bare>[^\s@]{1,100})")),
    (["securestring"], rule(rf"""(?i)ConvertTo-SecureString(?: -\w+)* (?=["']){_ARGUMENT}""")),
    (["chpasswd"], rule(rf"{_ECHO}{_NAME_AND}[\"']? ?\| ?(?:sudo )?chpasswd")),
    (
        ["sudo -", "-stdin"],
        rule(rf"{_ECHO}{_ARGUMENT} ?\| ?(?:sudo -k?S|[^\n|]{{0,120}}--password-stdin)"),
    ),
)


def passwords_in_command(scan: Scan, mark: int, end: int) -> Iterator[Place]:
    """The passwords of the command around `mark`, which may have begun on an earlier line."""
    start = scan.line_start(mark, _REACH)
    while start > mark - _REACH and scan.text.endswith("\\\n", 0, start):
        start = scan.line_start(start - 1, _REACH)
    line = scan.lower[start:end]
    for programs, pattern in _COMMANDS:
        if any(map(line.__contains__, programs)):
            for match in pattern.finditer(scan.text, start, end):
                if place := _password(match):
                    yield place


def _password(match: re.Match[str]) -> Place | None:
    from ._shapes import Shape, shape_of
    from ._values import trim

    group = match.lastgroup or ""
    value = trim(match[group]) if group == "bare" else match[group]
    if shape_of(value) is Shape.NONE or (value.isalpha() and value.isupper()):
        return None
    return match.start(group), match.start(group) + len(value)
