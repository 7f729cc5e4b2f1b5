import numpy as np
from numpy.testing import assert_allclose
from sklearn.isotonic import IsotonicRegression

import rejectlab as rl

from .oracles import binormal, every_outcome, outcome, problem, random_costs, rows, shares


def test_equals_scikit_learn_at_the_fitted_scores():
    for y, scores, weights in [*map(problem, range(100)), (*binormal(0, 20_000), None)]:
        expected = IsotonicRegression().fit_transform(scores, y, sample_weight=weights)
        assert_allclose(rl.calibrate(rl.roc(y, scores, sample_weight=weights))(scores), expected, atol=1e-12)


def test_another_prevalence_is_a_reweighting():
    y, scores = binormal(0, 300)
    weights = np.where(y, 0.1 / y.sum(), 0.9 / (~y).sum())
    expected = IsotonicRegression().fit_transform(scores, y, sample_weight=weights)
    assert_allclose(rl.calibrate(rl.roc(y, scores), prevalence=0.1)(scores), expected, atol=1e-12)


def test_chow_the_hull_and_brute_force_reach_one_cost():
    for seed in range(280):
        (y, scores, weights), costs = problem(seed, size=10), random_costs(seed)
        curve, cases = rl.roc(y, scores, sample_weight=weights), shares(rows(y, scores, weights))
        calibrated = shares(rows(y, rl.calibrate(curve)(scores), weights))
        chow, hull = rl.chow_rule(costs), rl.optimal_rule(curve, costs).rule
        lowest = min(every_outcome(cases, costs))[0]
        assert outcome(calibrated, costs, chow.lower, chow.upper)[0] == lowest, seed
        assert outcome(cases, costs, hull.lower, hull.upper)[0] == lowest, seed


def test_chow_has_no_band_once_rejecting_is_too_dear():
    assert (
        rl.chow_rule(rl.Costs(fp=1, fn=4, reject=0.8)) == rl.chow_rule(rl.Costs(fp=1, fn=4)) == rl.Rule(0.2)
    )
