"""The figures that a report gives, worked out by the core and kept in the file's own units."""

import math
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np

import rejectlab as rl
from rejectlab.files import FileRule, Scores
from rejectlab.files.rules import in_file_units

Figures = dict[str, Any]
MOST_POINTS = 10**6
POOLING = 1e-4


def measure_scores(curve: rl.Roc, threshold: float | None, lower_is_positive: bool) -> Figures:
    sign, eer = -1 if lower_is_positive else 1, curve.eer()
    if threshold is not None:
        cut, basis = sign * threshold, "given"
    elif not lower_is_positive and curve.above[-1] >= 0 and curve.below[0] <= 1:
        cut, basis = 0.5, "half"
    else:
        cut, basis = eer.threshold, "eer"
    matrix = curve.evaluate(rl.Rule(cut))

    def auc_interval() -> Figures:
        interval = curve.auc_interval()
        if interval.degenerate:
            raise ValueError("This sample shows no variation, which is not certainty.")
        return {"low": interval.low, "high": interval.high}

    def error_intervals() -> Figures:
        fpr, fnr = rl.error_intervals(matrix)
        return {"fpr": (fpr.low, fpr.high), "fnr": (fnr.low, fnr.high)}

    return {
        "at_threshold": {
            "threshold": sign * cut + 0.0,
            "basis": basis,
            **{name: as_count(getattr(matrix, name)) for name in ("tn", "fp", "fn", "tp")},
            **{name: getattr(matrix, name) for name in ("fpr", "fnr", "accuracy")},
            "always_negative_accuracy": matrix.negatives / matrix.total,
            "intervals": _if_possible(error_intervals, curve),
        },
        "auc": curve.auc(),
        "auc_interval": _if_possible(auc_interval, curve),
        "eer": eer.rate,
        "eer_threshold": sign * eer.threshold + 0.0,
    }


def measure_rule(
    curve: rl.Roc,
    costs: rl.Costs,
    prevalence: float | None,
    max_reject: float | None,
    lower_is_positive: bool,
) -> Figures:
    best = rl.budgeted_rule(curve, costs, max_reject, prevalence)
    rule = FileRule.of(best.rule, lower_is_positive)

    def held_out() -> Figures:
        found = rl.cross_validate(pooled(curve), costs, prevalence, max_reject)
        spans = [in_file_units(span, lower_is_positive) for span in (found.lower_range, found.upper_range)]
        lower, upper = reversed(spans) if lower_is_positive else spans
        shown = {name: getattr(found, name) for name in ("cost", "cost_without_reject", "reject_rate")}
        return shown | {"lower_range": lower, "upper_range": upper}

    return {
        "lower": rule.lower,
        "upper": rule.upper,
        "rejects": best.rule.has_band,
        "reason": best.reason(),
        "cost_without_scores": _cost_without_scores(curve, costs, prevalence, max_reject),
        "fitted": {
            **{name: getattr(best, name) for name in ("cost", "cost_without_reject")},
            **{name: getattr(best.matrix, name) for name in ("reject_rate", "fpr", "fnr")},
        },
        "cross_validated": _if_possible(held_out, curve),
    }


def pooled(curve: rl.Roc) -> rl.Roc:
    """Tie neighbouring scores of a very long curve, so that refitting it in every fold is quick.

    For any threshold, one remains at which each of the four counts differs by at most the share POOLING.
    """
    if len(curve.fp) <= MOST_POINTS:
        return curve
    keep = np.zeros(len(curve.fp), bool)
    for counts in (curve.fp, curve.tp):
        total = counts.item(-1)
        marks = np.floor(np.geomspace(1, total, 2 + int(math.log(total) / math.log1p(POOLING))))
        reached = np.searchsorted(counts, np.concatenate([marks, total + 1 - marks]).astype(counts.dtype))
        keep[reached] = keep[reached - 1] = keep[[0, -1]] = True
    kept = curve.take(np.flatnonzero(keep))
    return replace(kept, below=np.append(kept.above[1:], -np.inf))


def compare(data: Scores, name: str, curve: rl.Roc) -> Figures:
    """Return this score's AUC minus the first score's, by DeLong's paired test."""
    test = partial(
        rl.compare_auc, data.y_true, data.scores[name], data.y_score, sample_weight=data.sample_weight
    )

    def paired() -> Figures:
        found = asdict(test())
        if math.isnan(found["p_value"]):
            raise ValueError("The difference shows no variation in this sample.")
        return found

    return _if_possible(paired, curve)


def _cost_without_scores(
    curve: rl.Roc, costs: rl.Costs, prevalence: float | None, max_reject: float | None
) -> float:
    """Return the cost of the cheapest way to treat every case alike."""
    rules = [rl.Rule(math.inf), rl.Rule(-math.inf)]
    if costs.reject is not None and max_reject in (None, 1):
        rules.append(rl.Rule(-math.inf, math.inf))
    return min(curve.evaluate(rule).cost(costs, prevalence) for rule in rules)


def as_count(weight: float) -> float:
    return int(weight) if float(weight).is_integer() else weight


def _if_possible(inference: Callable[[], Figures], curve: rl.Roc) -> Figures:
    """Return the figures, or why this sample cannot give them."""
    if any(counts.dtype.kind == "f" and (counts % 1).any() for counts in (curve.fp, curve.tp)):
        return {"unavailable": "Fractional weights do not say how many cases there are."}
    try:
        return inference()
    except ValueError as error:
        return {"unavailable": str(error)}
