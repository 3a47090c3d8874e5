"""Reads and changes config.yaml's text, keeping its comments. The kit has no YAML parser.

The input has `text` and `changes`, in which None removes a key. The output has the `values` of the
keys that concern a plugin, as they were, and the new `text`; or an `error`.
"""

import io
import itertools
import json
import re
import sys
from typing import Any

from ruamel.yaml import YAML, YAMLError

KINDS = {"memory.provider": str, "plugins.enabled": list, "plugins.disabled": list}


def edit(text: str, changes: dict[str, Any]) -> dict[str, Any]:
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 1_000_000
    indent, dash = indentation(text)
    yaml.indent(mapping=indent, sequence=dash + 2, offset=dash)
    # The parser drops the opening comments if no value follows them, or a `---` does.
    lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n") if text]
    opening = list(itertools.takewhile(re.compile(r"\s*(?:#|$)|---\s*$").match, lines))
    yaml.load(text)  # so that an error names the right line
    config = yaml.load("".join(lines[len(opening) :]))
    config = yaml.map() if config is None else config
    output = io.StringIO()
    output.writelines(opening)
    values = {path: value_at(config, path) for path in KINDS}
    values = json.loads(json.dumps(values, default=str))
    for path, value in changes.items():
        put(config, path, value, yaml.map)
    if config:
        yaml.dump(config, output)
    return {"values": values, "text": output.getvalue()}


def indentation(text: str) -> tuple[int, int]:
    """How far the file indents a key, and the dash of a list, under their parent."""
    below = r"^( *)\w[^\n]*:[ \t]*(?:#.*)?\n(?:[ \t]*(?:#.*)?\n)*\1"
    key, dash = (re.search(below + start, text, re.M) for start in (r"( +)\w", r"( *)- "))
    return len(key[2]) if key else 2, len(dash[2]) if dash else 2


def value_at(config: Any, path: str) -> Any:
    value = config
    for key in path.split("."):
        if not isinstance(value, dict | None):
            raise TypeError(f"the parent of {key} is not a mapping")
        value = (value or {}).get(key)
    if value is not None and not isinstance(value, KINDS[path]):
        raise TypeError(f"{path} is not a {'list' if KINDS[path] is list else 'name'}")
    return value


def put(config: Any, path: str, value: Any, new_mapping: Any) -> None:
    """Additions go first, as the comment after a table belongs to its last entry."""
    name, key = path.split(".")
    if config.get(name) is None:
        config[name] = new_mapping()
    table = config[name]
    if value is None:
        table.pop(key, None)
        if not table:
            del config[name]
    elif isinstance(old := table.get(key), list):
        for item in [item for item in old if item not in value]:
            del old[old.index(item)]
        for item in [item for item in value if item not in old]:
            old.insert(0, item)
    elif key in table:
        table[key] = value
    else:
        table.insert(0, key, value)


if __name__ == "__main__":
    try:
        reply = edit(**json.load(sys.stdin))
    except YAMLError as error:
        # The parser's own message quotes the file, which may hold keys.
        mark = getattr(error, "problem_mark", None)
        reply = {"error": "it is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")}
    except TypeError as error:
        reply = {"error": str(error)}
    print(json.dumps(reply))
