from collections import Counter
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pytest import approx
from scipy import stats

import rejectlab as rl
from rejectlab.core import progress

from .oracles import binormal


def fingerprint(curve):
    return tuple(np.concatenate([curve.fp, curve.tp, curve.thresholds]).tolist())


def test_resampled_curves_are_those_of_resampled_rows_and_as_frequent():
    negatives, positives = [2, 3, 5], [5, 8]
    expected = Counter(
        fingerprint(rl.roc([0, 0, 0, 1, 1], some + others))
        for some in product(negatives, repeat=3)
        for others in product(positives, repeat=2)
    )
    curves = []
    rl.bootstrap([0, 0, 0, 1, 1], negatives + positives, lambda curve: curves.append(curve) or 0, 4320)
    seen = Counter(map(fingerprint, curves[1:]))  # the first is the estimate
    assert seen.keys() == expected.keys()
    assert (
        stats.chisquare([seen[key] for key in expected], [40 * n for n in expected.values()]).pvalue > 0.001
    )


@pytest.mark.parametrize(("n", "decimals"), [(1000, 9), (50_000, 0)])
def test_the_spread_of_the_auc_is_delongs(n, decimals):
    y, scores = binormal(0, n, gap=1, prevalence=0.3)
    scores = scores.round(decimals)
    result, delong = rl.bootstrap(y, scores, rl.Roc.auc), rl.auc_interval(y, scores)
    assert result.estimate == delong.estimate
    assert result.samples.var() == approx(delong.variance, rel=0.15)
    assert (result.low, result.high) == approx((delong.low, delong.high), abs=0.3 * delong.variance**0.5)


def test_a_seed_repeats_and_counts_are_rows():
    y, scores = binormal(0, 40)
    counts = np.arange(40) % 3
    weighted = rl.bootstrap(y, scores, rl.Roc.auc, 50, sample_weight=counts).samples
    rows = np.repeat(y, counts), np.repeat(scores, counts)
    assert_array_equal(rl.bootstrap(*rows, rl.Roc.auc, 50).samples, weighted)
    assert not np.array_equal(rl.bootstrap(*rows, rl.Roc.auc, 50, rng=1).samples, weighted)


def test_a_threshold_may_be_infinite():
    result = rl.bootstrap(*binormal(0, 30, gap=0), lambda curve: rl.threshold_for(curve, fpr=0).lower, 100)
    assert np.isfinite(result.low) and result.high == np.inf


def test_says_when_there_is_no_variation():
    assert "degenerate" in repr(rl.bootstrap([0, 0, 1, 1], [2, 3, 4, 5], rl.Roc.auc, 20))


def test_only_a_long_run_draws_a_bar(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", np.inf)
    rl.bootstrap(*binormal(0, 30), rl.Roc.auc, 20)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    rl.bootstrap(*binormal(0, 30), rl.Roc.auc, 20)
    assert capsys.readouterr().err.endswith("20/20\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sample_weight": [0.5, 1, 1, 1]}, "not counts"),
        ({"n_resamples": 1}, "n_resamples is 1"),
        ({"level": 95}, "level is 95"),
        ({"statistic": lambda curve: np.nan}, "NaN"),
    ],
)
def test_refuses(options, message):
    with pytest.raises(ValueError, match=message):
        rl.bootstrap([0, 1, 0, 1], [2, 3, 4, 5], **{"statistic": rl.Roc.auc, "n_resamples": 5} | options)
