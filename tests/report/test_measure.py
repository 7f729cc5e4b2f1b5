import numpy as np
import pytest

import rejectlab as rl
from rejectlab.report import measure


@pytest.fixture(params=[0.3, 0.001])
def curve(request, monkeypatch):
    monkeypatch.setattr(measure, "MOST_POINTS", 1000)
    monkeypatch.setattr(measure, "POOLING", 0.01)
    rng = np.random.default_rng(0)
    y = rng.random(100_000) < request.param
    return rl.roc(y, rng.normal(2 * y))


def test_pooling_keeps_every_count_within_its_bound(curve):
    short = measure.pooled(curve)
    assert len(short.fp) < len(curve.fp) / 10
    nearest = np.searchsorted(-short.above, -curve.above)
    for full, kept in ((curve.fp, short.fp), (curve.tp, short.tp)):
        assert np.all(abs(kept[nearest] - full) <= 0.01 * np.minimum(full, full[-1] - full))


def test_pooling_barely_moves_the_cross_validated_cost(curve):
    costs = rl.Costs(fp=1, fn=5, reject=0.3)
    exact, quick = (rl.cross_validate(c, costs, repeats=5).cost for c in (curve, measure.pooled(curve)))
    assert quick == pytest.approx(exact, rel=0.03)
