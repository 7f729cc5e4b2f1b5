from math import isnan

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import rejectlab as rl

from .oracles import binormal, problem


def wins(y, scores):
    """Return DeLong's table, with a row for each positive and a column for each negative."""
    return (np.sign(np.subtract.outer(scores[y == 1], scores[y == 0])) + 1) / 2


def variance(table):
    return sum(np.var(means, ddof=1) / len(means) for means in (table.mean(axis=0), table.mean(axis=1)))


def test_interval_and_paired_test_equal_their_definitions():
    for seed in range(150):
        y, a, counts = problem(seed, "counts", size=400 if seed % 10 < 2 else 14)
        b = a + np.random.default_rng(seed).integers(-4, 5, len(a))
        a = a + (seed % 3 == 0) * np.arange(len(a)) / 1000
        y_rows, a_rows, b_rows = (np.repeat(column, 1 if counts is None else counts) for column in (y, a, b))
        table = wins(y_rows, a_rows)
        interval = rl.auc_interval(y, a, 0.9, sample_weight=counts)
        margin = stats.norm.ppf(0.95) * variance(table) ** 0.5
        assert interval.variance == approx(variance(table), abs=1e-14)
        assert interval.degenerate == (variance(table) < 1e-20), seed
        assert (interval.low, interval.high) == approx(np.clip(table.mean() + [-margin, margin], 0, 1))

        gaps, paired = table - wins(y_rows, b_rows), rl.compare_auc(y, a, b, sample_weight=counts)
        assert paired.difference == approx(gaps.mean())
        assert paired.degenerate == (variance(gaps) < 1e-20), seed
        if not paired.degenerate:
            z = gaps.mean() / variance(gaps) ** 0.5
            assert (paired.z, paired.p_value) == approx((z, 2 * stats.norm.sf(abs(z))))


def test_the_interval_covers_the_true_auc():
    truth = stats.norm.cdf(1 / 2**0.5)
    intervals = [rl.auc_interval(*binormal(seed, 300, gap=1), level=0.9) for seed in range(600)]
    assert np.mean([interval.low <= truth <= interval.high for interval in intervals]) == approx(
        0.9, abs=0.04
    )


def test_says_when_there_is_no_variation():
    y, scores = np.array([0, 0, 0, 1, 1, 1]), np.arange(6)
    assert "degenerate" in repr(rl.auc_interval(y, scores))
    alike, opposite = rl.compare_auc(y, scores, scores**2), rl.compare_auc(y, scores, -scores)
    assert (alike.z, alike.p_value, alike.degenerate) == (0, 1, True)
    assert opposite.difference == 1 and isnan(opposite.p_value) and "degenerate" in repr(opposite)


def test_cases_of_no_weight_are_left_out_of_the_paired_test():
    (y, a), (_, b) = binormal(0, 60), binormal(1, 60)
    kept = (a > a.min()) & (a < a.max()) & (np.arange(60) % 4 > 0)
    assert rl.compare_auc(y, a, b, sample_weight=kept).z == approx(
        rl.compare_auc(y[kept], a[kept], b[kept]).z
    )


def test_refuses_what_it_cannot_honour():
    y, scores = [0, 1, 0, 1], [2, 3, 4, 5]
    with pytest.raises(ValueError, match="not counts"):
        rl.auc_interval(y, scores, sample_weight=[0.5, 1, 1.5, 2])
    with pytest.raises(ValueError, match="not counts"):
        rl.compare_auc(y, scores, scores, sample_weight=[0.5, 1, 1.5, 2])
    with pytest.raises(ValueError, match="two cases of each class"):
        rl.auc_interval(y[:3], scores[:3])
    with pytest.raises(ValueError, match="level is 95"):
        rl.auc_interval(y, scores, 95)
    with pytest.raises(ValueError, match="score_b has 3"):
        rl.compare_auc(y, scores, scores[:3])
    with pytest.raises(ValueError, match="not counts"):
        rl.Roc.from_points([0, 0.2, 1], [0, 0.7, 1], [3, 2, 1]).auc_interval()
