"""Secrets with no label, known by their place: in a call's arguments or a line of .pgpass."""

from collections.abc import Iterator

from ._patterns import rule
from ._scan import Place, Scan
from ._shapes import Shape, is_made_up, shape_of
from ._vocabulary import KEY_CALLS, Label

_ARGUMENT = rule(
    r"""(?x)\s{0,40}+
    (?: (Buffer\.from\(|\[\]byte\(|[\w.]{0,30}GetBytes\()? b?(?:"([^"\n]{0,200})"|'([^'\n]{0,200})')
        (?(1)[^()]{0,20}\)) (?:\.(?:encode|getBytes|toCharArray)\([^()]{0,30}\))?
      | (?:[^,()\[\]{}\n]|[(\[{][^()\[\]{}]{0,200}+[)\]}]){1,60}+ ) \s{0,20}([,)])"""
)
_USER = rule(r"[A-Za-z_][\w.@-]*")
_SERVER = rule(r"(?i)localhost|[\w-]+(?:\.[\w-]+)+(?::\d+)?|[a-z]+:.+")
_ORACLE_SERVER = rule(r"[\w.-]+(?::\d+)?/[\w.]+")
_DATABASE = rule(r"(?:sql|db|pg|maria|oracle|driver|pdo|sequelize)\w*(?:\.|->|::)?\w*\(\Z")
_PGPASS = rule(
    r"[ \t]*(?:[\w./-]+|\*):(?:(?P<usual>\*|[56]43\d)|\d{4,5})(?::(?:[A-Za-z_][\w.@-]*|\*)){2}"
    r":(?P<password>(?:\\.|[^\s:\\])+)\s*"
)


def secret_argument(scan: Scan, label: Label) -> Place | None:
    """The key of a cipher, or the password in connect(server, user, password) or Oracle's order."""
    arguments: list[Place] = []
    position = label.end
    while len(arguments) < 3 and (argument := _ARGUMENT.match(scan.text, position)):
        # A variable has no text of its own.
        arguments.append(max(argument.span(2), argument.span(3)))
        position = argument.end()
        if argument[4] == ")":
            break
    key = next((at for at, calls in enumerate(KEY_CALLS) if label.word in calls.split()), None)
    if len(arguments) <= (2 if key is None else key):
        return None
    if key is not None:
        return arguments[key] if shape_of(scan.text[slice(*arguments[key])]) > Shape.NONE else None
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
