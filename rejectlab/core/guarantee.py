"""A rule whose error rate on new data is certified, by learning and then testing.

A coin sends each case to a design part or a test part. The design part alone fixes a list
of ever narrower bands, and where in it to start. The test part then tries them in that order
with an exact binomial test, and stops at the first failure. To return a bad rule the walk
must pass the first bad one on the list, which happens with probability 1 - confidence at most.
"""

from __future__ import annotations  # naming np.random at import would load it

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from rejectlab.core.binomial import chance_of_at_most
from rejectlab.core.calibration import calibrate
from rejectlab.core.checks import Counts, require_share
from rejectlab.core.coverage import decided_and_wrong, narrowing_bands
from rejectlab.core.labels import as_cases
from rejectlab.core.resampling import curve_from, outcomes_of, tally_of
from rejectlab.core.result import Result
from rejectlab.core.roc import Roc, curve_of
from rejectlab.core.rule import Rule

DESIGN_SHARE = 0.3
N_CANDIDATES = 100


@dataclass(frozen=True, repr=False)
class GuaranteedRule(Result):
    """A certified rule, or the rule that rejects everything.

    Attributes
    ----------
    coverage, risk
        The share of all the given cases that `rule` decides, and its error rate among them.
    cases_needed
        None if a rule was certified. Otherwise, roughly how many cases would be needed if
        the rates seen here held; infinite if no band's error rate was under `max_error`.
    """

    rule: Rule
    coverage: float
    risk: float
    max_error: float
    confidence: float
    cases_needed: float | None

    @property
    def certified(self) -> bool:
        """Whether the data support the promise for a rule that decides something."""
        return self.cases_needed is None

    def explain(self) -> str:
        """Return the rule and its promise in words."""
        promise = f"at most {100 * self.max_error:g}% errors among decided cases"
        promise += f", with {100 * self.confidence:g}% confidence"
        if self.cases_needed is None:
            return (
                f"{self.rule.describe()}\nOn new cases from the same source: {promise}.\n"
                f"It decides {self.coverage:.0%} of these cases."
            )
        floor = _trials_needed(0, self.max_error, self.confidence)
        outlook = f"At the rates seen here, about {self.cases_needed:,.0f} cases would be needed."
        if self.cases_needed == math.inf:
            outlook = "No band seen here errs that rarely, so more cases may not help."
        return (
            f"{self.rule.describe()}\nThese data cannot support {promise}.\n{outlook}\n"
            f"Even a faultless rule must decide {floor} test cases to pass."
        )


def guaranteed_rule(
    y_true: ArrayLike,
    y_score: ArrayLike,
    max_error: float = 0.05,
    confidence: float = 0.95,
    *,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
    rng: int | np.random.Generator | None = 0,
) -> GuaranteedRule:
    """Return a rule that errs on at most `max_error` of the new cases it decides, and decides many.

    The promise holds with probability `confidence` over samples, if these cases and the new
    ones are independent draws from one source and the model was not trained on them. Weights
    must be counts. Trying several `rng` seeds and keeping the best voids the promise.

    Examples
    --------
    >>> guaranteed_rule([0, 0, 1, 1], [1, 2, 3, 4]).rule
    Rule(lower=-inf, upper=inf)
    """
    require_share(max_error, "max_error")
    require_share(confidence, "confidence")
    curve = curve_of(as_cases(y_true, y_score, pos_label, sample_weight).counted("A guarantee"))
    tally = tally_of(curve, "A guarantee")
    design = np.random.default_rng(rng).binomial(tally, DESIGN_SHARE)
    if design.any(axis=1).all():
        candidates = _candidates(curve_from(design, curve), max_error)[0]
    else:  # a design part with one class suggests only always saying that class
        candidates = [Rule(-math.inf if design[1].any() else math.inf)]

    passed = None
    for rule, seen in zip(candidates, outcomes_of(candidates, tally - design, curve), strict=True):
        errors, correct = int(seen.fp + seen.fn), int(seen.tn + seen.tp)
        if chance_of_at_most(errors, errors + correct, max_error) > 1 - confidence:
            break
        passed = rule
    rule = passed or Rule(-math.inf, math.inf)
    matrix = curve.evaluate(rule)
    needed = None if passed else _cases_needed(curve, max_error, confidence)
    return GuaranteedRule(rule, matrix.coverage, matrix.risk, max_error, confidence, needed)


def _candidates(curve: Roc, max_error: float) -> tuple[list[Rule], Counts, Counts]:
    """Return ever narrower bands, starting at the one most likely to pass, with their decided and wrong."""
    probability = calibrate(curve)(curve.above[1:])
    lower, upper = narrowing_bands(np.abs(probability - 0.5), int(np.count_nonzero(probability > 0.5)))
    decided, errors = decided_and_wrong(curve, lower, upper)
    steps = np.unique(np.searchsorted(decided, np.linspace(0, decided[-1], N_CANDIDATES + 1)[1:]))
    z = (max_error * decided[steps] - errors[steps]) / np.sqrt(decided[steps])
    steps = steps[np.argmax(z) :]
    return [curve.rule(lower[step], upper[step]) for step in steps], decided[steps], errors[steps]


def _cases_needed(curve: Roc, max_error: float, confidence: float) -> float:
    _, decided, errors = _candidates(curve, max_error)
    n_cases, risk = curve.negatives + curve.positives, errors[0] / decided[0]
    if risk >= max_error:
        return math.inf
    needed = _trials_needed(risk, max_error, confidence) * n_cases / decided[0] / (1 - DESIGN_SHARE)
    # Rates that ought to pass at this size, and did not, are flattered by the sample: ask for more.
    return float(math.ceil(needed if needed > n_cases else 2 * n_cases))


def _trials_needed(risk: float, max_error: float, confidence: float) -> int:
    """Return the number of decided test cases at which this error rate passes the test."""

    def passes(trials: int) -> bool:
        return chance_of_at_most(round(risk * trials), trials, max_error) <= 1 - confidence

    enough = 1
    while not passes(enough) and enough < 2**36:
        enough *= 2
    return bisect_left(range(enough), True, lo=enough // 2, key=passes)
