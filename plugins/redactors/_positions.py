"""Passwords with no label, known by their place: in a call's arguments or a line of .pgpass."""

from collections.abc import Iterator

from ._label_search import Label
from ._patterns import rule
from ._scan import Scan
from ._shapes import Shape, is_made_up, shape_of
from ._views import Place

_ARGUMENT = rule(r"""\s{0,40}(?:"([^"\n]{0,200})"|'([^'\n]{0,200})'|[\w$.]{1,60}) ?([,)])""")
_USER = rule(r"[A-Za-z_][\w.@-]*")
_SERVER = rule(r"(?i)localhost|[\w-]+(?:\.[\w-]+)+(?::\d+)?|[a-z]+:.+")
_ORACLE_SERVER = rule(r"[\w.-]+(?::\d+)?/[\w.]+")
_DATABASE = rule(r"(?:sql|db|pg|maria|oracle|driver|pdo|sequelize)\w*(?:\.|->|::)?\w*\(\Z")
_PGPASS = rule(
    r"[ \t]*(?:[\w./-]+|\*):(?:(?P<usual>\*|[56]43\d)|\d{4,5})(?::(?:[A-Za-z_][\w.@-]*|\*)){2}"
    r":(?P<password>(?:\\.|[^\s:\\])+)\s*"
)


def connection_password(scan: Scan, label: Label) -> Place | None:
    """The password in connect(server, user, password), or in Oracle's order of the three."""
    arguments: list[Place] = []
    position = label.end
    while len(arguments) < 3 and (argument := _ARGUMENT.match(scan.text, position)):
        # A variable has no text of its own.
        arguments.append(max(argument.span(1), argument.span(2)))
        position = argument.end()
        if argument[3] == ")":
            break
    if len(arguments) < 3:
        return None
    first, second, third = (scan.text[start:end] for start, end in arguments)
    database = _DATABASE.search(scan.before(label.end, 40))
    if _ORACLE_SERVER.fullmatch(third):
        return arguments[1] if database and shape_of(second) > Shape.NONE else None
    if second and not _USER.fullmatch(second):
        return None
    if database:
        return arguments[2] if shape_of(third) > Shape.NONE else None
    return arguments[2] if _SERVER.fullmatch(first) and is_made_up(third) else None


def pgpass_password(scan: Scan, position: int) -> Iterator[Place]:
    """The last field of host:port:database:user:password, if that is the line at `position`."""
    start, end = scan.line_start(position, 200), scan.line_end(position, 300)
    if line := _PGPASS.fullmatch(scan.text, start, end):
        password = line["password"].replace("\\", "")
        if is_made_up(password) or (line["usual"] and shape_of(password) > Shape.NONE):
            yield line.span("password")
