"""The sweep plays with the bits of floats, so it is tried on the floats most likely to suffer."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import rejectlab as rl
from rejectlab.core.sweep import order_of

TINY, HUGE = 5e-324, np.finfo(float).max
RNG = np.random.default_rng(0)


def neighbours(centre, dtype=float):
    values = [dtype(centre)]
    for _ in range(5):
        values.append(np.nextafter(values[-1], dtype(-np.inf)))
    return np.array(values, dtype)


def any_finite(dtype, count=40):
    values = np.frombuffer(RNG.bytes(count * np.dtype(dtype).itemsize), dtype)
    return values[np.isfinite(values)]


POOLS = {
    "neighbours of 1": neighbours(1 + 2**-51),
    "neighbours of 2": neighbours(2 + 2**-50),
    "neighbours of -0.3": neighbours(-0.3),
    "neighbours, far apart": np.concatenate([neighbours(1e-200), neighbours(0.7), neighbours(-1e50)]),
    "near the largest": np.concatenate([neighbours(HUGE), -neighbours(HUGE), [1e308, 9e307]]),
    "subnormal": np.arange(-5, 6) * TINY,
    "subnormal beside 1": np.array([0, TINY, 2 * TINY, 3 * TINY, 0.5, 1]),
    "the whole range": np.array([-HUGE, -1, -TINY, 0, TINY, 1e-300, 1, HUGE]),
    "signed zeros": np.array([-0.0, 0.0, -0.5, 0.5]),
    "zeros below probabilities": np.array([-0.0, 0.0, 0.25, 1]),
    "all negative": -RNG.random(30) * 100,
    "any float64": any_finite(np.float64),
    "any float32": any_finite(np.float32),
    "any float16": any_finite(np.float16),
    "float32 neighbours": np.concatenate([neighbours(1, np.float32), neighbours(3e-45, np.float32)]),
    "float16 neighbours": neighbours(0.7, np.float16),
    "float32 probabilities": np.concatenate([neighbours(1, np.float32), neighbours(0.3, np.float32)]),
    "large integers": np.arange(2**53 - 5, 2**53 + 1),
    "unsigned bytes": np.array([0, 1, 128, 255], np.uint8),
    "big-endian": RNG.normal(size=9).astype(">f8"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("n", [12, 300, 5000])
@pytest.mark.parametrize("pool", POOLS)
def test_each_threshold_reproduces_its_point(pool, n, weighted):
    rng = np.random.default_rng(n)
    scores, y = rng.choice(POOLS[pool], n), rng.permutation(n) % 3 == 0
    weights = rng.integers(1, 4, n) if weighted else np.ones(n, int)
    curve = rl.roc(y, scores, sample_weight=weights if weighted else None)
    assert_array_equal(curve.above[1:], np.unique(scores)[::-1])
    assert_array_equal(curve.thresholds, rl.midpoints(scores))
    assert curve.thresholds[[0, -1]].tolist() == [np.inf, -np.inf]
    for threshold, fp, tp in zip(curve.thresholds, curve.fp, curve.tp, strict=True):
        # A Python float is what users compare with, and NumPy rounds it to the scores' own type.
        with np.errstate(over="ignore"):
            ways = scores >= threshold, scores >= float(threshold), rl.Rule(threshold).decide(scores) == 1
        for called in ways:
            assert (weights[called & ~y].sum(), weights[called & y].sum()) == (fp, tp)


@pytest.mark.parametrize("n", [1, 2, 255, 256, 257, 20_000])
@pytest.mark.parametrize("spread", [1, 1e-9, 1e-13, 0])
def test_the_order_is_exact_however_close_the_scores(n, spread):
    rng = np.random.default_rng(n)
    scores = rng.choice([-3, 0, 0.5], n) + spread * rng.normal(size=n)
    order, framed = order_of(scores)
    assert_array_equal(np.sort(order), np.arange(n))
    assert_array_equal(scores[order], np.sort(scores)[::-1])
    assert_array_equal(framed, [np.inf, *scores[order], -np.inf])


def test_neighbouring_floats_can_be_separated():
    scores = [0.1, 3.0, np.nextafter(3, 4), 5.0]
    curve = rl.roc([0, 0, 1, 1], scores)
    assert (curve.auc(), curve.eer().rate) == (1, 0)
    assert rl.optimal_rule(curve, rl.Costs()).rule.decide(scores).tolist() == [0, 0, 1, 1]
