import random

import pytest
import pytrec_eval
from scipy import stats

from cortive_plugins.frontends.lab._metrics import METRICS, p95, paired_difference

TREC_NAMES = {"ndcg@10": "ndcg_cut_10", "recall@3": "recall_3", "mrr": "recip_rank"}


def test_metrics_agree_with_trec_eval():
    chance = random.Random(5)
    documents = [f"d{n}" for n in range(25)]
    labels, rankings = {}, {}
    for query in map(str, range(400)):
        judged = chance.sample(documents, chance.randint(1, 20))
        labels[query] = {id: chance.choice([0, 0, 1, 1, 2, 3]) for id in judged}
        rankings[query] = chance.sample(documents, chance.randint(1, 10))
    run = {q: {id: -float(at) for at, id in enumerate(ids)} for q, ids in rankings.items()}
    evaluator = pytrec_eval.RelevanceEvaluator(labels, set(TREC_NAMES.values()))
    expected = evaluator.evaluate(run)
    for query, ranking in rankings.items():
        for name, metric in METRICS.items():
            score = metric(ranking, labels[query])
            assert score == pytest.approx(expected[query][TREC_NAMES[name]])


@pytest.mark.parametrize("metric", METRICS.values())
def test_nothing_found_and_a_negative_grade_score_zero(metric):
    assert metric([], {"a": 1}) == metric(["b"], {"a": 1, "b": -1}) == 0


@pytest.mark.parametrize("size", [2, 3, 4, 5, 30, 301])
def test_the_interval_is_that_of_a_paired_t_test(size):
    chance = random.Random(size)
    first, second = ([chance.random() / 20 for _ in range(size)] for _ in range(2))
    difference = paired_difference([[b - a for a, b in zip(first, second, strict=True)]])
    assert difference[1:] == pytest.approx(stats.ttest_rel(second, first).confidence_interval())


def test_each_set_weighs_the_same_in_the_mean():
    small, large = [0.1, 0.3, 0.2, 0.5], [0.0, 0.1, -0.1, 0.05] * 20
    welch = stats.ttest_ind(small, [-gap for gap in large], equal_var=False).confidence_interval()
    difference = paired_difference([small, large])
    assert difference.mean == pytest.approx((0.275 + 0.0125) / 2)
    assert difference[1:] == pytest.approx([end / 2 for end in welch], abs=0.005)


def test_one_question_has_no_interval_and_equal_rankers_have_no_spread():
    assert paired_difference([[0.5]]) == (0.5, None, None)
    assert paired_difference([[0.0, 0.0]]) == (0, 0, 0)


def test_p95_is_the_nearest_rank():
    assert p95(range(100, 0, -1)) == 95
    assert p95([7]) == 7
