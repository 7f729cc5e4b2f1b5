"""Reach any point of the hull by tossing a coin between two of its vertices."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rejectlab.core.checks import require_share
from rejectlab.core.result import Result
from rejectlab.core.roc import Roc
from rejectlab.core.rule import Rule


@dataclass(frozen=True, repr=False)
class Mixture(Result):
    """Use `lenient` on a random `share` of the cases and `strict` on the rest, for these expected rates."""

    strict: Rule
    lenient: Rule
    share: float
    fpr: float
    tpr: float

    def decide(self, y_score: ArrayLike, rng: "int | np.random.Generator | None" = None) -> NDArray[np.int8]:
        """Return 0 or 1 for each score, tossing a coin for each. `rng` seeds the coin."""
        strict, lenient = self.strict.decide(y_score), self.lenient.decide(y_score)
        return np.where(np.random.default_rng(rng).random(len(strict)) < self.share, lenient, strict)


def mix(curve: Roc, fpr: float) -> Mixture:
    """Return the mixture of two hull vertices with the highest TPR at this FPR.

    Examples
    --------
    >>> from rejectlab import roc
    >>> mix(roc([0, 1, 0, 1], [1, 2, 3, 4]), fpr=0.25).tpr
    0.75
    """
    require_share(fpr, "fpr", ends=True)
    hull = curve.hull()
    right = min(int(np.searchsorted(hull.fpr, fpr, side="right")), len(hull.fpr) - 1)
    left = right - 1
    share = float((fpr - hull.fpr[left]) / (hull.fpr[right] - hull.fpr[left]))
    tpr = float((1 - share) * hull.tpr[left] + share * hull.tpr[right])
    return Mixture(hull.rule(left), hull.rule(right), share, float(fpr), tpr)
