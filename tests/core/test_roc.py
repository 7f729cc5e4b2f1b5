import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from sklearn import metrics

import rejectlab as rl

from .oracles import binormal, crossing, pair_auc, points_of, problem, roc_points, rows


def test_curve_auc_and_eer_equal_their_definitions():
    for seed in range(300):
        y, scores, weights = problem(seed)
        cases, curve = rows(y, scores, weights), rl.roc(y, scores, sample_weight=weights)
        points = roc_points(cases)
        assert_allclose(points_of(curve), np.array(points, float), atol=1e-14)
        assert rl.auc(y, scores, sample_weight=weights) == approx(pair_auc(cases), abs=1e-14)
        eer = rl.eer(y, scores, sample_weight=weights)
        assert eer.rate == approx(crossing(points), abs=1e-14)
        assert abs(eer.fpr - eer.fnr) == approx(min(abs(x + y - 1) for x, y in points), abs=1e-14)
        there = rl.Rule(eer.threshold).evaluate(y, scores, sample_weight=weights)
        assert (there.fpr, there.fnr) == approx((eer.fpr, eer.fnr), abs=1e-14)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("decimals", [1, 4, 15])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_equals_scikit_learn(weighted, decimals, dtype):
    y, scores = binormal(1, 70_001, prevalence=0.2)
    scores = scores.round(decimals).astype(dtype)
    weights = np.random.default_rng(2).random(len(y)) if weighted else None
    curve = rl.roc(y, scores, sample_weight=weights)
    fpr, tpr, cuts = metrics.roc_curve(y, scores, sample_weight=weights, drop_intermediate=False)
    assert_allclose(points_of(curve), np.column_stack([fpr, tpr]), atol=1e-12)
    assert_array_equal(curve.above, cuts)
    assert curve.auc() == approx(metrics.auc(fpr, tpr), abs=1e-12)
    partial = metrics.roc_auc_score(y, scores, sample_weight=weights, max_fpr=0.13)
    assert curve.partial_auc((0, 0.13), standardized=True) == approx(partial, abs=1e-12)


def test_a_backwards_model_is_not_flipped():
    y, scores = [1, 1, 0, 1, 0], np.array([1, 2, 3, 4, 5])
    assert rl.auc(y, scores) == approx(1 / 6)
    assert rl.eer(y, scores).rate == approx(2 / 3)
    assert rl.auc(y, -scores) == approx(5 / 6)  # as for distances


def test_a_constant_score_is_chance():
    curve = rl.roc([0, 0, 1, 1, 1], [7] * 5)
    assert points_of(curve).tolist() == [[0, 0], [1, 1]]
    assert (curve.auc(), curve.eer().rate) == (0.5, 0.5)


def test_both_corners_have_thresholds_although_scores_reach_0_and_1():
    curve = rl.roc([1, 0, 0, 1], [0, 0.25, 1, 1])
    assert curve.thresholds.tolist() == [np.inf, 0.625, 0.125, -np.inf]
    assert points_of(curve).tolist() == [[0, 0], [0.5, 0.5], [1, 0.5], [1, 1]]


def test_the_hull_has_its_own_area_and_eer():
    curve = rl.roc([0, 1, 0, 1], [1, 2, 3, 4])
    assert (curve.auc(), curve.hull().auc()) == (0.75, 0.875)
    assert (curve.eer().rate, curve.hull().eer().rate) == (0.5, 0.25)


def test_large_logits_are_not_squashed():
    assert rl.auc([0, 1, 0, 1], [40, 90, 900, 9000]) == 0.75


@pytest.mark.parametrize("function", [rl.roc, rl.auc, rl.eer])
def test_one_class_is_an_error(function):
    with pytest.raises(ValueError, match="no negatives"):
        function([1, 1], [2, 3])
    with pytest.raises(ValueError, match="no positives"):
        function([0, 1], [2, 3], sample_weight=[1, 0])


@pytest.mark.parametrize("scores", [[0, 1, 1, 1], [False, True, True, True]])
def test_decisions_as_scores_give_a_result_and_a_warning_at_the_call(scores):
    with pytest.warns(UserWarning, match="look like decisions") as caught:
        assert rl.auc([0, 0, 1, 1], scores) == 0.75
    assert caught[0].filename == __file__


def test_a_case_of_no_weight_adds_no_threshold():
    assert rl.roc([0, 1, 1], [2, 3, 4], sample_weight=[1, 0, 1]).thresholds.tolist() == [np.inf, 3, -np.inf]


def test_counts_do_not_overflow():
    y = np.arange(200_000) % 2
    assert rl.auc(y.astype(np.int8), y + 2.0) == 1
    assert rl.auc([0, 1, 0, 1], [1, 2, 3, 4], sample_weight=[2**40] * 4) == 0.75
    weights = np.array([2**24, 1, 1], np.float32)  # float32 would lose the sum
    assert rl.roc([0, 0, 1], [4, 3, 2], sample_weight=weights).negatives == 2**24 + 1


def test_partial_areas_add_up():
    for seed in range(50):
        y, scores, weights = problem(seed)
        curve = rl.roc(y, scores, sample_weight=weights)
        parts = [curve.partial_auc(span) for span in [(0, 0.25), (0.25, 0.5), (0.5, 1)]]
        assert sum(parts) == approx(curve.auc())
    with pytest.raises(ValueError, match="not a range"):
        curve.partial_auc((0.2, 0.1))


def test_a_curve_evaluates_any_rule_as_its_cases_do():
    for seed in range(50):
        y, scores, weights = problem(seed, "counts")
        lower, upper = np.sort(
            np.random.default_rng(seed).choice([*scores, *scores + 0.5, -np.inf, np.inf], 2)
        )
        rule, curve = rl.Rule(lower, upper), rl.roc(y, scores, sample_weight=weights)
        seen, expected = curve.evaluate(rule), rule.evaluate(y, scores, sample_weight=weights)
        assert_array_equal(np.asarray(seen), np.asarray(expected), strict=False)


def test_a_hull_does_not_guess_at_the_points_it_dropped():
    curve = rl.roc([0, 1, 0, 1], [1, 2, 3, 4])
    assert curve.hull().evaluate(rl.Rule(1.5, 3.5)) == curve.evaluate(rl.Rule(1.5, 3.5))
    with pytest.raises(ValueError, match="no point for the threshold 2.5"):
        curve.hull().evaluate(rl.Rule(2.5))


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (([0, 1], [0, 0.5, 1], [1, 0]), "one of each"),
        (([1, 0], [1, 0], [0, 1]), "fpr must rise"),
        (([0, 100], [0, 100], [1, 0]), "fpr must rise"),
        (([0, 1], [0.2, 1], [1, 0]), "tpr must rise"),
        (([0, 1], [0, 1], [0, 1]), "thresholds must fall"),
        (([0, 1], [0, 1], [np.nan, 0]), "thresholds must fall"),
    ],
)
def test_bad_published_points(points, message):
    with pytest.raises(ValueError, match=message):
        rl.Roc.from_points(*points)


def test_published_points_may_repeat():
    curve = rl.Roc.from_points([0, 0, 0.2, 0.2, 1, 1], [0, 0, 0.7, 0.7, 1, 1], [1, 0.9, 0.6, 0.5, 0.1, 0])
    assert points_of(curve.hull()).tolist() == [[0, 0], [0.2, 0.7], [1, 1]]
    assert curve.auc() == approx(0.75)
    assert rl.optimal_rule(curve, rl.Costs()).rule == rl.Rule(0.6)
    assert rl.precision_recall(curve).average_precision() == approx(0.7 * 7 / 9 + 0.3 * 0.5)
