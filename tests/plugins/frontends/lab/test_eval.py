"""The `eval` command, through the real pipeline."""

import math
import tempfile

import pytest
import pytrec_eval

from support.distributions import install

BY_LENGTH = """
    @hookimpl
    def cortive_rankers(settings):
        sign = settings.options("rankers.length", sign=1)["sign"]
        yield Ranker("length", lambda r: [Score(c, sign * c.length) for c in r.candidates])
"""


@pytest.fixture
def length_ranker(tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "ranker.length", BY_LENGTH)


@pytest.fixture
def prompts(tmp_path):
    file = tmp_path / "prompts.txt"
    file.write_text("tell me a joke\nhow do I prune roses\nwhat is a monad\nset an alarm\n")
    return file


def rankers(reply, at=0):
    return reply["sets"][at]["rankers"]


def test_figures_count_an_empty_result_as_zero(make_set, evaluate):
    (row,) = rankers(evaluate(make_set(), "--ranker", "documented"))
    assert row["ndcg@10"] == pytest.approx((1 + 1 + 0 + 1 / math.log2(3)) / 4)
    assert (row["recall@3"], row["mrr"]) == (3 / 4, 2.5 / 4)
    assert 0 < row["median_ms"] <= row["p95_ms"]
    assert row["engines"] == {"words": 4}


def test_the_table_compares_with_the_first_ranker(make_set, cli, length_ranker):
    status, out, _ = cli("eval", make_set(), "--ranker", "documented", "--ranker", "length")
    caption, header, first, second = out.splitlines()
    assert (status, caption) == (0, "trips: 4 documents, 4 questions")
    assert header.split()[:4] == ["ranker", "nDCG@10", "Recall@3", "MRR"]
    assert first.split()[:4] == ["documented", "0.658", "0.750", "0.625"]
    assert second.split()[-4:] == ["+0.000", "[-0.480,", "+0.480]", "1/1"]


def test_without_a_name_every_ranker_that_needs_no_model_runs(make_set, evaluate, length_ranker):
    names = [row["name"] for row in rankers(evaluate(make_set()))]
    assert names == ["documented", "bm25", "length", "newest"]


def test_run_files_give_trec_eval_the_same_figures(make_set, evaluate, tmp_path):
    (row,) = rankers(evaluate(make_set(), "--ranker", "bm25", "--runs", tmp_path / "runs"))
    labels = pytrec_eval.parse_qrel((tmp_path / "runs/trips.qrels").read_text().splitlines())
    run = pytrec_eval.parse_run((tmp_path / "runs/trips.bm25.run").read_text().splitlines())
    scores = pytrec_eval.RelevanceEvaluator(labels, {"ndcg_cut_10"}).evaluate(run)
    assert list(run["2"]) == ["b%202"]
    assert sum(s["ndcg_cut_10"] for s in scores.values()) / 4 == pytest.approx(row["ndcg@10"])


@pytest.mark.parametrize(
    "words",
    [
        ["length", "--set", "sign=-1"],
        ["length", "--set", "length.sign=-1"],
        ["length", "--set", "rankers.length.sign = -1"],
        ["length:sign=-1", "--set", "sign=1"],
    ],
)
def test_an_option_changes_the_ranking(make_set, evaluate, length_ranker, words):
    folder = make_set(labels=[("4", "a/1", 1)])
    assert rankers(evaluate(folder, "--ranker", "length"))[0]["mrr"] == 0.5
    assert rankers(evaluate(folder, "--ranker", *words))[0]["mrr"] == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--ranker", "nope"], "'nope' is unknown. Valid choices: bm25, documented"),
        (["--ranker", "bm25", "--ranker", "bm25"], "given twice"),
        (["--ranker", "length", "--set", "sing=1"], "length.sign"),
        (["--ranker", "newest", "--set", "sign=1"], "Nothing reads the option 'sign'"),
        (["--ranker", "newest", "--set", "length.sign=1"], "Nothing reads"),
        (["--set", "gates.documented.share=1"], "Nothing reads"),
        (["--set", "sign"], "NAME=VALUE"),
        (["--set", "sign=high"], "must be a whole number"),
        (["--curve"], "--everyday"),
        ([".", "--questions", "q.jsonl"], "--questions goes with one folder"),
        (["--library", "other.db"], "goes with a file of questions"),
        (["--report", "notes.md"], "must end in .html"),
    ],
)
def test_wrong_usage(make_set, cli, length_ranker, words, message):
    status, out, error = cli("eval", make_set(), *words)
    assert (status, out) == (2, "")
    assert message in error


@pytest.mark.parametrize("code", ["raise OSError", BY_LENGTH.replace("sign *", "1 / 0 *")])
def test_a_broken_ranker_gets_no_score(make_set, cli, tmp_path, monkeypatch, code):
    install(tmp_path, monkeypatch, "ranker.length", code)
    status, out, error = cli("eval", make_set(), "--ranker", "length")
    assert (status, out) == (1, "")
    assert "length" in error


def test_documents_with_the_same_text_stay_apart(make_set, evaluate):
    twins = dict.fromkeys("ab", ("Ferry", "The ferry leaves at noon."))
    folder = make_set(documents=twins, labels=[("4", "a", 1), ("4", "b", 1)])
    assert rankers(evaluate(folder, "--ranker", "documented"))[0]["recall@3"] == 1


def test_a_document_with_a_title_alone_is_found(make_set, evaluate):
    folder = make_set(documents={"a": ("Ferry", "")}, labels=[("4", "a", 1)])
    assert rankers(evaluate(folder, "--ranker", "documented"))[0]["mrr"] == 1


def test_what_a_ranker_prints_stays_out_of_the_json(make_set, evaluate, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "ranker.length", BY_LENGTH.replace("sign *", "print(c) or"))
    assert rankers(evaluate(make_set(), "--ranker", "length"))[0]["name"] == "length"


def test_sets_are_averaged_or_mixed(make_set, evaluate):
    trips = make_set()
    pets = make_set("pets", {"4": ("Cats", "Cats purr.")}, {"1": "purr"}, [("1", "4", 1)])
    apart = evaluate(trips, pets, "--ranker", "documented")
    assert apart["mean"]["rankers"][0]["mrr"] == (2.5 / 4 + 1) / 2
    (mixed,) = evaluate(trips, pets, "--mix", "--ranker", "documented")["sets"]
    assert (mixed["documents"], mixed["questions"], mixed["rankers"][0]["mrr"]) == (5, 5, 3.5 / 5)
    (half,) = evaluate(trips, "--distractors", pets, "--half", 2, "--ranker", "bm25")["sets"]
    assert (half["documents"], half["questions"]) == (5, 2)


def test_recall_with_a_gate_that_has_no_setting(make_set, evaluate, prompts, best_gate):
    words = ["--ranker", "documented", "--everyday", prompts, "--gate", "best", "--curve"]
    recall = rankers(evaluate(make_set(), *words))[0]["recall"]
    point = {"value": None, "right_attached": 2 / 4, "everyday_attached": 1 / 4}
    assert recall == {"gate": "best", "setting": None, **point, "curve": [point]}


def test_the_curve_runs_from_quiet_to_keen(make_set, evaluate, prompts):
    queries = {"1": "what did I save about the ferry?"}
    folder = make_set(queries=queries, labels=[("1", "café", 1)])
    words = ["--everyday", prompts, "--curve", "--set", "gates.documented.share=0.65"]
    recall = rankers(evaluate(folder, "--ranker", "documented", *words))[0]["recall"]
    assert (recall["setting"], recall["value"]) == ("gates.documented.share", 0.65)
    assert 0.65 in [point["value"] for point in recall["curve"]]
    attached = [point["right_attached"] for point in recall["curve"]]
    assert attached == sorted(attached)
    assert (attached[0], attached[-1]) == (0, 1)


def test_a_run_leaves_nothing_behind(make_set, evaluate, home, tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    evaluate(make_set(), "--ranker", "bm25")
    assert not home.exists()
    assert not list((tmp_path / "scratch").iterdir())


def test_a_kept_library_is_reused_until_the_corpus_changes(make_set, evaluate, tmp_path):
    folder = make_set()
    words = [folder, "--ranker", "bm25", "--keep", tmp_path / "kept"]
    assert rankers(evaluate(*words))[0]["mrr"] == rankers(evaluate(*words))[0]["mrr"]
    assert len(list((tmp_path / "kept").iterdir())) == 1
    with open(folder / "corpus.jsonl", "a") as corpus:
        corpus.write('{"_id": "new", "text": "Another."}')
    assert evaluate(*words)["sets"][0]["documents"] == 5


@pytest.mark.parametrize("words", [["--ranker", "hybrid"], ["--meaning"]])
def test_the_model_is_sought_only_when_asked_for_and_announced(make_set, cli, tmp_path, words):
    folder, no_model = make_set(), f"meaning.model={tmp_path / 'no-model'}"
    _, out, error = cli("eval", folder, "--set", no_model, *words)
    assert out == ""
    assert "downloaded if need be" in error
    assert "no-model" in error
    assert "Did you mean 'model'?" in cli("eval", folder, "--set", "meaning.modle=x", *words)[2]
    assert "Nothing reads" in cli("eval", folder, "--set", no_model)[2]


def test_it_compares_retrievers(make_set, evaluate, tmp_path, monkeypatch):
    code = """
        @hookimpl
        def cortive_retrievers():
            yield Retriever("idle", lambda retrieval: [])
    """
    install(tmp_path, monkeypatch, "retriever.idle", code)
    words = [f"--retriever={name}" for name in ("index", "idle", "idle+fts5")]
    rows = evaluate(make_set(), *words)["sets"][0]["rankers"]
    assert [(row["name"], row["recall@3"]) for row in rows] == [
        *(("index", 0.75), ("idle", 0), ("idle+fts5", 0.75))
    ]


def test_it_compares_rerankers_under_each_ranker(make_set, evaluate, cli, tmp_path, monkeypatch):
    code = """
        @hookimpl
        def cortive_rerankers(settings):
            word = settings.options("rerankers.likes", word="tram")["word"]
            yield Reranker("likes", lambda r: [len(word[0]) * (word in p.text) for p in r.passages])
    """
    install(tmp_path, monkeypatch, "reranker.likes", code)
    folder = make_set(queries={"4": "ferry"}, labels=[("4", "café", 1)])
    words = [f"--reranker={name}" for name in ("none", "likes", "likes:word=hour")]
    rows = evaluate(folder, "--ranker", "bm25", *words)["sets"][0]["rankers"]
    assert [(row["name"], row["mrr"]) for row in rows] == [
        *(("bm25 / none", 0.5), ("bm25 / likes", 1), ("bm25 / likes:word=hour", 0.5))
    ]
    assert "reranked by likes" in evaluate(folder, "--ranker", "bm25")["notes"][0]
    assert "likes:word= cannot be scored" in cli("eval", folder, "--reranker", "likes:word=")[2]


def test_it_compares_embedders_without_the_memory(make_set, evaluate, cli, tmp_path, monkeypatch):
    code = """
        @hookimpl
        def cortive_embedders(settings):
            word = settings.options("embedders.pair", word="roses")["word"]

            class Pair(Encoder):
                def passage(self, text):
                    assert "vegetarian" not in text
                    is_near = word in text or "zzyzx" in text
                    return [is_near, not is_near]

            yield Embedder("pair", Pair, identity=lambda: word)
    """
    install(tmp_path, monkeypatch, "embedder.pair", code)
    assert cli("remember", "I am vegetarian")[0] == 0
    folder = make_set(queries={"3": "zzyzx"}, labels=[("3", "4", 1)])
    reply = evaluate(folder, "--embedder", "pair", "--embedder", "pair:word=salt")
    assert [(row["mrr"], row["engines"]) for row in reply["sets"][0]["rankers"]] == [
        (mrr, {"meaning+words": 1}) for mrr in (1, 0)
    ]
