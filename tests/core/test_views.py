import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats
from sklearn import metrics

import rejectlab as rl

from .oracles import binormal, exact, problem, roc_points, rows


def test_precision_and_recall_equal_scikit_learn():
    for y, scores, weights in map(problem, range(60)):
        view = rl.precision_recall(rl.roc(y, scores, sample_weight=weights))
        precision, recall, _ = metrics.precision_recall_curve(y, scores, sample_weight=weights)
        assert_allclose([view.precision, view.recall], [precision[-2::-1], recall[-2::-1]])
        assert view.average_precision() == approx(
            metrics.average_precision_score(y, scores, sample_weight=weights)
        )


def test_precision_follows_the_prevalence():
    view = rl.precision_recall(rl.roc([0, 1, 0, 1], [1, 2, 3, 4]), prevalence=0.1)
    assert view.precision == approx([1, 0.1, 0.1 / 0.55, 0.1])


def test_det_is_the_error_rates_as_normal_deviates():
    y, scores = binormal(0, 300)
    fpr, tpr, _ = metrics.roc_curve(y, scores, drop_intermediate=False)
    expected, line = stats.norm.ppf([fpr, 1 - tpr]), rl.det(rl.roc(y, scores))
    assert_allclose([line.x, line.y], expected[:, np.isfinite(expected).all(axis=0)], atol=1e-12)


def test_the_cost_curve_is_the_lower_envelope_of_every_threshold():
    stakes = np.linspace(0, 1, 101)
    for y, scores, weights in map(problem, range(60)):
        curve = rl.roc(y, scores, sample_weight=weights)
        lowest = (np.outer(1 - curve.tpr, stakes) + np.outer(curve.fpr, 1 - stakes)).min(axis=0)
        line = rl.cost_curve(curve)
        assert_allclose(np.interp(stakes, line.x, line.y), lowest, atol=1e-12)


@pytest.mark.parametrize("target", [0, 0.2, 0.3, 0.5, 1])
def test_a_target_rate_is_met_with_the_fewest_other_errors(target):
    for y, scores, weights in map(problem, range(90)):
        curve = rl.roc(y, scores, sample_weight=weights)
        errors = [(fpr, 1 - tpr) for fpr, tpr in roc_points(rows(y, scores, weights))]
        seen = curve.evaluate(rl.threshold_for(curve, fpr=target))
        assert (seen.fnr, seen.fpr) == approx(min((fnr, fpr) for fpr, fnr in errors if fpr <= exact(target)))
        seen = curve.evaluate(rl.threshold_for(curve, fnr=target))
        assert (seen.fpr, seen.fnr) == approx(min((fpr, fnr) for fpr, fnr in errors if fnr <= exact(target)))


@pytest.mark.parametrize("targets", [{}, {"fpr": 0.1, "fnr": 0.1}])
def test_exactly_one_target(targets):
    with pytest.raises(ValueError, match="exactly one"):
        rl.threshold_for(rl.roc([0, 1], [2, 3]), **targets)
