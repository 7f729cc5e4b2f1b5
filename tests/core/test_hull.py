from math import gcd

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx

import rejectlab as rl

from .oracles import binormal, crossing, hull_points, points_of, problem, roc_points, rows


def curve_along(edges):
    """Return the curve whose edges hold these (negatives, positives), from the top score down."""
    counts = np.ravel(edges)
    y, scores = np.tile([0, 1], len(edges)), -np.repeat(np.arange(len(edges)), 2)
    return rl.roc(np.repeat(y, counts), np.repeat(scores, counts))


def falling_slopes(limit):
    edges = [(x, y) for x in range(1, limit) for y in range(1, limit) if gcd(x, y) == 1]
    return sorted(edges, key=lambda edge: edge[0] / edge[1])


def test_equals_the_points_above_every_chord():
    for seed in range(200):
        y, scores, weights = problem(seed)
        expected = hull_points(roc_points(rows(y, scores, weights)))
        hull = rl.roc(y, scores, sample_weight=weights).hull()
        assert_allclose(points_of(hull), np.array(expected, float), atol=1e-14)
        assert hull.eer().rate == approx(crossing(expected), abs=1e-14)
        assert_array_equal(hull.hull().thresholds, hull.thresholds)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("prevalence", [0.01, 0.4])
@pytest.mark.parametrize("gap", [-1, 0, 2, 20])
def test_a_long_curve_lies_under_its_strictly_convex_hull(gap, prevalence, weighted):
    y, scores = binormal(0, 40_000, gap, prevalence)
    curve = rl.roc(y, scores, sample_weight=np.arange(len(y)) % 3 + 1 if weighted else None)
    hull = curve.hull()
    assert np.all(hull.slopes[1:] < hull.slopes[:-1])
    assert np.isin(hull.thresholds, curve.thresholds).all()
    for x, y, dx, dy in zip(hull.fp, hull.tp, np.diff(hull.fp), np.diff(hull.tp), strict=False):
        assert np.all((curve.tp - y) * dx <= (curve.fp - x) * dy)


def test_every_point_may_be_a_vertex():
    curve = curve_along(falling_slopes(40))
    assert_array_equal(curve.hull().thresholds, curve.thresholds)


def test_a_curve_that_loses_one_point_a_pass():
    edges = falling_slopes(20)
    curve = curve_along([*edges, (0, 100_000)])
    assert len(curve.hull().fp) == 2


def test_weights_too_small_to_move_the_curve():
    hull = rl.roc([1, 1, 0, 1, 0], [5, 4, 3, 2, 1], sample_weight=[1, 1e-30, 1, 1, 1]).hull()
    assert points_of(hull).tolist() == [[0, 0], [0, 0.5], [0.5, 1], [1, 1]]
