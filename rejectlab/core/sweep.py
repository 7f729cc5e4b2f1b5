"""Lower a threshold past every score, and count the cases above it.

This is the one file tuned for speed; every curve and rule is read off its counts.
The idea is three lines: order the cases by score, take running totals of each class,
and keep the totals at the end of each run of tied scores.

Ordering is the slow step. NumPy sorts plain numbers several times faster than it
finds the order of cases (`argsort`), so each label travels inside its own score:

    a float64 below 1 in size:  sign | 0 | 62 bits of exponent and fraction
    its key:                    sign | 62 bits of exponent and fraction | label

Keys sort as their scores do, and no bit of a score is lost. Larger scores are first
divided by a power of two, which is exact. Weights do not fit in a key and use `argsort`.
"""

import math

import numpy as np

from rejectlab.core.checks import Cases, Counts, Flags, Floats

_ALL_BUT_SIGN = np.int64(2**63 - 1)
_ALL_BUT_SPARE_BIT = np.int64(~(2**62))


def sweep(cases: Cases) -> tuple[Floats, Counts, Counts]:
    """Return the distinct scores going down, and the negatives and positives at or above each.

    The scores are framed by +inf and -inf. The counts start with a zero, for +inf.
    """
    if cases.weights is None:
        framed, tp = _sort_with_labels(cases.scores.astype(float, copy=False), cases.positive)
        np.cumsum(tp, out=tp)
        run_ends = framed[:-1] != framed[1:]
        if run_ends.all():
            fp = np.arange(len(tp))
        else:
            fp = np.flatnonzero(run_ends)
            framed, tp = np.append(framed[fp], -np.inf), tp[fp]
        fp -= tp  # the cases passed so far, less the positives
        return framed, fp, tp
    return _sweep_weighted(cases.scores.astype(float, copy=False), cases.positive, cases.weights)


def _sort_with_labels(scores: Floats, positive: Flags) -> tuple[Floats, Counts]:
    """Return the framed scores going down, and their labels after a leading zero."""
    framed, labels = np.empty(len(scores) + 2), np.empty(len(scores) + 1, np.int64)
    framed[0], framed[-1], labels[0] = np.inf, -np.inf, 0
    keys, bits, scratch = framed[1:-1], framed[1:-1].view(np.int64), labels[1:]
    exponent = math.frexp(max(-scores.min(), scores.max(), 0.5))[1]
    scale = -math.ldexp(1, -exponent)  # negative, so that sorting upwards puts high scores first
    try:
        with np.errstate(under="raise"):
            np.multiply(scores, scale, out=keys)
    except FloatingPointError:  # the scores span over 300 orders of magnitude: scaling would round some
        order = np.argsort(scores)[::-1]
        keys[:], scratch[:] = scores[order], positive[order]
        return framed, labels
    bits += np.bitwise_and(bits, _ALL_BUT_SIGN, out=scratch)  # shifts all but the sign one bit left
    bits += positive
    keys.sort()
    np.bitwise_and(bits, 1, out=scratch)
    bits >>= 1
    bits &= _ALL_BUT_SPARE_BIT  # the shift copied the sign into it
    keys /= scale
    return framed, labels


def _sweep_weighted(scores: Floats, positive: Flags, weights: Floats) -> tuple[Floats, Counts, Counts]:
    if not weights.all():  # a case of no weight must not add a threshold
        scores, positive, weights = scores[weights > 0], positive[weights > 0], weights[weights > 0]
    order = np.argsort(scores)[::-1]
    framed = np.concatenate([[np.inf], scores[order], [-np.inf]])
    fp = np.concatenate([[0], weights[order]])
    tp = fp * np.concatenate([[False], positive[order]])
    fp -= tp
    run_ends = np.flatnonzero(framed[:-1] != framed[1:])
    return np.append(framed[run_ends], -np.inf), np.cumsum(fp)[run_ends], np.cumsum(tp)[run_ends]
