import json
import math
import re

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

import rejectlab as rl
from rejectlab.datasets import german_credit
from rejectlab.files import read_scores
from rejectlab.report import assess

CREDIT = german_credit()
Y, SCORE = CREDIT.y_true, CREDIT.y_score
COSTS = rl.Costs(fp=1, fn=5, reject=0.4)


def words(report):
    return " ".join(str(report).split())


def strict(report):
    return json.loads(report.to_json(), parse_constant=pytest.fail)


def test_the_figures_agree_with_scikit_learn():
    figures = strict(assess(Y, SCORE, threshold=0.2))
    at = figures["models"][0]["at_threshold"]
    assert (figures["n"], figures["positives"]) == (1000, 300)
    assert figures["auc"] == pytest.approx(roc_auc_score(Y, SCORE))
    assert [at[cell] for cell in ("tn", "fp", "fn", "tp")] == confusion_matrix(
        Y, SCORE >= 0.2
    ).ravel().tolist()
    assert at["always_negative_accuracy"] == 0.7


def test_the_text_gives_the_data_first_and_never_promises_the_fitted_cost():
    report = assess(Y, SCORE, costs=COSTS)
    text, curve = words(report), rl.roc(Y, SCORE)
    order = [
        "Cases",
        "False positive rate",
        "False negative rate",
        "Accuracy",
        "AUC",
        "Equal error",
        "Cost to",
    ]
    assert sorted(order, key=text.index) == order
    assert f"Cost to expect {rl.cross_validate(curve, COSTS).cost:.4g} " in text
    assert f"Fitted cost {rl.optimal_rule(curve, COSTS).cost:.4g} optimistic" in text


def test_the_budget_and_the_prevalence_reach_the_rule():
    report = assess(Y, SCORE, costs=COSTS, prevalence=0.1, max_reject=0.2)
    assert report.rule.rule == rl.budgeted_rule(rl.roc(Y, SCORE), COSTS, 0.2, 0.1).rule
    assert report.rule != assess(Y, SCORE, costs=COSTS).rule


def test_distances_mirror_scores_in_their_own_units():
    high = assess(Y, SCORE, costs=COSTS, threshold=0.25).figures["models"][0]
    report = assess(Y, 10 - SCORE, costs=COSTS, threshold=9.75, lower_is_positive=True)
    low = report.figures["models"][0]
    assert low["at_threshold"]["fp"] == high["at_threshold"]["fp"]
    assert low["eer_threshold"] == pytest.approx(10 - high["eer_threshold"])
    assert low["rule"]["lower"] == pytest.approx(10 - high["rule"]["upper"])
    upper_range = np.array(high["rule"]["cross_validated"]["upper_range"])
    assert low["rule"]["cross_validated"]["lower_range"] == pytest.approx(10 - upper_range[::-1])
    assert "Say positive if score <= 9.75, say negative if score > 9.75." in words(report)


def test_the_rule_as_printed_decides_as_the_rule_itself_on_crowded_scores():
    crowded = 1 + SCORE * 1e-7
    report = assess(Y, crowded, costs=COSTS)
    printed = re.findall(r"score < (\S+), say positive if score >= (\S+), reject", words(report))
    assert np.array_equal(rl.Rule(*map(float, printed[0])).decide(crowded), report.rule.decide(crowded))


def test_infinite_thresholds_are_strict_json_and_plain_words():
    report = assess([0, 1, 0, 1], [4, 3, 2, 1], costs=rl.Costs(fp=9, fn=1))
    assert strict(report)["models"][0]["rule"]["upper"] == "Infinity"
    assert report.rule.upper == math.inf
    assert "Always say negative." in words(report)
    assert "AUC below 0.5" in words(report)


def test_fractional_weights_give_figures_but_say_why_no_intervals():
    weights = np.linspace(0.5, 1.5, 1000)
    report = assess(Y, {"a": SCORE, "b": CREDIT.scores["forest"]}, sample_weight=weights, costs=COSTS)
    assert report.figures["models"][0]["auc"] == pytest.approx(roc_auc_score(Y, SCORE, sample_weight=weights))
    for what in ("interval is unavailable", "cost to expect is unknown", "test is unavailable"):
        assert f"{what}. Fractional weights" in words(report)
    assert "Cost to expect" not in words(report)


def test_a_perfect_or_tiny_sample_claims_no_certainty():
    assert "not certainty" in words(assess([0, 0, 1, 1], [1, 2, 3, 4]))
    assert "two cases of each class" in words(assess([0, 1], [1, 2], costs=COSTS))


def test_models_are_compared_with_the_first():
    report = assess(read_scores(CREDIT.path, score=["logistic", "forest"]), costs=COSTS)
    expected = roc_auc_score(Y, CREDIT.scores["forest"]) - roc_auc_score(Y, SCORE)
    assert strict(report)["models"][1]["against_first"]["difference"] == pytest.approx(expected)
    assert f"{expected:+.4f}" in words(report)
    with pytest.raises(ValueError, match="single score"):
        _ = report.rule


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prevalence": 0.1}, "needs costs"),
        ({"costs": rl.Costs(), "max_reject": 0.1}, "cost of rejecting"),
        ({"costs": COSTS, "max_reject": 10}, "share"),
    ],
)
def test_a_setting_is_never_ignored(options, message):
    with pytest.raises(ValueError, match=message):
        assess(Y, SCORE, **options)


@pytest.mark.parametrize(("max_reject", "expected"), [(None, 0.4), (0.5, 0.7)])
def test_the_cost_without_scores_is_that_of_the_best_constant_answer(max_reject, expected):
    rule = assess(Y, SCORE, costs=COSTS, max_reject=max_reject).figures["models"][0]["rule"]
    assert rule["cost_without_scores"] == pytest.approx(expected)
