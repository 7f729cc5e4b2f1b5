from math import inf, nan

import numpy as np
import pytest

import rejectlab as rl


def test_a_score_on_a_threshold_goes_up():
    assert rl.Rule(2).decide([1, 2, 3]).tolist() == [0, 1, 1]
    decisions = rl.Rule(2, 4).decide([1, 2, 3, 4])
    assert decisions.tolist() == [0, rl.REJECT, rl.REJECT, 1] and decisions.dtype == np.int8


def test_only_a_band_gives_a_third_column():
    y, scores = [0, 0, 0, 1, 1, 1], [1, 2, 4, 2, 3, 5]
    assert np.asarray(rl.Rule(2, 4).evaluate(y, scores)).tolist() == [[1, 1, 1], [0, 1, 2]]
    assert np.asarray(rl.Rule(3.2, 3.4).evaluate(y, scores)).tolist() == [[2, 1, 0], [2, 1, 0]]
    assert np.asarray(rl.Rule(3, 3).evaluate(y, scores)).tolist() == [[2, 1], [1, 2]]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (rl.Rule(0.2, 0.7), "Say negative below 0.2, say positive from 0.7 up, reject the rest."),
        (rl.Rule(inf), "Say negative always."),
        (rl.Rule(-inf), "Say positive always."),
        (rl.Rule(-inf, inf), "Reject every case."),
    ],
)
def test_describes_itself(rule, words):
    assert rule.describe() == words


@pytest.mark.parametrize(
    ("ends", "message"), [((2, 1), "above upper"), ((nan,), "lower=nan"), ((0, "1"), "upper")]
)
def test_bad_thresholds(ends, message):
    with pytest.raises(ValueError, match=message):
        rl.Rule(*ends)


def test_a_missing_score_is_not_decided():
    with pytest.raises(ValueError, match=r"y_score\[1\] is missing"):
        rl.Rule(0.5).decide([0.1, nan])
