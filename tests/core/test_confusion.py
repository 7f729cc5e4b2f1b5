from math import isnan

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn import metrics

import rejectlab as rl


def test_rows_are_the_truth_and_columns_the_decision():
    matrix = rl.confusion_matrix([0] * 7 + [1] * 4, [0] * 5 + [1] * 2 + [0] + [1] * 3)
    assert np.asarray(matrix).tolist() == [[5, 2], [1, 3]]
    assert (matrix.tnr, matrix.fpr, matrix.fnr, matrix.tpr) == (5 / 7, 2 / 7, 1 / 4, 3 / 4)
    assert (matrix.accuracy, matrix.precision, matrix.reject_rate) == (8 / 11, 3 / 5, 0)


@pytest.mark.parametrize("weighted", [False, True])
def test_equals_scikit_learn(weighted):
    rng = np.random.default_rng(0)
    y, said = rng.choice(["no", "yes"], (2, 5000), p=[0.7, 0.3])
    weights = rng.random(5000) if weighted else None
    matrix = rl.confusion_matrix(y, said, pos_label="yes", sample_weight=weights)
    assert_allclose(np.asarray(matrix), metrics.confusion_matrix(y, said, sample_weight=weights))


def test_one_class_stays_two_by_two():
    matrix = rl.confusion_matrix([0, 0], [0, 0])
    assert np.asarray(matrix).tolist() == [[2, 0], [0, 0]]
    assert matrix.fpr == 0 and isnan(matrix.fnr) and isnan(matrix.precision)
    assert rl.confusion_matrix(["ok"], ["ok"], pos_label="fraud").tn == 1
    with pytest.raises(ValueError, match="both classes"):
        matrix.cost(rl.Costs(), prevalence=0.5)


def test_cost_and_rates_with_rejections():
    matrix = rl.ConfusionMatrix(tn=5, fp=1, fn=2, tp=7, rn=4, rp=1)
    costs = rl.Costs(fp=10, fn=20, reject=(1, 3), tp=-1)
    assert matrix.cost(costs) == approx((10 + 4 + 40 - 7 + 3) / 20)
    assert matrix.cost(costs, prevalence=0.1) == approx(0.9 * 14 / 10 + 0.1 * 36 / 10)
    assert (matrix.coverage, matrix.risk, matrix.rnr, matrix.rpr) == (0.75, 0.2, 0.4, 0.1)
    with pytest.raises(ValueError, match="costs.reject is None"):
        matrix.cost(rl.Costs())


@pytest.mark.parametrize("said", [[0.2, 0.7, 0.9], [0, rl.REJECT, 1]])
def test_scores_or_rejections_as_decisions_point_to_rule(said):
    with pytest.raises(ValueError, match=r"y_pred\[\d\].*Rule"):
        rl.confusion_matrix([0, 1, 1], said)


def test_lengths_must_agree():
    with pytest.raises(ValueError, match="y_true has 3 values but y_pred has 1"):
        rl.confusion_matrix([0, 1, 1], [1])
