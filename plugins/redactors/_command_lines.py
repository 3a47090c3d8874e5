"""Where each program takes its password."""

import re
from collections.abc import Iterator

from ._patterns import rule
from ._scan import Place, Scan
from ._shapes import Shape, shape_of
from ._values import trim

_REACH = 400
_ARGUMENT = (
    r"""(?:"(?P<double>[^"\n]{1,200})"|'(?P<single>[^'\n]{1,200})'"""
    r"""|(?P<bare>[^\s"'`-][^\s"'`]{0,200}))"""
)
_WORD = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s-]\S*)"""
_NAME_AND_PASSWORD = (
    r"""(?P<quote>["'])?[\w.@+\\/$-]{0,80}[:%](?P<bare>(?(quote)[^"'\n]|[^\s"'`]){1,200})"""
)
_SPACE = r"(?:[ \t]|\\\n)++"
_PORTS = rule(r"(?:[\d.]+:)?\d{2,5}:\d{2,5}(?:/\w+)?")
_ECHO = r"(?:echo|printf)(?: -\w)? "
# The words that call for a pattern, whose last group is the password: double, single or bare.
_Command = tuple[list[str], re.Pattern[str]]


def _option(programs: str, option: str, value: str = _ARGUMENT) -> _Command:
    """`programs` are set apart by spaces, and + stands for a space within one."""
    names = [program.replace("+", " ") for program in programs.split()]
    name = rf"(?:{'|'.join(names)})(?:\.exe)?(?=\s)"
    others = rf"(?:{_SPACE}(?!{name}|[|&])\S++(?<!;)){{0,40}}?"
    return names, rule(rf"\b{name}{others}{_SPACE}{option}{value}")


_COMMANDS = (
    _option("curl", "(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])", _NAME_AND_PASSWORD),
    _option("curl", "-u ", r"(?P<bare>[\w-]{20,200}):(?!\S)"),
    _option("http https xh", "(?:-a |--auth[ =])", _NAME_AND_PASSWORD),
    _option("smbclient rpcclient", "(?:-U ?|--user[ =])", _NAME_AND_PASSWORD),
    _option("skopeo podman", "--creds[ =]", _NAME_AND_PASSWORD),
    _option("mysql mysqldump mysqladmin mysqlimport mariadb 7z 7za 7zz rar unrar", "-p"),
    _option("mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh", "-p "),
    _option("docker+login podman+login az+login oc+login cf+login registry+login", "-p "),
    _option("redis-cli valkey-cli", "-a "),
    _option("sqlcmd bcp ipmitool mosquitto_pub mosquitto_sub zip unzip", "-P ?"),
    _option("ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami add-generic-password", "-w "),
    _option("openssl", "(?:-k |-pass(?:in|out|word)? pass:)"),
    _option("ssh-keygen", "-[NP] "),
    _option("snmpwalk snmpget snmpset snmpbulkwalk", "-c "),
    _option("lftp", r"-u [\w.@-]+,"),
    (["sshpass"], rule(rf"sshpass -p ?{_ARGUMENT}")),
    (
        ["htpasswd"],
        rule(rf"htpasswd(?= (?:-\w+ )*-\w*b)(?: -\w+)+(?: {_WORD}){{1,2}} {_ARGUMENT}"),
    ),
    (["wpa_passphrase"], rule(rf"wpa_passphrase {_WORD} {_ARGUMENT}(?!\S| \w)")),
    (
        ["net use"],
        rule(
            rf"(?im)\bnet (?:user {_WORD}|use(?: \S++){{1,3}}? /user:\S++) (?![/*])"
            rf"{_ARGUMENT}(?= /| *$)"
        ),
    ),
    (["sqlplus"], rule(r"sqlplus(?: -\w+)* \w+/(?P<bare>[^\s@]{1,100})")),
    (["securestring"], rule(rf"(?i)To-SecureString(?: -\w+)* (?=[\"']){_ARGUMENT}")),
    (["chpasswd"], rule(rf"{_ECHO}{_NAME_AND_PASSWORD}[\"']? ?\| ?(?:sudo )?chpasswd")),
    (
        ["sudo -", "-stdin"],
        rule(rf"{_ECHO}{_ARGUMENT} ?\| ?(?:sudo -k?S|[^\n|]{{0,120}}--password-stdin)"),
    ),
)
_TRIGGERS = {trigger for triggers, _ in _COMMANDS for trigger in triggers}


def passwords_in_command(scan: Scan, mark: int, end: int) -> Iterator[Place]:
    """The passwords of the command around `mark`, which may have begun on an earlier line."""
    start = scan.line_start(mark, _REACH)
    while start > mark - _REACH and scan.text.endswith("\\\n", 0, start):
        start = scan.line_start(start - 1, _REACH)
    line = scan.lower[start:end]
    present = set(filter(line.__contains__, _TRIGGERS))
    for triggers, pattern in _COMMANDS if present else ():
        if not present.isdisjoint(triggers):
            yield from filter(None, map(_password, pattern.finditer(scan.text, start, end)))


def _password(match: re.Match[str]) -> Place | None:
    group = match.lastgroup or ""
    value = trim(match[group]) if group == "bare" else match[group]
    if (
        shape_of(value) is Shape.NONE
        or (value.isalpha() and value.isupper())
        or _PORTS.fullmatch(value)
    ):
        return None
    return match.start(group), match.start(group) + len(value)
