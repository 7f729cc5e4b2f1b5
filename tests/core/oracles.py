"""Slow, obvious answers in exact fractions, and the small random problems to ask them about."""

from fractions import Fraction
from itertools import combinations_with_replacement
from math import inf

import numpy as np

import rejectlab as rl


def problem(seed, weights="any", size=14):
    """Return labels, scores and weights, with ties. `weights` is "any", "counts" or None."""
    rng = np.random.default_rng(seed)
    n = rng.integers(4, size + 1)
    y = rng.permutation(np.append([0, 0, 1, 1], rng.integers(2, size=n - 4)))
    scores = rng.integers(rng.choice([1, 3, 6, 50]), size=n) + y * rng.choice([-1, 0, 1, 2, 9]) - 2.5
    choices = {None: [None], "counts": [None, rng.integers(1, 5, n)]}
    # Tenths are not exact in binary, so their sums round.
    choices["any"] = [*choices["counts"], rng.integers(1, 9, n) / 10]
    return y, scores, choices[weights][seed % len(choices[weights])]


def random_costs(seed):
    """Return costs in tenths, where rejecting may be free, ordinary, dearer than an error, or barred."""
    rng = np.random.default_rng([seed, 1])
    tn, tp = rng.choice([0, 0, -3, 1], 2)
    fp, fn = np.array([tn, tp]) + rng.integers(1, 13, 2)
    pair = tuple((np.array([tn, tp]) + rng.choice([0, 1, 1, 2, 3, 6, 14], 2)) / 10)
    reject = [None, pair, pair, pair, max(pair), (max(tn, tp) + 1) / 10, max(tn, tp) / 10][seed % 7]
    return rl.Costs(fp=fp / 10, fn=fn / 10, reject=reject, tp=tp / 10, tn=tn / 10)


def exact(number):
    """Return the decimal that was meant: 0.1 is one tenth."""
    return Fraction(repr(float(number)))


def rows(y, scores, weights=None):
    return [(int(y[i]), scores[i], 1 if weights is None else exact(weights[i])) for i in range(len(y))]


def shares(cases, prevalence=None):
    """Return the rows with weights that sum to 1, at the given prevalence."""
    totals = [sum(w for label, _, w in cases if label == side) for side in (0, 1)]
    p = Fraction(totals[1], sum(totals)) if prevalence is None else exact(prevalence)
    return [(label, score, w * (1 - p, p)[label] / totals[label]) for label, score, w in cases]


def outcome(cases, costs, lower, upper):
    """Return a rule's mean cost and reject rate on rows from `shares`."""
    cost = rejected = 0
    for label, score, share in cases:
        if score < lower:
            cost += share * exact((costs.tn, costs.fn)[label])
        elif score >= upper:
            cost += share * exact((costs.fp, costs.tp)[label])
        else:
            cost, rejected = cost + share * exact(costs.reject_pair[label]), rejected + share
    return cost, rejected


def every_outcome(cases, costs):
    cuts = [*sorted({score for _, score, _ in cases}), inf]
    pairs = zip(cuts, cuts, strict=True) if costs.reject is None else combinations_with_replacement(cuts, 2)
    return [outcome(cases, costs, lower, upper) for lower, upper in pairs]


def pair_auc(cases):
    pairs = [(a, b, v * w) for y, a, v in cases if y for z, b, w in cases if not z]
    won = sum(w * (1 if a > b else Fraction(1, 2) if a == b else 0) for a, b, w in pairs)
    return Fraction(won) / sum(w for _, _, w in pairs)


def roc_points(cases):
    def rate(side, cut):
        own = [(score, w) for label, score, w in cases if label == side]
        return Fraction(sum(w for score, w in own if score >= cut), sum(w for _, w in own))

    return [(rate(0, cut), rate(1, cut)) for cut in [inf, *sorted({s for _, s, _ in cases}, reverse=True)]]


def hull_points(points):
    """Keep the points that lie strictly above every chord that passes them."""

    def covered(i):
        x, y = points[i]
        return any(
            (y - y0) * (x1 - x0) <= (y1 - y0) * (x - x0)
            for x0, y0 in points[:i]
            for x1, y1 in points[i + 1 :]
        )

    return [point for i, point in enumerate(points) if not covered(i)]


def crossing(points):
    """Return the FPR at which the line through the points meets FPR = FNR."""
    for (x0, y0), (x1, y1) in zip(points, points[1:], strict=False):
        if x1 + y1 >= 1:
            return x0 + (x1 - x0) * (1 - x0 - y0) / (x1 + y1 - x0 - y0)
    raise AssertionError("the curve must end at (1, 1)")


def binormal(seed, n, gap=2.0, prevalence=0.5):
    """Return labels, and scores from unit normals at -gap / 2 and +gap / 2."""
    rng = np.random.default_rng(seed)
    y = rng.random(n) < prevalence
    return y, rng.normal(size=n) + gap * (y - 0.5)


def points_of(curve):
    return np.column_stack([curve.fpr, curve.tpr])
