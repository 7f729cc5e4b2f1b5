import numpy as np
import pytest
from pytest import approx

import rejectlab as rl

from .oracles import binormal, problem


@pytest.mark.parametrize("fpr", [0, 0.25, 0.6, 1])
def test_no_pair_of_points_mixes_to_a_higher_tpr(fpr):
    for y, scores, weights in map(problem, range(60)):
        curve = rl.roc(y, scores, sample_weight=weights)
        points = list(zip(curve.fpr, curve.tpr, strict=True))
        highest = max(
            np.interp(fpr, *zip(a, b, strict=True)) for a in points for b in points if a[0] <= fpr <= b[0]
        )
        assert rl.mix(curve, fpr).tpr == approx(highest)


def test_the_coin_gives_the_promised_rates():
    y, scores = binormal(0, 40, gap=1)
    mixture = rl.mix(rl.roc(y, scores), 0.33)
    seen = rl.confusion_matrix(np.tile(y, 2000), mixture.decide(np.tile(scores, 2000), rng=0))
    assert 0 < mixture.share < 1 and (seen.fpr, seen.tpr) == approx((0.33, mixture.tpr), abs=0.005)
