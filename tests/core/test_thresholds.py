import pytest

import rejectlab as rl


def test_grids_hold_the_decimals_that_people_type():
    assert rl.even_grid().tolist() == [step / 10 for step in range(10, -1, -1)]
    assert rl.sub_interval(0.1, 0.4, 4).tolist() == [0.4, 0.3, 0.2, 0.1]
    assert rl.score_range([3, -1, 2], 3).tolist() == [3, 1, -1]
    assert rl.score_range([-1e308, 1e308], 3).tolist() == [1e308, 0, -1e308]


@pytest.mark.parametrize("grid", [(0, 1, 1), (1, 0, 5), (0, float("inf"), 5)])
def test_bad_grids(grid):
    with pytest.raises(ValueError, match="A grid needs"):
        rl.sub_interval(*grid)


def test_confidence_needs_probabilities():
    assert rl.confidence([0, 0.25, 0.5, 1]).tolist() == [1, 0.5, 0, 1]
    with pytest.raises(ValueError, match=r"probability\[1\] is 1.5"):
        rl.confidence([0.5, 1.5])
