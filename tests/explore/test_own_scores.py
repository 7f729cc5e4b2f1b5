"""The three explorers that take any labels and scores."""

import re

import numpy as np
import pytest

import rejectlab as rl
from rejectlab import explore

RNG = np.random.default_rng(0)
Y = RNG.random(3000) < 0.3
LOGITS = RNG.normal(2.0 * Y)
SCORES = {
    "logits": LOGITS,
    "crowded": 1 / (1 + np.exp(-12 * LOGITS)),
    "grades": np.clip(np.round(LOGITS), -1, 3),
    "constant": np.full(3000, 0.4),
    "outlier": np.append(LOGITS[1:], 1e12),
    "timestamps": 1.7e9 + np.round(LOGITS, 2),
    "tiny": LOGITS * 1e-30,
}


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
@pytest.mark.parametrize("make", [explore.threshold_explorer, explore.roc_explorer])
def test_readouts_count_the_errors(make, scores):
    explorer = make(np.where(Y, "ill", "well"), scores, pos_label="ill")
    slider, missed = explorer.sliders["threshold"], []
    assert len({text for text, _ in slider.options}) == len(slider.options)
    for _, threshold in slider.options:
        slider.value = threshold
        counts = [int(n.replace(",", "")) for n in re.findall(r"([\d,]+) of", explorer.readout)]
        assert counts == [np.sum(Y & (scores < threshold)), np.sum(~Y & (scores >= threshold))]
        missed.append(counts[0] / Y.sum())
    assert missed[0] < 0.01 and missed[-1] > 0.99
    assert len(np.unique(scores)) < 10 or np.diff(missed).max() < 0.2
    assert len(explorer.to_html()) < 300_000


def test_distances_keep_their_units():
    distances = 10 - LOGITS
    explorer = explore.threshold_explorer(Y, distances, lower_is_positive=True, start=9.123)
    assert explorer.values == {"threshold": 9.123}
    assert f"misses {np.sum(Y & (distances > 9.123))} of" in explorer.readout


@pytest.mark.parametrize("costs", [rl.Costs(4, 10, 1), rl.Costs(4, 10, (1, 2), tp=-3), rl.Costs(1, 1, 5)])
def test_the_best_band_can_be_reached(costs):
    best = rl.optimal_rule(rl.roc(Y, LOGITS), costs, 0.1)
    explorer = explore.reject_explorer(Y, LOGITS, costs, 0.1)
    assert "above the best" in explorer.readout
    explorer.set(lower=best.rule.lower, upper=best.rule.upper)
    assert f"{best.cost:.3g}. No rule does better" in explorer.readout


def test_a_band_without_costs_reports_weighted_rates():
    weights = RNG.random(3000)
    explorer = explore.reject_explorer(Y, LOGITS, sample_weight=weights, start=(0, 1))
    assert f"FNR is {np.average(LOGITS[Y] < 0, weights=weights[Y]):.1%}" in explorer.readout


def test_costs_in_place_of_scores_are_refused():
    with pytest.raises(ValueError, match="a curve and more data"):
        explore.reject_explorer(rl.roc(Y, LOGITS), rl.Costs())
