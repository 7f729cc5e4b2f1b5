from math import inf

import numpy as np
import pytest
from pytest import approx

import rejectlab as rl

from .oracles import every_outcome, outcome, problem, random_costs, rows, shares

ONE_MIXED_PAIR = rl.roc([0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6])


def test_equals_brute_force_and_rejects_only_when_strictly_cheaper():
    bands = 0
    for seed in range(630):
        (y, scores, weights), costs = problem(seed, size=10), random_costs(seed)
        prevalence = [None, None, 0.5, 0.1, 0.75][seed % 5]
        cases = shares(rows(y, scores, weights), prevalence)
        best = rl.optimal_rule(rl.roc(y, scores, sample_weight=weights), costs, prevalence)
        outcomes = every_outcome(cases, costs)
        # Tuples compare by cost first, so this is the cheapest rule that rejects least.
        assert outcome(cases, costs, best.rule.lower, best.rule.upper) == min(outcomes), seed
        assert (best.cost, best.matrix.reject_rate) == approx(min(outcomes), abs=1e-12)
        single = min(cost for cost, rejected in outcomes if not rejected)
        assert best.cost_without_reject == approx(single, abs=1e-12)
        assert outcome(cases, costs, *[best.rule_without_reject.lower] * 2)[0] == single
        bands += best.rule.has_band
    assert 100 < bands < 530


def test_costs_are_not_read_the_wrong_way_round():
    curve = rl.roc([0, 0, 1, 0, 0, 1], [1, 2, 3, 4, 5, 6])
    assert rl.optimal_rule(curve, rl.Costs(fp=1, fn=3)).rule == rl.Rule(2.5)
    assert rl.optimal_rule(curve, rl.Costs(fp=3, fn=1)).rule == rl.Rule(5.5)


def test_the_higher_of_two_equally_cheap_thresholds_is_taken():
    assert rl.optimal_rule(ONE_MIXED_PAIR, rl.Costs()).rule == rl.Rule(4.5)


def test_a_useless_score_may_never_say_positive_or_reject_everything():
    curve = rl.roc([1, 0, 0, 0], [1, 2, 3, 4])
    assert rl.optimal_rule(curve, rl.Costs()).rule == rl.Rule(inf)
    assert rl.optimal_rule(curve, rl.Costs(reject=0.1)).rule == rl.Rule(-inf, inf)


def test_a_published_curve_gives_the_rule_of_its_cases():
    curve, costs = ONE_MIXED_PAIR, rl.Costs(reject=0.2)
    published = rl.Roc.from_points(curve.fpr, curve.tpr, curve.thresholds, prevalence=0.5)
    assert rl.optimal_rule(published, costs).rule == rl.Rule(2.5, 4.5)


@pytest.mark.parametrize(
    ("curve", "reject", "words"),
    [
        (ONE_MIXED_PAIR, None, "given no cost"),
        (ONE_MIXED_PAIR, 0.2, r"Rejecting pays"),
        (ONE_MIXED_PAIR, 0.5, "would have to cost less than 0.5"),
        (ONE_MIXED_PAIR, (0.3, 0.9), "a band needs m1 < m2"),
        (rl.roc([0, 1], [2, 3]), 0.2, "no edge of the hull"),
    ],
)
def test_explains_why(curve, reject, words):
    assert words in rl.optimal_rule(curve, rl.Costs(reject=reject)).explain()


@pytest.mark.parametrize("prevalence", [0, 1, 35, np.nan, "0.3"])
def test_prevalence_must_be_a_share(prevalence):
    with pytest.raises(ValueError, match="prevalence is"):
        rl.optimal_rule(ONE_MIXED_PAIR, rl.Costs(), prevalence)
