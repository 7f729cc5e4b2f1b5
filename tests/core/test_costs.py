from math import inf, nan

import pytest
from pytest import approx

import rejectlab as rl


def test_utilities_are_negated_losses():
    costs = rl.Costs.from_utilities(ctp=50, ctn=25, cfp=-100, cfn=-200, cr=-12.5)
    assert costs == rl.Costs(fp=100, fn=200, reject=12.5, tp=-50, tn=-25)
    assert rl.Costs.from_utilities(ctp=0, ctn=0, cfp=-4, cfn=-5, cr=(-1, -2)).reject == (1, 2)


def test_slopes():
    costs = rl.Costs(fp=4, fn=7, reject=2, tp=-1, tn=1)
    assert costs.slopes(0.25) == approx((3 * 1 / 5, 3 * 2 / 3))
    assert costs.slope(0.25) == approx(3 * 3 / 8)
    assert rl.Costs(reject=0).slopes(0.5) == (0, inf)
    assert rl.Costs(reject=2).slopes(0.5) == (inf, 0)


@pytest.mark.parametrize("prevalence", [0.01, 0.5, 0.9])
def test_the_slopes_meet_at_the_break_even_cost(prevalence):
    plain = rl.Costs(fp=4, fn=7, tp=-1, tn=1)
    even = rl.Costs(fp=4, fn=7, tp=-1, tn=1, reject=plain.break_even_reject)
    assert even.slopes(prevalence) == approx([plain.slope(prevalence)] * 2)


@pytest.mark.parametrize(
    ("costs", "message"),
    [
        ({"fp": 0}, "fp=0 must cost more than the right answer, tn=0"),
        ({"fn": 2, "tp": 3}, "fn=2 must cost more"),
        ({"reject": (0.5, 0.1), "tp": 0.2}, "reject=0.1 must cost no less than the right answer, tp=0.2"),
        ({"fp": -100, "fn": -200, "tp": 50, "tn": 25}, "from_utilities"),
        ({"reject": -1}, "from_utilities"),
        ({"fp": nan}, "fp=nan is not a cost"),
        ({"fn": inf}, "fn=inf is not a cost"),
        ({"fn": "5"}, "fn='5' is not a cost"),
        ({"reject": (1, 2, 3)}, "or a pair"),
    ],
)
def test_senseless_costs_are_refused(costs, message):
    with pytest.raises(ValueError, match=message):
        rl.Costs(**costs)
