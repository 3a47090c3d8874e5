import json

import pytest

from support.distributions import install

DOCUMENTS = {
    "a/1": ("Lisbon ferry", "The ferry to Cacilhas leaves every hour."),
    "b 2": ("Bread", "Flour, water and salt make a sourdough loaf."),
    "café": ("Trams", "The yellow tram climbs past the castle and the ferry pier."),
    "4": ("Garden", "Prune the roses before the first frost."),
}
QUERIES = {"1": "cacilhas ferry", "2": "sourdough loaf", "3": "zzyzx", "4": "ferry"}
LABELS = [("1", "a/1", 1), ("2", "b 2", 2), ("3", "4", 1), ("4", "café", 1)]


@pytest.fixture
def make_set(tmp_path):
    """Writes a small data set in BEIR layout, and gives its folder."""

    def make(name="trips", documents=DOCUMENTS, queries=QUERIES, labels=LABELS):
        files = {
            "corpus.jsonl": [
                json.dumps({"_id": id, "title": title, "text": text}, ensure_ascii=False)
                for id, (title, text) in documents.items()
            ],
            "queries.jsonl": [json.dumps({"_id": i, "text": t}) for i, t in queries.items()],
            "qrels/test.tsv": [
                "\t".join(map(str, row)) for row in [("query-id", "corpus-id", "score"), *labels]
            ],
        }
        (tmp_path / name / "qrels").mkdir(parents=True)
        for file, lines in files.items():
            (tmp_path / name / file).write_text("".join(f"{x}\n" for x in lines), "utf-8")
        return tmp_path / name

    return make


@pytest.fixture
def write_lines(tmp_path):
    """Writes records as JSON lines, and gives the file."""

    def write(name, *records):
        file = tmp_path / name
        file.parent.mkdir(exist_ok=True)
        file.write_text("".join(f"{json.dumps(record)}\n" for record in records))
        return file

    return write


@pytest.fixture
def best_gate(tmp_path, monkeypatch):
    """The gate `best` attaches the first capture that any word finds."""
    code = """
        @hookimpl
        def cortive_gates():
            yield Gate("best", lambda gating: Verdict(gating.scores[:1], "It is the best."))
    """
    install(tmp_path, monkeypatch, "gate.best", code)


@pytest.fixture
def evaluate(cli):
    """Runs `eval --json`, which must succeed, and gives the reply."""

    def run(*words):
        status, out, error = cli("eval", *words, "--json")
        assert status == 0, error
        return json.loads(out)

    return run
