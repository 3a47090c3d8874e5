"""The manual's commands parse, its settings are accepted, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from cortive_kit import Kit
from cortive_kit._service.commands import parse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def blocks(page, languages):
    return re.findall(rf"(?ms)^```(?:{languages})\n(.*?)^```", page.read_text(encoding="utf-8"))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_each_command_in_the_manual_and_the_help_parses(kit):
    commands = {each.name: each for frontend in kit.frontends() for each in frontend.commands}
    shell = "\n".join(block for page in PAGES for block in blocks(page, "sh|console"))
    lines = re.findall(r"(?m)(?:^|^\$ |\| )cortive-kit (\w.*)", shell.replace("\\\n", ""))
    assert len(lines) > 40
    for line in [*lines, *(each for command in commands.values() for each in command.examples)]:
        name, *words = shlex.split(re.split(r" (?:[<>|]|&&) ", line)[0], comments=True)
        parse(commands[name], words)


def test_each_sample_of_settings_is_accepted(home, cli):
    home.mkdir()
    samples = [block for page in PAGES for block in blocks(page, "toml") if "[project" not in block]
    assert len(samples) > 8
    for sample in samples:
        (home / "config.toml").write_text(sample, encoding="utf-8")
        with Kit.open() as kit:
            assert [plugin for plugin in kit.plugins() if plugin.state == "failed"] == [], sample
        assert cli("config")[0] == 0, sample


def test_each_setting_is_described(kit):
    page = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [
        name for name in kit.settings.describe() if "." not in name and f"`{name}`" not in page
    ] == []


@every_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
