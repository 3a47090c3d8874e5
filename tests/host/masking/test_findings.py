"""A finding names its rule, and says how far its value is hidden."""

import re
from pathlib import Path

import pytest

from cortive_kit import Finding, Kit, PluginError, Redactor, Span, hookimpl
from cortive_kit._corpus.masking.captures import Found, Marks
from cortive_kit.testing import check_plugin
from cortive_kit.text import HIDDEN

VALUE = "quux4821"


class Lockers:
    def __init__(self, make):
        self.make = make

    @hookimpl
    def cortive_redactors(self):
        def find(text):
            return [self.make(*match.span(1)) for match in re.finditer(r"cubby (\w+)", text)]

        yield Redactor("lockers", find)


def reaching(reach):
    return Lockers(lambda start, end: Finding(start, end, "cubby", reach))


@pytest.mark.parametrize(
    ("plugin", "again", "elsewhere"),
    [
        (reaching("place"), VALUE, VALUE),
        (reaching("capture"), HIDDEN, VALUE),
        (reaching("library"), HIDDEN, HIDDEN),
        (Lockers(Span), HIDDEN, HIDDEN),
        (Lockers(lambda *pair: pair), HIDDEN, HIDDEN),
    ],
)
def test_how_far_a_value_is_hidden(library, open_kit, plugin, again, elsewhere):
    own, other = library.add(f"cubby {VALUE}, so {VALUE}"), library.add(f"see {VALUE}")
    kit = open_kit(plugins=[plugin])
    assert kit.get(own).content == f"cubby {HIDDEN}, so {again}"
    assert kit.get(other).content == kit.mask(f"see {VALUE}") == f"see {elsewhere}"


@pytest.mark.parametrize(
    ("plugin", "rule"), [(reaching("place"), "lockers.cubby"), (Lockers(Span), "lockers")]
)
def test_each_finding_has_the_name_of_its_rule(open_kit, plugin, rule):
    (found,) = open_kit(plugins=[plugin])._host.masker.find(f"cubby {VALUE}")
    assert found == Finding(6, 14, rule, found.reach)


def test_rule_and_reach_survive_storage():
    marks = Marks([Found(1, 6, 14, "lockers.cubby", "capture")], [(1, 6, 14)], True)
    assert Marks.load(marks.dump()).found[0].rule == "lockers.cubby"
    assert Marks.load(marks.dump()) == marks


def test_an_unknown_reach_withholds_the_text_and_fails_the_check(open_kit):
    with pytest.raises(PluginError, match="lockers"):
        open_kit(plugins=[reaching("far")]).redact(f"cubby {VALUE}")
    with pytest.raises(AssertionError, match="reach"):
        check_plugin(reaching("far"), samples=[f"cubby {VALUE}"])


@pytest.mark.parametrize(("reach", "shown"), [("capture", VALUE), ("library", HIDDEN)])
def test_only_a_sure_find_masks_a_title_or_a_path(tmp_path, reach, shown):
    (folder := tmp_path / VALUE).mkdir()
    (folder / "a.md").write_text(f"---\ntitle: On {VALUE}\n---\nferry cubby {VALUE}")
    with Kit.open(plugins=[reaching(reach)]) as kit:
        kit.files.add(folder)
        (result,) = kit.search("ferry")
    assert (result.title, Path(result.path).parent.name) == (f"On {shown}", shown)


def test_a_path_that_an_uncertain_rule_matches_still_opens(tmp_path):
    (file := tmp_path / f"cubby {VALUE}.md").write_text("# Trip\nThe ferry leaves at noon.")
    with Kit.open(plugins=[reaching("capture")]) as kit:
        kit.files.add(file)
        assert kit.get(str(file)).path == str(file)


@pytest.mark.parametrize("content", [f"cubby {VALUE} at the ferry", "At the ferry"])
def test_a_title_that_gives_a_value_away_by_itself_is_masked(library, open_kit, content):
    capture = library.add(content, title=f"cubby {VALUE}")
    assert open_kit(plugins=[reaching("capture")]).get(capture).title == f"cubby {HIDDEN}"
