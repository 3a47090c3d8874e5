import pytest

from cortive_kit import UsageError
from cortive_kit.text import HIDDEN
from cortive_plugins.redactors._user_patterns import UserPatterns


@pytest.fixture
def kit_with(home, open_kit):
    def opener(*patterns):
        home.mkdir(exist_ok=True)
        listed = ", ".join(f"'{pattern}'" for pattern in patterns)
        (home / "config.toml").write_text(f"[redactors.custom]\npatterns = [{listed}]\n")
        return open_kit()

    return opener


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [
        (r"ACME-\d{4}", "use ACME-1234 today", "use # today"),
        (r"badge (\d+)", "badge 7712", "badge #"),
        (r"(badge|tag) (?P<secret>\d+)", "tag 7712", "tag #"),
        (r"badge (\d+)|ACME-\d+", "ACME-12", "#"),
        (r"^locker (\w+)$", "gym\nlocker B12\nshoes", "gym\nlocker #\nshoes"),
        (r"(?:\w+-)+END", "a-b-END", "#"),
    ],
)
def test_a_pattern_hides_its_group_or_its_match(kit_with, pattern, text, expected):
    assert kit_with(pattern).redact(text) == expected.replace("#", HIDDEN)


def test_a_pattern_leaves_the_marker_alone(kit_with):
    kit = kit_with(r"badge (\S+)", "looks")
    assert kit.redact(f"badge {HIDDEN}, badge 7712") == f"badge {HIDDEN}, badge {HIDDEN}"


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("ACME-(", "not a valid regular expression"),
        ("a{99999999999}", "not a valid regular expression"),
        (r"\d*", "matches empty text"),
        ("(a+)+b", "repeats a repeat"),
        (r"(\w+\s?)*!", "repeats a repeat"),
        (r"key(?:[a-z]+|\d){2,}x", "repeats a repeat"),
    ],
)
def test_a_bad_pattern_is_named(kit_with, pattern, reason):
    with pytest.raises(UsageError, match=reason) as raised:
        kit_with("fine", pattern).redact("text")
    assert pattern in str(raised.value)


@pytest.mark.parametrize(("pattern", "reason"), [(12, "not text"), ("a" * 10_001, "longer than")])
def test_what_cannot_be_a_pattern_is_refused(pattern, reason):
    with pytest.raises(UsageError, match=reason):
        UserPatterns([pattern])


def test_the_version_follows_the_patterns_but_not_their_order():
    assert UserPatterns(["a", "b"]).version == UserPatterns(["b", "a"]).version
    assert UserPatterns(["a", "b"]).version != UserPatterns(["a", "c"]).version
