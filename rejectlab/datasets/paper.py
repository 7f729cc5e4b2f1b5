"""The figures printed in Tortorella (2000), "An Optimal Reject Rule for Binary Classifiers"."""

from typing import NamedTuple

import numpy as np

from rejectlab.core.costs import Costs
from rejectlab.core.roc import Roc

PREVALENCE = 0.349  # 268 of 768 cases

# Table 2: the vertices of the hull.
FPR = (0.00, 0.02, 0.10, 0.18, 0.24, 0.38, 0.58, 1.00)
TPR = (0.00, 0.27, 0.50, 0.65, 0.73, 0.88, 0.96, 1.00)
THRESHOLDS = (1.00, 0.90, 0.70, 0.30, 0.25, 0.20, 0.10, 0.00)

# The paper gives no counts. These, out of 50 negatives and 26 positives, round to Table 2.
INFERRED_FP = (0, 1, 5, 9, 12, 19, 29, 50)
INFERRED_TP = (0, 7, 13, 17, 19, 23, 25, 26)

# Table 3: the slopes of the hull's seven edges.
SLOPES = (13.45, 2.89, 1.92, 1.28, 1.10, 0.38, 0.09)

# Table 4: utilities, as (CFN, CFP, CTN, CTP). Rejecting has the utility -12.5 throughout.
UTILITIES = {
    "a": (-50, -25, 200, 400),
    "b": (-50, -25, 100, 200),
    "c": (-50, -25, 50, 100),
    "d": (-50, -25, 25, 50),
    "e": (-100, -50, 25, 50),
    "f": (-200, -100, 25, 50),
    "g": (-400, -200, 25, 50),
}
COSTS = {
    row: Costs.from_utilities(cfn=cfn, cfp=cfp, ctn=ctn, ctp=ctp, cr=-12.5)
    for row, (cfn, cfp, ctn, ctp) in UTILITIES.items()
}


class Table5Row(NamedTuple):
    """The two slopes, and the thresholds where there is a band."""

    m1: float
    m2: float
    band: tuple[float, float] | None = None


class Table6Row(NamedTuple):
    """Rates, and the utility without and with rejection, in the columns where they are printed."""

    fpr: float
    tpr: float
    fnr: float
    tnr: float
    rp: float | None
    rn: float | None
    u: float
    u_rej: float | None


TABLE_5 = {
    "a": Table5Row(10.570, 0.057),
    "b": Table5Row(5.596, 0.110),
    "c": Table5Row(3.109, 0.207),
    "d": Table5Row(1.865, 0.373),
    "e": Table5Row(0.799, 1.119, (0.20, 0.25)),
    "f": Table5Row(0.373, 2.611, (0.10, 0.70)),
    "g": Table5Row(0.181, 5.596, (0.10, 0.90)),
}
TABLE_6 = {
    "a": Table6Row(0.38, 0.88, 0.62, 0.12, None, None, 196.079, None),
    "b": Table6Row(0.38, 0.88, 0.62, 0.12, None, None, 93.944, None),
    "c": Table6Row(0.38, 0.88, 0.62, 0.12, None, None, 42.876, None),
    "d": Table6Row(0.38, 0.88, 0.62, 0.12, None, None, 17.343, None),
    "e": Table6Row(0.27, 0.70, 0.15, 0.55, 0.15, 0.18, 9.151, 16.125),
    "f": Table6Row(0.12, 0.45, 0.06, 0.39, 0.49, 0.49, -7.231, -4.000),
    "g": Table6Row(0.04, 0.24, 0.06, 0.39, 0.70, 0.57, -39.996, -26.125),
}


def printed_hull() -> Roc:
    """Return the hull of Table 2, with its rates rounded as printed."""
    return Roc.from_points(FPR, TPR, THRESHOLDS, prevalence=PREVALENCE)


def inferred_hull() -> Roc:
    """Return the hull of Table 2, with the rates that the inferred counts give."""
    fpr, tpr = np.divide(INFERRED_FP, INFERRED_FP[-1]), np.divide(INFERRED_TP, INFERRED_TP[-1])
    return Roc.from_points(fpr, tpr, THRESHOLDS, prevalence=PREVALENCE)
