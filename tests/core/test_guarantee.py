"""The promise is checked against distributions whose true error rates are known."""

from math import inf

import numpy as np
import pytest
from scipy import stats

import rejectlab as rl
from rejectlab.datasets import mammography

from .oracles import binormal

# Each is the prevalence, the scores of negatives and of positives, the sample size and max_error.
SOURCES = {
    "two normals": (0.5, stats.norm(-1), stats.norm(1), 3000, 0.08),
    "many cases": (0.5, stats.norm(-1), stats.norm(1), 10_000, 0.08),
    "unequal spreads": (0.3, stats.norm(0, 1), stats.norm(2.5, 2), 1500, 0.08),
    "heavy tails": (0.5, stats.t(2, -1.5), stats.t(2, 1.5), 2000, 0.12),
    "probabilities": (0.4, stats.beta(1, 4), stats.beta(4, 1.5), 600, 0.08),
    "eight grades": (0.5, stats.binom(7, 0.3), stats.binom(7, 0.7), 2000, 0.08),
    "rare positives": (0.03, stats.norm(-1), stats.norm(1), 3000, 0.015),
    "hopeless": (0.5, stats.uniform(0, 1), stats.uniform(0, 1), 300, 0.49),
}
RUNS, CONFIDENCE = 500, 0.9


def simulate(source, fit):
    """Return the true coverage of each run's rule, and whether it breaks the promise."""
    p, negative, positive, n, max_error = SOURCES[source]
    rng = np.random.default_rng(0)
    y = rng.random((RUNS, n)) < p
    scores = np.where(y, positive.rvs(y.shape, random_state=rng), negative.rvs(y.shape, random_state=rng))
    rules = [fit(*sample, max_error) for sample in zip(y, scores, strict=True)]
    lower, upper = np.array([(rule.lower, rule.upper) for rule in rules]).T - 1e-9  # a grade on a cut goes up
    errors = (1 - p) * negative.sf(upper) + p * positive.cdf(lower)
    decided = errors + (1 - p) * negative.cdf(lower) + p * positive.sf(upper)
    return decided, errors > max_error * decided


def guaranteed(y, scores, max_error):
    return rl.guaranteed_rule(y, scores, max_error, CONFIDENCE).rule


def plug_in(y, scores, max_error):
    bands = rl.risk_coverage(rl.roc(y, scores), 0)
    last = np.flatnonzero(bands.risk <= max_error)[-1]
    return rl.Rule(bands.lower[last], bands.upper[last])


@pytest.mark.parametrize(
    ("source", "useful"), list(zip(SOURCES, [0.55, 0.68, 0.25, 0.4, 0.8, 0.6, 0.8, 0], strict=True))
)
def test_the_promise_holds_and_the_rule_is_useful(source, useful):
    coverage, broken = simulate(source, guaranteed)
    assert broken.mean() <= 1 - CONFIDENCE
    assert coverage.mean() >= useful


def test_the_plug_in_rule_breaks_it():
    assert simulate("two normals", plug_in)[1].mean() > 0.35


def test_a_small_separable_sample_is_certified():
    results = [rl.guaranteed_rule(*binormal(seed, 120, gap=20)) for seed in range(20)]
    assert all(result.certified and result.coverage == 1 for result in results)


def test_a_handful_of_positives_does_not_stop_a_promise_about_the_rest():
    y, scores = np.arange(1000) >= 998, np.arange(1000)
    assert all(rl.guaranteed_rule(y, scores, rng=seed).coverage > 0.99 for seed in range(20))


def test_too_few_cases_reject_everything_and_say_how_many_would_do():
    result = rl.guaranteed_rule(*binormal(0, 40, gap=20))
    assert result.rule == rl.Rule(-inf, inf) and not result.certified
    assert (
        f"about {result.cases_needed:.0f} cases" in result.explain() and "59 test cases" in result.explain()
    )
    sizes = round(0.7 * result.cases_needed), round(1.3 * result.cases_needed)
    assert [rl.guaranteed_rule(*binormal(0, n, gap=20)).certified for n in sizes] == [False, True]


def test_the_size_that_is_asked_for_is_enough():
    y, scores = mammography().y_true, mammography().y_score
    needed, rng = rl.guaranteed_rule(y, scores).cases_needed, np.random.default_rng(1)
    samples = rng.integers(len(y), size=(50, needed))
    assert np.mean([rl.guaranteed_rule(y[rows], scores[rows]).certified for rows in samples]) > 0.6


def test_more_cases_do_not_help_a_constant_score():
    result = rl.guaranteed_rule([0, 1] * 500, [0.5] * 1000)
    assert result.cases_needed == inf and "may not help" in result.explain()


def test_counts_are_rows_and_the_order_of_rows_is_nothing():
    (y, scores), counts = binormal(0, 800), np.arange(800) % 4
    rows = rl.guaranteed_rule(np.repeat(y, counts)[::-1], np.repeat(scores, counts)[::-1], 0.1)
    assert rows.certified and rl.guaranteed_rule(y, scores, 0.1, sample_weight=counts) == rows


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_error": 5}, "max_error"),
        ({"confidence": 1}, "confidence"),
        ({"sample_weight": [0.5, 1]}, "not counts"),
    ],
)
def test_refuses(options, message):
    with pytest.raises(ValueError, match=message):
        rl.guaranteed_rule([0, 1], [2, 3], **options)
