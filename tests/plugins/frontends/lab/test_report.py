import base64
import sys
from html.parser import HTMLParser

import pytest

from cortive_kit.text import HIDDEN
from support.distributions import install

SECRET = "".join(["Tr0ub", "4dor9", "xQ"])
MARKUP = '<script>alert("ferry")</script> $title'


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self.addresses, self.text = source, set(), [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += f"{data}|"


@pytest.fixture
def report(make_set, evaluate, tmp_path, monkeypatch):
    """Two rankers that each win a question, on documents with markup and a secret."""
    documents = {
        "a": (f"Ferry {MARKUP} password: {SECRET}", "The ferry, the ferry."),
        "b": ("Trams", "The yellow tram climbs past the castle, far above the ferry and its pier."),
    }
    queries = {"1": f"ferry {MARKUP}", "2": f"ferry {SECRET}"}
    folder = make_set("a&b", documents, queries, [("1", "a", 1), ("2", "b", 1)])
    (tmp_path / "prompts.txt").write_text("tell me a joke")
    code = """
        @hookimpl
        def cortive_rankers():
            yield Ranker("last", lambda r: [Score(c, -c.bm25) for c in r.candidates])
    """

    def write(*words):
        install(tmp_path, monkeypatch, "ranker.last", code)
        rankers = ["--ranker", "bm25", "--ranker", "last"]
        evaluate(folder, *rankers, "--report", tmp_path / "out.html", *words)
        return Page((tmp_path / "out.html").read_text("utf-8"))

    return write


def test_won_and_lost_questions_are_masked_and_escaped(report):
    page = report()
    assert "bm25 won 1" in page.text
    assert "last won 1" in page.text
    assert (
        f"|ferry {MARKUP}|1.00, right at 1\nfirst: Ferry {MARKUP} password: {HIDDEN}|" in page.text
    )
    assert f"|ferry {HIDDEN}|1.00, right at 1\nfirst: Trams|0.63, right at 2" in page.text
    assert SECRET not in page.source
    assert "script" not in page.tags


def test_the_curve_is_inside_the_page(report, tmp_path):
    (address,) = report("--everyday", tmp_path / "prompts.txt").addresses
    kind, _, image = address.partition(",")
    assert kind == "data:image/svg+xml;base64"
    assert b"bm25" in base64.b64decode(image)


def test_without_the_extra_the_curve_is_a_table(report, tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "cortive_plugins.frontends.lab._curve", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    page = report("--everyday", tmp_path / "prompts.txt", "--gate", "documented")
    assert "cortive-kit[lab]" in page.text
    assert "|bm25|*0.6|" in page.text
