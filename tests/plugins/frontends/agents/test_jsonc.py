import json
import random

import pytest

from cortive_plugins.frontends.agents import _jsonc

SCALARS = (1, None, True, "a//b", "/* no */", 'quote" ,}', "back\\", "Huế \u2028")
GAPS = ("", "", " ", "\n", "\r\n\t", ' /* c{n}, ] " */ ', ' // c{n} "}},\n', "//c{n}\r\n")


def random_value(chance, depth=0):
    if depth > 2 or (depth and chance.random() < 0.3):
        return chance.choice(SCALARS)
    members = [random_value(chance, depth + 1) for _ in range(chance.randrange(4))]
    if depth and chance.random() < 0.4:
        return members
    return {f"k{place}": member for place, member in enumerate(members)}


def written(value, chance, comments):
    def gap():
        text = chance.choice(GAPS).format(n=f"<{len(comments)}>")
        comments.extend([f"c<{len(comments)}>"] if "c<" in text else [])
        return text

    if not isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    is_object = isinstance(value, dict)
    members = [
        gap() + (f'"{key}"{gap()}:{gap()}' if is_object else "") + written(part, chance, comments)
        for key, part in (value.items() if is_object else enumerate(value))
    ]
    body = ",".join(member + gap() for member in members)
    body += chance.choice(("", ",")) if members else ""
    return f"{{{body}{gap()}}}" if is_object else f"[{body}{gap()}]"


def containers(value, path=()):
    if isinstance(value, dict | list):
        yield path, value
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from containers(part, (*path, key))


@pytest.mark.thorough
def test_random_edits_give_the_right_value_and_keep_every_comment():
    chance = random.Random(9)
    for _ in range(1500):
        value, comments = random_value(chance), []
        text = written(value, chance, comments)
        assert _jsonc.loads(text) == value
        path, container = chance.choice(list(containers(value)))
        keys = list(container) if isinstance(container, dict) else list(range(len(container)))
        new = "new" if isinstance(container, dict) else len(container)

        grown = _jsonc.put(text, (*path, new), {"a": [1]})
        shrunk = _jsonc.remove(grown, (*path, new))
        assert dict(containers(_jsonc.loads(grown)))[(*path, new)] == {"a": [1]}, text
        assert _jsonc.loads(shrunk) == value, text
        assert all(comment in shrunk for comment in comments), text
        if keys:
            key = chance.choice(keys)
            del container[key]
            assert _jsonc.loads(_jsonc.remove(text, (*path, key))) == value, text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", '{\n  "b": 2\n}\n'),
        ("// mine", '// mine\n{\n  "b": 2\n}\n'),
        ('{"a": 1}', '{"a": 1, "b": 2}'),
        ('{\r\n\t"a": 1 // one\r\n}', '{\r\n\t"a": 1, // one\r\n\t"b": 2\r\n}'),
        ('{\n    "a": 1,\n}', '{\n    "a": 1,\n    "b": 2,\n}'),
        ('{"b": 0, "b": 1}', '{"b": 0, "b": 2}'),
    ],
)
def test_a_new_member_follows_the_layout(before, after):
    assert _jsonc.put(before, ["b"], 2) == after


@pytest.mark.parametrize("text", ['{"a": 1} /* open', '{"a": "open}', "{'a': 1}", '{"a" 1}', "{"])
def test_broken_text_is_refused(text):
    with pytest.raises(ValueError, match="line 1"):
        _jsonc.loads(text)
